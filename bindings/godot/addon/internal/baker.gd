extends RefCounted
## Gathers the triangles that a [WaryOccluder] bakes: what is drawn in 3D, and what collides in 2D.

const Space := preload("space.gd")
const Colliders := preload("level/colliders.gd")
const Geometry := preload("level/geometry.gd")
const Outline := preload("level/outline.gd")
const Placement := preload("level/placement.gd")
const Shell := preload("level/shell.gd")

## Vertices in threes, in wary's space about the body's place and rotation. Its scale is baked in.
var triangles := PackedVector3Array()
## The nodes that they came from.
var pieces: Array[Node] = []
## Whether a CSG shape had yet to be built.
var is_early := false

var _world: WaryWorld
var _to_local: Transform3D


## Whether a bake of [param body] would come to a node.
static func reaches(body: Node, node: Node) -> bool:
	while node and node != body and not _stands_apart(node):
		node = node.get_parent()
	return node == body


func _init(body: Node, world: WaryWorld) -> void:
	_world = world
	_to_local = Placement.frame_of(body, world._view).affine_inverse() * Placement.stretch_of(world._view)
	_visit(body)


func _visit(node: Node) -> void:
	if node is Node3D and not (node as Node3D).visible:
		return
	var earlier_count := triangles.size()
	if node is Node3D:
		_add_3d(node as Node3D)
	elif node is Node2D:
		_add_2d(node as Node2D)
	if triangles.size() > earlier_count:
		pieces.append(node)
	for child: Node in node.get_children(node.is_class("TileMap")):
		if not _stands_apart(child):
			_visit(child)


## Whether a node is a moving body, or has an occluder, a door, a level or an actor of its own.
static func _stands_apart(node: Node) -> bool:
	if node is CharacterBody2D or node is CharacterBody3D or node is RigidBody2D or node is RigidBody3D:
		return true
	return node.get_children().any(_claims_parent)


static func _claims_parent(node: Node) -> bool:
	return node is WaryOccluder or node is WaryActor or node is WaryDoor or node is WaryLevel


func _add_3d(node: Node3D) -> void:
	var transform := _to_local * node.global_transform
	if node is MeshInstance3D:
		_add_mesh((node as MeshInstance3D).mesh, transform)
	elif node is MultiMeshInstance3D and (node as MultiMeshInstance3D).multimesh:
		var many := (node as MultiMeshInstance3D).multimesh
		for index: int in many.instance_count if many.visible_instance_count < 0 else many.visible_instance_count:
			_add_mesh(many.mesh, transform * many.get_instance_transform(index))
	elif node.is_class("CSGShape3D"):
		is_early = is_early or Colliders.is_unbuilt(node)
		var placed: Array = node.call(&"get_meshes")
		if placed:
			_add_mesh(placed[1], transform * placed[0])
	elif node.is_class("GridMap"):
		var shell := Shell.new()
		var placed: Array = node.call(&"get_meshes")
		for index: int in range(0, placed.size(), 2):
			shell.add_block(placed[index + 1], placed[index])
		triangles.append_array(transform * shell.get_triangles())


func _add_mesh(mesh: Mesh, transform: Transform3D) -> void:
	if mesh:
		triangles.append_array(transform * mesh.get_faces())


func _add_2d(node: Node2D) -> void:
	var transform := _to_local * Space.transform_of(node)
	if node is TileMapLayer:
		triangles.append_array(Geometry.of_tiles(node as TileMapLayer, transform, _world, -1))
		return
	if not (node is CollisionPolygon2D or node is CollisionShape2D) or node.get_parent() is Area2D or node.get(&"disabled"):
		return
	var outline := Outline.new(_world._view)
	var is_one_way: bool = node.get(&"one_way_collision")
	if node is CollisionPolygon2D:
		outline.add_loop((node as CollisionPolygon2D).polygon, Transform2D.IDENTITY, is_one_way)
	else:
		outline.add_shape((node as CollisionShape2D).shape, Transform2D.IDENTITY, is_one_way)
	var body := node.get_parent() as CollisionObject2D
	triangles.append_array(outline.fence(transform, Geometry.height_of(body.collision_layer if body else 0, _world)))

extends RefCounted
## Gathers the triangles under a node. A 2D outline becomes an upright fence, taller than any eye.

const Space := preload("space.gd")
const FENCE_METERS := 100.0
const CIRCLE_SIDES := 32

var _triangles := PackedVector3Array()
var _to_local: Transform3D
var _pieces: Array[Node]


## Vertices in threes, about the body's place and rotation. Its scale is baked in. The nodes that they came from are
## added to [param pieces].
static func triangles_of(body: Node, pieces: Array[Node]) -> PackedVector3Array:
	var baker := new()
	baker._pieces = pieces
	baker._to_local = Space.frame_of(body).affine_inverse()
	baker._visit(body)
	return baker._triangles


func _visit(node: Node) -> void:
	if node is Node3D and not (node as Node3D).visible:
		return
	var earlier_count := _triangles.size()
	if node is Node3D:
		_add_3d(node as Node3D)
	elif node is Node2D:
		_add_2d(node as Node2D)
	if _triangles.size() > earlier_count:
		_pieces.append(node)
	for child: Node in node.get_children():
		if not _stands_apart(child):
			_visit(child)


## Whether a node has an occluder of its own, is an actor's body, or is a moving body with an actor on its head.
static func _stands_apart(node: Node) -> bool:
	if node is CharacterBody2D or node is CharacterBody3D or node is RigidBody2D or node is RigidBody3D:
		return true
	return node.get_children().any(func(child: Node) -> bool: return child is WaryOccluder or child is WaryActor)


func _add_3d(node: Node3D) -> void:
	if node is MeshInstance3D:
		_add_mesh((node as MeshInstance3D).mesh, node.global_transform)
	elif node is MultiMeshInstance3D and (node as MultiMeshInstance3D).multimesh:
		var many := (node as MultiMeshInstance3D).multimesh
		for index: int in many.instance_count if many.visible_instance_count < 0 else many.visible_instance_count:
			_add_mesh(many.mesh, node.global_transform * many.get_instance_transform(index))
	# By name, since a custom build of Godot may lack these two.
	elif node.is_class("CSGShape3D") or node.is_class("GridMap"):
		var placed: Array = node.call(&"get_meshes")
		for index: int in range(0, placed.size(), 2):
			_add_mesh(placed[index + 1], node.global_transform * placed[index])


func _add_mesh(mesh: Mesh, transform: Transform3D) -> void:
	if mesh:
		_triangles.append_array(_to_local * transform * mesh.get_faces())


func _add_2d(node: Node2D) -> void:
	if node is TileMapLayer:
		_add_tiles(node as TileMapLayer)
	elif node.get_parent() is Area2D or node.get(&"disabled"):
		return
	elif node is CollisionPolygon2D:
		_add_outline(node.global_transform * (node as CollisionPolygon2D).polygon)
	elif node is CollisionShape2D:
		_add_shape((node as CollisionShape2D).shape, node.global_transform)


func _add_shape(shape: Shape2D, transform: Transform2D) -> void:
	if shape is RectangleShape2D:
		var box := shape.get_rect()
		var corners: PackedVector2Array = [
			box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)
		]
		_add_outline(transform * corners)
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		_add_outline(transform * _capsule(shape.get_rect().size / 2))
	elif shape is ConvexPolygonShape2D:
		_add_outline(transform * (shape as ConvexPolygonShape2D).points)
	elif shape is SegmentShape2D:
		_add_edge(transform * (shape as SegmentShape2D).a, transform * (shape as SegmentShape2D).b)
	elif shape is ConcavePolygonShape2D:
		var ends := transform * (shape as ConcavePolygonShape2D).segments
		for index: int in range(1, ends.size(), 2):
			_add_edge(ends[index - 1], ends[index])


static func _capsule(half_size: Vector2) -> PackedVector2Array:
	var points := PackedVector2Array()
	for side: int in CIRCLE_SIDES:
		var direction := Vector2.from_angle((side + 0.5) * TAU / CIRCLE_SIDES)
		points.append(direction * half_size.x + Vector2(0, signf(direction.y) * (half_size.y - half_size.x)))
	return points


func _add_tiles(layer: TileMapLayer) -> void:
	if layer.tile_set and layer.enabled and layer.collision_enabled:
		for physics_layer: int in layer.tile_set.get_physics_layers_count():
			_add_tile_outlines(layer, physics_layer)


func _add_tile_outlines(layer: TileMapLayer, physics_layer: int) -> void:
	var edges: Dictionary[Vector4, bool] = {}
	for cell: Vector2i in layer.get_used_cells():
		var tile := layer.get_cell_tile_data(cell)
		var transform := Transform2D(0, layer.map_to_local(cell)) * _turn_of(layer, cell)
		for polygon: int in tile.get_collision_polygons_count(physics_layer) if tile else 0:
			_toggle_edges(edges, transform * tile.get_collision_polygon_points(physics_layer, polygon))
	for edge: Vector4 in edges:
		_add_edge(layer.global_transform * Vector2(edge.x, edge.y), layer.global_transform * Vector2(edge.z, edge.w))


## An edge that two tiles share is inside the wall, which is to muffle sound once however thick it is.
static func _toggle_edges(edges: Dictionary[Vector4, bool], points: PackedVector2Array) -> void:
	for index: int in points.size():
		var ends: Array[Vector2] = [points[index - 1], points[index]]
		ends.sort()
		var edge := Vector4(ends[0].x, ends[0].y, ends[1].x, ends[1].y)
		if not edges.erase(edge):
			edges[edge] = true


static func _turn_of(layer: TileMapLayer, cell: Vector2i) -> Transform2D:
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if layer.is_cell_transposed(cell) else Transform2D()
	return turn.scaled(Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1))


func _add_outline(points: PackedVector2Array) -> void:
	for index: int in points.size():
		_add_edge(points[index - 1], points[index])


func _add_edge(from: Vector2, to: Vector2) -> void:
	var a := _to_local * Space.to_3d(from)
	var b := _to_local * Space.to_3d(to)
	var up := Space.up(true) * FENCE_METERS * Space.units_per_meter(true)
	_triangles.append_array([a - up, b - up, b + up, a - up, b + up, a + up])

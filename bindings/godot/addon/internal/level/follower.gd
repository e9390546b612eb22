extends RefCounted
## Keeps one occluder the same as one collider. Godot signals few of a collider's changes, so this looks for them.

const Space := preload("../space.gd")
const Colliders := preload("colliders.gd")
const Geometry := preload("geometry.gd")
const Pieces := preload("pieces.gd")
const Placement := preload("placement.gd")
## Looking through this many cells takes about as long as looking at one body.
const CELLS_A_CHECK := 100.0

var collider: Node
var piece := Pieces.Piece.new()
## Occluder fields besides those that the collider gives.
var more_fields := {}
## How far a world boundary runs each way.
var reach := 0.0
var has_boundary := false
## What the last look for changes cost, in bodies.
var cost := 1.0

var _world: WaryWorld
var _pieces: Pieces
var _signature := []
var _sources: Array[Resource] = []
var _transform := Transform3D.IDENTITY
var _distortion := Basis.IDENTITY
var _box_frame := Transform3D.IDENTITY


func _init(node: Node, world: WaryWorld) -> void:
	collider = node
	_world = world
	_pieces = world._physics.pieces


## Bakes it again if it has changed, and follows it. Returns whether it has moved.
func refresh() -> bool:
	var signature := _read_signature()
	if signature == _signature:
		return follow()
	var has_moved := _signature and _transform != Space.transform_of(collider)
	_signature = signature
	_bake()
	return has_moved


## Returns whether it has moved.
func follow() -> bool:
	if Space.transform_of(collider) == _transform:
		return false
	place()
	return true


func place() -> void:
	if not Placement.distortion_of(collider, _world._view).is_equal_approx(_distortion):
		_bake()
		return
	_read_frame()
	_pieces.place(piece)


## The next [method refresh] bakes it.
func forget() -> void:
	_signature = []


func release() -> void:
	_pieces.remove(piece)
	_watch([])
	collider = null


## In wary's space.
func get_bounds() -> AABB:
	return piece.frame * piece.bounds


func _bake() -> void:
	var geometry := Geometry.new(collider, _world, _mask(), reach)
	_watch(geometry.sources)
	has_boundary = geometry.has_boundary
	_box_frame = geometry.box_frame
	_distortion = Placement.distortion_of(collider, _world._view)
	_read_frame()
	if not (geometry.triangles or geometry.box_fields or piece.is_member):
		_pieces.remove(piece)
		return
	var reported := Colliders.reported_for(collider)
	var fields := Colliders.passes_of(reported).merged(geometry.box_fields).merged(more_fields)
	_pieces.put(piece, fields.merged({name = str(reported.name).left(60)}), geometry.triangles)


## A door counts on any layer.
func _mask() -> int:
	return -1 if piece.is_member else _world.collision_mask | _world._physics.get_low_layers()


func _read_frame() -> void:
	_transform = Space.transform_of(collider)
	piece.frame = Placement.frame_of(collider, _world._view) * _box_frame


func _watch(sources: Array[Resource]) -> void:
	for source: Resource in _sources:
		if source and source.changed.is_connected(forget):
			source.changed.disconnect(forget)
	_sources = sources
	for source: Resource in _sources:
		if source and not source.changed.is_connected(forget):
			source.changed.connect(forget)


## All that its occluder depends on, apart from its transform and the insides of its resources.
func _read_signature() -> Array:
	var layers := Colliders.layers_of(collider)
	var signature := [layers & _mask(), reach if has_boundary else 0.0]
	var reported := Colliders.reported_for(collider)
	for key: StringName in [Colliders.SIGHT, Colliders.SOUND, Colliders.SOLID]:
		signature.append(reported.get_meta(key, ""))
	if not layers & _mask():
		cost = 1
		return signature
	if collider is Node2D:
		signature.append_array([_world._physics.get_low_layers() & layers, Geometry.height_of(layers, _world)])
	if collider is TileMapLayer:
		var tiles := collider as TileMapLayer
		var cells := tiles.tile_map_data
		cost = 1 + cells.size() / 12.0 / CELLS_A_CHECK
		signature.append_array([tiles.tile_set, _mask(), cells])
	elif collider.is_class("GridMap"):
		var cells: PackedInt32Array = collider.get(&"data").cells
		cost = 1 + cells.size() / 3.0 / CELLS_A_CHECK
		signature.append_array([cells, collider.call(&"map_to_local", Vector3i.ONE)])
		signature.append_array([collider.get(&"mesh_library"), collider.get(&"cell_scale")])
	elif collider.is_class("CSGShape3D"):
		signature.append(collider.call(&"get_meshes"))
	else:
		_sign_shapes(signature)
	return signature


## By name, as 2D and 3D bodies have the same methods and no base class that declares them.
func _sign_shapes(signature: Array) -> void:
	var owners: PackedInt32Array = collider.call(&"get_shape_owners")
	cost = maxi(owners.size(), 1)
	for id: int in owners:
		if collider.call(&"is_shape_owner_disabled", id):
			continue
		signature.append(collider.call(&"shape_owner_get_transform", id))
		signature.append(collider is Node2D and collider.call(&"is_shape_owner_one_way_collision_enabled", id))
		for index: int in collider.call(&"shape_owner_get_shape_count", id):
			signature.append(collider.call(&"shape_owner_get_shape", id, index))

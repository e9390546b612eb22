extends RefCounted
## Keeps one occluder the same as one collider. Godot signals few of a collider's changes, so this looks for them.

const Space := preload("../space.gd")
const Colliders := preload("colliders.gd")
const Geometry := preload("geometry.gd")
const Pieces := preload("pieces.gd")
const Placement := preload("placement.gd")
## Roughly what it costs to look at each, beside the collider itself.
const CHECKS_A_SHAPE := 0.25
const CHECKS_A_CELL := 0.01
const BYTES_A_TILE := 12
const NUMBERS_A_GRID_CELL := 3

var collider: Node
var piece := Pieces.Piece.new()
## Occluder fields besides those that the collider gives.
var more_fields := {}
## How far a world boundary runs each way.
var reach := 0.0
var has_boundary := false
## What the last look for changes cost, in colliders.
var cost := 1.0

var _world: WaryWorld
var _pieces: Pieces
var _reported: Node
var _mask := 0
var _low := []
var _signature := []
var _sources: Array[Resource] = []
var _transform := Transform3D.IDENTITY
var _distortion := Basis.IDENTITY
var _box_frame := Transform3D.IDENTITY


func _init(node: Node, world: WaryWorld) -> void:
	collider = node
	_world = world
	_pieces = world._physics.pieces
	_reported = Colliders.reported_for(node)


## Takes in the world's masks. A door counts on any layer.
func read_settings() -> void:
	var low_layers := _world._physics.get_low_layers()
	var mask := -1 if piece.is_member else _world.collision_mask | low_layers
	var low := [low_layers, _world.low_height] if low_layers else []
	if mask != _mask or low != _low:
		forget()
	_mask = mask
	_low = low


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
	var geometry := Geometry.new(collider, _world, _mask, reach)
	_watch(geometry.sources)
	has_boundary = geometry.has_boundary
	_box_frame = geometry.box_frame
	_distortion = Placement.distortion_of(collider, _world._view)
	_read_frame()
	if not (geometry.triangles or geometry.box_fields or piece.is_member):
		_pieces.remove(piece)
		return
	var fields := Colliders.passes_of(_reported).merged(geometry.box_fields).merged(more_fields)
	_pieces.put(piece, fields.merged({name = str(_reported.name).left(60)}), geometry.triangles)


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


## All that its occluder depends on, apart from its transform, the world's settings and the insides of its resources.
func _read_signature() -> Array:
	var signature := [
		Colliders.layers_of(collider),
		reach,
		_reported.get_meta(Colliders.SIGHT, ""),
		_reported.get_meta(Colliders.SOUND, ""),
		_reported.get_meta(Colliders.SOLID, ""),
	]
	cost = 1
	if signature[0] & _mask:
		if collider is CollisionObject3D:
			_sign_3d(collider as CollisionObject3D, signature)
		elif collider is CollisionObject2D:
			_sign_2d(collider as CollisionObject2D, signature)
		else:
			_sign_other(signature)
	return signature


func _sign_3d(body: CollisionObject3D, signature: Array) -> void:
	for id: int in body.get_shape_owners():
		if not body.is_shape_owner_disabled(id) and body.shape_owner_get_shape_count(id):
			# A polygon that changes makes all its shapes anew, so the first speaks for them.
			signature.append_array([body.shape_owner_get_transform(id), body.shape_owner_get_shape(id, 0)])
		cost += CHECKS_A_SHAPE


func _sign_2d(body: CollisionObject2D, signature: Array) -> void:
	for id: int in body.get_shape_owners():
		if not body.is_shape_owner_disabled(id) and body.shape_owner_get_shape_count(id):
			var is_one_way := body.is_shape_owner_one_way_collision_enabled(id)
			signature.append_array([body.shape_owner_get_transform(id), body.shape_owner_get_shape(id, 0), is_one_way])
		cost += CHECKS_A_SHAPE


func _sign_other(signature: Array) -> void:
	if collider is TileMapLayer:
		var tiles := collider as TileMapLayer
		var cells := tiles.tile_map_data
		cost += CHECKS_A_CELL * cells.size() / BYTES_A_TILE
		signature.append_array([tiles.tile_set, cells])
	elif collider.is_class("GridMap"):
		var cells: PackedInt32Array = collider.get(&"data").cells
		cost += CHECKS_A_CELL * cells.size() / NUMBERS_A_GRID_CELL
		signature.append_array([cells, collider.call(&"map_to_local", Vector3i.ONE)])
		signature.append_array([collider.get(&"mesh_library"), collider.get(&"cell_scale")])
	else:
		signature.append(collider.call(&"get_meshes"))

extends RefCounted
## Finds the first collider on a line that counts for wary, in 2D or 3D.
##
## A 2D point has its height in z. A low obstacle is met only by the part of a line that is no higher than it.

const Space := preload("../space.gd")
const Doors := preload("doors.gd")

var _space: WeakRef
var _doors: Doors
var _query_3d := PhysicsRayQueryParameters3D.new()
var _query_2d := PhysicsRayQueryParameters2D.new()
var _state_3d: PhysicsDirectSpaceState3D
var _state_2d: PhysicsDirectSpaceState2D
var _mask := 0
var _low_layers := 0
var _low_top := 0.0
## Whether a mask alone cannot say what counts.
var _sifts := false


func _init(space: Resource, doors: Doors) -> void:
	_space = weakref(space)
	_doors = doors
	set_meets_from_inside(true)


## Call it before each batch of rays.
func prepare(mask: int, low_layers: int, low_top: float) -> void:
	var space: Resource = _space.get_ref()
	_state_2d = (space as World2D).direct_space_state if space is World2D else null
	_state_3d = (space as World3D).direct_space_state if space is World3D else null
	_mask = mask
	_low_layers = low_layers
	_low_top = low_top
	_sifts = low_layers or _doors.open or _doors.layers & ~mask
	_query_3d.collision_mask = mask | _doors.layers
	_query_2d.collision_mask = mask | _doors.layers


func set_meets_from_inside(meets: bool) -> void:
	_query_3d.hit_from_inside = meets
	_query_2d.hit_from_inside = meets


## What intersect_ray() gives for the line without [param margin] at each end, or empty.
func first_hit(from: Vector3, to: Vector3, ignored: Array[RID], margin: float) -> Dictionary:
	if _sifts:
		var is_long := from.distance_to(to) > 2 * margin
		return _sift(from.move_toward(to, margin), to.move_toward(from, margin), ignored) if is_long else {}
	if _state_3d and from.distance_to(to) > 2 * margin:
		_query_3d.from = from.move_toward(to, margin)
		_query_3d.to = to.move_toward(from, margin)
		_query_3d.exclude = ignored
		return _state_3d.intersect_ray(_query_3d)
	# Not by _intersect(), to spare the usual ray a call.
	var start := Vector2(from.x, from.y)
	var end := Vector2(to.x, to.y)
	if not _state_2d or start.distance_to(end) <= 2 * margin:
		return {}
	_query_2d.from = start.move_toward(end, margin)
	_query_2d.to = end.move_toward(start, margin)
	_query_2d.exclude = ignored
	return _state_2d.intersect_ray(_query_2d)


## Whether a body is one convex shape, which a line can enter only once.
func is_convex(body: RID) -> bool:
	if _state_2d:
		var kind := PhysicsServer2D.shape_get_type(PhysicsServer2D.body_get_shape(body, 0))
		return PhysicsServer2D.body_get_shape_count(body) == 1 and kind != PhysicsServer2D.SHAPE_CONCAVE_POLYGON
	var hollow := [PhysicsServer3D.SHAPE_CONCAVE_POLYGON, PhysicsServer3D.SHAPE_HEIGHTMAP]
	var is_hollow := PhysicsServer3D.shape_get_type(PhysicsServer3D.body_get_shape(body, 0)) in hollow
	return PhysicsServer3D.body_get_shape_count(body) == 1 and not is_hollow


## How far along the line a hit's position is, from 0 to 1.
static func fraction(position: Variant, from: Vector3, to: Vector3) -> float:
	if position is Vector2:
		from.z = 0
		to.z = 0
	return from.distance_to(Space.to_3d(position)) / from.distance_to(to)


func _intersect(from: Vector3, to: Vector3, ignored: Array[RID]) -> Dictionary:
	if _state_3d:
		_query_3d.from = from
		_query_3d.to = to
		_query_3d.exclude = ignored
		return _state_3d.intersect_ray(_query_3d)
	if not _state_2d or from.x == to.x and from.y == to.y:
		return {}
	_query_2d.from = Vector2(from.x, from.y)
	_query_2d.to = Vector2(to.x, to.y)
	_query_2d.exclude = ignored
	return _state_2d.intersect_ray(_query_2d)


func _sift(from: Vector3, to: Vector3, ignored: Array[RID]) -> Dictionary:
	var tall := _first_of_height(from, to, ignored, false)
	if not _low_layers or minf(from.z, to.z) > _low_top:
		return tall
	var level_with_top := from.lerp(to, inverse_lerp(from.z, to.z, _low_top)) if from.z != to.z else to
	var start := from if from.z <= _low_top else level_with_top
	var low := _first_of_height(start, to if to.z <= _low_top else level_with_top, ignored, true)
	return low if low and (not tall or fraction(low.position, from, to) < fraction(tall.position, from, to)) else tall


## A body that is on a low layer is low, whatever others it is on.
func _first_of_height(from: Vector3, to: Vector3, ignored: Array[RID], is_low: bool) -> Dictionary:
	_query_2d.collision_mask = _low_layers if is_low else (_mask | _doors.layers) & ~_low_layers
	var hit := _intersect(from, to, ignored)
	while hit and not _counts(hit, is_low):
		ignored = ignored.duplicate()
		ignored.append(hit.rid)
		hit = _intersect(from, to, ignored)
	return hit


func _counts(hit: Dictionary, is_low: bool) -> bool:
	if _doors.open.has(hit.collider_id):
		return false
	if _state_3d:
		return _doors.has(hit.collider_id) or PhysicsServer3D.body_get_collision_layer(hit.rid) & _mask
	var layers := PhysicsServer2D.body_get_collision_layer(hit.rid)
	return is_low or not layers & _low_layers and (layers & _mask or _doors.has(hit.collider_id))

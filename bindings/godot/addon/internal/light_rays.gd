extends RefCounted
## Moves the start of each lamp's physics rays to where its shadows begin, and then has physics answer them.
##
## That is outside the collider that the lamp is in, or for a lamp that casts no shadows, at the ray's end.

## A lamp that is deeper than this in a collider is taken to be walled in.
const FIXTURE_METERS := 1.0
const STEPS := 10
const META := &"_wary_light_rays"

var _world: WaryWorld
var _native_id := 0
## By the place that their rays start from or, if they are carried, by their carrier's id.
var _lamps: Dictionary[Variant, Array] = {}
var _query_3d := PhysicsPointQueryParameters3D.new()
var _query_2d := PhysicsPointQueryParameters2D.new()


static func of(world: WaryWorld) -> RefCounted:
	if not world.has_meta(META):
		world.set_meta(META, new(world))
	return world.get_meta(META)


func add(lamp: WaryLamp, key: Variant) -> void:
	var sharing: Array = _lamps.get_or_add(key, [])
	sharing.append(lamp)
	if _native_id != _world._native.get_instance_id():
		_take_rays()


func remove(lamp: WaryLamp, key: Variant) -> void:
	_lamps[key].erase(lamp)
	if _lamps[key].is_empty():
		_lamps.erase(key)


## Baked rays cannot be moved, so the lamp is: by this much, to just outside its collider. A spot goes the way it shines.
func shortest_way_out(lamp: WaryLamp) -> Vector3:
	var origin := lamp._origin()
	if not _world._physics.can_answer() or not _is_solid(lamp.get_viewport(), origin):
		return Vector3.ZERO
	var ways: Array[Vector3] = [Vector3.DOWN, Vector3.UP, Vector3.LEFT, Vector3.RIGHT]
	if lamp.fov < 360:
		ways = [lamp._direction().normalized()]
	elif not _world.is_2d:
		ways.append_array([Vector3.FORWARD, Vector3.BACK])
	var shortest := Vector3.ZERO
	var reach := FIXTURE_METERS * _world._view.units_per_meter
	for way: Vector3 in ways:
		var found := _way_out(lamp, origin, origin + way * 2 * reach) - origin
		if found and (not shortest or found.length() < shortest.length()):
			shortest = found
	# A stride more, so that it does not graze the collider.
	return shortest + shortest.normalized() * reach / STEPS


func _init(world: WaryWorld) -> void:
	_world = world
	world.blockers_changed.connect(_on_blockers_changed)


func _on_blockers_changed() -> void:
	_take_rays()
	for sharing: Array in _lamps.values():
		for lamp: WaryLamp in sharing:
			lamp._forget_place()


func _take_rays() -> void:
	_native_id = _world._native.get_instance_id()
	_world._native.set_rays(_answer, _world.rays == WaryWorld.Rays.PHYSICS)


func _answer(ends: PackedVector3Array, ids: PackedInt64Array) -> PackedFloat64Array:
	# A batch of light rays holds no others.
	if ids[2] == Wary.Purpose.LIGHT and _world._physics.can_answer():
		for ray: int in ends.size() >> 1:
			var from := ends[2 * ray]
			var lamp := _lamp_at(from, ids[3 * ray])
			if lamp:
				ids[3 * ray] = lamp._holder_id()
				ends[2 * ray] = _way_out(lamp, from, ends[2 * ray + 1]) if lamp.casts_shadows else ends[2 * ray + 1]
	return _world._physics.answer(ends, ids)


func _lamp_at(from: Vector3, carrier: int) -> WaryLamp:
	var place := Vector3(from.x, from.y, 0) if _world.is_2d else from
	var key: Variant = place
	if carrier:
		key = carrier
	var nearest: WaryLamp
	for lamp: WaryLamp in _lamps.get(key, []):
		if lamp.enabled and (not nearest or lamp._origin().distance_to(place) < nearest._origin().distance_to(place)):
			nearest = lamp
	return nearest


func _way_out(lamp: WaryLamp, from: Vector3, to: Vector3) -> Vector3:
	var stride := FIXTURE_METERS * _world._view.units_per_meter / STEPS
	var viewport := lamp.get_viewport()
	for step: int in STEPS + 1 if viewport else 0:
		var place := from.move_toward(to, step * stride)
		if place == to or not _is_solid(viewport, place):
			return place
	return from


func _is_solid(viewport: Viewport, place: Vector3) -> bool:
	if _world.is_2d:
		_query_2d.position = Vector2(place.x, place.y)
		_query_2d.collision_mask = _world.collision_mask | _world._physics.get_low_layers()
		return not viewport.find_world_2d().direct_space_state.intersect_point(_query_2d, 1).is_empty()
	_query_3d.position = place
	_query_3d.collision_mask = _world.collision_mask
	return not viewport.find_world_3d().direct_space_state.intersect_point(_query_3d, 1).is_empty()

extends RefCounted
## Answers wary's rays with Godot's physics, in 2D or 3D.

## A ray that passes more colliders than this is taken to be as dim as they have made it.
const MOST_COLLIDERS := 32
## The last centimetre at each end meets nothing, so that a noise on the floor is not muffled by it.
const END_METERS := 0.01
const Space := preload("space.gd")
const OwnColliders := preload("own_colliders.gd")

var _space: WeakRef
var _world: WaryWorld
var _query_3d := PhysicsRayQueryParameters3D.new()
var _query_2d := PhysicsRayQueryParameters2D.new()
var _state_3d: PhysicsDirectSpaceState3D
var _state_2d: PhysicsDirectSpaceState2D
var _margin: float
var _own: OwnColliders


func _init(space: Resource, world: WaryWorld) -> void:
	_space = weakref(space)
	_world = world
	_own = world._own_colliders
	_margin = END_METERS * Space.units_per_meter(space is World2D)
	_query_3d.hit_from_inside = true
	_query_2d.hit_from_inside = true


## For each ray, [param ends] has two points and [param ids] its observer, target and purpose. This gives each one's
## transmission and fraction, and puts its blocker in place of the purpose.
func answer(ends: PackedVector3Array, ids: PackedInt64Array) -> PackedFloat64Array:
	var space: Resource = _space.get_ref()
	_state_2d = (space as World2D).direct_space_state if space is World2D else null
	_state_3d = (space as World3D).direct_space_state if space is World3D else null
	_query_3d.collision_mask = _world.collision_mask
	_query_2d.collision_mask = _world.collision_mask
	var answers := PackedFloat64Array()
	answers.resize(ends.size())
	answers.fill(1.0)
	for ray: int in ends.size() >> 1:
		var from := ends[2 * ray]
		var to := ends[2 * ray + 1]
		var purpose := ids[3 * ray + 2]
		ids[3 * ray + 2] = 0
		var ignored: Array[RID] = _own.of(ids[3 * ray]) + _own.of(ids[3 * ray + 1])
		var hit := _first_hit(from, to, ignored)
		if hit:
			answers[2 * ray] = _transmission(hit, from, to, ignored, purpose)
			answers[2 * ray + 1] = _fraction(hit.position, from, to)
			ids[3 * ray + 2] = hit.collider_id
	return answers


func _first_hit(from: Vector3, to: Vector3, ignored: Array[RID]) -> Dictionary:
	if _state_3d and from.distance_to(to) > 2 * _margin:
		_query_3d.from = from.move_toward(to, _margin)
		_query_3d.to = to.move_toward(from, _margin)
		_query_3d.exclude = ignored
		return _state_3d.intersect_ray(_query_3d)
	var start := Vector2(from.x, from.y)
	var end := Vector2(to.x, to.y)
	if _state_2d and start.distance_to(end) > 2 * _margin:
		_query_2d.from = start.move_toward(end, _margin)
		_query_2d.to = end.move_toward(start, _margin)
		_query_2d.exclude = ignored
		return _state_2d.intersect_ray(_query_2d)
	return {}


## Each collider counts once, however many shapes it has.
func _transmission(hit: Dictionary, from: Vector3, to: Vector3, ignored: Array[RID], purpose: int) -> float:
	var transmission := 1.0
	for count: int in MOST_COLLIDERS:
		transmission *= clampf(_share_through(hit.collider, purpose), 0, 1)
		if transmission == 0:
			break
		ignored.append(hit.rid)
		hit = _first_hit(from, to, ignored)
		if not hit:
			break
	return transmission


static func _share_through(collider: Object, purpose: int) -> float:
	var sight: float = collider.get_meta(&"wary_passes_sight", 0.0) if collider else 0.0
	var sound: float = collider.get_meta(&"wary_passes_sound", 0.5) if collider else 0.5
	if purpose != Wary.Purpose.SOLID:
		return sound if purpose == Wary.Purpose.SOUND else sight
	# wary's own rule for telling smoke and bushes from walls and glass.
	var is_airy := sound >= 0.8 or (sight > 0 and sight < 0.7 and sound >= 0.5)
	return 0.0 if not collider or collider.get_meta(&"wary_solid", not is_airy) else 1.0


func _fraction(position: Variant, from: Vector3, to: Vector3) -> float:
	if position is Vector2:
		from.z = 0
		to.z = 0
	return from.distance_to(Space.to_3d(position)) / from.distance_to(to)

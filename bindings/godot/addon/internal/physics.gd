extends RefCounted
## Answers wary's rays with Godot's physics, in 2D or 3D, and holds what a world's levels, doors and occluders share.

## A ray that passes more bodies than this is taken to be as dim as they have made it.
const MOST_COLLIDERS := 32
## The last centimetre at each end meets nothing, so that a noise on the floor is not muffled by it.
const END_METERS := 0.01
const OwnColliders := preload("own_colliders.gd")
const Colliders := preload("level/colliders.gd")
const Pieces := preload("level/pieces.gd")
const Slab := preload("level/slab.gd")
const Arrivals := preload("rays/arrivals.gd")
const Caster := preload("rays/caster.gd")
const Doors := preload("rays/doors.gd")
const MaskCheck := preload("rays/mask_check.gd")
const Volumes := preload("rays/volumes.gd")
const WallCounter := preload("rays/wall_counter.gd")

var doors := Doors.new()
var level_count := 0
var pieces: Pieces
var slab: Slab
var volumes: Volumes

var _world: WaryWorld
var _own: OwnColliders
var _margin: float
var _has_own_thread: bool
var _caster: Caster
var _counter: WallCounter
var _arrivals: Arrivals
var _mask_check: MaskCheck
## For each ray of this batch that got through some colliders, a hit on each, with the share that it passed.
var _passed: Dictionary[int, Array] = {}


func _init(space: Resource, world: WaryWorld) -> void:
	_world = world
	_own = world._own_colliders
	_has_own_thread = ProjectSettings.get_setting("physics/%s/run_on_separate_thread" % ("2d" if space is World2D else "3d"))
	_margin = END_METERS * world._view.units_per_meter
	_caster = Caster.new(space, doors)
	_counter = WallCounter.new(_caster, world._view.units_per_meter)
	_arrivals = Arrivals.new(space, world)
	_mask_check = MaskCheck.new(world, _arrivals)
	pieces = Pieces.new(world)
	slab = Slab.new(world, pieces)
	volumes = Volumes.new(world)


## Whether colliders have just entered the tree that rays would pass through if the world stepped now.
func is_lagging() -> bool:
	return _arrivals.is_lagging()


## Physics that runs on a thread of its own can be asked only during a physics frame.
func can_answer() -> bool:
	return not _has_own_thread or Engine.is_in_physics_frame()


## The world's low layers, where they count: in 2D from above.
func get_low_layers() -> int:
	return _world.low_layers if _world._view.is_2d and not _world._view.is_side else 0


## For each ray, [param ends] has two points and [param ids] its observer, target and purpose. This gives each one's
## transmission and fraction, and puts its blocker in place of the purpose.
func answer(ends: PackedVector3Array, ids: PackedInt64Array) -> PackedFloat64Array:
	if not can_answer():
		return []
	_caster.prepare(_world.collision_mask, get_low_layers(), _world.low_height * _world._view.units_per_meter)
	var questions := PackedInt64Array() if volumes.is_empty() else ids.duplicate()
	var answers := PackedFloat64Array()
	answers.resize(ends.size())
	answers.fill(1.0)
	for ray: int in ends.size() >> 1:
		var from := ends[2 * ray]
		var to := ends[2 * ray + 1]
		var purpose := ids[3 * ray + 2]
		ids[3 * ray + 2] = 0
		var ignored: Array[RID] = _own.of(ids[3 * ray]) + _own.of(ids[3 * ray + 1])
		var hit := _caster.first_hit(from, to, ignored, _margin)
		if hit:
			var is_stopped := _share_through(hit.collider, purpose) == 0
			answers[2 * ray] = 0.0 if is_stopped else _transmission(ray, hit, from, to, ignored, purpose)
			answers[2 * ray + 1] = Caster.fraction(hit.position, from, to)
			ids[3 * ray + 2] = hit.collider_id
	if questions:
		_dim(ends, questions, answers, ids)
	_passed.clear()
	return answers


func _transmission(ray: int, hit: Dictionary, from: Vector3, to: Vector3, own: Array[RID], purpose: int) -> float:
	var ignored := own.duplicate()
	var bodies: Array[Dictionary] = []
	while hit and bodies.size() < MOST_COLLIDERS:
		hit.share = _share_through(hit.collider, purpose)
		if hit.share == 0:
			return 0
		bodies.append(hit)
		ignored.append(hit.rid)
		hit = _caster.first_hit(from, to, ignored, _margin)
	var transmission := 1.0
	var first_hits: Dictionary[int, Dictionary] = {}
	# A tile map or GridMap is many bodies, and one wall may run through several.
	for body: Dictionary in bodies:
		if first_hits.has(body.collider_id):
			continue
		first_hits[body.collider_id] = body
		if body.share < 1 and not hit:
			body.share **= _count_walls(body, bodies, from, to, own)
		transmission *= body.share
	_passed[ray] = first_hits.values()
	return transmission


func _count_walls(first: Dictionary, bodies: Array[Dictionary], from: Vector3, to: Vector3, own: Array[RID]) -> int:
	if (first.collider is CollisionObject2D or first.collider is CollisionObject3D) and _caster.is_convex(first.rid):
		return 1
	var others := own.duplicate()
	for body: Dictionary in bodies:
		if body.collider_id != first.collider_id:
			others.append(body.rid)
	var start := from.move_toward(to, _margin)
	var end := to.move_toward(from, _margin)
	return _counter.count(start, end, Caster.fraction(first.position, start, end), others)


static func _share_through(collider: Object, purpose: int) -> float:
	if purpose == Wary.Purpose.SOUND:
		return Colliders.share_of(collider, Colliders.SOUND, 0.5) if collider else 0.5
	if purpose == Wary.Purpose.SOLID:
		return 0.0 if not collider or Colliders.is_solid(Colliders.passes_of(collider)) else 1.0
	return Colliders.share_of(collider, Colliders.SIGHT, 0.0) if collider and collider.has_meta(Colliders.SIGHT) else 0.0


## Adds the box and sphere occluders to what physics answered.
func _dim(
	ends: PackedVector3Array, questions: PackedInt64Array, answers: PackedFloat64Array, ids: PackedInt64Array
) -> void:
	var dimmed := volumes.cast(ends, questions)
	for index: int in range(0, dimmed.size(), 4):
		var ray: int = dimmed[index]
		var transmission: float = dimmed[index + 1]
		if _passed.has(ray):
			var question := questions.slice(3 * ray, 3 * ray + 3)
			transmission = volumes.beside_colliders(ends.slice(2 * ray, 2 * ray + 2), question, transmission, _passed[ray])
		answers[2 * ray] *= transmission
		# Where an occluder stands for a collider, that is still the blocker.
		var lead: float = (answers[2 * ray + 1] - dimmed[index + 2]) * ends[2 * ray].distance_to(ends[2 * ray + 1])
		if lead > _margin or not ids[3 * ray + 2]:
			answers[2 * ray + 1] = dimmed[index + 2]
			ids[3 * ray + 2] = dimmed[index + 3]

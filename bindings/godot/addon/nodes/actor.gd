@tool
@abstract
class_name WaryActor
extends WaryActorFields
## What [WaryObserver] and [WaryTarget] share: both can be perceived.
##
## It faces as its body does: along -Z in 3D, and +X in 2D. Where a method takes [code]who[/code] or
## [code]target[/code], give it a [WaryActor], a node that has one under it, or an id.

## In the order of wary's enum wary_property.
const _QUICK_KEYS: Array[StringName] = [
	&"light", &"camouflage", &"acuity", &"alarm", &"perceivable", &"perceiving", &"tampered"
]
const _OTHER_KEYS: PackedStringArray = [
	"team", "eye", "points", "radius", "tags", "attributes", "item", "gives", "evidence"
]


## The actor that [param node] is or has under it, or null.
static func of(node: Node) -> WaryActor:
	if node is WaryActor or not node:
		return node
	var descendants := node.get_children()
	while not descendants.is_empty():
		var next: Node = descendants.pop_front()
		if next is WaryActor:
			return next
		descendants.append_array(next.get_children())
	return null


## Makes a noise that carries [param radius] metres. [param more] may hold the other fields of
## [method WaryWorld.report_noise].
@warning_ignore("shadowed_variable_base_class")
func make_noise(radius: float = 20.0, loudness: float = 1.0, more: Dictionary = {}) -> bool:
	return _native().report_noise(more.merged({source = id, radius = radius, loudness = loudness}))


## Leaves a scent where it stands. [param more] may hold the fields of [method WaryWorld.report_scent].
func leave_scent(more: Dictionary = {}) -> bool:
	return world.report_scent(more.merged({source = id})) if world else _native().report_scent(more)


## Tells its damage sense of a hit. [param more] may hold a [code]position[/code] and a [code]tag[/code].
func report_hit(amount: float, source: Variant = null, more: Dictionary = {}) -> bool:
	return _native().report_hit(more.merged({target = id, source = _id_of(source), amount = amount}))


## Changes one of [member WaryActorFields.attributes]; null removes it. Changing that Dictionary in place does nothing.
func set_attribute(attribute: String, value: Variant) -> void:
	if id and not _native().set_attribute(id, attribute, value):
		return
	if value == null:
		attributes.erase(attribute)
	else:
		attributes[attribute] = value


## Whether it has this tag or one below it: "pickup.health" is a "pickup".
func has_tag(tag: String) -> bool:
	return _native().has_tag(id, tag)


## How it regards another, as [code]relation[/code] and [code]gain[/code].
func get_relation(who: Variant) -> Dictionary:
	return _native().get_relation(id, _id_of(who))


## Every observer's record of it, as [method WaryObserver.get_record] gives them: what a stealth HUD shows.
func get_watchers() -> Array[Dictionary]:
	return _dictionaries(_native().records_about(id))


## The light that sight finds on it, before its camouflage: the value for a light gem.
func get_lighting() -> float:
	return _native().actor_light(id)


## For each lamp that has it in range: the lamp, the light that it adds, what it would add unshadowed, and the blocker.
func explain_lamps() -> Array[Dictionary]:
	return _dictionaries(_native().explain_lamps(id))


## For each position, the seconds that it could stand there before any observer reached [param stage]; INF if none
## would.
func get_exposure(positions: Array, stage: Wary.Stage = Wary.Stage.AWARE) -> PackedFloat64Array:
	return _native().exposure(id, stage, positions)


## Asks once for a position that it can walk to, by a [WaryPlace] or a preset's name, such as "cover". It gives one of
## [method WaryObserver.get_place_candidates], or empty if there is none. It keeps off allies' places, but claims none.
## [br][param more] may hold a [code]threat[/code], in place of those that it remembers; [code]around[/code], the centre
## of a place whose centre is given; and [code]points[/code], an Array of more candidates.
func find_place(place: Variant, more: Dictionary = {}) -> Dictionary:
	var fields := _fields_of_place(place)
	var query := {actor = id}.merged(more)
	var candidates: Variant = query.get("points", [])
	query.erase("points")
	if typeof(candidates) not in [TYPE_ARRAY, TYPE_PACKED_VECTOR2_ARRAY, TYPE_PACKED_VECTOR3_ARRAY]:
		push_error("wary: points is %s, but must be an Array of positions" % str(candidates))
		return {}
	return _native().find_place(fields, query, type_convert(candidates, TYPE_ARRAY)) if fields else {}


func _create() -> int:
	var frame := _Space.frame_of(body)
	var fields := _stored_fields()
	fields.name = str(body.name).left(60)
	fields.position = _Space.for_world(frame.origin, _world.is_2d)
	fields.facing = _Space.for_world(frame.basis * _Space.forward(_world.is_2d), _world.is_2d)
	return _world._native.create_actor(fields)


func _push(key: StringName) -> bool:
	var property := _QUICK_KEYS.find(key)
	if property >= 0:
		return _world._native.set_actor_property(id, property, get(key))
	return _world._native.update_actor(id, {key: get(key)})


func _stored_keys() -> PackedStringArray:
	return _OTHER_KEYS + PackedStringArray(_QUICK_KEYS)


func _arrive() -> void:
	_world._bodies[id] = body.get_instance_id()


func _depart() -> void:
	_world._bodies.erase(id)
	_world._own_colliders.forget(id)


## 0 for null. What is no actor gives an id that wary refuses, so that it is never taken for "none" or "all".
static func _id_of(who: Variant) -> int:
	if who is int or typeof(who) == TYPE_NIL:
		return who if who else 0
	var actor := of(who) if is_instance_valid(who) and who is Node else null
	if actor and actor.id:
		return actor.id
	push_error("wary: %s is not a WaryActor in the tree, and has none under it" % str(who))
	return -1


## Empty, after an error, for what is no place.
static func _fields_of_place(place: Variant) -> Dictionary:
	if place is WaryPlace:
		return (place as WaryPlace).to_fields()
	var presets := WaryFile.presets()
	var problem := "place is %s, but must be a WaryPlace or a preset's name" % str(place)
	if place is String or place is StringName:
		problem = presets._problem_with(WaryFile.Kind.PLACE, str(place))
	if problem:
		push_error("wary: " + problem)
		return {}
	return presets._find(WaryFile.Kind.PLACE, str(place)).fields


static func _dictionaries(list: Array) -> Array[Dictionary]:
	return Array(list, TYPE_DICTIONARY, &"", null)

@tool
@abstract
class_name WaryActor
extends WaryActorBody
## What [WaryObserver] and [WaryTarget] share: both can be perceived.
##
## Where a method takes [code]who[/code] or [code]target[/code], give it a [WaryActor], a node that has one under it, or
## an id. One whose processing is disabled, as in a pool, notices nothing, and if it is hidden too, is not noticed.

## In the order of wary's enum wary_property.
const _QUICK_KEYS: Array[StringName] = [
	&"light", &"camouflage", &"acuity", &"alarm", &"perceivable", &"perceiving", &"tampered"
]
const _OTHER_KEYS: PackedStringArray = [
	"team", "eye", "points", "radius", "tags", "attributes", "item", "gives", "evidence"
]
const _FIGURE_KEYS: Array[StringName] = [&"eye", &"points", &"radius", &"item"]
const _WATCHED_KEYS: Array[StringName] = [&"eye", &"points", &"radius", &"tags", &"attributes"]

## What wary was last told of what can change without a setter's knowing.
var _told := {}
var _accepted := {}
var _is_reviewing := false
## Which of perceiving and perceivable are held off because its processing is disabled.
var _asleep: Array[StringName] = []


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


## Reads its collision shapes now. That happens in each step by itself, but in a crowd each waits its turn.
func refit() -> void:
	if id:
		_review()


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


## Changes one of [member WaryActorFields.attributes]; null removes it.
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


func _notification(what: int) -> void:
	if what in [NOTIFICATION_DISABLED, NOTIFICATION_ENABLED] and _id:
		_world._poses.set_disabled(self, _is_disabled())


func _create() -> int:
	_measure()
	_asleep.clear()
	var fields := _stored_fields().merged(_figure.to_fields(), true)
	fields.name = str(body.name).left(60)
	fields.position = _Space.for_world(_Space.transform_of(body).origin, _world.is_2d)
	fields.facing = _world._native.read_facing(_rig)
	_told = _untold_fields().duplicate(true)
	_accepted = _own_values().duplicate(true)
	return _world._native.create_actor(fields)


func _push(key: StringName) -> bool:
	var property := _QUICK_KEYS.find(key)
	if property >= 0:
		return _world._native.set_actor_property(id, property, _in_force(key))
	if key in _OTHER_KEYS and key not in _FIGURE_KEYS:
		return _tell({key: get(key)})
	_measure()
	_world._poses.set_rig(self, _rig)
	if not _tell(_figure.to_fields().merged({item = item})):
		return false
	_accepted = _own_values().duplicate(true)
	return true


func _stored_keys() -> PackedStringArray:
	return _OTHER_KEYS + PackedStringArray(_QUICK_KEYS)


func _arrive() -> void:
	_rig = _Rig.of(self, _world._view)
	_world._poses.set_rig(self, _rig)
	# Its body's other children may not have entered the tree yet.
	_world._unreviewed[self] = true
	_world._poses.set_disabled(self, _is_disabled())


func _depart() -> void:
	_world._unreviewed.erase(self)
	_world._poses.forget(self)
	_world._own_colliders.forget(id)


func _field_read() -> void:
	if _id and not _is_reviewing:
		_world._unreviewed[self] = true


## Called before a step, when the world comes round to looking it over.
func _take_turn() -> void:
	_review()
	if _asleep:
		_follow_dormancy()


## Tells wary of whatever has changed in place: shapes, the nodes that pose it, and arrays.
func _review() -> void:
	_is_reviewing = true
	_measure()
	_world._poses.set_rig(self, _rig)
	var fields := _untold_fields()
	if fields != _told:
		var changes := {}
		for key: StringName in fields:
			if fields[key] != _told.get(key):
				changes[key] = fields[key]
		_tell(changes)
	_is_reviewing = false


## One whose processing is disabled, as in a pool, notices nothing. It can still be seen, as a corpse is, unless it is
## hidden too.
func _follow_dormancy() -> void:
	var asleep: Array[StringName] = []
	if _is_disabled():
		asleep.append(&"perceiving")
		if not body.call(&"is_visible_in_tree"):
			asleep.append(&"perceivable")
	if asleep != _asleep:
		_asleep = asleep
		_push(&"perceiving")
		_push(&"perceivable")


func _is_disabled() -> bool:
	var node: Node = self
	while node and node.process_mode == PROCESS_MODE_INHERIT:
		node = node.get_parent()
	return node and node.process_mode == PROCESS_MODE_DISABLED


func _in_force(key: StringName) -> Variant:
	return false if key in _asleep else get(key)


func _own_values() -> Dictionary:
	return {eye = eye, points = points, radius = radius, perceiving = perceiving, perceivable = perceivable}


## What the save's native state holds was in force for the nodes as they were then, so all of it is worked out again.
func _restore(own_values: Dictionary) -> void:
	super(own_values)
	_accepted = _own_values().duplicate(true)
	var held: Dictionary = _world._native.get_actor(id)
	_told = {eye = held.eye, points = PackedVector3Array(held.points), radius = held.radius}
	_told.merge({tags = tags, attributes = attributes}.duplicate(true))
	for key: StringName in [&"perceiving", &"perceivable"]:
		if held[key] != _in_force(key):
			_push(key)


## A refused value goes back to what it was, and not to what was fitted in its place.
func _undo(key: StringName) -> void:
	if key in _accepted and key in _FIGURE_KEYS:
		set(key, _accepted[key])
	else:
		super(key)


## Its properties may have been set while it was outside the tree.
func _tell_all() -> void:
	for key: StringName in _stored_keys():
		_field_changed(key)


## A head may have been setting its eye.
func _on_rig_changed() -> void:
	_told.erase(&"eye")


func _untold_fields() -> Dictionary:
	return _figure.to_fields().merged({tags = tags, attributes = attributes})


## A value that is refused counts as told too, so that it is reported once.
func _tell(fields: Dictionary) -> bool:
	for key: StringName in fields:
		if key in _WATCHED_KEYS:
			_told.merge({key: fields[key]}.duplicate(true), true)
	return _world._native.update_actor(id, fields)


## 0 for null. What is no actor gives an id that wary refuses, so that it is never taken for "none" or "all".
static func _id_of(who: Variant) -> int:
	if who is int or typeof(who) == TYPE_NIL:
		return who if who else 0
	var actor := of(who) if is_instance_valid(who) and who is Node else null
	if actor and (actor.id or not Wary.is_available()):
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

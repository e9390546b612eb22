@tool
@icon("../icons/observer.svg")
class_name WaryObserver
extends WaryActor
## Gives its parent senses, awareness and a choice of target. Others can perceive it too.
##
## Signals come after each step. Their [code]target[/code] is null if it has left the tree, or if it never had a node,
## like the place of a noise without a source; [signal WaryWorld.event] has the ids. Positions are Vector2 in 2D and
## Vector3 in 3D. Where a method takes a [code]selector[/code], empty text is the profile's first.

## Its meter for a target crossed one threshold.
signal stage_changed(target: WaryActor, from: Wary.Stage, to: Wary.Stage)
## A selector chose another target, or none: [method has_target] tells that from a target without a node.
signal target_changed(target: WaryActor, previous: WaryActor, selector: StringName)
## Whether a selector's target is one to attack, rather than to investigate, has changed.
signal engage_changed(target: WaryActor, engage: bool, selector: StringName)
## A sense came into contact with a target.
signal sensed(target: WaryActor, sense: StringName)
## That contact ended, for a reason such as "occluded", "range" or "removed".
signal lost(target: WaryActor, sense: StringName, reason: StringName)
## A sense's memory of a target ran out.
signal expired(target: WaryActor, sense: StringName)
## It no longer has a record of a target.
signal forgotten(target: WaryActor, reason: StringName)
## An ally told it of a target.
signal relayed(target: WaryActor, from: WaryActor)
## It noticed evidence, such as a body.
signal evidence_found(target: WaryActor, evidence_name: StringName)
## A noise, hit or custom stimulus reached a sense that has [code]stimulus_events[/code]. The position may be null.
signal stimulus_received(target: WaryActor, sense: StringName, tag: StringName, position: Variant, strength: float)
## It looked at where it remembered a target, and found nobody.
signal target_missing(target: WaryActor, sense: StringName)
## It joined a search for a target, or for what disturbed it, which the news put at this position.
signal search_began(target: WaryActor, position: Variant)
## It left that search, for a reason such as "found", "cleared" or "timeout".
signal search_ended(target: WaryActor, reason: StringName)
## One of its profile's places chose another position, or with null has none now.
signal place_changed(place: StringName, position: Variant)

const _Buttons := preload("../internal/buttons.gd")
const _Wording := preload("../internal/wording.gd")
const _NOSE_METERS := 0.6
const _SETTLING_SECONDS := 0.5
const _EYE_REMEDY := "move it clear, give its body a collision shape that fits, or set its eye or head"

## The name of a built-in profile, or of one in [member file]. It is used unless [member profile] is set.
@export var preset := "stealth_guard":
	set(value):
		preset = value
		_profile_changed()
## A wary YAML file to find [member preset] in.
@export_file("*.yaml", "*.yml", "*.json") var file := "":
	set(value):
		file = value
		_profile_changed()
		notify_property_list_changed()
## A profile to edit here, in place of the preset. It keeps what it knows when its profile changes.
@export var profile: WaryProfile:
	set = set_profile
## Copies the preset into [member profile].
@export_tool_button("Edit a copy of the preset", "Edit") var edit_button: Callable = _edit_preset
## The same team is friendly, another hostile, and none neutral. The presets stay calm about neutrals.
@export var team := "guards":
	set(value):
		team = value
		_field_changed(&"team")

## Its highest meter, from 0 to 1, for any target but a friend.
var awareness: float:
	get:
		return get_fact(&"awareness") if id else 0.0
## Its highest stage for any target but a friend.
var stage: Wary.Stage:
	get:
		return get_fact(&"stage") if id else Wary.Stage.UNAWARE

var _eye_check_time := 0.0


func set_profile(value: WaryProfile) -> void:
	if Engine.is_editor_hint() and profile:
		profile.changed.disconnect(_profile_changed)
	profile = value
	if Engine.is_editor_hint() and profile:
		profile.changed.connect(_profile_changed)
	_profile_changed()


## [member profile], or else the preset, which all of the world's observers of that preset share.
func get_active_profile() -> WaryProfile:
	if profile:
		return profile
	if world:
		return _world._profiles.named(file, preset, _key())
	return _open_file().get_profile(preset)


## Swaps in a sense, selector, place or other part of a profile for this observer alone: see [method WaryProfile.with].
func apply(part: WaryResource, slot: String = "") -> void:
	var active := get_active_profile()
	if active:
		profile = active.with(part, slot)


## Switches one sense on or off.
func set_sense_enabled(sense: StringName, enabled: bool) -> bool:
	return _native().enable_sense(id, sense, enabled)


## Whether a selector has chosen anything, be it only a place.
func has_target(selector: StringName = &"") -> bool:
	return get_choice(selector).get("target_id", 0) != 0


## The actor that a selector chose, or null.
func get_target(selector: StringName = &"") -> WaryActor:
	return get_choice(selector).get("target")


## Where it believes its target to be, or null.
func get_target_position(selector: StringName = &"") -> Variant:
	return get_choice(selector).get("position")


## A selector's choice: target, target_id, score, position, since, visible, missing, engage and stage.
func get_choice(selector: StringName = &"") -> Dictionary:
	return _native().get_choice(id, _selector_or_first(selector))


## A selector's ranking, best first and the rejected last: target, target_id, score, each test's values and
## contributions, rejection, failed_test, urgency, dominant, in_pool and chosen.
func get_candidates(selector: StringName = &"") -> Array[Dictionary]:
	return _dictionaries(_native().candidates(id, _selector_or_first(selector)))


## Chooses for a manual selector; null clears it.
func select(target: Variant, selector: StringName = &"") -> bool:
	return _native().select(id, _selector_or_first(selector), _id_of(target))


## Its part in a search, or empty: the position to go to and the one to look at; target, leader, searchers and stage;
## the origin and news_time of the latest news; since and until; and suspect_area and seen_area in square metres.
func get_search() -> Dictionary:
	return _native().get_search(id)


## The pieces of floor that its search has spread to: position, area, weight (from 0 to 1, how well worth a look it
## is) and seen_at, which is null unless a searcher has seen it empty.
func get_belief() -> Array[Dictionary]:
	return _dictionaries(_native().get_belief(id))


## Calls it off its search, if it has one. It starts no other until it has fresh news.
func stop_search() -> bool:
	return _native().stop_search(id)


## A place's ranking, best first and the rejected last: position, score, each test's values and contributions,
## rejection, failed_test, in_pool and chosen. The choice alone is the fact "NAME.position".
func get_place_candidates(place: StringName) -> Array[Dictionary]:
	return _dictionaries(_native().place_candidates(id, place))


## Its meter for one target.
func get_awareness_of(target: Variant) -> float:
	return _native().get_awareness(id, _id_of(target))


## All that it knows of a target: known, observer, target, awareness, stage, score, position, position_time,
## uncertainty, velocity, facing, evidence_time, relation, visible, missing, tracked, told_by and hops. Each actor has
## its id beside it, as in target_id.
func get_record(target: Variant) -> Dictionary:
	return _native().get_record(id, _id_of(target))


## All of its records, oldest first.
func get_records() -> Array[Dictionary]:
	return _dictionaries(_native().records_of(id))


## One sense's latest stimulus from a target: known, in_contact, position, time, strength, score, distance,
## contact_seconds, age and tag.
func get_entry(target: Variant, sense: StringName) -> Dictionary:
	return _native().get_entry(id, _id_of(target), sense)


## The position and radius where a target would be in [param ahead] seconds, had it kept its last seen velocity for
## at most [param limit] seconds. Empty if it has no position.
func predict(target: Variant, ahead: float = 0.0, limit: float = 5.0) -> Dictionary:
	return _native().predict(id, _id_of(target), ahead, limit)


## Fog of war. For each position, the strength with which its sight would see a point [param height] metres above it;
## 0 where it would not.
func get_view(positions: Array, height: float = 0.0) -> PackedFloat64Array:
	return _native().observer_sees(id, positions, height)


## The position, time and intensity of the scent after the one that it last smelled. Empty where the trail ends.
func get_next_scent(target: Variant, sense: StringName) -> Dictionary:
	return _native().trail_next(id, _id_of(target), sense)


## Raises a meter, but not past [param limit].
func increase(target: Variant, amount: float, limit: float = 1.0, position: Variant = null) -> bool:
	return _native().increase(id, _id_of(target), amount, limit, position)


func decrease(target: Variant, amount: float) -> bool:
	return _native().decrease(id, _id_of(target), amount)


func set_awareness_of(target: Variant, value: float, position: Variant = null) -> bool:
	return _native().set_awareness(id, _id_of(target), value, position)


## Sets its wariness, and the floor that it fades to, each from 0 to 1. Null keeps one. The facts "wariness" and
## "wariness_floor" read them.
func set_wariness(wariness: Variant, lowest: Variant = null) -> bool:
	return _native().set_wariness(id, wariness, lowest)


func forget(target: Variant) -> bool:
	return _native().forget(id, -1 if typeof(target) == TYPE_NIL else _id_of(target))


func forget_all() -> bool:
	return _native().forget(id, 0)


## A tracked target always has a record. Under manual tracking, only such targets are sensed.
func track(target: Variant) -> bool:
	return _native().track(id, _id_of(target))


func untrack(target: Variant) -> bool:
	return _native().untrack(id, _id_of(target))


## Tells its friends within [param radius] metres all that it knows: only the nearest, if [param max_recipients] is
## above 0. With [param news_only], [signal relayed] comes only for a new target, a higher stage or another position.
## With a [param target], it tells of that one alone. A [param shout] goes round corners, and less far through walls.
@warning_ignore("shadowed_variable_base_class")
func relay(
	radius: float = INF,
	delay: float = 0.0,
	fidelity: float = 1.0,
	max_recipients: int = 0,
	news_only: bool = false,
	target: Variant = null,
	shout: bool = false
) -> bool:
	var message := {from = id, delay = delay, fidelity = fidelity, news_only = news_only, target = _id_of(target)}
	var reach := {radius = radius, max_recipients = max_recipients, shout = shout}
	return _native().relay(message.merged(reach), PackedInt64Array())


## Tells these observers all that it knows, or only of [param target].
func relay_to(
	recipients: Array, delay: float = 0.0, fidelity: float = 1.0, news_only: bool = false, target: Variant = null
) -> bool:
	var ids := PackedInt64Array(Array(recipients.map(_id_of)))
	var message := {from = id, delay = delay, fidelity = fidelity, news_only = news_only, target = _id_of(target)}
	return ids.is_empty() or _native().relay(message, ids)


## Feeds a custom sense. [param more] may hold position, duration, max_awareness and tag.
func report_stimulus(sense: StringName, source: Variant, strength: float = 1.0, more: Dictionary = {}) -> bool:
	var own := {sense = sense, source = _id_of(source), strength = strength}
	return _native().report_stimulus(more.merged(own).merged({observer = id}))


## One key of its blackboard, such as "is_alerted", "focus.position" or "ears.tag"; null if it has no value.
func get_fact(key: StringName) -> Variant:
	return _native().get_fact(id, key)


## Writes a key of the game's own: a bool, number, text, position or actor. Null removes it.
func set_fact(key: StringName, value: Variant) -> bool:
	var is_actor := typeof(value) == TYPE_OBJECT
	return _native().set_fact(id, key, _id_of(value) if is_actor else value, is_actor)


## Its whole blackboard.
func get_facts() -> Dictionary:
	return _native().get_facts(id)


## Why it does or does not perceive, notice and choose a target, in words. Null asks about the latest noise without a
## source.
func explain(target: Variant) -> String:
	var text := _native().explain(id, _id_of(target))
	if _Wording.UNNAMED in text and _id_of(target):
		var lamps := _dictionaries(_native().explain_lamps(_id_of(target)))
		text = _Wording.with_colliders_named(text, explain_senses(target), lamps)
	return _Wording.plain(text, _world._view) if text else text


## The same as data, for each sense. With physics rays, blocker is the instance id of the collider in the way.
func explain_senses(target: Variant) -> Array[Dictionary]:
	return _dictionaries(_native().explain_senses(id, _id_of(target)))


## The points of the way round corners that a hearing sense's report tells of, from the noise to the ear.
func explain_way(sense: StringName, target: Variant) -> Array[Dictionary]:
	return _dictionaries(_native().explain_way(id, sense, _id_of(target)))


## What each hearing sense made of the latest noises, heard or missed, newest first: up to eight that were made at the
## world's time [param since] or later. Each has its [code]text[/code].
func explain_noises(since: float = 0.0, without_source: bool = false) -> Array[Dictionary]:
	return _dictionaries(_native().explain_noises(id, since, without_source))


func explain_meter(target: Variant) -> Dictionary:
	return _native().explain_meter(id, _id_of(target))


func explain_selectors() -> Array[Dictionary]:
	return _dictionaries(_native().explain_selectors(id))


## Its search, or why it has none, and each of its places with the best candidates, in words.
func explain_plans() -> String:
	var text := _native().explain_plans(id)
	return _Wording.plain(text, _world._view) if text else text


## A warning, as [method WaryProfile.check] gives them, if its eye is now above the ceiling or inside a wall. It is
## printed by itself if that is so soon after the observer joins the world.
func check_eye() -> Array[Dictionary]:
	return _dictionaries(_native().check_eye(id))


func _selector_or_first(selector: StringName) -> StringName:
	return selector if selector or not _world else _world._profiles.first_selector(id)


func _arrive() -> void:
	super()
	_world._put_off(self)
	_eye_check_time = _world.time + _SETTLING_SECONDS if _eye_check_time < INF else INF


## Checks its eye once, when it has had time to come to rest where it was spawned.
func _take_turn() -> void:
	super()
	if _world.time >= _eye_check_time and _in_force(&"perceiving"):
		_eye_check_time = INF
		for warning: Dictionary in _world._native.check_eye(id):
			var problem := _Wording.plain(warning.message, _world._view)
			push_warning("wary: the eye of %s %s; %s" % [get_path(), problem, _EYE_REMEDY])


func _depart() -> void:
	super()
	_world._profiles.release(id)


## The profile waits for this, so that any node's _ready can register the functions that it names.
func _settle() -> void:
	_world._profiles.give(id, get_active_profile(), _key())


func _restore(own_values: Dictionary) -> void:
	super(own_values)
	var held := _world._profiles.held_by(id)
	if held and held != get_active_profile():
		profile = held


func _profile_changed() -> void:
	if _preview:
		_preview.refresh()
	if _id:
		_world._put_off(self)


func _open_file() -> WaryFile:
	return WaryFile.open(file) if file else WaryFile.presets()


## Why it has no profile, or empty text.
func _problem() -> String:
	return "" if profile else _open_file()._problem_with(WaryFile.Kind.PROFILE, preset)


func _edit_preset() -> void:
	var copy := _open_file().get_profile(preset)
	if copy:
		_Buttons.undoably("Edit a copy of %s" % preset, self, &"set_profile", copy, profile)


func _drawings(flat: bool) -> Array:
	var view := _view()
	var own_eye := _from_origin(get_eye_position())
	var nose := own_eye + _facing().normalized() * _NOSE_METERS * view.units_per_meter
	var lines := super(flat) + _Shapes.mark(own_eye, view, _Shapes.EYE_COLOR) + [_Shapes.line(own_eye, nose, _Shapes.EYE_COLOR)]
	var fields := {eye = view.offset_basis(_facing()).inverse() * own_eye, radius = get_radius(), facing = get_facing()}
	return lines if _problem() else _Shapes.cones_of(get_active_profile(), view, fields) + lines


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name == "preset" and Engine.is_editor_hint():
		var names := _open_file().get_names(WaryFile.Kind.PROFILE)
		property.hint = PROPERTY_HINT_ENUM
		property.hint_string = ",".join(names)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if _problem():
		return warnings + PackedStringArray([_problem()])
	for warning: Dictionary in get_active_profile().check():
		warnings.append("{path} {message}; {remedy}".format(warning).trim_suffix("; "))
	return warnings

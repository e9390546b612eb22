extends RefCounted
## Turns a step's events into signals.

enum Type {
	SENSED, LOST, EXPIRED, STAGE, FORGOTTEN, TARGET, ENGAGE, RELAYED, EVIDENCE, STIMULUS, MISSING,
	SEARCH_BEGAN, SEARCH_ENDED, PLACE,
}
## The columns of a row from WaryNative.events().
enum {
	TYPE, TIME, OBSERVER, TARGET, OTHER, NAME, REASON, FROM_STAGE, TO_STAGE, SCORE, ENGAGE,
	STRENGTH, TAG, HAS_POSITION, X, Y, Z, COLUMNS
}

const Space := preload("space.gd")

## Evidence may each have a name of its own, so a full cache starts again.
const MOST_CACHED_NAMES := 1024

var _rows := PackedFloat64Array()
var _native: WaryNative
var _is_2d := false
var _sends_without_orphans := 0
var _nodes: Dictionary[int, WaryMember]
var _names: Dictionary[int, StringName] = {}
var _reasons: Dictionary[int, StringName] = {}


## Nodes are looked up as each signal is sent, since a handler may free any of them.
func send(world: WaryWorld) -> void:
	_native = world._native
	_nodes = world._nodes
	_is_2d = world.is_2d
	_rows = _native.events()
	var wants_details := world.event.has_connections()
	var row := 0
	_sends_without_orphans = maxi(_sends_without_orphans - 1, 0)
	while row < _rows.size():
		var observer := _actor(row + OBSERVER) as WaryObserver
		var is_wanted := wants_details and (observer or _sends_without_orphans == 0)
		var details := _details(row) if is_wanted else {}
		if observer:
			_signal(observer, row)
		if is_wanted and is_instance_valid(world):
			world.event.emit(_without_freed(details))
		row += COLUMNS
	drop()


## Leaves out the events of observers that have left, for the rest of this step and all of the next.
func skip_orphans() -> void:
	_sends_without_orphans = 2


## Lets go of the step's events. If a handler has restored a snapshot, the rest of them never happened.
func drop() -> void:
	_rows = PackedFloat64Array()


func _signal(observer: WaryObserver, row: int) -> void:
	var target := _actor(row + TARGET)
	match int(_rows[row + TYPE]):
		Type.SENSED:
			observer.sensed.emit(target, _name(row))
		Type.LOST:
			observer.lost.emit(target, _name(row), _reason(row))
		Type.EXPIRED:
			observer.expired.emit(target, _name(row))
		Type.STAGE:
			observer.stage_changed.emit(target, int(_rows[row + FROM_STAGE]), int(_rows[row + TO_STAGE]))
		Type.FORGOTTEN:
			observer.forgotten.emit(target, _reason(row))
		Type.TARGET:
			observer.target_changed.emit(target, _actor(row + OTHER), _name(row))
		Type.ENGAGE:
			observer.engage_changed.emit(target, _rows[row + ENGAGE] != 0, _name(row))
		Type.RELAYED:
			observer.relayed.emit(target, _actor(row + OTHER))
		Type.EVIDENCE:
			observer.evidence_found.emit(target, _name(row))
		Type.STIMULUS:
			observer.stimulus_received.emit(target, _name(row), _name(row, TAG), _position(row), _rows[row + STRENGTH])
		Type.MISSING:
			observer.target_missing.emit(target, _name(row))
		Type.SEARCH_BEGAN:
			observer.search_began.emit(target, _position(row))
		Type.SEARCH_ENDED:
			observer.search_ended.emit(target, _reason(row))
		Type.PLACE:
			observer.place_changed.emit(_name(row), _position(row))


## The keys are those of wary's JSON lines.
func _details(row: int) -> Dictionary:
	var type := int(_rows[row + TYPE])
	var details := {event = _native.event_name(type), t = _rows[row + TIME]}
	details.merge(_party("observer", row + OBSERVER).merged(_party("target", row + TARGET)))
	details.merge({position = _position(row), tag = _name(row, TAG), strength = _rows[row + STRENGTH]})
	match type:
		Type.SENSED, Type.EXPIRED, Type.STIMULUS, Type.MISSING:
			details.sense = _name(row)
		Type.LOST:
			details.merge({sense = _name(row), reason = _reason(row)})
		Type.STAGE:
			details.merge({from = int(_rows[row + FROM_STAGE]), to = int(_rows[row + TO_STAGE])})
		Type.FORGOTTEN, Type.SEARCH_ENDED:
			details.reason = _reason(row)
		Type.TARGET:
			details.merge({selector = _name(row), score = _rows[row + SCORE]}.merged(_party("previous", row + OTHER)))
		Type.ENGAGE:
			details.merge({selector = _name(row), value = _rows[row + ENGAGE] != 0})
		Type.RELAYED:
			details.merge(_party("from", row + OTHER))
		Type.EVIDENCE:
			details.name = _name(row)
		Type.PLACE:
			details.merge({name = _name(row), score = _rows[row + SCORE]})
	return details


func _without_freed(details: Dictionary) -> Dictionary:
	for key: String in details:
		if typeof(details[key]) == TYPE_OBJECT and not is_instance_valid(details[key]):
			details[key] = null
	return details


func _party(key: String, cell: int) -> Dictionary:
	return {key: _actor(cell), key + "_id": int(_rows[cell])}


func _actor(cell: int) -> WaryActor:
	return _nodes.get(int(_rows[cell]))


func _position(row: int) -> Variant:
	if _rows[row + HAS_POSITION] == 0:
		return null
	return Space.for_world(Vector3(_rows[row + X], _rows[row + Y], _rows[row + Z]), _is_2d)


func _name(row: int, column: int = NAME) -> StringName:
	var handle := int(_rows[row + column])
	if not _names.has(handle):
		if _names.size() >= MOST_CACHED_NAMES:
			_names.clear()
		_names[handle] = _native.name_text(handle)
	return _names[handle]


func _reason(row: int) -> StringName:
	var reason := int(_rows[row + REASON])
	if not _reasons.has(reason):
		_reasons[reason] = _native.reason_name(reason)
	return _reasons[reason]

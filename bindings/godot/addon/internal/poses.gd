extends RefCounted
## Keeps one world's actors in step with their nodes.

## Godot does not tell of most changes to a collision shape, so actors are looked over in turn, this many in a step.
## Targets that are no items have their own queue, so that guards and pickups do not delay the player's crouch.
const TARGETS_A_STEP := 4
const OTHERS_A_STEP := 2

var _rigs: Dictionary[WaryActor, PackedInt64Array] = {}
var _all_rigs := PackedInt64Array()
var _targets: Array[WaryActor] = []
var _others: Array[WaryActor] = []
var _is_stale := false
var _disabled: Dictionary[WaryActor, bool] = {}
## Disabled or enabled since the last step. They wait for the next, so that pausing a whole level ends no contact.
var _switched: Dictionary[WaryActor, bool] = {}
var _misplaced := PackedInt64Array()


func set_rig(actor: WaryActor, rig: PackedInt64Array) -> void:
	if _rigs.get(actor, PackedInt64Array()) != rig:
		_rigs[actor] = rig
		_is_stale = true


func forget(actor: WaryActor) -> void:
	_is_stale = _rigs.erase(actor) or _is_stale
	_disabled.erase(actor)
	_switched.erase(actor)


func set_disabled(actor: WaryActor, is_disabled: bool) -> void:
	_switched[actor] = true
	if is_disabled:
		_disabled[actor] = true
	else:
		_disabled.erase(actor)


## As when a game pauses by disabling its level.
func are_all_disabled() -> bool:
	return _disabled and _disabled.size() == _rigs.size()


func is_empty() -> bool:
	return _rigs.is_empty()


func read(world: WaryWorld, delta: float) -> void:
	for actor: WaryActor in _switched:
		actor._follow_dormancy()
	_switched.clear()
	_list()
	_take_turns(_targets, TARGETS_A_STEP, world.steps)
	_take_turns(_others, OTHERS_A_STEP, world.steps)
	_list()
	var refused := world._native.follow_nodes(_all_rigs, delta)
	for id: int in refused:
		if id not in _misplaced:
			push_error("wary: the transform above %s is not finite, or too far off" % world._nodes[id].get_path())
	_misplaced = refused


static func _take_turns(queue: Array[WaryActor], count: int, step: int) -> void:
	for turn: int in range(step * count, step * count + mini(count, queue.size())):
		queue[turn % queue.size()]._take_turn()


## By id, so that a loaded game gives each actor the same turn.
func _list() -> void:
	if not _is_stale:
		return
	_is_stale = false
	var by_id := {}
	for actor: WaryActor in _rigs:
		by_id[actor._id] = actor
	by_id.sort()
	_all_rigs.clear()
	_targets.clear()
	_others.clear()
	for actor: WaryActor in by_id.values():
		_all_rigs.append_array(_rigs[actor])
		(_others if actor is WaryObserver or actor.item else _targets).append(actor)

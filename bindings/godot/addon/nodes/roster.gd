@abstract
class_name WaryRoster
extends Node
## The part of a [WaryWorld] that lets members in and out, and holds their changes until the library can take them.

const _Table := preload("../internal/table.gd")
const _Profiles := preload("../internal/profiles.gd")

var _native: WaryNative
var _profiles: _Profiles
var _members: Dictionary[WaryMember, bool] = {}
var _nodes: Dictionary[int, WaryMember] = {}
var _movers: Dictionary[WaryMember, bool] = {}
var _unsettled: Dictionary[WaryMember, bool] = {}
## Actors whose shapes or arrays may have changed.
var _unreviewed: Dictionary[WaryActor, bool] = {}
## The ids of actors that have left the tree since the last step and may yet come back, by their instance ids.
var _away: Dictionary[int, int] = {}
## Native calls that had to wait for a registered function to return.
var _waiting: Array[Callable] = []


@abstract func _on_member_left() -> void


func _admit(member: WaryMember) -> void:
	_members[member] = true
	if _native.is_busy():
		_waiting.append(member._field_changed.bind(&""))
	elif _away.has(member.get_instance_id()):
		_enrol(member, _away[member.get_instance_id()])
		_away.erase(member.get_instance_id())
		(member as WaryActor)._tell_all()
	else:
		_enrol(member, member._create())


func _enrol(member: WaryMember, id: int) -> void:
	member._id = id
	if id:
		_nodes[id] = member
		member._arrive()
	elif Wary.is_available():
		push_error("wary: %s is left out of the world until that is mended" % member.get_path())


func _unenrol(member: WaryMember) -> void:
	member._depart()
	_nodes.erase(member._id)
	_unsettled.erase(member)
	_movers.erase(member)
	member._id = 0


func _dismiss(member: WaryMember) -> void:
	_members.erase(member)
	if not member._id:
		return
	# A node that is being freed has had its last notification before it leaves the tree.
	if member is WaryActor and not member._is_being_freed:
		_away[member.get_instance_id()] = member._id
	else:
		_discard("destroy_" + _Table.word_of(member._kind()), member._id)
	_unenrol(member)
	_on_member_left()


func _let_go_of(instance: int) -> void:
	if _away.has(instance):
		_discard(&"destroy_actor", _away[instance])
		_away.erase(instance)


## The native world, settled, and without the actors that have left the tree.
func _final() -> WaryNative:
	for instance: int in _away.keys():
		_let_go_of(instance)
	return _settled()


func _discard(method: StringName, id: int) -> void:
	if _native.is_busy():
		_waiting.append(Callable(_native, method).bind(id))
	else:
		_native.call(method, id)


func _finish_waiting_calls() -> void:
	while not _waiting.is_empty():
		var waiting: Callable = _waiting.pop_front()
		if waiting.is_valid():
			waiting.call()


func _set_moving(member: WaryMember, moves: bool) -> void:
	if moves:
		_movers[member] = true
	else:
		_movers.erase(member)


func _put_off(member: WaryMember) -> void:
	_unsettled[member] = true


func _put_off_all() -> void:
	for member: WaryMember in _nodes.values():
		_put_off(member)


## The native world, once all that was put off is done.
func _settled() -> WaryNative:
	if (_unsettled or _unreviewed or _waiting or _profiles.needs_retuning()) and not _native.is_busy():
		_finish_waiting_calls()
		if _profiles.retune():
			_put_off_all()
		var members := _unsettled.keys()
		_unsettled.clear()
		for member: WaryMember in members:
			member._settle()
		var actors := _unreviewed.keys()
		_unreviewed.clear()
		for actor: WaryActor in actors:
			actor._review()
	return _native


## A profile that was refused may only have lacked a function, or a mended file.
func _retry_if(succeeded: bool) -> bool:
	if succeeded and _profiles.forgive():
		_put_off_all()
	return succeeded

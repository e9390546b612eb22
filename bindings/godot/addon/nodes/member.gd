@tool
@abstract
class_name WaryMember
extends Node
## Something in a [WaryWorld]: an actor, an occluder, a zone, a lamp or a link.
##
## It stands where its [member body] does, in 2D or 3D. It joins the world when it is ready, and leaves it with the
## tree. An actor that is back before the next step, as after [method Node.reparent], has never been away.

const _Table := preload("../internal/table.gd")
const _Space := preload("../internal/space.gd")
const _View := preload("../internal/view.gd")
const _Preview := preload("../internal/preview.gd")

## What a save knows it by. If empty, its path in the tree; set it on what is spawned under a changing name.
@export var save_key := ""

## Its id in the world, or 0 while it is in none.
var id: int:
	get:
		if not _world:
			_join()
		return _id
## Its nearest [Node2D] or [Node3D] ancestor, as a rule its parent.
var body: Node:
	get:
		return _Space.body_of(get_parent())
## The world that it is in, or null outside the tree.
var world: WaryWorld:
	get:
		_join()
		return _world

var _id := 0
var _world: WaryWorld
## Where it was before it left the tree.
var _last_world: WaryWorld
var _is_present := false
var _is_being_freed := false
var _is_reading_back := false
var _preview: _Preview
var _unticked := {}


@abstract func _kind() -> int


## Makes it in the native world, and returns its id or 0.
@abstract func _create() -> int


## Tells the native world of one changed property, and returns whether that took it.
@abstract func _push(key: StringName) -> bool


## The properties that the native world holds too, and so a save.
@abstract func _stored_keys() -> PackedStringArray


## What the editor shows of it, as wary's drawings about the origin.
func _drawings(_flat: bool) -> Array:
	return []


## What those depend on besides its own properties. The editor draws it again when this changes.
func _drawing_inputs() -> Array:
	return []


## Called once it has its id, new or from a save, and before it gives it up.
func _arrive() -> void:
	pass


func _depart() -> void:
	pass


## Does what was put off until the scene had settled.
func _settle() -> void:
	pass


## Called before each step while it is among the world's movers.
func _follow() -> void:
	pass


## The native world has moved it, so the next [method _follow] must place it, whether or not its body has moved.
func _forget_place() -> void:
	pass


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE:
			_is_present = true
			if is_node_ready():
				_join()
		NOTIFICATION_READY when Engine.is_editor_hint():
			_preview = _Preview.new()
			add_child(_preview, false, INTERNAL_MODE_BACK)
		NOTIFICATION_READY:
			_join()
			if not body:
				push_error("wary: %s needs a Node2D or Node3D above it" % get_path())
		NOTIFICATION_EXIT_TREE:
			_is_present = false
			_leave()
		NOTIFICATION_PREDELETE:
			_is_being_freed = true
			if is_instance_valid(_last_world):
				_last_world._let_go_of(get_instance_id())


func _get_configuration_warnings() -> PackedStringArray:
	if not Wary.is_available():
		return ["wary: " + WaryNative._StandIn.problem()]
	return [] if body else ["It needs a Node2D or Node3D above it, to have a place."]


func _validate_property(property: Dictionary) -> void:
	_Table.show_optional(self, property, _kind(), 0)


func _join() -> void:
	if not _world and _is_present and body and not Engine.is_editor_hint():
		_world = WaryWorld.of(self)
		_world._admit(self)


func _leave() -> void:
	if _world:
		_world._dismiss(self)
		_last_world = _world
		_world = null


func _field_changed(key: StringName) -> void:
	if _preview:
		_preview.refresh()
	if _is_reading_back or not _world:
		return
	if not _id:
		_world._admit(self)
	elif not _push(key) and key in _stored_keys():
		_undo(key)


func _undo(key: StringName) -> void:
	_read_back([key])


## An array or a Dictionary has been handed out, and so may be changed in place.
func _field_read() -> void:
	pass


## Those of its properties for which the native world may hold something else, and so a save must hold too.
func _own_values() -> Dictionary:
	return {}


## Takes on the state of a save.
func _restore(own_values: Dictionary) -> void:
	_read_back(_stored_keys(), own_values)


## Sets properties to what the native world holds.
func _read_back(keys: PackedStringArray, instead: Dictionary = {}) -> void:
	var fields: Dictionary = _world._native.call("get_" + _Table.word_of(_kind()), id)
	fields.merge(instead.duplicate(true), true)
	_is_reading_back = true
	for key: String in keys:
		if fields[key] is Dictionary:
			set(key, Dictionary(fields[key], TYPE_STRING, &"", null, TYPE_FLOAT, &"", null))
		else:
			set(key, fields[key])
	_is_reading_back = false


func _stored_fields() -> Dictionary:
	var fields := {}
	for key: String in _stored_keys():
		fields[key] = get(key)
	return fields


func _key() -> String:
	return save_key if save_key else str(get_path())


## The native world, with all that was put off done. Outside the tree it is an empty one, which refuses every call.
func _native() -> WaryNative:
	if not _world and not world:
		push_error("wary: %s is in no world, as it is outside the tree or has no place" % name)
		return _View.new(false).open(0, {})
	return _world._settled()

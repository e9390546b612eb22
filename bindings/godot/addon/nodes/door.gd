@tool
@icon("../icons/door.svg")
class_name WaryDoor
extends WaryMember
## Makes its parent a door. Closed, it blocks sight and muffles sound, yet routes and sound's ways lead through it.
##
## Put one under the door's body, which may be static, animatable or rigid, and on any physics layer. It follows the body
## as that swings or slides, and is open while the body's shapes are disabled or it is on no layer. The body's metadata
## [code]wary_passes_sight[/code] (0) and [code]wary_passes_sound[/code] (0.5) say what gets through it.

const _Colliders := preload("../internal/level/colliders.gd")
const _Follower := preload("../internal/level/follower.gd")

## For a door that stays where it is, with its collision on: while this is set, wary's senses pass as if it were gone.
## Godot's physics is not changed.
@export var open := false:
	set(value):
		open = value
		_field_changed(&"open")

var _follower: _Follower
var _collider_id := 0


func _kind() -> int:
	return _Table.Kind.OCCLUDER


func _create() -> int:
	return _world._native.put_occluder(0, {enabled = not open}.merged(_world._physics.pieces.blank_fields()))


func _push(_key_name: StringName) -> bool:
	_world._put_off(self)
	return true


func _stored_keys() -> PackedStringArray:
	return []


func _own_values() -> Dictionary:
	return {open = open}


func _restore(own_values: Dictionary) -> void:
	open = own_values.get("open", open)


func _arrive() -> void:
	if _world._physics.pieces.note_arrival(self):
		_find_collider()
	_world._set_moving(self, true)
	_world._put_off(self)


func _leave() -> void:
	if _world and _world._physics.pieces.note_leaving(self) and _follower:
		_world._physics.doors.remove(_collider_id)
		_world.blockers_changed.disconnect(_push.bind(&""))
		_follower.release()
		_world._physics.slab.remove(self)
		_follower = null
	super()


func _settle() -> void:
	if not _follower:
		return
	# An actor on the door, such as evidence that it was forced, is not hidden by it.
	var actors := get_parent().get_children().filter(func(child: Node) -> bool: return child is WaryActor)
	_follower.more_fields = {door = true, enabled = not open, owner = actors[0].id if actors else 0}
	_follower.piece.id = _id
	_follower.read_settings()
	_follower.forget()
	_follow()


func _follow() -> void:
	if not _follower or not _follower.piece.id:
		return
	if not is_instance_valid(_follower.collider) or not _follower.collider.is_inside_tree():
		if _follower.piece.fields.has("door"):
			_world._physics.pieces.put(_follower.piece, {enabled = not open}, [])
			_follower.forget()
		return
	var stamp := _follower.piece.stamp
	_follower.refresh()
	if _follower.piece.stamp != stamp:
		_world._physics.slab.cover(_follower.get_bounds(), self)
	_world._physics.doors.put(_collider_id, open, _Colliders.layers_of(_follower.collider))


func _forget_place() -> void:
	if _follower:
		_follower.forget()


func _find_collider() -> void:
	var colliders := _colliders_at(get_parent())
	if colliders.size() != 1:
		push_error("wary: %s does nothing. %s" % [get_path(), _problem_with(colliders)])
		return
	_follower = _Follower.new(colliders[0], _world)
	_follower.piece.is_member = true
	_world.blockers_changed.connect(_push.bind(&""))
	_collider_id = _Colliders.reported_for(colliders[0]).get_instance_id()
	_world._physics.doors.put(_collider_id, open, _Colliders.layers_of(colliders[0]))
	_world._physics.slab.add(self, _follower.get_bounds)


## The node itself, or else those under it, as where a door's mesh or hinge has a body as its child.
static func _colliders_at(node: Node) -> Array[Node]:
	if node is PhysicsBody2D or node is PhysicsBody3D or _Colliders.is_static(node) and _Colliders.layers_of(node):
		return [node]
	var found: Array[Node] = []
	for child: Node in node.get_children(true):
		found.append_array(_colliders_at(child))
	return found


func _problem_with(colliders: Array[Node]) -> String:
	if colliders:
		return "Its parent has %d bodies under it. Put a WaryDoor under each one that is a door." % colliders.size()
	return "Its parent must be the door's physics body, or a CSG shape with Use Collision."


func _get_configuration_warnings() -> PackedStringArray:
	var colliders := _colliders_at(get_parent())
	return super() if colliders.size() == 1 else PackedStringArray([_problem_with(colliders)])

@tool
@icon("../icons/link.svg")
class_name WaryLink
extends WaryLinkFields
## A ladder, a vent or another way for routes and sound that the level's shapes do not show.
##
## It leads from its body to [member other_end], and follows both. To be walked, each must be near a floor.

## Any [Node2D] or [Node3D], such as a marker. Without one, the link leads nowhere.
@export var other_end: Node:
	set(value):
		other_end = value
		update_configuration_warnings()
		_field_changed(&"other_end")

## What the native world was last told of its ends.
var _ends := {}


func _create() -> int:
	return _put(0)


func _push(_key_name: StringName) -> bool:
	return _put(id) != 0


func _stored_keys() -> PackedStringArray:
	return ["enabled", "extra_length", "walkable", "one_way", "passes_sound"]


func _arrive() -> void:
	_world._set_moving(self, true)
	_world._put_off(self)


func _settle() -> void:
	_put(id)


func _follow() -> void:
	if _current_ends() != _ends:
		_put(id)


func _forget_place() -> void:
	_ends = {}


func _put(link: int) -> int:
	_ends = _current_ends()
	return _world._native.put_link(link, _stored_fields().merged(_ends).merged({name = str(body.name).left(60)}))


func _far_body() -> Node:
	var is_placed := is_instance_valid(other_end) and other_end.is_inside_tree()
	return other_end if is_placed and (other_end is Node2D or other_end is Node3D) else body


func _current_ends() -> Dictionary:
	return {
		from = _Space.for_world(_Space.transform_of(body).origin, _world.is_2d),
		to = _Space.for_world(_Space.transform_of(_far_body()).origin, _world.is_2d),
	}


func _get_configuration_warnings() -> PackedStringArray:
	return super() if _far_body() != body else PackedStringArray(["Its other_end must be another Node2D or Node3D."])

@tool
@icon("../icons/zone.svg")
class_name WaryZone
extends WaryZoneFields
## Sets the light or the din in a box or sphere about its body. It follows the body's position, but does not turn.
##
## In 2D, a box has the x and y of its half extents. In an isometric view, sizes are measured on the ground.

const _Placement := preload("../internal/level/placement.gd")
const _Wireframe := preload("../internal/level/wireframe.gd")

var _position := Vector3()


func _create() -> int:
	return _put(0)


func _push(_key_name: StringName) -> bool:
	return _put(id) != 0


func _stored_keys() -> PackedStringArray:
	return ["kind", "shape", "level"]


func _arrive() -> void:
	_world._set_moving(self, true)
	_world._put_off(self)


func _settle() -> void:
	_put(id)


func _follow() -> void:
	if _Space.transform_of(body).origin != _position:
		_put(id)


func _forget_place() -> void:
	_position = Vector3.INF


func _put(zone: int) -> int:
	_position = _Space.transform_of(body).origin
	var fields := _stored_fields().merged(_Placement.size_fields(half_extents, radius, _world._view))
	fields.position = _Space.for_world(_position, _world.is_2d)
	return _world._native.put_zone(zone, fields)


func _drawings(_flat: bool) -> Array:
	return _Wireframe.of(self, shape == SHAPE_BOX, half_extents, radius)

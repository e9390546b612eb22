@tool
class_name WaryZone
extends WaryZoneFields
## Sets the light or the din in a box or sphere about its body. It follows the body's position, but does not turn.

const _Shapes := preload("../internal/shapes.gd")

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
	var flat := _world.is_2d
	_position = _Space.transform_of(body).origin
	var fields := _stored_fields()
	fields.position = _Space.for_world(_position, flat)
	fields.half_extents = _Space.for_world(half_extents * _Space.units_per_meter(flat), flat)
	fields.radius = radius * _Space.units_per_meter(flat)
	fields.endless = flat
	return _world._native.put_zone(zone, fields)


func _drawings(flat: bool) -> Array:
	return _Shapes.box(half_extents, flat) if shape == SHAPE_BOX else _Shapes.sphere(radius, flat)

@tool
@icon("../icons/lamp.svg")
class_name WaryLamp
extends WaryLampFields
## Adds to the light about its body, and is shadowed by what blocks sight. Lower [member WaryWorld.ambient] to see it.
##
## Put it under the node that draws the light. It follows that body, and as a spot or a sun it shines the way that the
## body faces: along -Z in 3D, and +X in 2D.

const _Shapes := preload("../internal/shapes.gd")
const _USUAL_RANGE := 10.0

## A sun has a direction but no place, and does not fade.
@export var is_sun := false:
	set(value):
		is_sun = value
		_field_changed(&"is_sun")
## The actor that carries it. That actor's body casts no shadow of it, and a spot shines the way that the actor faces.
@export var holder: WaryActor:
	set(value):
		holder = value
		_field_changed(&"holder")

## What the native world was last told of where it is.
var _placement := {}
## Its body's transform when it was last followed without a holder, so that a lamp that stands still costs little.
var _followed: Variant


## Its holder may not have joined the world yet.
func _create() -> int:
	return _put(0, _free_placement())


func _push(_key_name: StringName) -> bool:
	return _put(id, _current_placement()) != 0


func _stored_keys() -> PackedStringArray:
	return ["enabled", "range", "intensity", "fov"]


func _arrive() -> void:
	_world._set_moving(self, true)
	_world._put_off(self)


func _settle() -> void:
	_put(id, _current_placement())


func _follow() -> void:
	var transform := _Space.transform_of(body)
	if transform == _followed and not is_instance_valid(holder):
		return
	var placement := _current_placement()
	_followed = null if placement.has("carrier") else transform
	if placement.has("carrier") and not _is_held_as(placement):
		_put(id, placement)
	elif not placement.has("carrier") and placement != _placement:
		_placement = placement
		_world._native.place_lamp(id, placement.get("position"), placement.direction)


func _forget_place() -> void:
	_placement = {}
	_followed = null


func _put(lamp: int, placement: Dictionary) -> int:
	_placement = placement
	_followed = null
	return _world._native.put_lamp(lamp, _stored_fields().merged(placement).merged({name = str(body.name).left(60)}))


func _current_placement() -> Dictionary:
	var is_held := not is_sun and is_instance_valid(holder) and holder._world == _world and holder._id != 0
	return _held_placement() if is_held else _free_placement()


func _free_placement() -> Dictionary:
	var flat := _world.is_2d
	var frame := _Space.frame_of(body)
	var placement := {direction = _Space.for_world(frame.basis * _Space.forward(flat), flat)}
	return placement if is_sun else placement.merged({position = _Space.for_world(frame.origin, flat)})


func _held_placement() -> Dictionary:
	var flat := _world.is_2d
	var frame := _Space.frame_of(holder.body)
	var up := _Space.up(flat)
	var ahead := (frame.basis * _Space.forward(flat)).slide(up).normalized()
	var right := up.cross(ahead) if flat else ahead.cross(up)
	var way := (_Space.transform_of(body).origin - frame.origin) / _Space.units_per_meter(flat)
	return {carrier = holder._id, offset = Vector3(way.dot(ahead), way.dot(up), way.dot(right))}


## An offset is worked out from two moving nodes, so it is never twice quite the same.
func _is_held_as(placement: Dictionary) -> bool:
	var offset: Vector3 = placement.offset
	return _placement.get("carrier") == placement.carrier and offset.distance_to(_placement.offset) < 0.01


func _drawings(flat: bool) -> Array:
	return [] if is_sun else _Shapes.sphere(_USUAL_RANGE if self.range == null else self.range, flat)

@tool
@icon("../icons/lamp.svg")
class_name WaryLamp
extends WaryLampFields
## Adds to the light about its body, and is shadowed by what blocks sight. Lower [member WaryWorld.ambient] to see it.
##
## [WaryLights] makes these from Godot's own lights. Put one under a light to set that light's figures yourself, or under
## anything else that glows. It follows that body, and as a spot or a sun it shines the way that the body faces: along
## -Z in 3D, and +X in 2D.
## [br]It shines out of a collider that it is in, such as its post, through up to a metre of it. With baked rays it moves
## to the nearest side of that collider instead.
## In 2D from above it keeps level with the player's [member WaryActorFields.points], so only distance on the ground
## counts.

const _Wireframe := preload("../internal/level/wireframe.gd")
const _LightRays := preload("../internal/light_rays.gd")
const _LampHeight := preload("../internal/lamp_height.gd")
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
## Turn it off to have it shine through walls. That needs physics rays: baked ones always cast shadows.
@export var casts_shadows := true

## What the native world was last told of where it is.
var _placement := {}
## Its body's transform when it was last followed without a holder, so that a lamp that stands still costs little.
var _followed: Variant
var _body_2d: Node2D
var _body_3d: Node3D
## With baked rays, the way from its body to just outside the collider that it is in.
var _way_out := Vector3.ZERO
var _rays: _LightRays
## What [member _rays] knows it by, or null.
var _ray_key: Variant
var _height: _LampHeight
var _placed_height := 0.0


## Its holder may not have joined the world yet.
func _create() -> int:
	_meet_world()
	return _put(0, _free_placement())


func _push(_key_name: StringName) -> bool:
	return _put(id, _current_placement()) != 0


func _stored_keys() -> PackedStringArray:
	return ["enabled", "range", "intensity", "fov"]


func _arrive() -> void:
	_meet_world()
	_height.inform()
	_world._set_moving(self, true)
	_world._put_off(self)


func _depart() -> void:
	_list_as(null)


func _settle() -> void:
	if _height.is_stale:
		_height.refresh()
	_put(id, _current_placement())


func _follow() -> void:
	if _height.is_stale:
		_height.refresh()
	var transform: Variant
	if _body_3d:
		transform = _body_3d.get_global_transform()
	else:
		transform = _body_2d.get_global_transform()
	if transform == _followed and _placed_height == _height.pixels and not is_instance_valid(holder):
		return
	var may_be_shut_in := _world.rays == WaryWorld.Rays.BAKED and not is_sun and not _holder_id()
	_way_out = _rays.shortest_way_out(self) if may_be_shut_in else Vector3.ZERO
	var placement := _current_placement()
	if placement.has("carrier") and not _is_held_as(placement):
		_put(id, placement)
	elif not placement.has("carrier") and (placement != _placement or _placed_height != _height.pixels):
		_note(placement)
		_world._native.place_lamp(_id, placement.get("position"), placement.direction, _placed_height)
	_followed = null if placement.has("carrier") else transform


func _forget_place() -> void:
	_placement = {}
	_followed = null


func _meet_world() -> void:
	_body_2d = body as Node2D
	_body_3d = body as Node3D
	_rays = _LightRays.of(_world)
	_height = _LampHeight.of(_world)


func _put(lamp: int, placement: Dictionary) -> int:
	# A name that Godot made up differs from run to run, and would change the world's hash.
	var title := body.get_class() if body.name.begins_with("@") else str(body.name).left(60)
	var fields := _stored_fields().merged(placement).merged({name = title})
	var made := _world._native.put_lamp(lamp, fields, _height.pixels)
	if made:
		_note(placement)
	return made


func _note(placement: Dictionary) -> void:
	_placement = placement
	_placed_height = _height.pixels
	_followed = null
	var key: Variant = _Space.to_3d(placement.position) if placement.has("position") else placement.get("carrier")
	if not is_same(key, _ray_key):
		_list_as(key)


func _list_as(key: Variant) -> void:
	if _ray_key != null:
		_rays.remove(self, _ray_key)
	_ray_key = key
	if key != null:
		_rays.add(self, key)


func _origin() -> Vector3:
	return _Space.transform_of(body).origin


## It is zero if its body is scaled to nothing.
func _direction() -> Vector3:
	return _Space.transform_of(body).basis * _Space.forward(_world.is_2d)


func _holder_id() -> int:
	return holder._id if is_instance_valid(holder) and holder._world == _world else 0


func _is_carried() -> bool:
	return not is_sun and _holder_id() != 0


func _current_placement() -> Dictionary:
	return _held_placement() if _is_carried() else _free_placement()


func _free_placement() -> Dictionary:
	var flat := _world.is_2d
	var direction := _direction().normalized()
	var placement := {direction = _Space.for_world(direction if direction else _Space.forward(flat), flat)}
	return placement if is_sun else placement.merged({position = _Space.for_world(_origin() + _way_out, flat)})


func _held_origin() -> Vector3:
	return _origin()


func _held_placement() -> Dictionary:
	var way := _held_origin() - _Space.transform_of(holder.body).origin + _world._view.up * _height.pixels
	var axes := _world._view.offset_basis(_Space.to_3d(holder.get_facing()))
	return {carrier = holder._id, offset = axes.inverse() * way}


## An offset is worked out from two moving nodes, so it is never twice quite the same.
func _is_held_as(placement: Dictionary) -> bool:
	var offset: Vector3 = placement.offset
	return _placement.get("carrier") == placement.carrier and offset.distance_to(_placement.offset) < 0.01


func _drawings(_flat: bool) -> Array:
	return [] if is_sun else _Wireframe.of(self, false, Vector3.ZERO, _USUAL_RANGE if self.range == null else self.range)

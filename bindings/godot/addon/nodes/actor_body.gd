@tool
@abstract
class_name WaryActorBody
extends WaryActorFields
## Where an actor's eye and points are, and which way it faces.
##
## It stands at its body's origin. Its [member WaryActorFields.eye], [member WaryActorFields.points] and
## [member WaryActorFields.radius] follow the body's collision shapes, each until it is set.

## Which points are taken from the collision shapes.
enum Fit {
	CHEST,  ## One, so that cover which hides the chest hides it.
	HEAD_TO_KNEES,  ## Three, so that a head over a wall shows a little. Each costs a ray.
	OFF,  ## Nothing is. The eye is 1.6 m above the origin, and the point 1.2 m.
}
## The way that a node faces.
enum Axis {
	AUTOMATIC = -1,  ## -Z in 3D, and +X in 2D.
	PLUS_X,
	MINUS_X,
	PLUS_Y,
	MINUS_Y,
	PLUS_Z,  ## As imported models do.
	MINUS_Z,
	MOVEMENT,  ## The way that it last moved, for characters that are animated and never turned.
}

const _Rig := preload("../internal/rig.gd")
const _Figure := preload("../internal/figure.gd")
const _Shapes := preload("../internal/shapes.gd")

## A node at its eyes, such as a camera or a marker on a bone. It looks from there, the way that the node faces.
@export var head: Node:
	set(value):
		head = value
		_field_changed(&"head")
## The node that turns, if that is neither its body nor its [member head]: a model, or a sprite, whose
## [code]flip_h[/code] then counts. Without one, a side view goes by its tallest visible sprite.
@export var facing_node: Node:
	set(value):
		facing_node = value
		_field_changed(&"facing_node")
## Which of that node's axes is forward. For a sprite that is drawn facing left, it is -X.
@export var forward_axis := Axis.AUTOMATIC:
	set(value):
		forward_axis = value
		_field_changed(&"forward_axis")
## What the collision shapes give it.
@export var fit := Fit.CHEST:
	set(value):
		fit = value
		_field_changed(&"fit")
## How tall it is in 2D from above, where no shape can say. Halve it to crouch behind a low obstacle.
@export_range(0.01, 3, 0.01, "or_greater", "suffix:m") var height := _Figure.USUAL_HEIGHT:
	set(value):
		height = value
		_field_changed(&"height")

var _rig := PackedInt64Array()
var _figure: _Figure


## The physics body that it belongs to: the nearest at or above its [member body], so that it may sit on a bone. A
## static body counts only as its own body, since a camera's mount may be a whole building.
func get_character() -> Node:
	var node := _Space.physics_body_of(body)
	return body if not node or node is StaticBody2D or node is StaticBody3D else node


## The way that it faces, as a unit vector: a Vector3, or in 2D a Vector2, as are the positions below.
func get_facing() -> Variant:
	return _Space.for_world(_facing().normalized(), body is Node2D)


## Where its rays start.
func get_eye_position() -> Variant:
	var eyes := _Rig.usable(head, body is Node2D)
	if eyes:
		return _Space.for_world(_Space.transform_of(eyes).origin, body is Node2D)
	return _place_of(_current_figure().eye)


## Where the bottom of its collision shapes is, or else its origin.
func get_feet_position() -> Variant:
	return _place_of(_current_figure().feet)


## Where others' rays aim.
func get_points() -> Array:
	return Array(_current_figure().points).map(_place_of)


## How many metres its eye is above its feet.
func get_eye_height() -> float:
	var view := _view()
	if view.is_2d and not view.is_side:
		return _current_figure().eye.y
	return _Space.to_3d(get_eye_position() - get_feet_position()).dot(view.up) / view.units_per_meter


## The radius in force, in metres.
func get_radius() -> float:
	return _current_figure().radius


func _measure() -> void:
	var view := _view()
	var rig := _Rig.of(self, view)
	if rig != _rig:
		_on_rig_changed()
	_rig = rig
	_figure = _Figure.new(self, view, _facing())


func _on_rig_changed() -> void:
	pass


func _view() -> _View:
	return _world._view if _world else _View.of(self)


func _current_figure() -> _Figure:
	if not id:
		_measure()
	return _figure


func _facing() -> Vector3:
	if _id:
		return _Space.to_3d(_world._native.read_facing(_rig))
	return _Space.to_3d((_world._native if _world else _view().open(0, {})).read_facing(_Rig.of(self, _view())))


func _place_of(offset: Vector3) -> Variant:
	var place := _Space.transform_of(body).origin + _view().offset_basis(_facing()) * offset
	return _Space.for_world(place, body is Node2D)


## They are about its origin, but along the world's axes.
func _drawings(_flat: bool) -> Array:
	var view := _view()
	var lines := []
	for place: Variant in get_points():
		lines += _Shapes.mark(_from_origin(place), view, _Shapes.POINT_COLOR)
	if get_radius() > 0:
		lines += _Shapes.ring(_from_origin(get_feet_position()), get_radius(), view, _Shapes.POINT_COLOR)
	return lines


func _drawing_inputs() -> Array:
	var view := _view()
	return [_current_figure().to_fields(), _facing(), _from_origin(get_eye_position()), view.stretch]


func _from_origin(place: Variant) -> Vector3:
	return _Space.to_3d(place) - _Space.transform_of(body).origin


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	var kind := "Node2D" if body is Node2D else "Node3D"
	for key: StringName in [&"head", &"facing_node"]:
		if get(key) and not _Rig.usable(get(key), body is Node2D):
			warnings.append("Its %s must be a %s, as its body is." % [key, kind])
	if body is Node2D and forward_axis in [Axis.PLUS_Z, Axis.MINUS_Z]:
		warnings.append("A Node2D has no Z axis, so it faces along +X.")
	return warnings

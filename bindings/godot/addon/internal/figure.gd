@tool
extends RefCounted
## An actor's eye, points and radius: those that the user set, and for the others what its collision shapes say.

const Space := preload("space.gd")
const View := preload("view.gd")
const USUAL_EYE := Vector3(0, 1.6, 0)
## Bodies from USUAL_HEIGHT to TALL_HEIGHT get these heights as they are, so that one that stands on its origin has
## wary's own defaults. Other bodies get them in proportion.
const CHEST: PackedFloat64Array = [1.2]
const HEAD_TO_KNEES: PackedFloat64Array = [1.65, 1.2, 0.5]
const USUAL_HEIGHT := 1.8
const TALL_HEIGHT := 2.0
const ITEM_POINT := 0.1
const PRECISION := 0.001

## These three are in metres: forward, up and right of the body's origin.
var eye: Vector3
var points: PackedVector3Array
var feet := Vector3.ZERO
var radius: float

## Of the shapes, about the body's origin and along the world's axes, in Godot's units.
var _bounds := AABB()
## Of the shapes, along the character's own axes, so that it does not grow as he turns.
var _footprint := AABB()
var _shapes := 0
## wary's own default is then used, which a Vector3 would round.
var _has_usual_points := false


func _init(actor: WaryActorBody, view: View, facing: Vector3) -> void:
	var character := actor.get_character()
	# A vehicle's shape says nothing of a passenger.
	var fits := actor.fit != WaryActorBody.Fit.OFF
	if fits and (character == actor.body or character is CharacterBody2D or character is CharacterBody3D):
		_measure(character, Space.transform_of(actor.body).origin)
	var is_from_above := view.is_2d and not view.is_side
	var height := actor.height if is_from_above and fits else USUAL_HEIGHT
	if _shapes:
		feet = view.offset_basis(facing).inverse() * _bounds.get_center()
		if not is_from_above:
			height = _bounds.size.y / view.units_per_meter
			feet.y -= height / 2
	var scale := height / USUAL_HEIGHT if height < USUAL_HEIGHT else maxf(1, height / TALL_HEIGHT)
	eye = actor.eye if actor.eye != USUAL_EYE or not fits else _above_feet(USUAL_EYE.y * scale)
	points = actor.points.duplicate()
	if points.is_empty() and actor.item:
		points.append(_above_feet(height / 2 if _shapes and not is_from_above else ITEM_POINT))
	elif points.is_empty():
		for usual: float in HEAD_TO_KNEES if actor.fit == WaryActorBody.Fit.HEAD_TO_KNEES else CHEST:
			points.append(_above_feet(usual * scale))
	_has_usual_points = points == PackedVector3Array([Vector3(0, ITEM_POINT if actor.item else CHEST[0], 0)])
	radius = actor.radius
	# A static body may be the whole wall that a camera hangs on.
	if radius == 0 and _shapes and character is not StaticBody2D and character is not StaticBody3D:
		var size := (_footprint.size * view.stretch).abs().slide(view.up.abs())
		radius = snappedf(size[size.max_axis_index()] / 2 / view.units_per_meter, PRECISION)


## What wary is to be told.
func to_fields() -> Dictionary:
	return {eye = eye, points = PackedVector3Array() if _has_usual_points else points, radius = radius}


## Rounded, so that wary is not told again of what differs only by a far-off transform's rounding.
func _above_feet(height: float) -> Vector3:
	var exact := feet + Vector3(0, height, 0)
	return Vector3(snappedf(exact.x, PRECISION), snappedf(exact.y, PRECISION), snappedf(exact.z, PRECISION))


func _measure(character: Node, origin: Vector3) -> void:
	if character is not PhysicsBody2D and character is not PhysicsBody3D:
		return
	var frame := Space.transform_of(character)
	frame.origin -= origin
	var unturned := Transform3D(Basis.from_scale(frame.basis.get_scale().abs()))
	for holder: int in character.call(&"get_shape_owners"):
		if character.call(&"is_shape_owner_disabled", holder):
			continue
		var placed: Variant = character.call(&"shape_owner_get_transform", holder)
		var local: Transform3D = Space.lifted(placed) if placed is Transform2D else placed
		for index: int in character.call(&"shape_owner_get_shape_count", holder):
			var shape: Resource = character.call(&"shape_owner_get_shape", holder, index)
			if shape is not WorldBoundaryShape2D and shape is not WorldBoundaryShape3D:
				_add(_bounds_of(shape, frame * local), _bounds_of(shape, unturned * local))


func _add(bounds: AABB, footprint: AABB) -> void:
	_bounds = _bounds.merge(bounds) if _shapes else bounds
	_footprint = _footprint.merge(footprint) if _shapes else footprint
	_shapes += 1


## A round shape is a line with a margin, since the box round it would grow as it rolled.
static func _bounds_of(shape: Resource, transform: Transform3D) -> AABB:
	var is_capsule := shape is CapsuleShape2D or shape is CapsuleShape3D
	if is_capsule or shape is CircleShape2D or shape is SphereShape3D:
		var margin: float = shape.get(&"radius")
		var line := Vector3(0, shape.get(&"height") - 2 * margin if is_capsule else 0.0, 0)
		var rows := transform.basis.transposed()
		var grown := margin * Vector3(rows.x.length(), rows.y.length(), 0.0 if shape is Shape2D else rows.z.length())
		var core := transform * AABB(-line / 2, line)
		return AABB(core.position - grown, core.size + 2 * grown)
	if shape is Shape2D:
		var box := (shape as Shape2D).get_rect()
		return transform * AABB(Space.to_3d(box.position), Space.to_3d(box.size))
	return transform * (shape as Shape3D).get_debug_mesh().get_aabb()

@tool
extends RefCounted
## Shapes for the editor and the overlay, in the form of wary's drawings.

enum Form { LINE, SPHERE, CONE, POINT, LABEL }

const Space := preload("space.gd")
const View := preload("view.gd")
const VOLUME_COLOR := 0xb98be8ff
const EYE_COLOR := 0xffd24aff
const POINT_COLOR := 0xff7a6bff
const MARK_METERS := 0.08
const DEGREES_A_SIDE := 7.5


## What wary draws for an observer at the origin, with these actor fields. In 3D the cones come as lines too.
static func cones_of(profile: WaryProfile, view: View, fields: Dictionary) -> Array:
	var senses: Array = profile.to_fields().senses
	for sense: Dictionary in senses:
		# The game's functions are not registered in the editor, and do not change a cone.
		sense.merge({normalize = ""}, true)
		sense.erase("function")
	if WaryNative.check_profile({senses = senses}).any(func(found: Dictionary) -> bool: return found.code == "invalid"):
		return []
	var native := view.open(0, {})
	native.create_actor(fields.merged({profile = native.put_profile(0, {senses = senses}, "")}))
	var drawings := native.drawings({kinds = Wary.Draw.CONES})
	return drawings if view.is_2d else drawings + native.drawings({kinds = Wary.Draw.CONES, lines_only = true})


## A small star.
static func mark(place: Vector3, view: View, color: int) -> Array:
	var lines := []
	var reach := MARK_METERS * view.units_per_meter
	var axes: Array[Vector3] = [Vector3.RIGHT, Vector3.UP, Vector3.BACK]
	for first: int in 2 if view.is_2d else 3:
		var next := axes[(first + 1) % (2 if view.is_2d else 3)]
		for way: Vector3 in [axes[first], (axes[first] + next).normalized(), (axes[first] - next).normalized()]:
			lines.append(line(place - way * reach, place + way * reach, color))
	return lines


## A level ring, or from the side a bar.
static func ring(centre: Vector3, meters: float, view: View, color: int) -> Array:
	var lines := []
	var drawing := {form = Form.SPHERE, from = centre, radius = meters * view.units_per_meter}
	var points := _rim_of(drawing, view.up, view.stretch, 360)
	for index: int in range(1, points.size()):
		lines.append(line(points[index - 1], points[index], color))
	return lines


static func box(half_meters: Vector3, flat: bool) -> Array:
	var half := half_meters * Space.units_per_meter(flat) * Vector3(1, 1, 0 if flat else 1)
	var bounds := AABB(-half, half * 2)
	var lines := []
	for corner: int in 8:
		for axis_bit: int in [1, 2, 4]:
			if not corner & axis_bit:
				lines.append(line(bounds.get_endpoint(corner), bounds.get_endpoint(corner | axis_bit)))
	return lines


static func sphere(meters: float, flat: bool) -> Array:
	var lines := []
	var circle := {form = Form.SPHERE, from = Vector3.ZERO, radius = meters * Space.units_per_meter(flat)}
	for axis: Vector3 in [Vector3.BACK] if flat else [Vector3.UP, Vector3.RIGHT, Vector3.BACK]:
		var points := _rim_of(circle, axis, Vector3.ONE, 360)
		for index: int in range(1, points.size()):
			lines.append(line(points[index - 1], points[index]))
	return lines


## The edge of a cone or a sphere, in the slice that the view shows: a level one in 3D, and the screen in 2D.
static func outline_of(drawing: Dictionary, view: View) -> PackedVector3Array:
	var degrees: float = drawing.fov if drawing.form == Form.CONE else 360.0
	if drawing.form == Form.CONE and view.is_side and drawing.vertical_fov > 0:
		degrees = drawing.vertical_fov
	var rim := _rim_of(drawing, Vector3.BACK if view.is_2d else Vector3.UP, view.stretch, degrees)
	var apex: PackedVector3Array = [Space.to_3d(drawing.from)]
	return rim if degrees >= 360 else apex + rim + apex


static func _rim_of(drawing: Dictionary, across: Vector3, stretch: Vector3, degrees: float) -> PackedVector3Array:
	var ahead := (Space.to_3d(drawing.to) * stretch).normalized() if drawing.form == Form.CONE else _across(across)
	var side := across.cross(ahead)
	side = _across(ahead) if side.is_zero_approx() else side.normalized()
	var sides := maxi(ceili(degrees / DEGREES_A_SIDE), 1)
	var points := PackedVector3Array()
	for index: int in sides + 1:
		var angle := deg_to_rad(degrees) * (float(index) / sides - 0.5)
		points.append(Space.to_3d(drawing.from) + (ahead * cos(angle) + side * sin(angle)) * drawing.radius / stretch)
	return points


static func color_of(drawing: Dictionary) -> Color:
	return Color.hex(drawing.color & 0xffffffff)


static func _across(direction: Vector3) -> Vector3:
	return direction.cross(Vector3.UP if absf(direction.y) < 0.9 else Vector3.RIGHT).normalized()


static func line(from: Vector3, to: Vector3, color := VOLUME_COLOR) -> Dictionary:
	return {form = Form.LINE, from = from, to = to, color = color}

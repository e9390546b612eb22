@tool
extends RefCounted
## Shapes for the editor and the overlay, in the form of wary's drawings.

enum Form { LINE, SPHERE, CONE, POINT, LABEL }

const Space := preload("space.gd")
const View := preload("view.gd")
const VOLUME_COLOR := 0xb98be8ff
const DEGREES_A_SIDE := 7.5


## What wary draws for an observer at the origin, with these actor fields. In 3D the cones come as lines too.
static func cones_of(profile: WaryProfile, flat: bool, fields: Dictionary) -> Array:
	var senses: Array = profile.to_fields().senses
	for sense: Dictionary in senses:
		# The game's functions are not registered in the editor, and do not change a cone.
		sense.merge({normalize = ""}, true)
		sense.erase("function")
	if WaryNative.check_profile({senses = senses}).any(func(found: Dictionary) -> bool: return found.code == "invalid"):
		return []
	var native := View.new(flat).open(0, {})
	var facing: Variant = Space.for_world(Space.forward(flat), flat)
	native.create_actor(fields.merged({profile = native.put_profile(0, {senses = senses}, ""), facing = facing}))
	var drawings := native.drawings({kinds = Wary.Draw.CONES})
	return drawings if flat else drawings + native.drawings({kinds = Wary.Draw.CONES, lines_only = true})


static func box(half_meters: Vector3, flat: bool) -> Array:
	var half := half_meters * Space.units_per_meter(flat) * Vector3(1, 1, 0 if flat else 1)
	var bounds := AABB(-half, half * 2)
	var lines := []
	for corner: int in 8:
		for axis_bit: int in [1, 2, 4]:
			if not corner & axis_bit:
				lines.append(_line(bounds.get_endpoint(corner), bounds.get_endpoint(corner | axis_bit)))
	return lines


static func sphere(meters: float, flat: bool) -> Array:
	var lines := []
	var ring := {form = Form.SPHERE, from = Vector3.ZERO, radius = meters * Space.units_per_meter(flat)}
	for axis: Vector3 in [Vector3.BACK] if flat else [Vector3.UP, Vector3.RIGHT, Vector3.BACK]:
		var points := rim_of(ring, axis)
		for index: int in range(1, points.size()):
			lines.append(_line(points[index - 1], points[index]))
	return lines


## The far edge of a cone, or the whole edge of a sphere, in the slice across [param up].
static func rim_of(drawing: Dictionary, up: Vector3) -> PackedVector3Array:
	var is_cone: bool = drawing.form == Form.CONE
	var ahead := Space.to_3d(drawing.to).normalized() if is_cone else _across(up)
	var side := up.cross(ahead)
	side = _across(ahead) if side.is_zero_approx() else side.normalized()
	var degrees: float = drawing.fov if is_cone else 360.0
	var sides := maxi(ceili(degrees / DEGREES_A_SIDE), 1)
	var points := PackedVector3Array()
	for index: int in sides + 1:
		var angle := deg_to_rad(degrees) * (float(index) / sides - 0.5)
		points.append(Space.to_3d(drawing.from) + (ahead * cos(angle) + side * sin(angle)) * drawing.radius)
	return points


## The rim, joined to the apex unless it goes all the way round.
static func outline_of(drawing: Dictionary, up: Vector3) -> PackedVector3Array:
	var rim := rim_of(drawing, up)
	if drawing.form != Form.CONE or drawing.fov >= 360:
		return rim
	var apex: PackedVector3Array = [Space.to_3d(drawing.from)]
	return apex + rim + apex


static func color_of(drawing: Dictionary) -> Color:
	return Color.hex(drawing.color & 0xffffffff)


static func _across(direction: Vector3) -> Vector3:
	return direction.cross(Vector3.UP if absf(direction.y) < 0.9 else Vector3.RIGHT).normalized()


static func _line(from: Vector3, to: Vector3) -> Dictionary:
	return {form = Form.LINE, from = from, to = to, color = VOLUME_COLOR}

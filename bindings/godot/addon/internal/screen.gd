@tool
extends RefCounted
## Where actors are on the screen, and which way from each other, under any 2D or 3D camera.

const MIDDLE := Vector2(0.5, 0.5)
## A camera this near to an actor's eye, in metres, is his own view.
const OWN_VIEW_METERS := 1.5
## Between these angles under the horizon, a camera goes from looking along the ground to looking at it.
const LEVEL_DEGREES := 20.0
const OVERHEAD_DEGREES := 35.0


## Where an actor is, as a share of his viewport. It is the middle if he is out of sight or the camera is his own view.
static func share_of(actor: WaryActor) -> Vector2:
	var point: Vector2
	var viewport := actor.get_viewport()
	if actor.body is Node2D:
		point = (actor.body as Node2D).get_global_transform_with_canvas().origin
	else:
		var camera := viewport.get_camera_3d()
		var position := _position_of(actor)
		if not camera or _is_own_view(camera, actor) or camera.is_position_behind(position):
			return MIDDLE
		point = camera.unproject_position(position)
	var screen := viewport.get_visible_rect()
	return (point - screen.position) / screen.size if screen.has_point(point) else MIDDLE


## Whether the screen comes within this many metres of an actor. Without a 3D camera, it is taken to.
static func comes_within(actor: WaryActor, meters: float) -> bool:
	var viewport := actor.get_viewport()
	var position: Variant = actor.body.get(&"global_position")
	if position is Vector2:
		var screen := viewport.canvas_transform.affine_inverse() * viewport.get_visible_rect()
		return screen.grow(meters * actor.world._view.units_per_meter).has_point(position)
	var camera := viewport.get_camera_3d()
	return not camera or camera.get_frustum().all(func(side: Plane) -> bool: return side.distance_to(position) <= meters)


## The part of [param outer] that shows [param inner], such as one player's half of a split screen.
static func area_showing(inner: Viewport, outer: Viewport) -> Rect2:
	var container := inner.get_parent() as SubViewportContainer
	if inner != outer and container and container.get_viewport() == outer:
		return container.get_global_transform_with_canvas() * Rect2(Vector2.ZERO, container.size)
	return outer.get_visible_rect()


static func game_size() -> Vector2:
	return Vector2(
			ProjectSettings.get_setting("display/window/size/viewport_width"),
			ProjectSettings.get_setting("display/window/size/viewport_height")
	)


## A unit vector on the screen. It is up for two actors in one place.
static func direction_between(from: WaryActor, to: WaryActor) -> Vector2:
	var way: Vector2
	if from.body is Node2D:
		way = (to.body as Node2D).get_global_transform_with_canvas().origin
		way -= (from.body as Node2D).get_global_transform_with_canvas().origin
	else:
		way = _way_in_3d(from, _position_of(to) - _position_of(from))
	return way.normalized() if not way.is_zero_approx() else Vector2.UP


## The other's own place on the screen will not do, as he may be behind the camera.
static func _way_in_3d(from: WaryActor, way: Vector3) -> Vector2:
	var camera := from.get_viewport().get_camera_3d()
	if not camera:
		return Vector2(way.x, way.z)
	var axes := camera.get_camera_transform().basis
	var right := axes.x.slide(Vector3.UP).normalized()
	var on_compass := Vector2(way.dot(right), way.dot(right.cross(Vector3.UP))).normalized()
	var position := _position_of(from)
	if _is_own_view(camera, from) or camera.is_position_behind(position):
		return on_compass
	var first_step := position + way.limit_length(camera.global_position.distance_to(position) / 100)
	var on_screen := (camera.unproject_position(first_step) - camera.unproject_position(position)).normalized()
	if camera.projection == Camera3D.PROJECTION_ORTHOGONAL:
		return on_screen
	var pitch := rad_to_deg(asin(axes.z.normalized().y))
	return on_compass.lerp(on_screen, smoothstep(LEVEL_DEGREES, OVERHEAD_DEGREES, pitch))


static func _is_own_view(camera: Camera3D, actor: WaryActor) -> bool:
	return camera.global_position.distance_to(actor.get_eye_position()) < OWN_VIEW_METERS


static func _position_of(actor: WaryActor) -> Vector3:
	return (actor.body as Node3D).get_global_transform_interpolated().origin

@tool
extends RefCounted
## Where a node's geometry lies in wary's space, which a side view turns over and an isometric one widens.

const Space := preload("../space.gd")
const View := preload("../view.gd")
## How far geometry reaches to each side of a side view's plane.
const DEPTH_METERS := 2.0


## From Godot's coordinates to wary's.
static func stretch_of(view: View) -> Transform3D:
	return Transform3D(Basis.from_scale(view.stretch), Vector3.ZERO)


## The node's place and rotation. That is all that an occluder can follow; the rest is baked into its vertices.
static func frame_of(node: Node, view: View) -> Transform3D:
	if not node is Node2D:
		return Space.frame_of(node)
	var plane := (node as Node2D).global_transform.scaled(Vector2(view.stretch.x, view.stretch.y))
	return Space.lifted(Transform2D(plane.get_rotation(), plane.origin))


## What its frame leaves out: its scale, and the view's.
static func distortion_of(node: Node, view: View) -> Basis:
	return frame_of(node, view).basis.transposed() * Basis.from_scale(view.stretch) * Space.transform_of(node).basis


static func place(native: WaryNative, occluder: int, frame: Transform3D, view: View) -> bool:
	var turn := frame.basis.get_rotation_quaternion()
	var position: Variant = Space.for_world(frame.origin / view.stretch, view.is_2d)
	return native.place_occluder(occluder, position, turn.x, turn.y, turn.z, turn.w)


## The size fields of an occluder or zone that is a box or sphere, from metres. From above it has no top or bottom.
static func size_fields(half_extents: Vector3, radius: float, view: View) -> Dictionary:
	var half := half_extents
	if view.is_2d:
		half.z = DEPTH_METERS if view.is_side else 0.0
	var is_endless := view.is_2d and not view.is_side
	return {half_extents = half * view.units_per_meter, radius = radius * view.units_per_meter, endless = is_endless}


static func bounds_of(points: PackedVector3Array) -> AABB:
	var low := points[0] if points else Vector3.ZERO
	var high := low
	for point: Vector3 in points:
		low = low.min(point)
		high = high.max(point)
	return AABB(low, high - low)

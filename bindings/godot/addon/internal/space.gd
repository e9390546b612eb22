@tool
extends RefCounted
## What differs between 2D and 3D.


static func units_per_meter(flat: bool) -> float:
	return ProjectSettings.get_setting(Wary.PIXELS_PER_METER, Wary.DEFAULT_PIXELS_PER_METER) if flat else 1.0


## The node itself or its nearest ancestor that has a place, or null.
static func body_of(node: Node) -> Node:
	while node and not (node is Node2D or node is Node3D):
		node = node.get_parent()
	return node


## The node itself or its nearest ancestor that is a physics body, or null.
static func physics_body_of(node: Node) -> Node:
	while node and not (node is PhysicsBody2D or node is PhysicsBody3D):
		node = node.get_parent()
	return node


## Goes by the nearest ancestor that has a place, else by the first such node of the scene.
static func is_flat(node: Node) -> bool:
	var body := body_of(node)
	while not body and node:
		body = _first_body_under(node)
		node = node.get_parent()
	return body is Node2D


static func _first_body_under(node: Node) -> Node:
	for child: Node in node.get_children():
		var body := child if child is Node2D or child is Node3D else _first_body_under(child)
		if body:
			return body
	return null


static func transform_of(body: Node) -> Transform3D:
	return lifted((body as Node2D).global_transform) if body is Node2D else (body as Node3D).global_transform


## The body's place and rotation, without its scale.
static func frame_of(body: Node) -> Transform3D:
	if body is Node2D:
		var plane := (body as Node2D).global_transform
		return lifted(Transform2D(plane.get_rotation(), plane.origin))
	var transform := (body as Node3D).global_transform
	var is_degenerate := is_zero_approx(transform.basis.determinant())
	return Transform3D(Basis() if is_degenerate else Basis(transform.basis.get_rotation_quaternion()), transform.origin)


static func lifted(plane: Transform2D) -> Transform3D:
	return Transform3D(to_3d(plane.x), to_3d(plane.y), Vector3.BACK, to_3d(plane.origin))


static func to_3d(vector: Variant) -> Vector3:
	return Vector3(vector.x, vector.y, 0) if vector is Vector2 else vector


## A Vector2 for a 2D world, else the Vector3.
static func for_world(vector: Vector3, flat: bool) -> Variant:
	if flat:
		return Vector2(vector.x, vector.y)
	return vector


static func forward(flat: bool) -> Vector3:
	return Vector3.RIGHT if flat else Vector3.FORWARD

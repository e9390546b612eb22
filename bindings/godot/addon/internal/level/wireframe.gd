@tool
extends RefCounted
## The lines that show a box or sphere in the editor, as it lies in the view of its member's world.

const Shapes := preload("../shapes.gd")
const View := preload("../view.gd")


## About the member's body. Sizes are in metres.
static func of(member: WaryMember, is_box: bool, half_extents: Vector3, radius: float) -> Array:
	var view: View = View.of(member)
	var lines := Shapes.box(half_extents, view.is_2d) if is_box else Shapes.sphere(radius, view.is_2d)
	for line: Dictionary in lines:
		line.from /= view.stretch
		line.to /= view.stretch
	return lines

## For suites that build a scene as a new user would: default nodes and collision shapes, presets, and the automatic
## world, stepped by the engine. A test runs in 3D, top-down and side view, or in the views that its name ends with, as in
## `_in_3d`, `_in_2d`, `_in_side_view` or `_in_isometric`. It begins with an empty room: a floor, unless seen from above.
extends "suite.gd"

const PIXELS := 32.0
const ENDINGS := {
	_once = ["3D"],
	_in_3d = ["3D"],
	_in_2d = ["top-down", "side", "isometric"],
	_in_top_down = ["top-down"],
	_from_above = ["top-down", "isometric"],
	_in_side_view = ["side"],
	_in_isometric = ["isometric"],
	_with_heights = ["3D", "side"],
	_on_open_ground = ["3D", "top-down", "isometric"],
	_in_every_view = ["3D", "top-down", "side", "isometric"],
}

var floor_body


static func views_of(test: String) -> Array:
	for ending in ENDINGS:
		if test.ends_with(ending):
			return ENDINGS[ending]
	return ["3D", "top-down", "side"]


func open_room(rays = WaryWorld.Rays.PHYSICS):
	if is_instance_valid(room):
		room.free()
	var views := {side = Wary.View.SIDE, isometric = Wary.View.ISOMETRIC}
	ProjectSettings.set_setting(Wary.VIEW, views.get(view, Wary.View.TOP_DOWN))
	room = Node2D.new() if flat else Node3D.new()
	room.name = "Room"
	add_child(room)
	world = WaryWorld.of(room)
	world.rays = rays
	if view in ["3D", "side"]:
		floor_body = block(at(0, 0, -0.5), Vector3(60, 1, 60), "Floor")


func _exit_tree():
	ProjectSettings.set_setting(Wary.VIEW, Wary.View.TOP_DOWN)
	if is_instance_valid(world):
		world._close()


## A place in metres: to the right, ahead and up. A side view has no right, and one from above no up.
func at(right: float, ahead: float, up := 0.0):
	match view:
		"top-down":
			return Vector2(ahead, right) * PIXELS
		"isometric":
			return Vector2(ahead, right / 2) * PIXELS
		"side":
			return Vector2(ahead, -up) * PIXELS
	return Vector3(right, up, -ahead)


## A static box about its centre. Its size is in metres: across, tall and deep.
func block(centre, size: Vector3, title := "Block"):
	var body = StaticBody2D.new() if flat else StaticBody3D.new()
	body.name = title
	body.position = centre
	add_box(body, at(0, 0), size)
	room.add_child(body, true)
	return body


func add_box(body, centre, size: Vector3):
	var collider = CollisionShape2D.new() if flat else CollisionShape3D.new()
	collider.shape = RectangleShape2D.new() if flat else BoxShape3D.new()
	collider.shape.size = at(size.x, size.z, size.y).abs()
	collider.position = centre
	body.add_child(collider, true)
	return collider


## A wall across the way ahead, standing on the floor.
func wall_at(ahead: float, height := 3.0, width := 6.0):
	return block(at(0, ahead, height / 2), Vector3(width, height, 0.4), "Wall")


## A character with a default capsule about its origin, standing at a place and facing ahead.
func character(member: Node, place, title: String):
	var body = CharacterBody2D.new() if flat else CharacterBody3D.new()
	var collider = CollisionShape2D.new() if flat else CollisionShape3D.new()
	collider.name = "Shape"
	collider.shape = CapsuleShape2D.new() if flat else CapsuleShape3D.new()
	body.name = title
	body.position = place + at(0, 0, collider.shape.height / 2 / (PIXELS if flat else 1.0))
	body.add_child(collider)
	member.name = member.get_script().get_global_name()
	body.add_child(member)
	room.add_child(body, true)
	return member


func add_guard(place = at(0, 0), title := "Guard") -> WaryObserver:
	return character(WaryObserver.new(), place, title)


func add_player(place = at(0, 6), title := "Player") -> WaryTarget:
	return character(WaryTarget.new(), place, title)


func seconds(count: float):
	await frames(roundi(count / STEP))


func sees(observer: WaryObserver, target: WaryActor) -> bool:
	return observer.get_entry(target, &"eyes").get("in_contact", false)

## WaryIndicator, under each kind of camera.
extends "stage.gd"

var indicator: WaryIndicator
var camera
var middle: Vector2


func open_room(rays = WaryWorld.Rays.PHYSICS):
	super(rays)
	middle = get_viewport().get_visible_rect().get_center()
	var hud := CanvasLayer.new()
	indicator = WaryIndicator.new()
	hud.add_child(indicator)
	room.add_child(hud)
	camera = Camera2D.new() if flat else Camera3D.new()
	room.add_child(camera)


func add_watcher(place, awareness := 0.3) -> WaryObserver:
	var watcher := add_guard(place)
	watcher.set_awareness_of(player, awareness)
	return watcher


## Where the mark of a lone watcher there points.
func direction_to(place) -> Vector2:
	var watcher := add_watcher(place)
	var direction: Vector2 = indicator.get_marks()[0].direction
	watcher.body.free()
	return direction


func check_compass():
	near(direction_to(at(0, 9)), Vector2.UP)
	near(direction_to(at(9, 0)), Vector2.RIGHT)
	near(direction_to(at(0, -30)), Vector2.DOWN)
	near(direction_to(at(-9, -9)), Vector2(-1, 1).normalized())


func test_in_first_person_up_is_ahead_wherever_he_looks_in_3d():
	player = add_player(at(0, 0))
	camera.position = at(0, 0.1, 1.7)
	for pitch in [0, -60, -90, 80]:
		camera.rotation_degrees.x = pitch
		check_compass()
		near(indicator.get_centre(), middle)
	camera.rotation_degrees = Vector3(0, -90, 0)
	near(direction_to(at(9, 0)), Vector2.UP)


func test_in_third_person_it_rings_the_player_in_3d():
	player = add_player(at(0, 0))
	camera.look_at_from_position(at(0.6, -4, 2), at(0.6, 0, 1.5))
	check_compass()
	near(indicator.get_centre(), camera.unproject_position(player.body.position), 0.1)
	indicator.centre = WaryIndicator.Centre.SCREEN
	near(indicator.get_centre(), middle)


func test_from_overhead_it_points_at_the_watcher_on_the_screen_in_3d():
	player = add_player(at(2, 1))
	for projection in [Camera3D.PROJECTION_PERSPECTIVE, Camera3D.PROJECTION_ORTHOGONAL]:
		camera.projection = projection
		camera.size = 30
		for from in [at(8, -8, 12), at(0, -0.01, 20)]:
			camera.look_at_from_position(from, at(0, 0))
			var way: Vector2 = camera.unproject_position(at(-4, 5, 1)) - camera.unproject_position(at(2, 1, 1))
			near(direction_to(at(-4, 5)), way.normalized(), 0.01)
	camera.projection = Camera3D.PROJECTION_PERSPECTIVE
	camera.look_at_from_position(at(2, -8, 12), at(2, 0))
	near(direction_to(at(2, -60)), Vector2.DOWN)


func test_it_follows_a_zoomed_and_turned_camera_in_2d():
	player = add_player(at(0, 0))
	player.body.position = Vector2(10, 0)
	camera.ignore_rotation = false
	camera.rotation = PI / 2
	camera.zoom = Vector2(2, 2)
	await frames()
	near(indicator.get_centre(), middle + Vector2(0, -20), 0.1)
	var watcher := add_watcher(at(0, 9))
	watcher.body.position = Vector2(110, 100)
	near(indicator.get_marks()[0].direction, Vector2(1, -1).normalized())
	player.body.position = Vector2(5000, 0)
	near(indicator.get_centre(), middle)


func test_it_shows_enemies_who_perceive_with_the_fullest_last():
	player = add_player(at(0, -20))
	var aware := add_watcher(at(0, 0), 1)
	var suspicious := add_watcher(at(0, 2), 0.2)
	add_watcher(at(0, 4)).team = "players"
	add_watcher(at(0, 6)).perceiving = false
	add_guard(at(0, 8)).track(player)
	await frames()
	var marks := indicator.get_marks()
	equal(marks.map(func(mark): return mark.observer), [suspicious, aware])
	equal(marks.map(func(mark): return mark.color), [indicator.suspicious_color, indicator.aware_color])
	near(marks[0].awareness, 0.2)


func test_it_finds_the_first_target_that_is_no_item_and_his_successor():
	equal([indicator.get_actor(), indicator.get_marks()], [null, []])
	add_guard()
	add_player(at(0, 3), "Coin").item = true
	player = add_player()
	equal(indicator.get_actor(), player)
	player.body.free()
	player = add_player()
	var other := add_player(at(0, 9))
	equal(indicator.get_actor(), player)
	indicator.actor = other
	equal(indicator.get_actor(), other)


func test_it_redraws_only_while_it_has_something_to_show_once():
	player = add_player(at(0, -9))
	await seconds(0.3)
	var draws := record(indicator.get_child(0, true).draw)
	await frames(3)
	equal(draws.size(), 0)
	var watcher := add_watcher(at(0, 0))
	await frames(3)
	check(draws.size() > 0)
	watcher.body.free()
	await frames(3)
	draws.clear()
	await frames(3)
	equal(draws.size(), 0)


func test_it_rings_its_own_half_of_a_split_screen_in_top_down():
	var half := SubViewportContainer.new()
	var viewport := SubViewport.new()
	viewport.size = Vector2i(400, 600)
	half.position = Vector2(400, 0)
	half.add_child(viewport)
	indicator.add_sibling(half)
	player = add_player()
	player.body.reparent(viewport)
	player.body.position = Vector2(100, 50)
	await frames()
	near(indicator.get_centre(), Vector2(500, 50))


func test_a_click_passes_through_it_once():
	var button := Button.new()
	button.size = middle * 2
	indicator.add_sibling(button)
	indicator.move_to_front()
	indicator.set_anchors_and_offsets_preset(Control.PRESET_FULL_RECT)
	var presses := record(button.button_down)
	var click := InputEventMouseButton.new()
	click.position = middle
	click.button_index = MOUSE_BUTTON_LEFT
	click.pressed = true
	get_viewport().push_input(click, true)
	equal(presses.size(), 1)

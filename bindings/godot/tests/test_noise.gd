## WaryNoise: single noises, repeats and footsteps.
extends "stage.gd"

const Reach := preload("res://addons/wary/internal/reach.gd")


## Moves its parent as a game's own script would.
class Legs:
	extends Node

	var velocity
	var gravity

	func _physics_process(delta):
		var body = get_parent()
		body.velocity = velocity + body.velocity.project(gravity) + gravity * delta if gravity else velocity
		body.move_and_slide()


var noise: WaryNoise
var legs: Legs
var steps: Array


func _exit_tree():
	Engine.physics_ticks_per_second = 60
	super()


func add_noise(parent: Node) -> WaryNoise:
	var added := WaryNoise.new()
	parent.add_child(added, true)
	return added


func add_walker(place = at(0, 0)):
	player = add_player(place)
	legs = Legs.new()
	legs.velocity = at(0, 0)
	legs.gravity = at(0, 0, -10)
	player.body.add_child(legs)
	noise = add_noise(player.body)
	noise.footsteps = true
	steps = record(noise.footstep)
	await frames(4)


## The steps that it makes on the way.
func walk(speed: float, duration: float) -> Array:
	steps.clear()
	legs.velocity = at(0, speed)
	await frames(roundi(duration * Engine.physics_ticks_per_second))
	legs.velocity = at(0, 0)
	return steps.duplicate()


func add_thing(place):
	var thing = Node2D.new() if flat else Node3D.new()
	thing.position = place
	room.add_child(thing)
	return thing


func latest_noise() -> Dictionary:
	var reports := guard.explain_noises(0, false)
	return reports[0] if reports else {}


func test_a_bottle_makes_a_guard_suspicious_of_the_place_in_every_view():
	guard = add_guard()
	add_player(at(0, -25))
	noise = add_noise(add_thing(at(0, -4, 1)))
	noise.tag = "glass"
	var emissions := record(noise.emitted)
	# Any signal will do, whatever its arguments.
	room.child_entered_tree.connect(noise.emit, CONNECT_ONE_SHOT)
	add_thing(at(0, 0))
	await frames()
	equal([emissions.size(), guard.stage, guard.has_target(), guard.get_target()], [1, Wary.Stage.SUSPICIOUS, true, null])
	var heard := latest_noise()
	equal([heard.tag, heard.radius, heard.source_id, heard.reason, heard.sense], ["glass", 10.0, 0, "none", "ears"])
	near(heard.position, at(0, -4, 1))


func test_an_animation_can_emit_once():
	guard = add_guard()
	noise = add_noise(add_thing(at(0, -4, 1)))
	var animation := Animation.new()
	animation.add_track(Animation.TYPE_METHOD)
	animation.track_set_path(0, room.get_path_to(noise))
	animation.track_insert_key(0, 0.02, {method = &"emit", args = []})
	var animator := AnimationPlayer.new()
	animator.add_animation_library(&"", AnimationLibrary.new())
	animator.get_animation_library(&"").add_animation(&"smash", animation)
	room.add_child(animator)
	animator.play(&"smash")
	await frames(6)
	equal(guard.stage, Wary.Stage.SUSPICIOUS)


func test_the_source_is_the_actor_that_it_is_part_of():
	guard = add_guard()
	player = add_player(at(0, -4))
	var gun = add_thing(at(0, 0))
	gun.reparent(player.body, false)
	noise = add_noise(gun)
	noise.emit()
	await frames()
	equal([latest_noise().source, guard.get_target()], [player, player])
	equal(guard.explain_noises(0, true), [])
	equal(guard.explain_noises(100, false), [])
	noise.anonymous = true
	equal(noise.get_source(), null)
	var bottle = RigidBody2D.new() if flat else RigidBody3D.new()
	player.body.add_child(bottle)
	var pickup := WaryTarget.new()
	pickup.item = true
	bottle.add_child(pickup)
	equal(add_noise(bottle).get_source(), null)


func test_it_repeats_on_time_until_it_is_stopped_once():
	noise = add_noise(add_thing(at(0, 0)))
	var emissions := record(noise.emitted)
	noise.interval = 0.25
	noise.repeating = true
	await seconds(1.1)
	equal(emissions.size(), 5)
	noise.repeating = false
	await seconds(0.5)
	equal([emissions.size(), noise.is_physics_processing()], [5, false])


func test_bad_settings_are_named_once():
	noise = add_noise(add_thing(at(0, 0)))
	noise.name = "Bell"
	noise.radius = -1
	equal(noise.emit(), false)
	reported("Bell: its radius")
	noise = add_noise(self)
	reported("needs a Node2D or Node3D")
	equal(noise.emit(), false)
	reported("makes no noise")
	noise = WaryNoise.new()
	noise.creep_speed = 6
	room.add_child(noise)
	reported("run_speed must be above creep_speed")


func pass_behind_guard(speed: float) -> Wary.Stage:
	guard = add_guard()
	await add_walker(at(0, -8))
	await walk(speed, 5 / speed)
	return guard.stage


func test_sneaking_up_on_a_guard_works_in_every_view():
	equal(await pass_behind_guard(1.4), Wary.Stage.UNAWARE)
	check(steps.size() >= 5 and steps.all(func(step): return step[0] == 0), str(steps))


func test_running_up_on_a_guard_does_not_in_every_view():
	check(await pass_behind_guard(5) >= Wary.Stage.SUSPICIOUS)
	equal([latest_noise().tag, latest_noise().source], ["footstep", player])
	near(latest_noise().radius, 10, 0.05)


func test_walking_is_heard_only_close_by_in_3d():
	for gap in [3, 1.2]:
		guard = add_guard(at(gap, 0), "Guard")
		guard.set_sense_enabled(&"eyes", false)
		guard.set_sense_enabled(&"glimpse", false)
		await add_walker(at(0, -2))
		await walk(2.6, 1.5)
		equal([gap, guard.stage > Wary.Stage.UNAWARE], [gap, gap < 2])
		player.body.free()
		guard.body.free()


func test_steps_are_the_same_at_any_tick_rate_with_heights():
	await add_walker(at(0, -25))
	for rate in [20, 60, 144]:
		Engine.physics_ticks_per_second = rate
		noise.footsteps = false
		noise.footsteps = true
		var made := await walk(3.25, 2)
		equal([rate, made.size()], [rate, 5])
		for step in made:
			near(step[0], 0.5, 0.01)


func test_crouching_is_quiet():
	await add_walker()
	noise.crouching = true
	near((await walk(5, 0.5))[-1][0], 0.25, 0.01)
	noise.crouching = false
	near((await walk(5, 0.5))[-1][0], 1, 0.01)


func test_a_lower_height_is_a_crouch_from_above():
	await add_walker()
	player.height /= 2
	near((await walk(5, 0.5))[-1][0], 0.25, 0.01)


func test_a_shorter_collision_shape_is_a_crouch_with_heights():
	await add_walker()
	var collider = player.body.get_node("Shape")
	var height = collider.shape.height
	collider.shape.radius /= 2
	collider.shape.height = height / 2
	collider.position = at(0, 0, -height / 4 / (PIXELS if flat else 1.0))
	near((await walk(5, 0.5))[-1][0], 0.25, 0.01)


func test_a_jump_is_silent_until_it_lands_with_heights():
	await add_walker(at(0, 0, 1))
	await seconds(0.7)
	equal(steps, [])
	player.body.velocity = at(0, 0, 5)
	equal(await walk(5, 0.9), [])
	await seconds(0.4)
	equal(steps.size(), 1)
	near(steps[0][0], 1.25 / 1.5, 0.05)


func test_teleports_and_shifts_make_no_steps():
	await add_walker()
	for meters in [0.9, 0.9, 0.9, 10]:
		player.body.position += at(0, meters)
		await seconds(0.2)
	for shift in 20:
		world.shift(at(0, 0.3))
		for body in room.get_children():
			body.position += at(0, 0.3)
		await frames(1)
	equal(steps, [])
	await walk(1, 0.3)
	player.body.position += at(0, -10)
	equal(await walk(1, 1), [[0.0, ""]])


func test_a_moving_platform_makes_no_steps_with_heights():
	var lift = AnimatableBody2D.new() if flat else AnimatableBody3D.new()
	add_box(lift, at(0, 0, 0.5), Vector3(20, 1, 20))
	room.add_child(lift)
	await add_walker(at(0, 0, 1))
	var tween := create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS)
	tween.tween_property(lift, "position", at(0, 8, 2), 2)
	await seconds(1)
	check(player.body.position.distance_to(at(0, 0)) > at(0, 3.5).length(), "was not carried")
	equal(steps, [])
	equal(await walk(-1, 0.95), [[0.0, ""]])


func test_a_passenger_makes_no_steps():
	await add_walker()
	var car = add_thing(at(0, 0))
	player.body.reparent(car)
	create_tween().set_process_mode(Tween.TWEEN_PROCESS_PHYSICS).tween_property(car, "position", at(0, 5), 1)
	await seconds(1)
	equal(steps, [])


func test_a_body_that_is_moved_by_position_makes_steps_in_every_view():
	var thing = add_thing(at(0, 0))
	noise = add_noise(thing)
	noise.footsteps = true
	steps = record(noise.footstep)
	create_tween().tween_property(thing, "position", at(0, 5), 1)
	await seconds(1)
	equal(steps.size(), 3)


func test_a_lost_position_makes_no_steps_in_top_down():
	var thing = add_thing(at(0, 0))
	noise = add_noise(thing)
	noise.footsteps = true
	steps = record(noise.footstep)
	await frames()
	for place in [Vector2(NAN, 0), Vector2(1, 0), Vector2(2, 0), Vector2(3, 0)]:
		thing.position = place
		await frames(1)
	equal(steps, [])


func test_a_colliders_metadata_names_its_surface_with_heights():
	guard = add_guard(at(0, -4))
	await add_walker()
	floor_body.set_meta(&"wary_surface", "gravel")
	equal((await walk(5, 0.4))[-1], [1.4, "gravel"])
	equal([latest_noise().tag, latest_noise().radius], ["footstep.gravel", 14.0])
	floor_body.set_meta(&"wary_surface", "Wet planks")
	equal((await walk(5, 0.4))[-1], [1.0, "Wet planks"])
	floor_body.set_meta(&"wary_surface", 2)
	await walk(5, 0.4)
	reported("Floor: wary_surface is 2")


func test_an_area_names_its_surface_in_every_view():
	var puddle = Area2D.new() if flat else Area3D.new()
	add_box(puddle, at(0, 0), Vector3(4, 0.4, 20))
	puddle.set_meta(&"wary_surface", &"water")
	room.add_child(puddle)
	await add_walker()
	equal((await walk(5, 0.4))[-1], [1.6, "water"])


func test_a_tile_names_its_surface_in_2d():
	var tiles := TileSet.new()
	tiles.add_custom_data_layer()
	tiles.set_custom_data_layer_name(0, "wary_surface")
	tiles.set_custom_data_layer_type(0, TYPE_STRING)
	tiles.add_physics_layer()
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create_empty(32, 16, false, Image.FORMAT_L8))
	tiles.add_source(atlas, 0)
	for column in 2:
		atlas.create_tile(Vector2i(column, 0))
		if view == "side":
			var tile := atlas.get_tile_data(Vector2i(column, 0), 0)
			tile.add_collision_polygon(0)
			tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	atlas.get_tile_data(Vector2i(1, 0), 0).set_custom_data("wary_surface", "carpet")
	var layer := TileMapLayer.new()
	layer.tile_set = tiles
	for x in range(-2, 20):
		for y in [0] if view == "side" else [-1, 0]:
			layer.set_cell(Vector2i(x, y), 0, Vector2i(int(x > 4), 0))
	if floor_body:
		floor_body.free()
	room.add_child(layer)
	await add_walker()
	var made := await walk(5, 1)
	equal([made[0], made[-1]], [[1.0, ""], [0.4, "carpet"]])


func test_the_editors_ring_shows_the_radius_in_every_view():
	noise = add_noise(add_thing(at(0, 2)))
	var reach := Reach.new()
	noise.add_child(reach)
	noise.radius = 4
	await frames()
	var drawn = reach.get_child(0).instance
	near(drawn.position, at(0, 2), 0.05)
	var size: Vector3 = drawn.mesh.get_aabb().size
	near(Vector2(size.x, size.y) if flat else size, at(8, 8, 8 if flat else 0).abs(), 0.01)


func test_a_patrol_along_a_path_makes_steps_on_open_ground():
	var path = Path2D.new() if flat else Path3D.new()
	path.curve = Curve2D.new() if flat else Curve3D.new()
	path.curve.add_point(at(0, 0))
	path.curve.add_point(at(5, 0))
	var follower = PathFollow2D.new() if flat else PathFollow3D.new()
	path.add_child(follower)
	room.add_child(path)
	guard = add_guard()
	guard.body.reparent(follower)
	noise = add_noise(guard.body)
	noise.footsteps = true
	steps = record(noise.footstep)
	create_tween().tween_property(follower, "progress_ratio", 0.999, 1)
	await seconds(1)
	equal(steps.size(), 3)
	near(steps[-1][0], 1, 0.01)


func test_one_who_is_moved_by_something_else_makes_no_steps_with_heights():
	await add_walker()
	await walk(5, 0.5)
	legs.set_physics_process(false)
	# On a zip line, with the velocity that he had; then in a seat, with none.
	for height in [5, -5]:
		player.body.position += at(0, 0, height)
		steps.clear()
		for frame in 40:
			player.body.position += at(0, 6 * STEP)
			await frames(1)
		equal([height, steps], [height, []])
		player.body.velocity = at(0, 0)

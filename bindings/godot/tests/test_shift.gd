## Moving the origin, by the recipe in the addon's manual.
extends "suite.gd"


class Ticker:
	extends Node

	signal ticked

	func _physics_process(_delta):
		ticked.emit()


func _far():
	return at(500, -1000)


## Gives the room the manual's script, with the changes for 2D that the manual names.
func _open_shifting_room(rays):
	open_room(rays)
	var recipe := FileAccess.get_file_as_string("res://addons/wary/README.md").get_slice("## Long games", 1)
	var source := "extends Node3D\n" + recipe.get_slice("```gdscript", 1).get_slice("```", 0)
	var script := GDScript.new()
	script.source_code = source.replace("Node3D", "Node2D").replace("Vector3", "Vector2") if flat else source
	script.reload()
	room.set_script(script)


func _bake(under: Node) -> WaryOccluder:
	var occluder := WaryOccluder.new()
	under.add_child(occluder, true)
	return occluder


## Where a ray from the guard to the player meets the wall, which is 0.475 of the way if that stands between them.
func _wall_fraction() -> float:
	return world.cast_ray(guard.body.global_position + at(0.1, 0), player.body.global_position + at(0.1, 0)).fraction


func test_a_shift_is_no_sprint_and_breaks_no_contact():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	run(0.5)
	var events := record(world.event)
	room.shift_origin(_far())
	run(STEP)
	near(guard.get_record(player).velocity, at(0, 0))
	near(guard.get_target_position(), _far() + at(0, 10))
	equal(events, [])


func test_a_memory_moves_along():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	run(0.5)
	player.body.position = at(0, -10)
	run(STEP)
	room.shift_origin(_far())
	run(STEP)
	near(guard.get_record(player).position, _far() + at(0, 10))


func test_baked_walls_move_once_and_stay_moved():
	for on_root in [false, true]:
		for moves in [false, true]:
			for settled in [false, true]:
				_open_shifting_room(WaryWorld.Rays.BAKED)
				wall.position = at(0, 5)
				var occluder := _bake(room if on_root else wall)
				occluder.moves = moves
				run(STEP if settled else 0.0)
				for round in 2:
					room.shift_origin(_far())
					run(STEP)
					near(_wall_fraction(), 0.475)
					occluder.passes_sound = 0.1 * round
					near(_wall_fraction(), 0.475)
				occluder.rebake()
				near(_wall_fraction(), 0.475)


func test_the_nodes_may_move_first():
	open_room(WaryWorld.Rays.BAKED)
	wall.position = at(0, 5)
	_bake(wall)
	room.position += _far()
	check(world.shift(_far()))
	near(_wall_fraction(), 0.475)


func test_a_pushed_prop_does_not_take_the_level_with_it():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	for index in 2:
		room.add_child(wall.duplicate())
	var prop = wall
	room.get_child(-1).position = at(0, 5)
	var level := _bake(room)
	run(STEP)
	prop.position += at(0, 3)
	room.shift_origin(_far())
	level.passes_sound = 0.1
	near(_wall_fraction(), 0.475)


func test_a_zone_stands_where_its_body_does():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	var carried: WaryZone = spawn(WaryZone.new(), at(0, 10))
	var left_behind := WaryZone.new()
	room.add_child(left_behind)
	run(STEP)
	room.shift_origin(_far())
	run(STEP)
	near(world._native.get_zone(carried.id).position, _far() + at(0, 10))
	near(world._native.get_zone(left_behind.id).position, at(0, 0))


func test_saves_load_across_a_shift():
	_open_walled_room()
	var before := world.save_state()
	room.shift_origin(_far())
	var after := world.save_state()
	room.shift_origin(-_far())
	check(world.load_state(before))
	near(_wall_fraction(), 0.475)
	_open_walled_room()
	for body in [guard.body, player.body, wall]:
		body.position += _far()
	check(world.load_state(after))
	near(_wall_fraction(), 0.475)


func _open_walled_room():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	wall.position = at(0, 5)
	_bake(room)
	run(STEP)


func test_nobody_sees_through_colliders_that_have_yet_to_follow():
	_open_shifting_room(WaryWorld.Rays.PHYSICS)
	var door = AnimatableBody2D.new() if flat else AnimatableBody3D.new()
	door.sync_to_physics = false
	door.position = at(0, 5)
	door.add_child(wall.get_node("Shape").duplicate())
	room.add_child(door)
	var ticker := Ticker.new()
	add_child(ticker)
	await frames(3)
	var sightings := record(guard.sensed)
	world.auto_step = true
	for moment: Signal in [ticker.ticked, get_tree().process_frame, world.stepped]:
		await frames()
		var began := world.time - Engine.get_physics_frames() * STEP
		await moment
		room.shift_origin(_far())
		await frames(4)
		near(world.time - Engine.get_physics_frames() * STEP, began)
	equal(sightings, [])


func test_a_game_that_shifts_in_every_frame_still_steps():
	_open_shifting_room(WaryWorld.Rays.PHYSICS)
	world.auto_step = true
	for frame in 10:
		room.shift_origin(at(0, 0.1))
		await frames(1)
	near(world.time, 10 * STEP, 1.5 * STEP)


func test_a_bad_offset_changes_nothing():
	_open_shifting_room(WaryWorld.Rays.BAKED)
	var before := world.get_state_hash()
	equal(world.shift(Vector3.ONE if flat else Vector2.ONE), false)
	reported("but must be a Vector2" if flat else "but must be a Vector3")
	room.shift_origin(at(NAN, 0))
	reported("offset")
	equal([world.get_state_hash(), guard.body.position], [before, at(0, 0)])

## The nodes' lives, their signals and their poses.
extends "suite.gd"


func test_the_world_is_made_and_stepped_and_signals_come_on_time():
	world.free()
	await frames()
	var automatic := guard.world
	check(automatic.is_inside_tree() and automatic == player.world)
	equal(automatic.is_2d, flat)
	player.perceivable = false
	guard.forget_all()
	await frames()
	var times := {}
	var start := automatic.time
	guard.stage_changed.connect(func(target, _from, to): times[to] = automatic.time - start if target == player else -1)
	var choices := record(guard.target_changed)
	player.perceivable = true
	await frames(130)
	near(times[Wary.Stage.SUSPICIOUS], 0.1 + STEP / 2, STEP * 0.51)
	near(times[Wary.Stage.ALERTED], 1.0 + STEP / 2, STEP * 0.51)
	near(times[Wary.Stage.AWARE], 1.9 + STEP / 2, STEP * 0.51)
	equal(choices, [[player, null, &"focus"]])
	get_tree().paused = true
	var paused_at := automatic.time
	await frames(5)
	equal(automatic.time, paused_at)
	get_tree().paused = false


func test_a_freed_target_is_lost():
	run(0.5)
	var losses := record(guard.lost)
	var ends := record(guard.forgotten)
	var events := record(world.event)
	var id := player.id
	player.body.free()
	run(STEP)
	equal(losses, [[null, &"eyes", &"removed"]])
	equal(ends, [[null, &"removed"]])
	equal([events[0][0].event, events[0][0].target_id], ["lost", id])
	equal([guard.has_target(), guard.stage, world.get_counters().actors], [false, 0, 1])


func test_a_node_can_leave_the_tree_and_come_back():
	var body := player.body
	room.remove_child(body)
	equal([player.id, player.world], [0, null])
	equal(player.make_noise(), false)
	reported("is in no world")
	room.add_child(body)
	run(0.5)
	near(guard.get_awareness_of(body), 0.25)


func test_handlers_may_free_anything():
	var other: WaryTarget = spawn(WaryTarget.new(), at(1, 8))
	var events := record(world.event)
	var calls := record(guard.sensed)
	var bodies := [guard.body, player.body, other.body]
	# An object cannot be freed within its own signal.
	guard.sensed.connect(func(_target, _sense): _clear(bodies), CONNECT_ONE_SHOT)
	run(2 * STEP)
	equal([calls.size(), world.get_counters().actors], [1, 0])
	equal(events.filter(func(call): return call[0].event == "lost").size(), 2)
	bodies[0].free()


func _clear(bodies):
	room.remove_child(bodies[0])
	bodies[1].free()
	bodies[2].free()


func test_poses_follow_the_nodes():
	for step in 10:
		player.body.position += at(2 * STEP, 0)
		world.step(STEP)
	near(guard.get_record(player).velocity, at(2, 0), 0.05)
	near(guard.get_target_position(), player.body.position)
	var losses := record(guard.lost)
	if flat:
		guard.body.rotation = PI / 2
	else:
		guard.body.rotation.y = -PI / 2
	run(STEP)
	equal(losses, [[player, &"eyes", &"angle"]])
	near(guard.predict(player, 1, 0.5).position, player.body.position + at(1, 0), 0.05)
	player.body.position = at(10, 0)
	run(STEP)
	check(guard.get_record(player).visible)


func test_an_offset_to_the_right_is_on_the_right():
	guard.eye = Vector3(0, 1.6, 1)
	var ray: Dictionary = world.get_drawings(Wary.Draw.RAYS, guard)[0]
	near(ray.from.y / 32 if flat else ray.from.x, 1.0)


func test_one_node_out_of_bounds_does_not_freeze_the_others():
	var stray: WaryTarget = spawn(WaryTarget.new(), at(0, -5))
	stray.body.position = at(0, -1e12)
	player.body.position = at(1, 5)
	run(0.1)
	equal(printed.size(), 1)
	reported("Spawned/Member is not finite, or too far off")
	near(guard.get_target_position(), at(1, 5))


func test_properties_reach_wary_and_bad_ones_are_undone():
	player.camouflage = 0.5
	player.tags = ["thief.master"]
	run(1)
	near(guard.awareness, 0.25)
	equal([player.has_tag("thief"), player.has_tag("cook")], [true, false])
	player.camouflage = 2
	reported("camouflage is 2")
	equal(player.camouflage, 0.5)
	player.light = 0
	run(STEP)
	equal(guard.explain_senses(player)[0].reason, "dark")
	player.light = null
	player.team = "guards"
	equal(guard.get_relation(player), {"relation": Wary.Relation.FRIENDLY, "gain": 0.0})


func test_a_node_with_a_bad_value_joins_once_it_is_mended():
	var target := WaryTarget.new()
	target.camouflage = -1
	spawn(target, at(1, 5))
	reported("Spawned/Member is left out")
	target.camouflage = 0
	run(1)
	near(guard.get_awareness_of(target), 0.5)


func test_bad_calls_say_why():
	equal(player.make_noise(5, 1, {radus = 3}), false)
	reported('noise has no field "radus"; it has source, position')
	equal(world.report_noise({position = Vector3.ONE if flat else Vector2.ONE}), false)
	reported("must be a Vector2" if flat else "must be a Vector3")
	equal(guard.get_choice(&"foe"), {})
	reported("foe")
	run(0.5)
	equal(guard.forget(wall), false)
	reported("is not a WaryActor")
	equal(guard.forget(null), false)
	reported("target")
	equal(world.step(-1), false)
	reported("dt")
	near(guard.awareness, 0.25)


func test_the_overlay_draws_meters_and_scores():
	var overlay := WaryOverlay.new()
	room.add_child(overlay)
	var camera = Camera2D.new() if flat else Camera3D.new()
	camera.position = at(0, 0) if flat else Vector3(0, 2, -3)
	room.add_child(camera)
	run(1)
	await frames(3)
	var texts := overlay._drawings.map(func(drawing): return drawing.text)
	check("focus 1.00 *" in texts and texts.any(func(text): return text.begins_with("Player 50%")), str(texts))
	check(overlay._labels.size() > 0)


func test_a_world_lists_its_actors_and_counts_its_steps():
	var ally := spawn_guard(at(900, 0))
	var actors := world.get_actors()
	check(actors.size() == 3 and guard in actors and player in actors and ally in actors)
	ally.body.free()
	equal(world.get_actors().size(), 2)
	for delta in [STEP, 0.0, STEP]:
		world.step(delta)
	equal(world.steps, 2)

## Actors that change parents, wait in pools and are saved, and scenes that end.
extends "stage.gd"


func _meet():
	guard = add_guard()
	player = add_player()
	await seconds(1)
	check(guard.awareness > 0.1)


func _carrier():
	var lift = AnimatableBody2D.new() if flat else AnimatableBody3D.new()
	room.add_child(lift)
	return lift


func test_reparenting_forgets_nothing():
	await _meet()
	var events := record(world.event)
	var before := [guard.id, player.id, guard.awareness, guard.get_target()]
	# As an area's body_exited handler would, in the middle of the move.
	player.body.tree_exited.connect(func(): world.get_actors(), CONNECT_ONE_SHOT)
	player.body.reparent(_carrier())
	guard.body.reparent(_carrier())
	equal([guard.id, player.id, guard.awareness, guard.get_target()], before)
	await frames(5)
	check(guard.awareness > before[2])
	equal(events.filter(func(call): return call[0].event in ["lost", "forgotten", "sensed"]), [])


func test_what_is_set_between_two_parents_counts():
	await _meet()
	var body := player.body
	room.remove_child(body)
	player.team = "guards"
	_carrier().add_child(body)
	equal(guard.get_relation(player).relation, Wary.Relation.FRIENDLY)


func test_one_that_stays_away_for_a_step_is_forgotten():
	await _meet()
	var body := player.body
	room.remove_child(body)
	await frames()
	equal([guard.awareness, world.get_counters().actors], [0.0, 1])
	body.free()


func test_a_guard_in_a_pool_neither_notices_nor_calls():
	guard = add_guard()
	player = add_player()
	var ally := add_guard(at(0, -3), "Ally")
	ally.set_sense_enabled(&"eyes", false)
	ally.set_sense_enabled(&"glimpse", false)
	var told := record(ally.relayed)
	guard.set_awareness_of(player, 1, player.body.position)
	await seconds(0.5)
	guard.body.process_mode = PROCESS_MODE_DISABLED
	var spare := WaryObserver.new()
	spare.process_mode = PROCESS_MODE_DISABLED
	character(spare, at(0, 8), "Spare").body.rotation = PI if flat else Vector3(0, PI, 0)
	await seconds(2)
	equal([told, sees(guard, player), spare.awareness, guard.perceiving], [[], false, 0.0, true])
	guard.body.process_mode = PROCESS_MODE_INHERIT
	await seconds(0.3)
	check(sees(guard, player))


func test_a_disabled_body_is_seen_until_it_is_hidden():
	await _meet()
	player.body.process_mode = PROCESS_MODE_DISABLED
	await seconds(0.5)
	check(sees(guard, player))
	player.body.hide()
	await seconds(0.5)
	check(not sees(guard, player))


func test_a_save_keeps_what_was_set_apart_from_what_was_in_force():
	await _meet()
	guard.body.process_mode = PROCESS_MODE_DISABLED
	var save := world.save_state()
	open_room()
	guard = add_guard()
	player = add_player()
	check(world.load_state(save))
	equal([guard.perceiving, guard.eye, player.points, player.radius], [true, Vector3(0, 1.6, 0), [], 0.0])
	await seconds(0.5)
	check(sees(guard, player))


func test_a_load_says_which_guards_did_not_match():
	await _meet()
	var second := add_guard(at(0, -3), "Spawned7")
	var save := world.save_state()
	var awareness := guard.awareness
	second.body.name = "Spawned9"
	guard.forget_all()
	var keys := ["/root/Suite/Room/Spawned7/WaryObserver", "/root/Suite/Room/Spawned9/WaryObserver"]
	equal(world.get_save_mismatches(save), {missing = [keys[0]], extra = [keys[1]]})
	equal(world.load_state(save), false)
	reported("no node for %s, now forgotten; the save knows nothing of %s" % keys)
	equal(guard.awareness, awareness)
	second.body.name = "Spawned7"
	add_guard(at(0, -6), "Recruit")
	equal(world.load_state(save), true)
	reported("knows nothing of /root/Suite/Room/Recruit/WaryObserver")


## Makes the room the tree's current scene, or changes to a new one, as change_scene_to_packed() does.
func _change_scene():
	var tree := get_tree()
	if tree.current_scene:
		tree.unload_current_scene()
	else:
		room.free()
	room = Node2D.new() if flat else Node3D.new()
	tree.root.add_child(room)
	tree.current_scene = room


func test_the_next_scene_gets_nothing_of_the_last_but_the_games_own_settings():
	world.set_relation("guards", "cats", Wary.Relation.NEUTRAL)
	world.register_attribute("luck", func(_actor): return 7)
	_change_scene()
	await _meet()
	world.set_relation("guards", "players", Wary.Relation.FRIENDLY)
	world.set_relation("guards", "cats", Wary.Relation.FRIENDLY)
	world.ambient = 0
	world.din = 5
	player.leave_scent({radius = 20})
	world.report_noise({position = at(0, 1), radius = 20})
	var time := world.time
	var events := record(world.event)
	_change_scene()
	guard = add_guard()
	guard.preset = "guard_dog"
	player = add_player(at(0, -25))
	var cat := add_player(at(0, -28), "Cat")
	cat.team = "cats"
	equal(guard.world, world)
	near(world.time, time)
	await seconds(1)
	equal([events, world.ambient, world.din], [[], 1.0, 0.0])
	equal([guard.get_relation(player).relation, guard.get_relation(cat).relation], [1, 2])
	get_tree().unload_current_scene()


func test_one_who_outlasts_the_scene_keeps_his_mind():
	_change_scene()
	await _meet()
	guard.body.reparent(self)
	player.body.reparent(self)
	add_guard(at(0, 2), "Local").set_awareness_of(player, 1)
	world.set_relation("guards", "players", Wary.Relation.NEUTRAL)
	await frames()
	var events := record(world.event)
	var awareness := guard.awareness
	_change_scene()
	await frames()
	check(guard.awareness > awareness)
	equal(events.filter(func(call): return not call[0].observer), [])
	equal(guard.get_relation(player).relation, Wary.Relation.HOSTILE)
	get_tree().unload_current_scene()


func test_a_level_that_is_swapped_by_hand_leaves_no_events():
	await _meet()
	var events := record(world.event)
	open_room()
	await frames()
	equal(events, [])


func test_a_level_that_is_paused_by_being_disabled_loses_nothing():
	await _meet()
	var events := record(world.event)
	var before := [guard.awareness, world.time]
	room.process_mode = PROCESS_MODE_DISABLED
	await seconds(0.5)
	equal([guard.awareness, world.time], before)
	room.process_mode = PROCESS_MODE_INHERIT
	await frames(3)
	check(guard.awareness > before[0])
	equal(events.filter(func(call): return call[0].event in ["lost", "sensed"]), [])


func test_with_physics_on_its_own_thread_a_question_between_frames_is_refused():
	wall_at(3)
	guard = add_guard()
	add_player()
	await frames()
	world._physics._has_own_thread = true
	equal(guard.get_view([at(0, 6)], 1), [0.0])
	await get_tree().process_frame
	equal(guard.get_view([at(0, 6)], 1), [])
	reported("make this call from _physics_process")

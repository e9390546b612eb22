## Saves and checkpoints.
extends "suite.gd"


func test_a_save_restores_into_a_new_scene_and_runs_on_the_same():
	_furnish(false)
	player.camouflage = 0.2
	player.set_attribute("health", 30)
	wall.get_child(-1).enabled = false
	world.din = 0.1
	run(1)
	var save := world.save_state()
	run(1)
	var expected := [world.time, world.get_state_hash(), guard.awareness]
	_furnish(true)
	check(world.load_state(save))
	near(guard.awareness, 0.4)
	equal([guard.get_target(), player.camouflage, player.attributes.health], [player, 0.2, 30.0])
	equal([wall.get_child(-1).enabled, world.din], [false, 0.1])
	run(1)
	equal([world.time, world.get_state_hash(), guard.awareness], expected)


## With `shuffled`, the nodes get other ids than they had.
func _furnish(shuffled: bool):
	open_room(WaryWorld.Rays.BAKED)
	if shuffled:
		var body := guard.body
		room.remove_child(body)
		spawn_guard(at(40, 0))
		room.add_child(body)
	else:
		spawn_guard(at(40, 0))
	spawn(WaryZone.new(), at(20, 20), "Shade")
	wall.add_child(WaryOccluder.new(), true)


func test_a_save_brings_back_a_profile_that_was_swapped_in():
	guard.apply(WaryFile.presets().get_sense("hard_eyes"))
	var expected := guard.profile.to_yaml("guard")
	run(1)
	var save := world.save_state()
	open_room()
	check(world.load_state(save))
	equal(guard.get_active_profile().to_yaml("guard"), expected)
	check(guard.get_record(player).visible)


func test_a_profile_that_the_save_itself_creates_gives_way_to_the_observers_own():
	var refused := spawn_guard(at(1, 0))
	refused.profile = WaryProfile.new()
	refused.profile.max_records = 0
	run(STEP)
	reported("max_records")
	var save := world.save_state()
	open_room()
	var mended := spawn_guard(at(1, 0))
	check(world.load_state(save))
	run(0.5)
	near(mended.awareness, 0.25)


func test_a_save_says_what_it_needs():
	_furnish(false)
	guard.apply(WaryFile.presets().get_sense("hard_eyes"))
	var save := world.save_state()
	var baked := str(wall.get_child(-1).get_path())
	open_room()
	var needs := world.get_save_needs(save)
	var summaries := needs.map(func(need): return str([need.kind, need.users, need.in_world, need.in_save]))
	summaries.sort()
	equal(summaries, [["mesh", 1, false, false], ["profile", 1, false, true], ["profile", 1, true, true]].map(func(row): return str(row)))
	equal(needs[-1].name, baked)
	equal(world.get_save_needs(save.slice(0, -9)), [])
	reported("truncated or corrupt")


func test_nodes_that_the_save_lacks_start_afresh_and_those_it_has_too_many_go():
	run(1)
	var save := world.save_state()
	player.body.free()
	var newcomer: WaryTarget = spawn(WaryTarget.new(), at(1, 5))
	var losses := record(guard.lost)
	check(world.load_state(save))
	reported("no node for /root/Suite/Room/Player/Target")
	run(0.5)
	equal(losses, [[null, &"eyes", &"removed"]])
	near(guard.get_awareness_of(newcomer), 0.25)


func test_a_save_key_outlasts_a_new_name():
	player.save_key = "hero"
	run(1)
	var save := world.save_state()
	open_room()
	player.body.name = "Renamed"
	player.save_key = "hero"
	world.load_state(save)
	equal(guard.get_target(), player)
	guard.save_key = "hero"
	equal(world.save_state().size(), 0)
	reported('both have the save_key "hero"')


func test_a_bad_save_changes_nothing():
	run(1)
	var save := world.save_state()
	var before := world.get_state_hash()
	equal(world.load_state(save.slice(0, -9)), false)
	reported("truncated or corrupt")
	equal(world.load_state(PackedByteArray()), false)
	reported("not from WaryWorld.save_state()")
	equal(world.get_state_hash(), before)
	flat = not flat
	open_room()
	equal(world.load_state(save), false)
	reported("another up axis")


func test_a_checkpoint_rolls_back():
	run(0.5)
	check(world.take_checkpoint(3))
	run(1)
	var expected := world.get_state_hash()
	var visitor := spawn_guard(at(40, 0))
	visitor.profile = WaryProfile.new()
	run(STEP)
	visitor.free()
	check(world.restore_checkpoint(3))
	near(guard.awareness, 0.25)
	run(1)
	equal(world.get_state_hash(), expected)
	equal(world.restore_checkpoint(4), false)
	reported("slot 4 holds no checkpoint")


func test_loading_from_a_handler_ends_that_steps_signals():
	var save := world.save_state()
	var choices := record(guard.target_changed)
	guard.sensed.connect(func(_target, _sense): world.load_state(save))
	run(STEP)
	equal([choices, world.time], [[], 0.0])

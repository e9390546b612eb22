## Memory comes back.
extends "suite.gd"


func test_a_handler_may_trim_without_losing_signals():
	var allies := range(20).map(func(index): return spawn_guard(at(1 + 0.1 * index, 0)))
	var heard := []
	for observer: WaryObserver in allies + [guard]:
		observer.sensed.connect(func(target, sense): heard.append([world.trim(), target, sense]))
	run(STEP)
	equal([heard.size(), heard.count([true, player, &"eyes"])], [21, 21])


func test_a_trim_makes_a_save_small_again_once():
	run(STEP)
	var before := world.save_state().size()
	for visitor in range(500).map(func(_index): return spawn(WaryTarget.new(), at(0, -50))):
		visitor.body.free()
	run(STEP)
	check(world.save_state().size() > before + 500)
	check(world.trim())
	near(float(world.save_state().size()), float(before), 100)


func test_a_function_that_is_registered_again_lets_go_of_the_last_once():
	var held := []
	for visitor in 3:
		var captured := RefCounted.new()
		held.append(weakref(captured))
		check(world.register_test("grudge", func(_observer, _target): return captured.get_reference_count()))
	check(world.register_attribute("grudge", func(_actor): return 1))
	equal(held.map(func(reference): return reference.get_ref() != null), [false, false, true])


func test_discarding_checkpoints_lets_go_of_profiles_once():
	check(world.take_checkpoint())
	var visitor := spawn_guard(at(40, 0))
	visitor.profile = WaryProfile.new()
	var profile_name: String = world.get_save_needs(world.save_state())[-1].name
	visitor.body.free()
	run(STEP)
	check(world._native.find_profile(profile_name))
	world.discard_checkpoints()
	run(STEP)
	equal(world._native.find_profile(profile_name), 0)
	equal(world.restore_checkpoint(), false)
	reported("slot 0 holds no checkpoint")


func test_names_of_evidence_are_not_kept_for_ever_once():
	var found := record(guard.evidence_found)
	var most: int = world._events.MOST_CACHED_NAMES
	for index in most + 10:
		player.make_noise(20, 1, {evidence = "clue_%d" % index})
		run(STEP)
	equal([found.size(), str(found[-1][1])], [most + 10, "clue_%d" % (most + 9)])
	check(world._events._names.size() < most)

## What a game needs of guards who act right: stimuli in signals, bodies, solids, and the eye's check.
extends "suite.gd"


func _tune(senses: Array):
	guard.profile = WaryProfile.new()
	guard.profile.senses.assign(senses)
	guard.profile.emit_changed()


func test_each_noise_gives_a_signal_with_its_place_tag_and_strength():
	var ears := WaryHearing.new()
	ears.stimulus_events = true
	ears.tag_weights = {"rain": 0.0}
	_tune([ears])
	var heard := record(guard.stimulus_received)
	var events := record(world.event)
	player.make_noise(20, 1, {tag = "rain"})
	player.make_noise(20, 1, {tag = "step"})
	world.report_noise({position = at(5, 0), radius = 20})
	run(STEP)
	equal(heard, [[player, &"hearing", &"step", at(0, 10), 0.5], [null, &"hearing", &"", at(5, 0), 0.75]])
	equal([events[0][0].event, events[0][0].position, events[0][0].tag], ["sensed", at(0, 10), &"step"])
	near(guard.explain_senses(null)[0].raw, 0.75)
	var copy := WaryHearing.new()
	copy.assign(ears.to_fields())
	check("rain: 0" in copy.to_yaml())


func test_a_place_that_is_seen_to_be_empty_is_missing():
	var eyes := WarySight.new()
	eyes.notices_absence = true
	_tune([eyes])
	var missed := record(guard.target_missing)
	run(0.5)
	player.body.position = at(0, -10)
	await frames()
	run(0.5)
	equal(missed, [[player, &"sight"]])
	check(guard.get_record(player).missing and guard.get_choice().missing)
	check(is_nan(guard.explain_senses(player)[0].lit))


func test_bodies_touch_through_smoke_but_not_glass():
	var touch := WaryProximity.new()
	touch.range = 0.5
	touch.solids = true
	_tune([touch])
	equal(guard.explain_senses(player)[0].reason, "range")
	player.radius = 9.6
	wall.position = at(0, 5)
	await frames()
	var reasons := []
	for passes in [1.0, 0.3]:
		wall.set_meta(&"wary_passes_sight", passes)
		reasons.append(guard.explain_senses(player)[0].reason)
	wall.set_meta(&"wary_solid", true)
	equal(reasons + [guard.explain_senses(player)[0].reason], ["occluded", "waiting", "occluded"])


func test_a_baked_occluder_can_be_made_airy_and_solid_again():
	open_room(WaryWorld.Rays.BAKED)
	wall.position = at(0, 5)
	var occluder := WaryOccluder.new()
	wall.add_child(occluder)
	var passed := []
	for solid in [null, false, null]:
		occluder.solid = solid
		passed.append(world.cast_ray(at(0.1, 0), at(0.1, 10), Wary.Purpose.SOLID).transmission)
	equal(passed, [0.0, 1.0, 0.0])


func test_one_record_is_relayed_alone():
	var ally := spawn_guard(at(0, -100))
	var other = spawn(WaryTarget.new(), at(6, 10))
	run(1)
	guard.relay_to([ally], 0, 1, false, other)
	run(STEP)
	equal(ally.get_records().map(func(known): return known.target), [other])


func test_an_eye_inside_a_wall_is_warned_of():
	equal(guard.check_eye(), [])
	wall.position = at(0, 0)
	await frames()
	equal(guard.check_eye().map(func(warning): return warning.code), ["buried_eye"])


func test_the_editor_draws_cones_from_the_nodes_own_eye():
	guard.preset = "security_camera"
	guard.eye = Vector3.ZERO
	near(guard._drawings(flat)[0].from.length(), 0.0)


func test_a_noise_that_was_missed_says_why():
	player.make_noise(5)
	run(STEP)
	var report: Dictionary = guard.explain_noises()[0]
	equal([report.source, report.sense, report.reason != "none"], [player, "ears", true])
	equal(guard.explain_noises(0, true), [])

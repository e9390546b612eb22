## Lamps, smoke, wariness and squads.
extends "suite.gd"


func spawn_lamp(place, title := "Bulb") -> WaryLamp:
	return spawn(WaryLamp.new(), place, title)


func test_a_lamp_follows_its_body_and_is_shadowed():
	world.ambient = 0.1
	var lamp := spawn_lamp(at(0, 2))
	await frames()
	near(world.get_light_at([at(0, 7)])[0], 0.6)
	var report := player.explain_lamps()[0]
	equal(report.lamp, lamp)
	near(player.get_lighting(), 0.1 + report.light)
	check(report.light > 0.15)
	run(0.1)
	check("`Bulb`" in guard.explain(player))

	wall.position = at(0, 5)
	await frames()
	near(player.get_lighting(), 0.1)
	equal(player.explain_lamps()[0].blocker, wall.get_instance_id())
	lamp.body.position = at(0, 18)
	run(STEP)
	near(player.get_lighting(), 0.1 + report.light)
	lamp.enabled = false
	near(player.get_lighting(), 0.1)
	lamp.intensity = -1
	reported("intensity")
	equal(lamp.intensity, 1.0)


func test_a_torch_shines_out_of_its_holder():
	world.ambient = 0
	var torch := spawn_lamp(at(0.2, -0.9))
	torch.body.reparent(guard.body)
	torch.fov = 40
	torch.range = 20.0
	await frames()
	near(player.get_lighting(), 0)
	torch.holder = guard
	run(STEP)
	check(player.get_lighting() > 0.4)
	near(world.get_light_at([at(0.2, 1.1)])[0], 0.9)
	guard.body.rotation = PI if flat else Vector3(0, PI, 0)
	run(STEP)
	near(player.get_lighting(), 0)
	near(world.get_light_at([at(-0.2, -1.1)])[0], 0.9)

	torch.body.reparent(room)
	torch.holder = guard
	guard.body.free()
	run(STEP)
	near(world.get_light_at([at(-0.2, -1.1)])[0], 0.9)


func test_a_sun_casts_long_shadows():
	world.ambient = 0
	spawn_lamp(at(0, 0), "Sun").is_sun = true
	wall.position = at(20, 5)
	await frames()
	run(STEP)
	equal(world.get_light_at([at(20, 200), at(40, 200)]), PackedFloat64Array([0, 1]))


func test_a_save_keeps_the_night():
	world.ambient = 0.2
	var lamp := spawn_lamp(at(0, 8))
	lamp.intensity = 0.5
	await frames()
	run(0.1)
	var light := player.get_lighting()
	var saved := world.save_state()
	world.ambient = 1
	lamp.intensity = 0.1
	lamp.enabled = false
	check(world.load_state(saved))
	equal([world.ambient, lamp.intensity, lamp.enabled], [0.2, 0.5, true])
	near(player.get_lighting(), light)


func test_smoke_hides_by_its_depth():
	open_room(WaryWorld.Rays.BAKED)
	var smoke: WaryOccluder = spawn(WaryOccluder.new(), at(0, 5))
	smoke.source = WaryOccluder.Source.BOX
	smoke.half_extents = Vector3(1, 9, 9) if flat else Vector3(9, 9, 1)
	smoke.passes_sight_per_meter = 0.5
	var view := guard.get_view([at(0, 10), at(0, -10)], guard.eye.y)
	near(view[0], 0.25)
	equal(view[1], 0.0)
	equal(world.get_team_view(guard.team, [at(0, 10), at(0, -10)], guard.eye.y), view)


func test_an_alarm_makes_a_team_wary():
	guard.profile = WaryFile.presets().get_profile("stealth_guard").with(WaryWariness.new())
	check(world.set_team_wariness(guard.team, 1))
	check(guard.set_wariness(null, 0.5))
	equal([guard.get_fact("wariness"), guard.get_fact("wariness_floor")], [1.0, 0.5])
	run(1)
	near(guard.explain_meter(player).wariness_factor, 2, 0.05)
	var known := world.get_team_records(guard.team)
	equal([known.size(), known[0].observer, known[0].target], [1, guard, player])
	check("fade" not in guard.profile.wariness.to_yaml())
	var times := [0.0, 6.0].map(func(speed): return guard.profile.get_timings([20], speed)[0].seconds[Wary.Stage.ALERTED])
	check(times[1] < times[0] / 2)

## Floors, routes, and sound that goes round corners.
extends "suite.gd"


## A box across the guard's view, `ahead` of him, from `left` to `right`.
func spawn_wall(left: float, right: float, ahead := 5.0) -> WaryOccluder:
	var box := WaryOccluder.new()
	box.source = WaryOccluder.Source.BOX
	box.half_extents = Vector3(0.1, (right - left) / 2, 0) if flat else Vector3((right - left) / 2, 3, 0.1)
	box.passes_sound = 0
	return spawn(box, at((left + right) / 2, ahead), "Wall%d" % left)


func spawn_wall_with_door() -> WaryOccluder:
	spawn_wall(-200, 2)
	spawn_wall(3, 200)
	var door := spawn_wall(2, 3)
	door.door = true
	door.passes_sound = 0.5
	return door


func hear() -> Dictionary:
	run(1.1)
	world.report_noise({source = player})
	run(STEP)
	return guard.explain_senses(player).filter(func(report): return report.sense == "ears")[0]


func test_a_noise_goes_round_a_baked_wall_with_either_kind_of_ray():
	for rays in [WaryWorld.Rays.BAKED, WaryWorld.Rays.PHYSICS]:
		open_room(rays)
		guard.profile = WaryFile.presets().get_profile("stealth_guard")
		wall.position = at(0, 5)
		wall.set_meta("wary_passes_sound", 0.0)
		var baked := WaryOccluder.new()
		baked.passes_sound = 0
		wall.add_child(baked)
		await frames()
		var report := hear()
		check(report.came_round and report.way_length > 10 and report.raw > 0.2)
		check(guard.get_fact("ears.via").distance_to(report.via) < 0.01)
		equal(guard.explain_way("ears", player).size(), report.corners + 2)
		equal(world.get_drawings(Wary.Draw.WAYS).size(), report.corners + 1)
		equal(world.get_counters().ways, 1)


func test_a_route_takes_doors_and_links_and_outlasts_a_save():
	open_room(WaryWorld.Rays.BAKED)
	var door := spawn_wall_with_door()
	var route := world.find_route(at(0, 0), at(0, 10))
	check(route.outcome == "found" and route.points.any(func(point): return point.door == door))
	door.door = false
	route = world.find_route(at(0, 0), at(0, 10), 50)
	equal([route.outcome, route.distance, route.points], ["too_far", INF, []])

	var vent: WaryLink = spawn(WaryLink.new(), at(0, 4), "Vent")
	vent.other_end = player.body
	vent.extra_length = 2
	route = world.find_route(at(0, 0), at(0, 12))
	near(route.distance, 14)
	equal(route.points[1].link, vent)
	var saved := world.save_state()
	vent.enabled = false
	door.door = true
	check(world.load_state(saved))
	check(vent.enabled and not door.door)
	vent.body.position = at(0, -1)
	run(STEP)
	near(world.find_route(at(0, 0), at(0, 12)).distance, 16)


func test_a_shout_stops_where_a_radio_does_not():
	open_room(WaryWorld.Rays.BAKED)
	run(1)
	var ally := spawn_guard(at(0, -8))
	spawn_wall(-200, 200, -4)
	guard.relay(20, 0, 1, 0, false, null, true)
	check(ally.get_records().is_empty())
	guard.relay(20)
	equal(ally.get_records().size(), 1)


func test_the_ground_has_settings_floors_and_a_cap():
	spawn_wall(-50, 50)
	equal(world.find_floor(at(1, 2)), at(1, 2))
	equal(world.find_floor(at(0, 5)), null)
	world.ground = WaryGround.new()
	world.ground.cell_size = 1
	equal(world.get_ground_settings().cell_size, 1.0)
	world.ground = null
	equal(world.get_ground_settings().cell_size, 0.5)
	check(world.build_ground() and world.get_ground_usage().tiles > 4)
	world.ground_memory = 0
	equal(world.get_ground_usage().bytes, 0)

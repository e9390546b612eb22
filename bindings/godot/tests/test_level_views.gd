## The ground, occluders and zones from the side and at a slant, and low obstacles from above.
extends "walls.gd"


func _add_volume(source: WaryOccluder.Source, place, half_extents := Vector3.ONE) -> WaryOccluder:
	var occluder := WaryOccluder.new()
	occluder.source = source
	occluder.half_extents = half_extents
	return spawn(occluder, place)


func _hears() -> bool:
	await seconds(0.1)
	player.make_noise(60)
	await frames()
	return guard.explain_senses(player).any(func(report): return report.sense == "ears" and report.raw > 0)


func test_nothing_goes_round_a_wall_in_depth_in_side_view():
	for by_level in [true, false]:
		for rays in BOTH_RAYS:
			open_room(rays)
			wall = wall_at(3, 6)
			wall.set_meta("wary_passes_sound", 0.0)
			if by_level:
				add_level()
			else:
				add_occluder(room).passes_sound = 0
			guard = add_guard()
			player = add_player()
			equal(walk(at(0, 0), at(0, 6)), INF)
			near(walk(at(0, 0), at(0, -6)), 6, 0.01)
			check(not await _hears())


func test_sound_goes_over_a_low_wall_in_side_view():
	wall_at(3, 1.2).set_meta("wary_passes_sound", 0.0)
	add_level()
	guard = add_guard()
	player = add_player()
	check(await _hears())


func test_nobody_stands_on_the_plane_in_side_view():
	floor_body.position = at(0, 0, 5)
	add_level()
	for cell_size in [0.5, 0.15, 1.0]:
		world.ground = WaryGround.new()
		world.ground.cell_size = cell_size
		run(STEP)
		equal([world.find_floor(at(0, 0, 1)), world.find_floor(at(0, 40, 7))], [null, null])
		near(world.find_floor(at(0, 0, 7)), at(0, 0, 5.5), 0.1)
	block(at(0, 500, -300), Vector3(4, 1, 4))
	equal(world.find_floor(at(0, 510, 1)), null)
	near(world.find_floor(at(0, 500, 1)), at(0, 500, -299.5), 0.1)


func test_searches_and_places_keep_to_the_floor_in_side_view():
	floor_body.position = at(0, 0, -4.5)
	block(at(0, -8, -1), Vector3(1, 6, 1))
	add_level()
	guard = add_guard(at(0, 0, -4))
	player = add_player(at(0, 4, -4))
	world.auto_step = false
	await frames()
	run(4)
	player.body.position = at(0, 25, -40)
	var goals := {}
	for turn in 24:
		run(0.5)
		if guard.get_fact("search.active"):
			goals[guard.get_fact("search.position")] = true
			guard.body.position.x = guard.get_fact("search.position").x
	check(goals.size() > 1)
	for goal in goals:
		check(absf(goal.y - 4 * PIXELS) < 20 and goal.x > -8 * PIXELS, "goes to %s" % goal)
	guard.body.position.x = -6 * PIXELS
	var place := guard.find_place("flee", {threat = at(0, -2, -4)})
	check(place and absf(place.position.y - 4 * PIXELS) < 1 and place.position.x > -8 * PIXELS, str(place))


func test_a_search_after_a_misplaced_noise_keeps_to_the_floor_in_side_view():
	floor_body.position = at(0, 0, 0.5)
	add_level()
	guard = add_guard(at(0, 0, 1))
	player = add_player(at(0, 12, 1))
	guard.body.rotation = PI
	guard.profile = guard.get_active_profile().copy()
	guard.profile.senses.filter(func(sense): return sense is WaryHearing)[0].error = 0.4
	world.auto_step = false
	await frames()
	var goals := []
	for turn in 20:
		if turn < 6:
			player.make_noise(60)
		run(0.5)
		if guard.get_fact("search.active"):
			goals.append(guard.get_fact("search.position"))
	check(goals and goals.all(func(goal): return absf(goal.y + PIXELS) < 1), str(goals))


func test_a_one_way_platform_is_a_floor_with_no_sides_in_side_view():
	var platform = block(at(0, 5, 1.5), Vector3(1, 3, 4))
	platform.get_child(0).one_way_collision = true
	var tiles = make_tiles([Vector2i(10, -3), Vector2i(11, -3)])
	tiles.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_one_way(0, 0, true)
	room.add_child(tiles)
	add_level()
	near(world.find_floor(at(0, 5, 4)), at(0, 5, 3), 0.1)
	near(world.find_floor(at(0, 11, 4)), at(0, 11, 3), 0.1)
	near(walk(at(0, 0), at(0, 14)), 14, 0.01)


func test_a_link_is_a_ladder_in_side_view():
	var ledge = block(at(0, 8, 3.75), Vector3(1, 0.5, 4))
	add_level()
	equal(walk(at(0, 0), at(0, 8, 4)), INF)
	var ladder: WaryLink = spawn(WaryLink.new(), at(0, 6.5))
	ladder.other_end = Marker2D.new()
	ladder.other_end.position = at(0, -1.5, 0.25)
	ledge.add_child(ladder.other_end)
	run(STEP)
	near(walk(at(0, 0), at(0, 8, 4)), 12, 0.1)


func test_volumes_have_a_top_and_turn_with_their_body_in_side_view():
	for source in [WaryOccluder.Source.BOX, WaryOccluder.Source.SPHERE]:
		var occluder := _add_volume(source, at(0, 5, 2.2), Vector3(3, 1, 0))
		var zone: WaryZone = spawn(WaryZone.new(), at(0, 5, 2))
		zone.shape = WaryZone.SHAPE_BOX if source == WaryOccluder.Source.BOX else WaryZone.SHAPE_SPHERE
		zone.level = 0.25
		equal(Array(world.get_light_at([at(0, 5, 2.9), at(0, 5, 3.1)])), [0.25, 1.0])
		equal(passes(), 1.0)
		occluder.moves = true
		occluder.body.rotation = 0.5
		run(STEP)
		# The end that is ahead has dipped.
		equal([passes(Wary.Purpose.SIGHT, 4.5), passes()], [1.0, 0.0 if source == WaryOccluder.Source.BOX else 1.0])
		occluder.body.free()
		zone.body.free()


func test_boxes_and_spheres_are_sized_on_the_ground_in_isometric():
	for source in [WaryOccluder.Source.BOX, WaryOccluder.Source.SPHERE]:
		var occluder := _add_volume(source, at(1.2, 5))
		equal(passes(), 1.0)
		occluder.moves = true
		occluder.body.position = at(1.0, 5)
		run(STEP)
		equal(passes(), 0.0)
		var tallest: float = occluder._drawings(true).map(func(line): return line.from.y).max()
		near(tallest, PIXELS / 2, 0.1)
		occluder.free()
	spawn(WaryZone.new(), at(0, 5)).level = 0.25
	equal(Array(world.get_light_at([at(0.9, 5), at(1.1, 5), at(0, 5.9)])), [0.25, 1.0, 0.25])


func test_a_baked_wall_turns_as_its_collider_does_in_2d():
	wall = wall_at(5, 5, 8)
	add_occluder(wall).moves = true
	for angle in [0.0, 0.7, -0.4]:
		wall.rotation = angle
		await frames()
		var fractions := []
		for rays in BOTH_RAYS:
			world.rays = rays
			fractions.append(world.cast_ray(at(1, 0, 1), at(1, 12, 1)).fraction)
		check(fractions[0] < 1)
		near(fractions[1], fractions[0])


func test_a_low_obstacle_hides_only_one_who_crouches_and_stops_feet_from_above():
	for kind in ["body", "tiles", "occluder"]:
		open_room()
		world.low_layers = 0
		wall_at(-9)
		world.low_height = 1.0
		if kind == "tiles":
			room.add_child(make_tiles([Vector2i(5, -1), Vector2i(5, 0)], [2]))
		else:
			block(at(0, 5.5), Vector3(3, 1, 1)).collision_layer = 3
		if kind == "occluder":
			add_occluder(room)
		else:
			add_level()
		guard = add_guard(at(0.1, 0))
		player = add_player(at(0.1, 7))
		await frames()
		world.low_layers = 2
		for rays in BOTH_RAYS:
			world.rays = rays
			for case in [[1.4, 1.0, true], [0.5, 1.0, false], [0.5, 0.45, true]]:
				player.points = [Vector3(0, case[0], 0)]
				world.low_height = case[1]
				run(0.4)
				equal([kind, rays, case, sees(guard, player)], [kind, rays, case, case[2]])
			check(walk(at(0, 4), at(0, 7)) > 3.5)


func test_a_tile_set_may_have_tall_and_low_layers_from_above():
	world.low_layers = 2
	var tiles = make_tiles([cell_at(8)], [1, 2])
	tiles.set_cell(cell_at(3), 0, Vector2i(1, 0))
	room.add_child(tiles)
	add_level()
	guard = add_guard(at(0.5, 0))
	var before_wall := add_player(at(0.5, 6), "Before")
	var behind_wall := add_player(at(0.5, 10), "Behind")
	before_wall.body.collision_layer = 0
	await frames()
	for rays in BOTH_RAYS:
		world.rays = rays
		run(0.4)
		equal([sees(guard, before_wall), sees(guard, behind_wall)], [true, false])
		equal(world.cast_ray(at(0.5, 1), at(0.5, 9.5), Wary.Purpose.SOUND).transmission, 0.25)

## WaryLevel: static colliders as the ground, and as what baked rays meet.
extends "walls.gd"


func test_a_default_level_gives_floors_routes_and_ways_on_open_ground():
	for rays in BOTH_RAYS:
		open_room(rays)
		wall_at(3).set_meta("wary_passes_sound", 0.0)
		add_level()
		guard = add_guard()
		player = add_player()
		await frames(3)
		near(world.find_floor(at(1, 1, 0.5)), at(1, 1))
		equal(world.find_floor(at(0, 3, 0.5)), null)
		near(walk(at(0, 0), at(0, 6)), 8.9, 0.5)
		player.make_noise(30)
		await frames()
		check(guard.explain_senses(player).any(func(report): return report.get("came_round")))
		check(not sees(guard, player))


func test_baked_rays_meet_every_kind_of_shape_where_physics_does_in_every_view():
	add_level()
	for shape in _shapes_2d() if flat else _shapes_3d():
		var body = add_shape(shape, at(0.3, 6, 1))
		body.rotation = 0.3 if flat else Vector3(0.2, 0.3, 0.1)
		await frames()
		var answers := []
		for rays in BOTH_RAYS:
			world.rays = rays
			answers.append(world.cast_ray(at(0, 0, 3), at(0.3, 9, 0.1), Wary.Purpose.SOUND))
		equal([shape.get_class(), answers[0].transmission, answers[1].transmission], [shape.get_class(), 0.5, 0.5])
		near(answers[1].fraction, answers[0].fraction, 0.006)
		world.rays = WaryWorld.Rays.PHYSICS
		body.free()


func _shapes_2d() -> Array:
	var corners := PackedVector2Array([Vector2(-30, -50), Vector2(20, -40), Vector2(30, 50), Vector2(-20, 40)])
	var notched := corners + PackedVector2Array([Vector2(0, 0)])
	return [
		made("RectangleShape2D", {size = Vector2(30, 90)}),
		made("CircleShape2D", {radius = 30}),
		made("CapsuleShape2D", {height = 90, radius = 20}),
		made("ConvexPolygonShape2D", {points = corners}),
		made("ConcavePolygonShape2D", {segments = corners.slice(1) + corners.slice(0, 1)}),
		made("SegmentShape2D", {a = Vector2(0, -50), b = Vector2(0, 50)}),
		made("WorldBoundaryShape2D", {normal = Vector2.LEFT, distance = 10}),
		made("CollisionPolygon2D", {polygon = notched}),
		made("CollisionPolygon2D", {polygon = corners, build_mode = CollisionPolygon2D.BUILD_SEGMENTS}),
	]


func _shapes_3d() -> Array:
	var ball: Mesh = made("SphereMesh", {radius = 1, height = 2, radial_segments = 8, rings = 4})
	var ridge := PackedFloat32Array([-1, -1, -1, 2, 1, 2.5, -1, -1, -1])
	var corners := PackedVector2Array([Vector2(-2, -2), Vector2(2, -2), Vector2(2, 2), Vector2(0, 1.5), Vector2(-2, 2)])
	return [
		BoxShape3D.new(),
		made("SphereShape3D", {radius = 1}),
		CapsuleShape3D.new(),
		CylinderShape3D.new(),
		made("ConvexPolygonShape3D", {points = ball.get_faces() + PackedVector3Array([Vector3.ZERO])}),
		made("ConvexPolygonShape3D", {points = made("BoxMesh", {subdivide_width = 2, subdivide_height = 2}).get_faces()}),
		ball.create_trimesh_shape(),
		made("HeightMapShape3D", {map_width = 3, map_depth = 3, map_data = ridge}),
		made("WorldBoundaryShape3D", {plane = Plane(Vector3.BACK, 0.5)}),
		made("CollisionPolygon3D", {polygon = corners}),
	]


func test_a_world_boundary_is_a_floor_as_far_as_the_level_goes_with_heights():
	floor_body.free()
	add_shape(made("WorldBoundaryShape2D" if flat else "WorldBoundaryShape3D"), at(0, 0, 2))
	add_level()
	near(world.find_floor(at(0, 30, 3)), at(0, 30, 2), 0.1)
	block(at(0, 400, 3), Vector3.ONE)
	near(world.find_floor(at(0, 420, 3)), at(0, 420, 2), 0.1)


func test_cells_are_walls_and_are_followed_as_they_change():
	world.rays = WaryWorld.Rays.BAKED
	add_level()
	var cells = make_cells([3, 4])
	room.add_child(cells)
	equal([passes(), muffling()], [0.0, 0.5])
	if flat:
		cells.set_cell(cell_at(8), 0, Vector2i.ZERO)
	else:
		cells.set_cell_item(cell_at(8), 0)
	await frames()
	equal(muffling(), 0.25)
	cells.clear()
	await frames()
	equal(passes(), 1.0)


func test_the_older_tile_map_counts_with_its_metadata_in_2d():
	var level := add_level()
	var tiles = make_tiles([cell_at(3), cell_at(4), cell_at(8)], [1], "TileMap")
	tiles.set_meta("wary_passes_sound", 0.2)
	room.add_child(tiles)
	await frames()
	check(tiles in level.get_colliders())
	for rays in BOTH_RAYS:
		world.rays = rays
		near(muffling(), 0.04)
	level.free()
	add_occluder(room)
	equal(muffling(), 0.25)


func test_diamond_tiles_are_squares_on_the_ground_in_isometric():
	var tiles = make_tiles([])
	tiles.tile_set.tile_shape = TileSet.TILE_SHAPE_ISOMETRIC
	tiles.tile_set.tile_layout = TileSet.TILE_LAYOUT_DIAMOND_DOWN
	tiles.tile_set.tile_size = Vector2i(64, 32)
	var diamond := [Vector2(0, -16), Vector2(32, 0), Vector2(0, 16), Vector2(-32, 0)]
	tiles.tile_set.get_source(0).get_tile_data(Vector2i.ZERO, 0).set_collision_polygon_points(0, 0, diamond)
	for y in range(-2, 3):
		for x in [2, 3]:
			tiles.set_cell(Vector2i(x, y), 0, Vector2i.ZERO)
	room.add_child(tiles)
	add_level()
	await frames()
	var ends := [tiles.map_to_local(Vector2i(0, 0)), tiles.map_to_local(Vector2i(5, 0))]
	for rays in BOTH_RAYS:
		world.rays = rays
		equal(world.cast_ray(ends[0], ends[1], Wary.Purpose.SOUND).transmission, 0.5)
	near(walk(ends[0], ends[1]), (2 * Vector2(1.5, 2.5).length() + 2) * sqrt(2), 1.2)


func test_csg_counts_only_with_collision_and_is_followed_once():
	world.rays = WaryWorld.Rays.BAKED
	world.auto_step = false
	var box := make_csg(5)
	room.add_child(box)
	var level := add_level()
	world.build_ground()
	await get_tree().process_frame
	equal(passes(), 0.0)
	equal(level.get_collider(world.cast_ray(at(0, 0, 1), at(0, 9, 1)).blocker), box)
	world.auto_step = true
	box.use_collision = false
	await frames()
	equal(passes(), 1.0)
	box.use_collision = true
	box.add_child(made("CSGBox3D", {operation = CSGShape3D.OPERATION_SUBTRACTION, size = Vector3(1, 4, 1)}))
	await frames(3)
	equal(passes(), 1.0)
	near(walk(at(0, 0), at(0, 9)), 9, 0.1)
	check(box in level.get_colliders())


func test_the_mask_disabled_shapes_and_metadata_are_respected():
	world.rays = WaryWorld.Rays.BAKED
	add_level()
	wall = wall_at(5)
	wall_at(-9)
	var shape = wall.get_child(0)
	var changes := [
		[wall, "collision_layer", 2, 1.0],
		[world, "collision_mask", 3, 0.0],
		[shape, "disabled", true, 1.0],
		[shape, "disabled", false, 0.0],
		[wall, "process_mode", PROCESS_MODE_DISABLED, 1.0],
		[wall, "process_mode", PROCESS_MODE_INHERIT, 0.0],
		[wall, "metadata/wary_passes_sight", 0.5, 0.5],
	]
	for change in changes:
		change[0].set(change[1], change[2])
		await frames()
		equal([change[1], passes()], [change[1], change[3]])
	equal(passes(Wary.Purpose.SOLID), 1.0)
	near(walk(at(0, 0), at(0, 9)), 9, 0.1)
	wall.set_meta("wary_solid", true)
	await frames()
	check(walk(at(0, 0), at(0, 9)) > 10)
	shape.shape.size /= 100
	await frames()
	equal(passes(), 1.0)


func test_bad_metadata_is_reported_once_and_the_default_holds():
	wall = wall_at(5)
	wall.set_meta("wary_passes_sight", "half")
	await frames()
	equal([passes(), passes(), printed.size()], [0.0, 0.0, 1])
	reported('wary_passes_sight of /root/Suite/Room/Wall is "half", but must be a number')


func test_pieces_come_and_go_at_once_and_characters_are_left_out():
	world.rays = WaryWorld.Rays.BAKED
	var level := add_level()
	add_player(at(0, 2))
	var camera = wall_at(3)
	camera.add_child(WaryObserver.new())
	equal(passes(), 1.0)
	wall = wall_at(5)
	equal(passes(), 0.0)
	wall.reparent(self)
	equal(passes(), 1.0)
	wall.reparent(room)
	var own := add_occluder(wall)
	if not flat:
		wall.add_child(MeshInstance3D.new())
		wall.get_child(-1).mesh = BoxMesh.new()
	check(wall not in level.get_colliders())
	equal(muffling(), 0.5)
	own.free()
	equal(muffling(), 0.5)
	level.free()
	equal(passes(), 1.0)


func test_a_moving_platform_takes_its_floor_along_with_heights():
	add_level()
	for kind in ["AnimatableBody", "StaticBody"]:
		var platform = made(kind + ("2D" if flat else "3D"), {position = at(0, 5, 2.75)})
		add_box(platform, at(0, 0), Vector3(3, 0.5, 3))
		room.add_child(platform)
		near(world.find_floor(at(0, 5, 4)), at(0, 5, 3), 0.1)
		for ahead in [10, 15]:
			platform.position = at(0, ahead, 2.75)
			await frames(3)
			near(world.find_floor(at(0, ahead - 5, 4)), at(0, ahead - 5), 0.1)
			near(world.find_floor(at(0, ahead, 4)), at(0, ahead, 3), 0.1)
		platform.free()


func test_a_change_in_a_large_level_is_found_in_half_a_second_once():
	world.rays = WaryWorld.Rays.BAKED
	wall = wall_at(5)
	for index in 300:
		block(at(10, index), Vector3.ONE)
	var level := add_level()
	await frames()
	wall.position = at(-10, 5)
	run(0.55)
	equal(passes(), 1.0)
	room.get_child(5).position = at(0, 5, 1)
	level.refresh()
	equal(passes(), 0.0)


func test_saves_and_checkpoints_load_whatever_has_been_built_since():
	_build([3])
	run(STEP)
	var hash := world.get_state_hash()
	var save := world.save_state()
	world.take_checkpoint()
	walk(at(0, 0), at(0, 9))
	var built = world.get_ground_usage().built
	run(0.1)
	check(world.restore_checkpoint())
	walk(at(0, 0), at(0, 9))
	equal([world.get_state_hash(), world.get_ground_usage().built], [hash, built])

	room.get_node("Cells").free()
	wall.free()
	run(0.1)
	check(world.restore_checkpoint())
	equal(muffling(), 1.0)
	world.discard_checkpoints()
	run(STEP)
	check(world.load_state(save))
	equal(muffling(), 1.0)

	_build([3, 5, 9])
	check(world.load_state(save))
	equal(muffling(), 0.0625)
	_build([3])
	check(world.load_state(save))
	equal([muffling(), world.get_state_hash()], [0.25, hash])


func test_a_checkpoint_does_not_bring_back_a_level_that_has_gone():
	_build([3])
	world.take_checkpoint()
	room.get_child(-1).free()
	run(STEP)
	check(world.restore_checkpoint())
	run(STEP)
	equal(muffling(), 1.0)


func test_a_level_loads_a_save_from_before_it_had_one_and_can_be_recorded():
	world.rays = WaryWorld.Rays.BAKED
	wall_at(5)
	var save := world.save_state()
	check(world.start_recording())
	add_level()
	run(STEP)
	check(world.load_state(save))
	equal(muffling(), 0.5)
	check(world.get_recording_status().recording)


func _build(distances: Array):
	world._close()
	open_room(WaryWorld.Rays.BAKED)
	world.auto_step = false
	var cells = make_cells(distances)
	cells.name = "Cells"
	room.add_child(cells)
	wall = wall_at(7)
	add_level()


func test_a_level_moves_with_the_origin_and_loads_across_it_in_every_view():
	_build([3])
	var far = at(300, -900, 200)
	var route := walk(at(0, 4.6), at(0, 6.2))
	var before := world.save_state()
	check(world.shift(far))
	for child in room.get_children():
		if not child is WaryMember:
			child.position += far
	for moment in 3:
		if moment == 1:
			run(STEP)
		elif moment == 2:
			check(world.load_state(before))
		equal(world.cast_ray(far + at(0.13, 0, 1.13), far + at(0.13, 12, 1.13), Wary.Purpose.SOUND).transmission, 0.25)
		near(walk(far + at(0, 4.6), far + at(0, 6.2)), route, 0.01)
		equal(muffling(), 1.0)


func test_the_editor_warns_of_an_empty_level_and_of_walls_taken_twice_in_top_down():
	var level := add_level()
	check("static collision" in level._get_configuration_warnings()[0])
	wall_at(5)
	equal(level._get_configuration_warnings(), PackedStringArray())
	add_occluder(room)
	check("twice" in level._get_configuration_warnings()[0])

## What blocks and dims: Godot's physics, baked geometry and zones.
extends "suite.gd"


func _place_wall():
	wall.position = at(0, 5)
	await frames()


func _bake(under: Node) -> WaryOccluder:
	var occluder := WaryOccluder.new()
	under.add_child(occluder, true)
	return occluder


func _passes(purpose := Wary.Purpose.SIGHT) -> float:
	return world.cast_ray(at(0.1, 0), at(0.1, 10), purpose, guard, player).transmission


func test_a_wall_hides_the_player_and_their_own_bodies_do_not():
	run(0.5)
	near(guard.awareness, 0.25)
	var losses := record(guard.lost)
	await _place_wall()
	run(0.5)
	equal(losses, [[player, &"eyes", &"occluded"]])
	near(guard.awareness, 0.25)
	equal(guard.explain_senses(player)[0].blocker, wall.get_instance_id())
	near(world.cast_ray(at(0, 0), at(0, 10), Wary.Purpose.SIGHT, guard, player).fraction, 0.475)
	equal(world.cast_ray(at(0, 6), at(0, 12)).blocker, player.body.get_instance_id())


func test_an_observer_on_a_head_ignores_the_whole_body():
	var head = Marker2D.new() if flat else Marker3D.new()
	guard.body.add_child(head)
	guard.reparent(head)
	run(0.5)
	near(guard.awareness, 0.25)


func test_the_mask_and_metadata_say_what_passes():
	await _place_wall()
	equal([_passes(), _passes(Wary.Purpose.SOUND)], [0.0, 0.5])
	wall.set_meta(&"wary_passes_sight", 0.5)
	var second = wall.duplicate()
	second.position = at(0, 7)
	room.add_child(second)
	await frames()
	equal([_passes(), _passes(Wary.Purpose.SOUND)], [0.25, 0.25])
	world.collision_mask = 2
	equal(_passes(), 1.0)


func test_a_baked_wall_hides_the_player():
	open_room(WaryWorld.Rays.BAKED)
	wall.position = at(0, 5)
	equal(_passes(), 1.0)
	var level := _bake(room)
	run(0.5)
	equal([guard.awareness, _passes(Wary.Purpose.SOUND)], [0.0, 0.5])
	equal(world.get_member(guard.explain_senses(player)[0].blocker), level)
	level.enabled = false
	equal(_passes(), 1.0)
	level.enabled = true
	wall.position = at(9, 5)
	equal(_passes(), 0.0)
	level.rebake()
	equal(_passes(), 1.0)


func test_a_baked_door_moves_turns_and_goes():
	open_room(WaryWorld.Rays.BAKED)
	wall.scale *= 2
	_bake(wall).moves = true
	wall.position = at(3, 5)
	run(STEP)
	equal(_passes(), 0.0)
	if flat:
		wall.rotation = PI / 2
	else:
		wall.rotation.y = PI / 2
	run(STEP)
	equal(_passes(), 1.0)
	wall.position = at(0, 5)
	run(STEP)
	equal(_passes(), 0.0)
	wall.free()
	equal(_passes(), 1.0)


func test_csg_shapes_and_tiles_are_baked():
	open_room(WaryWorld.Rays.BAKED)
	var piece = _tiles() if flat else CSGBox3D.new()
	piece.position = at(0, 5)
	room.add_child(piece)
	_bake(room)
	await frames()
	equal([_passes(), _passes(Wary.Purpose.SOUND)], [0.0, 0.5])


func _tiles() -> TileMapLayer:
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(16, 16, false, Image.FORMAT_L8))
	atlas.create_tile(Vector2i.ZERO)
	var layer := TileMapLayer.new()
	layer.tile_set = TileSet.new()
	layer.tile_set.add_physics_layer()
	var source := layer.tile_set.add_source(atlas)
	var tile := atlas.get_tile_data(Vector2i.ZERO, 0)
	tile.add_collision_polygon(0)
	tile.set_collision_polygon_points(0, 0, [Vector2(-8, -8), Vector2(8, -8), Vector2(8, 8), Vector2(-8, 8)])
	for x in 2:
		layer.set_cell(Vector2i(x, 0), source, Vector2i.ZERO)
	return layer


func test_smoke_dims_all_but_its_holder():
	open_room(WaryWorld.Rays.BAKED)
	var smoke: WaryOccluder = spawn(WaryOccluder.new(), at(2, 5))
	smoke.source = WaryOccluder.Source.SPHERE
	smoke.passes_sight = 0.25
	equal(_passes(), 1.0)
	smoke.radius = 3
	equal(_passes(), 0.25)
	smoke.holder = guard
	equal(_passes(), 1.0)
	smoke.holder = null
	var bystander: WaryTarget = spawn(WaryTarget.new(), at(0, -5), "Bystander")
	smoke.holder = bystander
	bystander.free()
	equal(_passes(), 0.25)


func test_zones_set_light_and_din():
	var zone: WaryZone = spawn(WaryZone.new(), at(0.9, 10))
	zone.level = 0.2
	run(1)
	near(guard.awareness, 0.1)
	zone.body.position = at(1.1, 10)
	run(1)
	near(guard.awareness, 0.6)
	zone.kind = WaryZone.KIND_DIN
	zone.level = 0.9
	zone.body.position = at(0, 0)
	player.make_noise()
	run(STEP)
	equal(guard.explain_senses(player)[1].reason, "din")


func test_the_ray_budget_and_threads_apply():
	for index in 5:
		spawn(WaryTarget.new(), at(index - 2.5, 6), "Crowd%d" % index)
	world.threads = 2
	world.ray_budget = 2
	run(STEP)
	equal([world.get_counters().rays, world.get_counters().deferred], [2, 4])

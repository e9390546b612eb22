## WaryLights: Godot's own lights as lamps.
extends "lit_stage.gd"


func test_light_is_as_bright_as_it_is_drawn_in_every_view():
	add_night(0.2)
	add_light(at(0, 0, 1))
	add_lights()
	await frames()
	near(world.ambient, 0.2)
	# In 3D, Godot's curve for a default OmniLight3D, with the ambient, in sRGB.
	var drawn = {1: 1.0, 2: 0.8, 3: 0.6, 4: 0.4, 5.1: 0.2} if flat else {1: 1.0, 2: 0.74, 3: 0.57, 4: 0.38, 5.1: 0.2}
	for meters in drawn:
		near(light_at(at(0, meters, 1)), drawn[meters], 0.06)
		near(light_at(at(meters, 0, 1) if view != "side" else at(0, 0, 1 + meters)), drawn[meters], 0.06)


func test_a_lamp_follows_all_that_its_light_does():
	add_night()
	add_lights()
	var mount = Node2D.new() if flat else Node3D.new()
	room.add_child(mount)
	var light = add_light(at(0, 0, 1), mount)
	var place = at(0, 2.5, 1)
	await frames()
	var full := light_at(place)
	check(full > 0.45)
	var changes := [
		[mount, "position", at(0, 20), 0.0], [mount, "visible", false, 0.0], [light, "editor_only", true, 0.0],
		[light, "energy" if flat else "light_energy", 0.3, 0.7], [light, "energy" if flat else "light_energy", -1, 0.0],
		[light, "color" if flat else "light_color", Color.BLUE, 0.5],
		[light, "texture_scale" if flat else "omni_range", 2, 0.0],
		[light, "blend_mode", Light2D.BLEND_MODE_SUB, 0.0] if flat else [light, "light_negative", true, 0.0],
		[light, "enabled", false, 0.0] if flat else [light, "omni_attenuation", 3, 0.8],
		[light, "range_item_cull_mask" if flat else "light_cull_mask", 2, 0.0],
		[light, "metadata/wary_ignore", true, 0.0],
	]
	if flat:
		changes += [[light, "texture", null, 0.0], [mount, "scale", Vector2(0.4, 0.4), 0.0]]
	for change in changes:
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		world.step(STEP)
		var share := light_at(place) / full
		check(share <= change[3] and (share > 0) == (change[3] > 0), "%s leaves %s" % [change[1], share])
		change[0].set(change[1], before)
		world.step(STEP)
		near(light_at(place), full)
	light.free()
	equal(light_at(place), 0.0)


func test_only_the_levels_own_lights_count():
	add_night()
	var lights := add_lights()
	var outside = add_light(at(0, 0, 1), self)
	var apart = CanvasLayer.new() if flat else SubViewport.new()
	apart.set("own_world_3d", true)
	room.add_child(apart)
	add_light(at(0, 0, 1), apart)
	var effects := Node.new()
	effects.set_meta("wary_ignore", true)
	room.add_child(effects)
	add_light(at(0, 0, 1), effects)
	await frames()
	equal(light_at(at(0, 1, 1)), 0.0)
	outside.reparent(room)
	await frames()
	check(light_at(at(0, 1, 1)) > 0.7)
	outside.reparent(self)
	await frames()
	equal(light_at(at(0, 1, 1)), 0.0)
	outside.reparent(room)
	room.remove_child(lights)
	await frames()
	equal([world.ambient, lights.get_lamp(outside)], [1.0, null])
	room.add_child(lights)
	await frames()
	equal(world.ambient, 0.0)
	check(light_at(at(0, 1, 1)) > 0.7)
	var copy = outside.duplicate()
	room.add_child(copy)
	equal(copy.get_child_count(true), 1)


func test_a_lights_own_lamp_takes_its_place():
	add_night()
	var light = add_light(at(0, 0, 1))
	var lights := add_lights()
	var lamp := WaryLamp.new()
	lamp.intensity = 0.2
	light.add_child(lamp)
	await frames()
	near(light_at(at(0, 1, 1)), 0.18)
	equal(lights.get_lamp(light), lamp)
	lamp.free()
	await frames()
	check(light_at(at(0, 1, 1)) > 0.7)


func test_walls_stop_only_a_light_that_casts_shadows():
	add_night()
	var light = add_light(at(0, 0, 1))
	var lights := add_lights()
	wall_at(1.5)
	await frames()
	check(light_at(at(0, 2.5, 1)) > 0.45)
	lights.always_cast_shadows = true
	await frames()
	equal(light_at(at(0, 2.5, 1)), 0.0)
	lights.always_cast_shadows = false
	light.shadow_enabled = true
	await frames()
	equal(light_at(at(0, 2.5, 1)), 0.0)
	light.shadow_enabled = false
	world.rays = WaryWorld.Rays.BAKED
	world.rays = WaryWorld.Rays.PHYSICS
	await frames()
	check(light_at(at(0, 2.5, 1)) > 0.45)


func test_a_light_shines_out_of_its_fixture_but_not_through_walls_in_every_view():
	add_night()
	add_lights()
	add_light(at(0, 0), block(at(0, 0.3, 1), Vector3(0.6, 0.6, 0.6), "Post")).shadow_enabled = true
	await frames()
	check(light_at(at(0, 2.5, 1)) > 0.45 and light_at(at(0, -2, 1)) > 0.45)
	wall_at(1.1)
	await frames()
	equal(light_at(at(0, 2.5, 1)), 0.0)


func test_a_sun_shines_the_way_that_godot_draws_it():
	add_night()
	var sun = DirectionalLight2D.new() if flat else DirectionalLight3D.new()
	sun.rotation = -PI / 2 if flat else Vector3.ZERO
	room.add_child(sun)
	add_lights()
	wall_at(5)
	await frames()
	near(light_at(at(0, 20, 1)), 1)
	sun.shadow_enabled = true
	await frames()
	near(light_at(at(0, 4, 1)), 1)
	near(light_at(at(0, 20, 1)), 0)


func test_a_spot_lights_its_cone_in_every_view():
	add_night()
	add_lights()
	var spot = new_spot()
	spot.position = at(0, 0, 3)
	room.add_child(spot)
	await frames()
	var aside := func(meters): return at(0, 2.5, 3 + meters) if view == "side" else at(meters, 2.5, 3)
	near(light_at(aside.call(0)), 0.55, 0.12)
	check(light_at(aside.call(1.1)) > 0.3)
	equal([light_at(aside.call(1.9)), light_at(at(0, -0.5, 3))], [0.0, 0.0])
	if flat:
		spot.scale.x = -1
	else:
		spot.rotation.y = PI
	await frames()
	equal(light_at(aside.call(0)), 0.0)
	near(light_at(at(0, -2.5, 3)), 0.55, 0.12)


func test_a_gradient_texture_is_read_and_read_again_in_top_down():
	add_night()
	add_lights()
	var light = add_light(at(0, 0))
	light.texture = GradientTexture2D.new()
	light.texture.gradient = Gradient.new()
	light.texture.gradient.colors = [Color.WHITE, Color.BLACK]
	light.texture.fill = GradientTexture2D.FILL_RADIAL
	light.texture.fill_from = Vector2(0.5, 0.5)
	light.texture.fill_to = Vector2(1, 0.5)
	light.offset = at(0, 10)
	await frames()
	near(light_at(at(0, 12.5)), 0.5, 0.05)
	light.texture.fill_to = Vector2(0.7, 0.5)
	await frames(3)
	equal(light_at(at(0, 12.5)), 0.0)
	near(light_at(at(0, 11)), 0.5, 0.05)


func test_a_small_light_lights_whoever_stands_or_crouches_in_it_from_above():
	add_night()
	add_lights()
	var player := add_player()
	add_light(player.body.position).texture_scale = 0.5
	await frames()
	check(player.get_lighting() > 0.9)
	player.points = [Vector3(0, 0.5, 0)]
	await frames()
	check(player.get_lighting() > 0.9)
	near(light_at(player.body.position + at(0, 0.25)), 0.5, 0.05)


func test_a_carried_light_is_not_shadowed_by_its_holder_in_every_view():
	add_night()
	var lights := add_lights()
	var guard := add_guard()
	var light = add_light(at(0, 1), guard.body)
	light.shadow_enabled = true
	await frames()
	equal(lights.get_lamp(light).holder, guard)
	check(light_at(guard.body.position + at(0, -1.5)) > 0.45)
	light.reparent(room)
	await frames()
	equal(light_at(guard.body.position + at(0, -1.5)), 0.0)


func test_a_held_spot_points_its_own_way_and_gives_its_holder_away():
	add_night()
	add_lights()
	var player := add_player(at(0, 0))
	var spot = new_spot()
	spot.shadow_enabled = true
	spot.position = at(0, -1)
	spot.rotation = PI if flat else Vector3(0, PI, 0)
	player.body.add_child(spot)
	await frames()
	check(light_at(player.body.position + at(0, -3.5)) > 0.4)
	equal(light_at(player.body.position + at(0.1, 1.5, 0.1)), 0.0)
	check(player.get_lighting() > 0.5)
	spot.hide()
	await frames()
	equal(player.get_lighting(), 0.0)


func test_the_ambient_follows_the_scene_until_the_game_sets_it():
	var lights := add_lights()
	var night = add_night(0.3)
	await frames()
	near(world.ambient, 0.3)
	set_night(night, 0.1)
	lights.takes_ambient = false
	await frames()
	equal(world.ambient, 1.0)
	lights.takes_ambient = true
	await frames()
	near(world.ambient, 0.1)
	world.ambient = 1
	set_night(night, 0.2)
	await frames()
	equal(world.ambient, 1.0)
	world.ambient = 0.6
	lights.free()
	equal(world.ambient, 0.6)


func test_one_level_hands_the_ambient_to_the_next():
	var night = add_night(0.3)
	var first := add_lights()
	add_lights()
	first.free()
	set_night(night, 0.1)
	await frames()
	near(world.ambient, 0.1)


func test_a_sky_gives_the_ambient_if_it_can_be_read_in_3d():
	var environment: Environment = add_night().environment
	environment.ambient_light_source = Environment.AMBIENT_SOURCE_BG
	environment.background_mode = Environment.BG_SKY
	environment.sky = Sky.new()
	environment.sky.sky_material = ProceduralSkyMaterial.new()
	var lights := add_lights()
	near(world.ambient, 0.42, 0.05)
	environment.sky.sky_material = PanoramaSkyMaterial.new()
	var image := Image.create(32, 16, false, Image.FORMAT_RGB8)
	image.fill(Color(0.2, 0.2, 0.2))
	environment.sky.sky_material.panorama = ImageTexture.create_from_image(image)
	await frames()
	near(world.ambient, 0.2, 0.01)
	environment.sky.sky_material = PhysicalSkyMaterial.new()
	add_light(at(0, 0)).light_negative = true
	await frames()
	equal(world.ambient, 1.0)
	var warnings := "".join(lights._get_configuration_warnings())
	check("darkens" in warnings and "how bright" in warnings)


func build_for_saving() -> Array:
	var made := [add_night(0.2), add_lights(), add_light(at(0, 0, 1)), add_light(at(0, 9, 1))]
	add_player().body.add_child(new_spot())
	return made


func test_a_save_fits_the_same_scene_in_another_run():
	var made := build_for_saving()
	await frames()
	var ids := made.slice(2).map(func(light): return made[1].get_lamp(light).id)
	var saved := world.save_state()
	var state := world.get_state_hash()
	check(world.take_checkpoint())
	set_energy(made[2], 0.2)
	await frames()
	check(world.restore_checkpoint())
	equal(world.get_state_hash(), state)
	await frames()
	check(light_at(at(0, 1, 1)) < 0.7)

	open_room()
	made = build_for_saving()
	set_night(made[0], 0.4)
	await frames()
	check(world.load_state(saved))
	equal(made.slice(2).map(func(light): return made[1].get_lamp(light).id), ids)
	equal(world.get_state_hash(), state)
	await frames()
	near(world.ambient, 0.4)


func test_a_save_keeps_an_ambient_that_the_game_set():
	build_for_saving()
	world.ambient = 0.7
	var saved := world.save_state()
	open_room()
	build_for_saving()
	check(world.load_state(saved))
	await frames()
	equal(world.ambient, 0.7)


func test_a_level_may_have_a_plain_root_and_be_added_whole():
	var level := Node.new()
	var lights := WaryLights.new()
	level.add_child(lights)
	add_night(0.1).reparent(level)
	var player := add_player(at(0, 0))
	player.body.reparent(level)
	var light = add_light(at(0, 1), player.body)
	for visit in 2:
		add_child(level)
		await frames()
		near(world.ambient, 0.1)
		equal(lights.get_lamp(light).holder, player)
		check(player.get_lighting() > 0.7)
		remove_child(level)
		equal(world.ambient, 1.0)
	level.free()

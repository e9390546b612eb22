## WaryVisionCone, held to what its guard really sees.
extends "stage.gd"

var cone: WaryVisionCone


func open_room(rays = WaryWorld.Rays.PHYSICS):
	super(rays)
	# However slow the machine, each cone is traced in each frame.
	WaryVisionCone.budget_msec = INF


func _exit_tree():
	WaryVisionCone.budget_msec = 1
	super()


func add_cone(watcher: WaryObserver) -> WaryVisionCone:
	var added := WaryVisionCone.new()
	watcher.body.add_child(added, true)
	return added


func watch():
	guard = add_guard()
	cone = add_cone(guard)
	await frames(3)


func settle():
	await seconds(0.3)


func on_plane(point) -> Vector2:
	return Vector2(point.x, point.y if flat else point.z)


func covers(place, sense := "") -> bool:
	for shape in cone.get_shapes():
		var point := on_plane(place - shape.origin)
		var corners: PackedVector3Array = shape.triangles
		for i in range(0, corners.size() if sense in ["", shape.sense] else 0, 3):
			if Geometry2D.is_point_in_polygon(point, [on_plane(corners[i]), on_plane(corners[i + 1]), on_plane(corners[i + 2])]):
				return true
	return false


## To one side of the way ahead: to the right, or in a side view above the eye.
func aside(meters: float, ahead: float):
	return at(meters, ahead, meters + guard.get_eye_height() if view == "side" else 0.0)


func is_drawn() -> bool:
	return cone.find_children("*", "MeshInstance2D" if flat else "MeshInstance3D", true, false).any(
			func(instance): return instance.visible and instance.mesh.get_surface_count() > 0)


## Compares it with wary's own answer at scattered places. One may fall on an edge.
func check_against_sight(reach := 32.0, height := 1.2):
	var random := RandomNumberGenerator.new()
	random.seed = 1
	var places := range(120).map(func(_i): return aside(random.randf_range(-0.6, 0.6) * reach, random.randf_range(-0.2, 1) * reach))
	var seen := guard.get_view(places, 0.0 if view == "side" else height)
	var wrong := range(places.size()).filter(func(i): return covers(places[i]) != (seen[i] > 0))
	check(wrong.size() <= 1, "differs from sight at %s" % [wrong.map(func(i): return [places[i], seen[i]])])
	check(seen.count(0) > 5 and seen.count(0) < 115, "tells nothing apart")


func test_it_has_the_presets_range_and_angle_in_every_view():
	await watch()
	check(is_drawn())
	equal([covers(aside(0.1, 29.8)), covers(aside(0.1, 30.2)), covers(aside(0.1, -1))], [true, false, false])
	equal([covers(aside(16.8, 10)), covers(aside(17.8, 10))], [true, false])
	equal([covers(aside(7, 0.5), "glimpse"), covers(aside(7, 0.5), "eyes")], [true, false])
	if not flat:
		near(cone.get_shapes()[0].origin, at(0, 0))


func build_obstacles():
	block(aside(3, 8), Vector3(2, 2 if flat else 8, 2))
	block(aside(-5, 14), Vector3(6, 6, 0.4))
	block(aside(-1, 5), Vector3(0.6, 0.6 if flat else 8, 0.6))


func test_walls_clip_it_as_they_do_sight_in_every_view():
	await watch()
	build_obstacles()
	await settle()
	check_against_sight()


func test_baked_rays_clip_it_too_in_every_view():
	world.rays = WaryWorld.Rays.BAKED
	await watch()
	check(covers(aside(0.2, 12)))
	var wall_body = block(aside(0, 8), Vector3(4, 4, 0.4))
	if not flat:
		var look := MeshInstance3D.new()
		look.mesh = BoxMesh.new()
		look.mesh.size = Vector3(4, 4, 0.4)
		wall_body.add_child(look)
	wall_body.add_child(WaryOccluder.new())
	await settle()
	equal([covers(aside(0.2, 7.7)), covers(aside(0.2, 12))], [true, false])
	check_against_sight()


func test_a_corner_is_clean_in_every_view():
	await watch()
	block(aside(0, 10.2), Vector3(4, 4 if flat else 8, 0.4))
	await settle()
	equal([covers(aside(1.9, 9.94)), covers(aside(1.9, 10.06))], [true, false])
	equal([covers(aside(3.92, 20)), covers(aside(4.08, 20))], [false, true])


func test_it_goes_through_glass_and_stops_at_the_wall_behind_in_every_view():
	wall_at(5, 6).set_meta(&"wary_passes_sight", 0.9)
	wall_at(12, 6)
	await watch()
	equal([covers(aside(0.2, 8)), covers(aside(0.2, 11.7)), covers(aside(0.2, 12.4))], [true, true, false])


func test_a_bush_shortens_it_as_it_does_sight_in_every_view():
	wall_at(3, 6).set_meta(&"wary_passes_sight", 0.25)
	await watch()
	equal([covers(aside(0.2, 14.5)), covers(aside(0.2, 15.5))], [true, false])


func test_low_cover_casts_a_shadow_only_for_one_who_crouches_in_3d():
	wall_at(5, 1)
	player = add_player(at(0, 3))
	await watch()
	equal([covers(at(0.1, 4)), covers(at(0.1, 5.5))], [true, true])
	var feet: float = player.get_feet_position().y - player.body.position.y
	player.points = [Vector3(0, feet + 0.6, 0)]
	await settle()
	equal([covers(at(0.1, 4)), covers(at(0.1, 5.5)), covers(at(0.1, 12))], [true, false, true])
	player.body.position.z = 5
	await settle()
	check_against_sight(12, 0.6)


func test_a_low_obstacle_casts_a_shadow_only_for_one_who_crouches_from_above():
	world.low_layers = 2
	wall_at(5, 1).collision_layer = 2
	player = add_player(at(0, -5))
	await watch()
	equal([covers(at(0.1, 4)), covers(at(0.1, 5.5))], [true, true])
	player.height /= 2
	await settle()
	equal([covers(at(0.1, 4)), covers(at(0.1, 5.5)), covers(at(0.1, 14))], [true, false, true])


func test_it_looks_where_his_head_does_in_3d():
	await watch()
	guard.head = Marker3D.new()
	guard.head.position = at(1, 0, 0.5)
	guard.head.rotation.y = -PI / 2
	guard.body.add_child(guard.head)
	await frames(3)
	near(cone.get_shapes()[0].origin, at(1, 0))
	equal([covers(at(20, 0.1)), covers(at(0.1, 20))], [true, false])


func test_it_turns_with_a_flipped_sprite_in_side_view():
	await watch()
	var sprite := Sprite2D.new()
	sprite.flip_h = true
	guard.body.add_child(sprite)
	guard.facing_node = sprite
	await frames(3)
	equal([covers(aside(0.1, -9)), covers(aside(0.1, 9))], [true, false])


func test_it_goes_with_a_guard_who_is_reparented():
	await watch()
	var lift = Node2D.new() if flat else Node3D.new()
	room.add_child(lift)
	guard.body.reparent(lift)
	lift.position = at(0, 5)
	await frames(3)
	equal([is_drawn(), covers(aside(0.1, 3)), covers(aside(0.1, 7))], [true, false, true])


func test_a_wall_camera_lights_a_patch_of_the_floor_in_3d():
	var mount := Node3D.new()
	guard = WaryObserver.new()
	guard.preset = "security_camera"
	guard.eye = Vector3.ZERO
	mount.add_child(guard)
	mount.position = at(0, 0, 5)
	mount.rotation_degrees.x = -45
	room.add_child(mount)
	cone = add_cone(guard)
	await frames(3)
	near(cone.get_shapes()[0].origin, at(0, 0), 0.02)
	equal([covers(at(0.1, 1)), covers(at(0.1, 4)), covers(at(0.1, 12))], [false, true, false])
	check_against_sight(11)


func test_it_follows_retuning_and_cones_in_every_view():
	await watch()
	var profile := WaryFile.presets().get_profile("stealth_guard")
	var eyes: WarySight = profile.senses[0]
	guard.profile = profile
	eyes.range = 10
	await settle()
	equal([covers(aside(0.1, 9.7)), covers(aside(0.1, 10.3))], [true, false])
	var narrow := WaryCone.new()
	narrow.range = 20
	narrow.fov = 20
	narrow.near = 9
	var wide := WaryCone.new()
	wide.back_offset = 2
	wide.vertical_fov = 60
	eyes.cones = [narrow, wide]
	await settle()
	equal([covers(aside(0.1, 19)), covers(aside(5, 15))], [true, false])
	check_against_sight(20)


func test_it_shows_the_senses_and_range_that_are_asked_for_once():
	await watch()
	cone.senses = ["eyes"]
	cone.max_range = 12
	await frames()
	equal([covers(aside(7, 0.5)), covers(aside(0.1, 11.8)), covers(aside(0.1, 12.2))], [false, true, false])
	guard.set_sense_enabled(&"eyes", false)
	await settle()
	equal(is_drawn(), false)
	cone.max_range = 0
	reported("max_range is 0")


func test_it_turns_and_moves_with_him_at_once_in_every_view():
	await watch()
	guard.body.position += at(0, 5)
	if flat:
		guard.body.rotation = PI
	else:
		guard.body.rotation.y = PI
	await frames()
	equal([covers(aside(0.1, 7)), covers(aside(0.1, 3))], [false, true])


func test_its_colour_is_that_of_his_stage():
	player = add_player(at(0, -9))
	await watch()
	guard.set_awareness_of(player, 0.6)
	await frames()
	var drawn = cone.find_children("*", "MeshInstance2D" if flat else "MeshInstance3D", true, false)[0]
	equal((drawn.material if flat else drawn.material_override).get_shader_parameter(&"color"), cone.alerted_color)


## Rays that physics has answered in a few frames, in which the guard turns.
func count_rays() -> int:
	var counted := [0]
	world._native.set_rays(func(ends, ids):
		counted[0] += ends.size() / 2
		check(Engine.is_in_physics_frame())
		return world._physics.answer(ends, ids), true)
	await frames(3)
	world.rays = WaryWorld.Rays.PHYSICS
	return counted[0]


func test_it_hides_and_casts_nothing_when_he_cannot_be_shown():
	await watch()
	cone.idle_interval = 0
	for switch in [
		[cone, "visible", false, true], [guard, "perceiving", false, true], [guard.body, "visible", false, true],
		[guard.body, "process_mode", PROCESS_MODE_DISABLED, PROCESS_MODE_INHERIT],
	]:
		switch[0].set(switch[1], switch[2])
		equal([switch[1], await count_rays(), is_drawn()], [switch[1], 0, false])
		switch[0].set(switch[1], switch[3])
		equal([switch[1], await count_rays() > 0, is_drawn()], [switch[1], true, true])


func test_it_rests_while_he_keeps_still_or_is_off_the_screen_in_top_down():
	await watch()
	cone.idle_interval = 10
	await settle()
	equal(await count_rays(), 0)
	create_tween().tween_property(guard.body, "rotation", 1, 1)
	check(await count_rays() > 0)
	guard.body.position = at(0, 200)
	cone.idle_interval = 0.1
	await frames(6)
	equal(await count_rays(), 0)


func test_cones_take_turns_when_time_is_short_once():
	WaryVisionCone.budget_msec = 0
	var cones := range(4).map(func(i): return add_cone(add_guard(at(3 * i, 0))))
	for each in cones:
		each.idle_interval = 0
	await frames(2)
	var traced := func(): return cones.filter(func(each): return each.get_shapes()).size()
	check(traced.call() in [1, 2])
	await frames(3)
	equal(traced.call(), 4)
	cones[1].get_parent().free()
	await frames(3)


func test_it_leaves_the_hash_alone():
	wall_at(9)
	player = add_player()
	guard = add_guard()
	await settle()
	world.auto_step = false
	var before := world.get_state_hash()
	cone = add_cone(guard)
	await frames()
	equal([is_drawn(), world.get_state_hash()], [true, before])


func test_it_stays_clipped_through_an_origin_shift():
	wall_at(5, 6)
	await watch()
	world.shift(at(0, 100))
	for body in room.get_children():
		body.position += at(0, 100)
	for frame in 3:
		await frames(1)
		equal([covers(aside(0.1, 104)), covers(aside(0.1, 107))], [true, false])


func test_a_cone_without_an_observer_or_its_sense_says_so_once():
	room.add_child(WaryVisionCone.new())
	await frames()
	reported("It has no observer")
	cone = add_cone(add_guard())
	cone.senses = ["eye"]
	await frames()
	reported("no sight sense called 'eye'")


func test_a_level_answers_its_rays_and_leaves_physics_to_the_senses():
	room.add_child(WaryLevel.new())
	wall_at(9, 6)
	player = add_player(at(0, 7))
	var bystander := add_player(at(0, 4), "Bystander")
	guard = add_guard()
	await settle()
	world.auto_step = false
	var before := world.get_state_hash()
	cone = add_cone(guard)
	await frames()
	equal([covers(aside(0.1, 8)), covers(aside(0.1, 11)), world.get_state_hash()], [true, false, before])
	equal(guard.explain_senses(player)[0].blocker, bystander.body.get_instance_id())

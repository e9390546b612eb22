## Physics rays: smoke, the count of walls, levels that have just come, and a mask that matches nothing.
extends "walls.gd"


class Ticker:
	extends Node

	signal ticked

	func _physics_process(_delta):
		ticked.emit()


func _smoke(source: WaryOccluder.Source, properties: Dictionary) -> WaryOccluder:
	var smoke := WaryOccluder.new()
	smoke.source = source
	smoke.radius = 2
	smoke.half_extents = Vector3(1, 2, 1.5)
	for key in properties:
		smoke.set(key, properties[key])
	return smoke


func _answers(offset = at(0, 0)) -> Array:
	var answers := []
	for purpose in [Wary.Purpose.SIGHT, Wary.Purpose.SOUND, Wary.Purpose.SOLID]:
		for start in [at(0.3, 1, 1), at(0, 5, 1.5)]:
			answers.append(world.cast_ray(start + offset, at(0.5, 12, 2) + offset, purpose))
	return answers


func test_boxes_and_spheres_dim_them_as_they_do_baked_rays_in_every_view():
	for source in [WaryOccluder.Source.BOX, WaryOccluder.Source.SPHERE]:
		for properties in [{passes_sight = 0.3}, {passes_sight_per_meter = 0.7, passes_sound = 0.9}, {}]:
			var smoke: WaryOccluder = spawn(_smoke(source, properties), at(0, 5, 1))
			smoke.body.rotation = 0.4 if flat else Vector3(0, 0.4, 0)
			var by_physics := _answers()
			world.rays = WaryWorld.Rays.BAKED
			var baked := _answers()
			world.rays = WaryWorld.Rays.PHYSICS
			check(baked[0].transmission < 0.6)
			for index in baked.size():
				near(by_physics[index].transmission, baked[index].transmission, 1e-5)
				near(by_physics[index].fraction, baked[index].fraction, 1e-5)
				equal(by_physics[index].blocker, baked[index].blocker)
			smoke.body.free()
	equal(passes(), 1.0)


func test_smoke_hides_the_player_from_all_but_its_holder():
	guard = add_guard()
	player = add_player()
	var smoke: WaryOccluder = spawn(_smoke(WaryOccluder.Source.SPHERE, {}), at(0, 3, 1))
	for change in [["moves", true, false], ["holder", guard, true], ["holder", null, false], ["enabled", false, true]]:
		smoke.set(change[0], change[1])
		run(0.4)
		equal([change[0], sees(guard, player)], [change[0], change[2]])


func test_smoke_moves_with_the_origin():
	spawn(_smoke(WaryOccluder.Source.SPHERE, {passes_sight = 0.25}), at(0, 5, 1))
	equal(passes(), 0.25)
	world.shift(at(0, 100))
	equal([passes(), _answers(at(0, 100))[0].transmission], [1.0, 0.25])


func test_an_occluder_that_stands_for_a_collider_counts_once_but_smoke_round_a_wall_counts_too():
	wall = wall_at(5)
	await frames()
	var stand_in: WaryOccluder = spawn(_smoke(WaryOccluder.Source.BOX, {}), wall.position)
	equal(muffling(), 0.5)
	stand_in.passes_sound = 0.125
	equal(muffling(), 0.125)
	spawn(_smoke(WaryOccluder.Source.SPHERE, {passes_sight = 0.5}), at(0, 5, 1), "Smoke")
	equal(muffling(), 0.0625)
	stand_in.free()
	equal(muffling(), 0.25)
	wall.set_meta("wary_passes_sight", 0.5)
	wall.add_child(_smoke(WaryOccluder.Source.BOX, {passes_sight = 0.5}))
	equal(passes(), 0.25)


func test_each_wall_of_one_collider_muffles_once_however_thick():
	add_level()
	var distances := [2, 4, 5, 6, 8, 14, 15, 16, 17]
	var kinds := {shapes = _one_body(distances), cells = make_cells(distances), hollow = _hollow_body([2, 4, 8, 14])}
	if not flat:
		kinds.trimesh_cells = make_cells(distances, BoxMesh.new().create_trimesh_shape())
		kinds.two_sided = _hollow_body([2, 4, 8, 14])
		kinds.two_sided.get_child(0).shape.backface_collision = true
	for kind in kinds:
		room.add_child(kinds[kind])
		await frames()
		for rays in BOTH_RAYS:
			world.rays = rays
			equal([kind, rays, passes(Wary.Purpose.SOUND, 20)], [kind, rays, 0.0625])
			if kind in ["shapes", "cells"]:
				equal(world.cast_ray(at(0.13, 4.5, 1.13), at(0.13, 12, 1.13), Wary.Purpose.SOUND).transmission, 0.25)
		kinds[kind].free()


func _one_body(distances: Array):
	var body = StaticBody2D.new() if flat else StaticBody3D.new()
	for ahead in distances:
		add_box(body, at(0, ahead + 0.5, 1), Vector3(2, 2, 1))
	return body


func _hollow_body(distances: Array):
	var collider = CollisionShape2D.new() if flat else CollisionShape3D.new()
	var corners = PackedVector2Array() if flat else PackedVector3Array()
	for ahead in distances:
		if flat:
			for face in [ahead, ahead + 1]:
				corners.append_array([at(-2, face, -2), at(2, face, 2)])
		else:
			corners.append_array(Transform3D(Basis(), at(0, ahead + 0.5, 1)) * BoxMesh.new().get_faces())
	collider.shape = made("ConcavePolygonShape2D", {segments = corners}) if flat else made("ConcavePolygonShape3D", {data = corners})
	var body = StaticBody2D.new() if flat else StaticBody3D.new()
	body.add_child(collider)
	return body


## In how many of the next steps a ray gets through what is added at that moment.
func _count_glimpses(add: Callable, moment: Signal) -> int:
	var glimpses := [0]
	var look := func(): glimpses[0] += int(passes() > 0)
	await moment
	add.call()
	world.stepped.connect(look)
	await frames(4)
	world.stepped.disconnect(look)
	return glimpses[0]


func test_a_level_that_has_just_come_is_never_seen_through():
	var ticker := Ticker.new()
	add_child(ticker)
	var makers := [make_cells.bind([5])] + ([] if flat else [make_csg.bind(5)])
	for make in makers:
		for baked_by in [null, WaryLevel, WaryOccluder]:
			for moment in [ticker.ticked, get_tree().process_frame]:
				world.rays = WaryWorld.Rays.BAKED if baked_by else WaryWorld.Rays.PHYSICS
				var level = Node2D.new() if flat else Node3D.new()
				level.add_child(make.call())
				if baked_by:
					level.add_child(baked_by.new())
				var glimpses := await _count_glimpses(room.add_child.bind(level), moment)
				equal([make.get_method(), baked_by, moment.get_name(), glimpses], [make.get_method(), baked_by, moment.get_name(), 0])
				level.free()
	world.rays = WaryWorld.Rays.PHYSICS
	equal(await _count_glimpses(func(): wall_at(50).position = at(0, 5, 1), ticker.ticked), 0)


func test_a_level_that_brings_its_own_world_is_not_seen_through():
	var ticker := Ticker.new()
	add_child(ticker)
	for moment in [get_tree().physics_frame, ticker.ticked, get_tree().process_frame]:
		var level = Node2D.new() if flat else Node3D.new()
		level.add_child(make_cells([5]))
		world = WaryWorld.new()
		level.add_child(world)
		equal([moment.get_name(), await _count_glimpses(room.add_child.bind(level), moment)], [moment.get_name(), 0])
		level.free()


func test_bullets_hold_up_no_step():
	var before := world.steps
	for kind in ["RigidBody", "Area", "StaticBody", "AnimatableBody", "CharacterBody"]:
		for rays in BOTH_RAYS:
			world.rays = rays
			var bullet = made(kind + ("2D" if flat else "3D"))
			add_box(bullet, at(0, 0), Vector3.ONE)
			if not flat:
				bullet.add_child(CSGSphere3D.new())
			room.add_child(bullet)
			bullet.position = at(0, 5, 5)
			check(not world._physics.is_lagging(), kind)
			await frames(1)
	equal(world.steps - before, 10)


func test_a_mask_that_matches_no_wall_is_reported_once():
	var setting := "layer_names/%s_physics/layer_2" % ("2d" if flat else "3d")
	ProjectSettings.set_setting(setting, "Walls")
	world.collision_mask = 0
	if floor_body:
		floor_body.collision_layer = 2
	wall_at(5).collision_layer = 2
	wall_at(8).collision_layer = 8
	var lift = AnimatableBody2D.new() if flat else AnimatableBody3D.new()
	add_box(lift, at(0, -5), Vector3.ONE)
	room.add_child(lift)
	add_player()
	await frames()
	world.collision_mask = 8
	await frames()
	equal(printed, [])
	world.collision_mask = 1
	await frames()
	check("collision_mask to 10" in printed[0])
	reported('on layers 2 ("Walls"), 4, and the world\'s collision_mask has only layer 1')
	wall_at(9).collision_layer = 2
	await frames()
	ProjectSettings.set_setting(setting, "")


func test_a_scene_without_walls_is_not_warned_until_it_has_some_in_top_down():
	add_player().body.collision_layer = 2
	room.add_child(make_tiles([], [4]))
	await frames(3)
	equal(printed, [])
	room.add_child(make_tiles([cell_at(5)], [4]))
	await frames(3)
	reported("on layer 3")

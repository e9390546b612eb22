## WaryLamp, in each view.
extends "lit_stage.gd"


func add_lamp(parent, place) -> WaryLamp:
	var mount = Node2D.new() if flat else Node3D.new()
	var lamp := WaryLamp.new()
	mount.position = place
	mount.add_child(lamp)
	parent.add_child(mount)
	world.ambient = 0
	return lamp


func add_torch(holder: WaryActor) -> WaryLamp:
	var torch := add_lamp(holder.body, at(0, 1, 0.5) if view == "side" else at(0.5, 1, 0.5))
	torch.holder = holder
	torch.fov = 40
	return torch


func check_torch(torch: WaryLamp, way):
	await frames()
	near(light_at(torch.body.global_position + way), 0.8)
	equal(light_at(torch.body.global_position - way), 0.0)


func test_a_held_torch_is_where_its_node_is_as_its_holder_turns_in_every_view():
	var guard := add_guard()
	var torch := add_torch(guard)
	await check_torch(torch, at(0, 2))
	if flat:
		guard.body.scale.x = -1
	else:
		guard.body.rotation.y = PI
	await check_torch(torch, at(0, -2))
	if view != "side":
		guard.body.scale = Vector2.ONE if flat else Vector3.ONE
		guard.body.rotation = at(1, 1).angle() if flat else Vector3(0, -PI / 4, 0)
		await check_torch(torch, at(sqrt(2), sqrt(2)))


func test_a_flipped_sprite_turns_a_held_torch_in_2d():
	var guard := add_guard()
	var sprite := Sprite2D.new()
	guard.body.add_child(sprite)
	guard.facing_node = sprite
	var torch := add_torch(guard)
	sprite.flip_h = true
	await check_torch(torch, at(0, -2))


func test_a_mirrored_spot_shines_the_other_way_and_one_scaled_away_is_no_fault():
	var spot := add_lamp(room, at(0, 0, 2))
	spot.fov = 40
	spot.body.scale = Vector2(-1, 1) if flat else Vector3(1, 1, -1)
	await check_torch(spot, at(0, -2))
	spot.body.set("scale" if flat else "basis", Vector2.ZERO if flat else Basis.from_scale(Vector3.ZERO))
	await check_torch(spot, at(0, 2))


func test_a_low_obstacle_shades_one_who_crouches_from_above():
	world.low_layers = 2
	add_lamp(room, at(0, 1))
	var player := add_player()
	wall_at(5).collision_layer = 2
	await frames()
	near(player.get_lighting(), 0.5)
	player.height = 0.9
	await frames(3)
	equal(player.get_lighting(), 0.0)


func test_with_baked_rays_a_lamp_moves_out_of_the_wall_that_it_hangs_in():
	var wall = wall_at(3)
	var occluder := WaryOccluder.new()
	if not flat:
		var mesh := MeshInstance3D.new()
		mesh.mesh = BoxMesh.new()
		mesh.mesh.size = wall.get_child(0).shape.size
		wall.add_child(mesh)
	wall.add_child(occluder)
	add_lamp(room, at(0, 2.95, 1))
	await frames()
	world.rays = WaryWorld.Rays.BAKED
	await frames()
	near(light_at(at(0, 0, 1)), 0.73, 0.02)
	equal(light_at(at(0, 5, 1)), 0.0)


func test_the_editor_draws_a_lamps_range_as_it_lies_in_2d():
	var lamp := add_lamp(room, at(0, 0))
	lamp.range = 2.0
	for line in lamp._drawings(true):
		near(light_at(Vector2(line.from.x, line.from.y) / 2), 0.5)


func test_a_torch_in_the_hand_is_not_behind_the_wall_at_his_back_in_isometric():
	add_night()
	player = add_player(at(0, 0))
	block(Vector2(0, -35), Vector3(1, 3, 8))
	add_light(Vector2(10, -60), player.body)
	add_lights()
	await frames()
	check(player.get_lighting() > 0.9, str(player.get_lighting()))

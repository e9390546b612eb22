## WaryDoor, in a doorway of a wall that nothing gets through or round.
extends "walls.gd"


func _add_door(kind := "StaticBody") -> WaryDoor:
	var walls := [block(at(0, 5, 22.5), Vector3(60, 40, 0.4))] if view in ["3D", "side"] else []
	if view != "side":
		for side in [-1, 1]:
			walls.append(block(at(side * 60.75, 5), Vector3(120, 5, 0.4)))
	for piece in walls:
		piece.set_meta("wary_passes_sound", 0.0)
	var body = made(kind + ("2D" if flat else "3D"), {name = "Door", position = at(-0.75, 5), freeze = true})
	add_box(body, at(0.75, 0, 1.25), Vector3(1.5, 2.5, 0.2))
	var door := WaryDoor.new()
	body.add_child(door, true)
	room.add_child(body)
	add_level()
	return door


func _both_rays() -> Array:
	var answers := []
	for rays in [WaryWorld.Rays.BAKED, WaryWorld.Rays.PHYSICS]:
		world.rays = rays
		answers.append_array([passes(), muffling()])
	return answers


func _is_closed() -> bool:
	return _both_rays() == [0.0, 0.5, 0.0, 0.5]


func _is_open() -> bool:
	return _both_rays() == [1.0, 1.0, 1.0, 1.0]


func _route_passes(door: WaryDoor) -> bool:
	var route := world.find_route(at(0, 0), at(0, 9), 30)
	check(route.outcome == "found")
	return route.points.any(func(point): return point.door == door)


func test_each_kind_of_body_closes_the_way_to_sight_but_not_to_feet_in_every_view():
	for kind in ["StaticBody", "AnimatableBody", "RigidBody"]:
		open_room()
		var door := _add_door(kind)
		await frames()
		check(_is_closed() and _route_passes(door), kind)
		if view == "side":
			door.body.position = at(0, 5, 3)
		else:
			door.body.rotation = -1.8 if flat else Vector3(0, 1.8, 0)
		await frames(3)
		check(_is_open() and not _route_passes(door), kind)


func test_it_opens_by_its_switch_its_shapes_or_its_layer():
	var door := _add_door()
	for change in [[door, "open", true], [door.body.get_child(0), "disabled", true], [door.body, "collision_layer", 0]]:
		var before = change[0].get(change[1])
		change[0].set(change[1], change[2])
		await frames()
		check(_is_open() and not _route_passes(door), change[1])
		change[0].set(change[1], before)
		await frames()
		check(_is_closed() and _route_passes(door), change[1])


func test_it_blocks_on_a_layer_of_its_own_where_nothing_else_does():
	var door := _add_door()
	door.body.collision_layer = 4
	wall_at(8).collision_layer = 4
	await frames()
	check(_is_closed())
	door.open = true
	check(_is_open())


func test_sound_comes_round_by_the_door_on_open_ground():
	var door := _add_door()
	guard = add_guard(at(4, 2))
	player = add_player(at(4, 8))
	await frames(3)
	player.make_noise(40)
	await frames()
	check(guard.explain_way("ears", player).any(func(point): return point.door == door))


func test_a_save_holds_whether_it_is_open():
	var door := _add_door()
	door.open = true
	await frames()
	var save := world.save_state()
	world.take_checkpoint()
	var hash := world.get_state_hash()
	door.open = false
	check(_is_closed())
	check(world.restore_checkpoint() and door.open)
	equal(world.get_state_hash(), hash)
	door.open = false
	check(world.load_state(save) and door.open and _is_open())


func test_without_its_door_a_body_is_a_wall_again():
	_add_door().free()
	equal(walk(at(0, 0), at(0, 9)), INF)


func test_a_csg_box_or_a_hinge_with_one_body_can_be_a_door_once():
	world.rays = WaryWorld.Rays.BAKED
	var hinge := Node3D.new()
	hinge.add_child(make_csg(5))
	var door := WaryDoor.new()
	hinge.add_child(door)
	room.add_child(hinge)
	add_level()
	await frames(3)
	check(_is_closed() and _route_passes(door))
	hinge.get_child(0).free()
	await frames()
	check(_is_open())


func test_one_without_a_body_says_so():
	var door: WaryDoor = spawn(WaryDoor.new(), at(0, 5))
	reported("Spawned/Member does nothing. Its parent must be the door's physics body")
	await frames()
	equal(door._get_configuration_warnings().size(), 1)

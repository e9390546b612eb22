## What an actor takes from its body: eye, points, radius and facing.
extends "stage.gd"


func _crouch(actor: WaryActor):
	var collider = actor.body.get_node("Shape")
	var drop: float = collider.shape.height / 2
	collider.shape.radius = minf(collider.shape.radius, drop / 2)
	collider.shape.height = drop
	collider.position += at(0, 0, -drop / 2 / (PIXELS if flat else 1.0))


## The height of a default capsule, in metres.
func _tall() -> float:
	return 30 / PIXELS if flat else 2.0


func _ray_of(observer: WaryObserver) -> Dictionary:
	return world.get_drawings(Wary.Draw.RAYS, observer)[0]


func test_eye_and_point_lie_in_the_shape_wherever_the_origin_is_with_heights():
	guard = add_guard()
	player = add_player()
	var scale := _tall() / 1.8 if flat else 1.0
	for origin in [at(0, 0), at(0, 0, 0.5), at(0.2, -0.3, 3)]:
		for actor in [guard, player]:
			var place = actor.body.get_node("Shape").global_position
			actor.body.position = origin + (at(0, 6) if actor == player else at(0, 0))
			actor.body.get_node("Shape").global_position = place
		await frames()
		near(_ray_of(guard).from, at(0, 0, 1.6 * scale), 0.05)
		near(_ray_of(guard).to, at(0, 6, 1.2 * scale), 0.05)
		near(guard.get_eye_position(), _ray_of(guard).from, 0.01)
		near(player.get_points()[0], _ray_of(guard).to, 0.01)
		near(player.get_feet_position(), at(0, 6), 0.05)
		near(guard.get_eye_height(), 1.6 * scale)


func test_a_default_guard_sees_under_a_low_ceiling_with_heights():
	block(at(0, 1, _tall() + 0.3), Vector3(4, 0.2, 4), "Ceiling")
	guard = add_guard()
	player = add_player()
	await seconds(0.6)
	check(sees(guard, player))


func test_a_crouch_is_followed_however_it_is_made_with_heights():
	wall_at(5, _tall() * 0.5)
	guard = add_guard()
	var crouches := [
		_crouch,
		func(actor): actor.body.get_node("Shape").shape = _squat_shape(actor),
		func(actor): _switch_shapes(actor),
		func(actor): _squash(actor),
	]
	for crouch in crouches:
		player = add_player(at(0, 5.8))
		await seconds(0.3)
		check(sees(guard, player))
		crouch.call(player)
		await seconds(0.7)
		equal([crouches.find(crouch), guard.explain_senses(player)[0].reason], [crouches.find(crouch), "occluded"])
		player.body.free()


func _squat_shape(actor: WaryActor):
	actor.body.position += at(0, 0, -_tall() / 4)
	var shape = RectangleShape2D.new() if flat else BoxShape3D.new()
	shape.size = at(0.5, 0.5, _tall() / 2).abs()
	return shape


func _switch_shapes(actor: WaryActor):
	actor.body.get_node("Shape").disabled = true
	add_box(actor.body, at(0, 0, -_tall() / 4), Vector3(0.5, _tall() / 2, 0.5))


func _squash(actor: WaryActor):
	actor.body.scale.y = 0.5
	actor.body.position += at(0, 0, -_tall() / 4)


func test_guards_and_pickups_do_not_delay_the_players_crouch_in_3d():
	for index in 40:
		add_guard(at(index - 20, -20))
		add_player(at(index - 20, -25)).item = true
	player = add_player()
	await frames()
	_crouch(player)
	await frames(1)
	near(player.get_points()[0].y, 1.2 / 1.8)


func test_a_default_capsule_walked_into_a_guards_back_is_felt_in_every_view():
	guard = add_guard()
	player = add_player(at(0, -2.5))
	await seconds(0.2)
	equal(guard.stage, Wary.Stage.UNAWARE)
	for frame in 90:
		player.body.move_and_collide(at(0, 1.5 * STEP))
		await frames(1)
	equal(guard.stage, Wary.Stage.AWARE)


func test_what_is_set_wins_and_fitting_can_be_off_with_heights():
	guard = add_guard()
	player = add_player()
	guard.eye = Vector3(0, 0.25, 0)
	player.points = [Vector3(0, -0.25, 0)]
	player.radius = 0.1
	near(_ray_of(guard).from, guard.body.position + at(0, 0, 0.25), 0.01)
	near(_ray_of(guard).to, player.body.position + at(0, 0, -0.25), 0.01)
	equal([player.get_radius(), guard.get_radius() > 0.3], [0.1, true])
	guard.radius = -1
	reported("radius")
	equal(guard.radius, 0.0)
	guard.eye = Vector3(0, 1.6, 0)
	guard.fit = WaryActor.Fit.OFF
	near(guard.get_eye_position(), guard.body.position + at(0, 0, 1.6), 0.01)
	equal(guard.get_radius(), 0.0)


func test_a_person_who_stands_on_his_origin_keeps_the_first_releases_heights_in_3d():
	guard = add_guard()
	for tall in [1.8, 2.0]:
		guard.body.position.y = 0
		guard.body.get_node("Shape").shape.height = tall
		guard.body.get_node("Shape").position.y = tall / 2
		guard.refit()
		var held: Dictionary = world._native.get_actor(guard.id)
		check(held.eye == Vector3(0, 1.6, 0) and guard.get_points() == [Vector3(0, 1.2, 0)], str(held))


func test_a_head_over_a_wall_shows_with_three_points_with_heights():
	wall_at(5, _tall() * 0.75)
	guard = add_guard()
	player = add_player(at(0, 5.8))
	await frames()
	equal(guard.explain_senses(player)[0].reason, "occluded")
	player.fit = WaryActor.Fit.HEAD_TO_KNEES
	near(guard.explain_senses(player)[0].visible, 1.0 / 3)


func test_a_rolling_ball_keeps_its_size_and_an_item_is_seen_at_its_middle_in_3d():
	player = add_player()
	player.item = true
	player.body.get_node("Shape").shape = SphereShape3D.new()
	player.body.rotation = Vector3(0.7, 0.8, 0.6)
	player.refit()
	equal(player.get_radius(), 0.5)
	near(player.get_points()[0], player.body.position)
	near(player.get_feet_position(), player.body.position + Vector3.DOWN / 2)


func test_the_eye_and_the_facing_follow_a_head_in_every_view():
	guard = add_guard()
	player = add_player(at(0, -6))
	var head = Marker2D.new() if flat else Marker3D.new()
	head.position = at(0.25, 0.5, 0.25)
	guard.body.add_child(head)
	guard.head = head
	await seconds(0.3)
	check(not sees(guard, player))
	head.rotation = PI if flat else Vector3(0, PI, 0)
	await seconds(0.3)
	check(sees(guard, player))
	near(_ray_of(guard).from, head.global_position, 0.4 if flat else 0.01)
	equal(guard.body.name, "Guard")
	head.free()
	guard.body.rotation = PI if flat else Vector3(0, PI, 0)
	await frames()
	near(_ray_of(guard).from, guard.get_eye_position(), 0.01)
	check((guard.get_eye_position() - guard.body.position).dot(at(0, 1)) == 0)


func test_a_model_that_faces_along_another_axis_in_3d():
	guard = add_guard()
	player = add_player(at(6, 0))
	var model := Node3D.new()
	model.rotation.y = PI / 2
	guard.body.add_child(model)
	guard.facing_node = model
	guard.forward_axis = WaryActor.Axis.PLUS_Z
	await seconds(0.3)
	near(guard.get_facing(), Vector3.RIGHT)
	check(sees(guard, player))


func test_a_character_that_is_never_turned_faces_as_it_moves_in_every_view():
	guard = add_guard()
	player = add_player(at(0, -6))
	guard.forward_axis = WaryActor.Axis.MOVEMENT
	await seconds(0.3)
	check(not sees(guard, player))
	for frame in 3:
		guard.body.position += at(0, -STEP, 5 * STEP)
		await frames(1)
	await seconds(0.3)
	near(guard.get_facing(), at(0, -1).normalized())
	check(sees(guard, player))


func test_tags_attributes_and_points_may_be_changed_in_place():
	player = add_player()
	player.tags.append("thief")
	check(player.has_tag("thief"))
	var tags := player.tags
	await frames()
	tags.append("cook")
	player.attributes["gold"] = 3.0
	player.points.append(Vector3(0, 0.25, 0))
	await frames()
	var held: Dictionary = world._native.get_actor(player.id)
	equal([player.has_tag("cook"), held.attributes, held.points[0]], [true, {"gold": 3.0}, Vector3(0, 0.25, 0)])
	player.tags.append("")
	await frames(4)
	equal(printed.size(), 1)
	reported("tags")


func test_a_crate_that_is_picked_up_hides_nobody_and_one_put_down_does_in_every_view():
	guard = add_guard()
	player = add_player()
	var crate = block(at(0, 5, 1), Vector3(1, 2, 0.5), "Crate")
	await frames()
	equal(guard.explain_senses(player)[0].reason, "occluded")
	crate.reparent(player.body)
	await seconds(0.3)
	check(sees(guard, player))
	crate.reparent(room)
	await seconds(0.7)
	check(not sees(guard, player))


func test_an_eye_above_the_ceiling_is_warned_of_once_with_heights():
	block(at(0, 0, _tall() + 0.3), Vector3(4, 0.2, 4), "Ceiling")
	guard = add_guard()
	guard.eye = Vector3(0, 2.5, 0)
	await seconds(1)
	equal(printed.size(), 1)
	reported("the eye of /root/Suite/Room/Guard/WaryObserver is 2.5 m above the position, which is through")


func test_the_editors_drawing_marks_the_eye_and_the_points_and_starts_the_cone_at_the_eye_in_every_view():
	guard = add_guard()
	guard.body.rotation = PI if flat else Vector3(0, PI, 0)
	var drawings := guard._drawings(flat)
	var shapes := WaryActor._Shapes
	for mark in [[shapes.EYE_COLOR, guard.get_eye_position()], [shapes.POINT_COLOR, guard.get_points()[0]]]:
		var line: Dictionary = drawings.filter(func(drawing): return drawing.color == mark[0])[0]
		near((line.from + line.to) / 2, guard._from_origin(mark[1]), 0.01)
	var cone: Dictionary = drawings.filter(func(drawing): return drawing.form == shapes.Form.CONE)[0]
	near(cone.from, guard.get_eye_position() - guard.body.position, 0.01)
	var outline := shapes.outline_of(cone, world._view)
	var tip := outline[outline.size() / 2] - outline[0]
	near(tip.normalized(), WaryMember._Space.to_3d(at(0, -1)).normalized(), 0.07)

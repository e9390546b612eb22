## 2D from the side and at a slant.
extends "stage.gd"


func test_positions_come_back_in_the_scenes_own_coordinates_in_every_view():
	guard = add_guard()
	player = add_player(at(1, 4, 0.5))
	var events := record(world.event)
	await seconds(2)
	near(guard.get_target_position(), player.body.position)
	near(events[0][0].position, player.body.position, 0.01)


func test_a_range_is_an_ellipse_in_isometric():
	guard = add_guard()
	guard.body.rotation = PI / 2
	var reach: float = guard.get_active_profile().senses[0].range * PIXELS
	var inside := add_player(Vector2(0, reach * 0.45))
	var outside := add_player(Vector2(40, reach * 0.55))
	await seconds(0.5)
	equal([sees(guard, inside), sees(guard, outside)], [true, false])
	equal(guard.explain_senses(outside)[0].reason, "range")


func test_a_pebble_hides_nobody_but_a_wall_does_in_side_view():
	guard = add_guard()
	player = add_player()
	for actor in [guard, player]:
		actor.body.position.y = 0
		actor.body.get_node("Shape").position.y = -15
	block(at(0, 3, 2 / PIXELS), Vector3.ONE * 4 / PIXELS, "Pebble")
	await seconds(0.3)
	check(sees(guard, player))
	wall_at(4, 1.5)
	await seconds(0.7)
	check(not sees(guard, player))


func test_every_way_of_turning_round_works_in_side_view():
	player = add_player(at(0, -6))
	var turns := {
		body_scale = func(body, _sprite): body.scale.x = -1,
		sprite_scale = func(_body, sprite): sprite.scale.x = -1,
		pivot_scale = func(_body, sprite): sprite.get_parent().scale.x = -1,
		flip_h = func(_body, sprite): sprite.flip_h = true,
	}
	for kind in [Sprite2D, AnimatedSprite2D]:
		for turn in turns:
			guard = add_guard()
			var pivot := Node2D.new()
			var sprite = kind.new()
			pivot.add_child(sprite)
			guard.body.add_child(pivot)
			await frames()
			var eye: Vector2 = guard.get_eye_position()
			equal(guard.explain_senses(player)[0].reason, "angle")
			turns[turn].call(guard.body, sprite)
			await seconds(0.3)
			equal([turn, sees(guard, player), guard.get_facing().round()], [turn, true, Vector2.LEFT])
			near(world.get_drawings(Wary.Draw.RAYS, guard)[0].from, eye, 0.05)
			guard.body.free()


func test_a_sprite_counts_only_once_it_is_named_from_above():
	guard = add_guard()
	var sprite := Sprite2D.new()
	sprite.flip_h = true
	guard.body.add_child(sprite)
	await frames()
	near(guard.get_facing(), Vector2.RIGHT)
	guard.facing_node = sprite
	near(guard.get_facing(), Vector2.LEFT)
	guard.forward_axis = WaryActor.Axis.MINUS_X
	near(guard.get_facing(), Vector2.RIGHT)


func test_someone_on_a_ledge_overhead_is_out_of_the_cone_in_side_view():
	guard = add_guard()
	player = add_player(at(0, 1, 5))
	await frames()
	equal(guard.explain_senses(player)[0].reason, "angle")
	guard.body.rotation = -PI / 2
	await seconds(0.3)
	check(sees(guard, player))


func test_a_world_may_have_a_view_of_its_own_in_top_down():
	var own := WaryWorld.new()
	own.view = Wary.View.SIDE
	room.add_child(own)
	guard = add_guard()
	check(guard.get_eye_position().y < guard.body.position.y - 10)


func test_an_explanation_names_the_collider_and_says_where_it_is_in_the_scene_in_every_view():
	guard = add_guard(at(2, 0))
	player = add_player(at(2, 6))
	wall_at(3.2).name = "Shed"
	await frames()
	var place = guard.explain_senses(player)[0].blocked_at
	var found := RegEx.create_from_string(r"`Shed` at \((.*?)\)").search(guard.explain(player))
	var numbers := found.get_string(1).split_floats(",")
	near(Vector2(numbers[0], numbers[1]), Vector2(place.x, place.y), 0.5)
	check("host" not in guard.explain(player), guard.explain(player))


func test_the_characters_own_sprite_is_told_from_his_shadow_and_icons_in_side_view():
	guard = add_guard()
	var sprites := {}
	for part in [["Shadow", 6, true], ["Icon", 80, false], ["Figure", 30, true], ["Gun", 8, true]]:
		var sprite := Sprite2D.new()
		sprite.texture = PlaceholderTexture2D.new()
		sprite.texture.size = Vector2(40, part[1])
		sprite.visible = part[2]
		guard.body.add_child(sprite)
		sprites[part[0]] = sprite
	sprites.Figure.flip_h = true
	await frames()
	near(guard.get_facing(), Vector2.LEFT)

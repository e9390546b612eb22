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

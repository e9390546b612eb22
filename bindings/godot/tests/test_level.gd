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

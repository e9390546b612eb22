## Searches and places.
extends "suite.gd"


## Ahead of the guard and to his right, so that it does not hide the player.
func spawn_crate():
	var box := WaryOccluder.new()
	box.source = WaryOccluder.Source.BOX
	box.half_extents = Vector3(0.5, 1.5, 0) if flat else Vector3(1.5, 2, 0.5)
	spawn(box, at(4, 3), "Crate")


func is_behind_crate(position) -> bool:
	var to = position if flat else position + Vector3.UP
	return world.cast_ray(at(0, 10) if flat else at(0, 10) + Vector3.UP, to).transmission == 0


func ring(test_name: String) -> WaryPlace:
	var test := WaryPlaceTest.new()
	test.test = test_name
	test.normalize_range = Vector2(0, 20)
	var place := WaryPlace.new()
	place.generator = WaryPlace.GENERATOR_RING
	place.radius = 4
	place.spacing = 1
	place.tests = [test]
	return place


func test_a_search_can_be_followed_saved_drawn_and_called_off():
	open_room(WaryWorld.Rays.BAKED)
	var settings := WarySearch.new()
	settings.duration = 25
	guard.apply(settings)
	var began := record(guard.search_began)
	var ended := record(guard.search_ended)
	var events := record(world.event)
	run(3)
	equal(guard.get_search(), {})
	player.body.position = at(0, -500)
	run(3)
	equal(began, [[player, at(0, 10)]])
	var search := guard.get_search()
	equal([search.target, search.leader, search.stage, search.searchers], [player, guard, Wary.Stage.AWARE, 1])
	near(search.origin, at(0, 10))
	near(search.until, search.news_time + 25)
	equal([guard.get_fact("search.position"), guard.get_fact("search.look")], [search.position, search.look])
	var belief := guard.get_belief()
	var seen := belief.filter(func(piece): return piece.seen_at != null)
	check(seen.size() > 0)
	near(seen.reduce(func(sum, piece): return sum + piece.area, 0.0), search.seen_area)
	check(world.get_drawings(Wary.Draw.SEARCH).size() > belief.filter(func(piece): return piece.weight > 0).size())
	check("Player" in guard.explain_plans())

	var saved := world.save_state()
	check(guard.stop_search())
	run(STEP)
	equal([ended, guard.get_belief(), events[-1][0].reason], [[[player, &"stopped"]], [], &"stopped"])
	check(world.load_state(saved))
	equal(guard.get_search(), search)


func test_a_preset_place_takes_cover_and_lets_go_without_a_threat():
	open_room(WaryWorld.Rays.BAKED)
	spawn_crate()
	guard.apply(WaryFile.presets().get_place("cover"), "spot")
	var changes := record(guard.place_changed)
	var events := record(world.event)
	run(3)
	var spot = guard.get_fact("spot.position")
	equal(changes[-1], [&"spot", spot])
	check(is_behind_crate(spot))
	equal(events.filter(func(call): return call[0].event == "place")[0][0].name, "spot")
	var candidates := guard.get_place_candidates("spot")
	var chosen: Dictionary = candidates.filter(func(candidate): return candidate.chosen)[0]
	equal([chosen.position, chosen.rejection, chosen.values.size()], [spot, "accepted", guard.profile.places[0].tests.size()])
	check(world.get_drawings(Wary.Draw.PLACES, guard).size() > candidates.size())
	equal(guard.get_place_candidates("spto"), [])
	reported('no place "spto"')
	player.free()
	run(2)
	equal(changes[-1], [&"spot", null])


func test_a_registered_test_scores_positions_round_a_given_centre_under_the_budget():
	var askers := {}
	var metres_ahead := func(actor, position):
		askers[actor] = true
		return position.x / 32 if flat else -position.z
	world.register_place_test("ahead", metres_ahead)
	var post := ring("ahead")
	post.around = WaryPlace.AROUND_GIVEN
	guard.apply(post, "post")
	guard.set_fact("post.around", at(0, 6))
	run(2)
	near(guard.get_fact("post.position"), at(0, 10), at(0, 1).length())
	equal(askers.keys(), [guard])
	near(player.find_place(post, {around = at(0, 12)}).position, at(0, 16), at(0, 1).length())
	world.ground = WaryGround.new()
	world.ground.budget = 1
	run(20)
	equal(world.get_counters().turns_waiting, 1)


func test_any_actor_can_ask_once():
	open_room(WaryWorld.Rays.BAKED)
	var civilian: WaryTarget = spawn(WaryTarget.new(), at(1, 0))
	equal(civilian.find_place("cover", {threat = at(0, 10)}), {})
	spawn_crate()
	check(is_behind_crate(civilian.find_place(&"cover", {threat = at(0, 10)}).position))
	var farthest := ring("distance")
	farthest.generator = WaryPlace.GENERATOR_POINTS
	near(civilian.find_place(farthest, {points = [at(2, 0), at(-5, 0), at(3, 0)]}).position, at(-5, 0))
	for fault in [
		["cvoer", {}, 'no place "cvoer" in the presets; try cover'],
		[null, {}, "must be a WaryPlace or a preset's name"],
		["cover", {treat = at(0, 1)}, 'no field "treat"'],
		["cover", {points = 3}, "points is 3"],
		["cover", {points = [at(0, 1), "here"]}, "points[1] must be"],
		[ring("smell"), {}, "smell"],
	]:
		equal(civilian.find_place(fault[0], fault[1]), {})
		reported(fault[2])


func test_they_are_resources_that_survive_tres_and_yaml_once():
	var profile := WaryProfile.new()
	profile.search = WarySearch.new()
	profile.search.max_searchers = 5
	profile.places = [ring("walk")]
	profile.places[0].max_walk_is_set = true
	ResourceSaver.save(profile, "user://plans.tres")
	var loaded = ResourceLoader.load("user://plans.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
	equal(loaded.save_yaml("user://plans.yaml", "own"), OK)
	var back := WaryFile.open("user://plans.yaml").get_profile("own")
	equal([back.search.max_searchers, back.places[0].name, back.places[0].max_walk], [5, "spot", 8.0])
	equal(back.places[0].tests[0].normalize_range, Vector2(0, 20))
	equal(back.search.to_yaml(), "max_searchers: 5\n")

## The rest of the API: other senses, relay, selectors, the blackboard, explanations and registered functions.
extends "suite.gd"


func _tuned(change: Callable):
	var profile := guard.get_active_profile().copy()
	change.call(profile)
	guard.profile = profile


func _selector(fields: Dictionary, test := {}) -> WarySelector:
	var selector := WarySelector.new()
	selector.assign(fields.merged({tests = [test] if test else []}))
	return selector


func test_a_noise_gives_the_guard_a_place_to_go():
	player.perceivable = false
	var stages := record(guard.stage_changed)
	world.report_noise({position = at(0, -5), tag = "bottle"})
	run(STEP)
	equal(stages, [[null, Wary.Stage.UNAWARE, Wary.Stage.SUSPICIOUS]])
	equal([guard.has_target(), guard.get_target(), guard.get_fact(&"ears.tag")], [true, null, "bottle"])
	near(guard.get_target_position(), at(0, -5))
	var place: int = guard.get_choice().target_id
	near(guard.get_entry(place, &"ears").strength, 0.75)
	guard.forget(place)
	equal(guard.get_records(), [])


func test_hits_scents_and_stimuli_land():
	player.body.position = at(0, -0.9)
	var contacts := record(guard.sensed)
	var engagements := record(guard.engage_changed)
	var expiries := record(guard.expired)
	player.leave_scent({lifetime = 1})
	guard.report_hit(40, player.body)
	guard.report_stimulus(&"hunch", player, 0.5, {tag = "chill"})
	run(0.1)
	equal(contacts.size(), 3)
	equal([guard.get_fact(&"pain.strength"), guard.get_fact(&"hunch.tag")], [40.0, "chill"])
	equal(engagements, [[player, true, &"focus"]])
	equal(guard.get_next_scent(player, &"nose"), {})
	world.report_scent({source = player, position = at(0, -4), lifetime = 1})
	run(STEP)
	near(guard.get_next_scent(player, &"nose").position, at(0, -4))
	run(7)
	equal(expiries.size(), 3)


func test_evidence_is_found_once():
	var corpse: WaryTarget = spawn(WaryTarget.new(), at(2, 5))
	corpse.item = true
	corpse.evidence = "corpse"
	corpse.tampered = true
	var finds := record(guard.evidence_found)
	run(1)
	equal(finds, [[corpse, &"corpse"]])


func test_relay_reaches_friends():
	var close := spawn_guard(at(3, 30), "Close")
	var far := spawn_guard(at(3, 60), "Far")
	var words := record(close.relayed)
	run(1)
	guard.relay(40, 0, 0.5)
	guard.relay_to([])
	run(STEP)
	equal(words, [[player, guard]])
	near(close.awareness, 0.25)
	equal([close.get_record(player).told_by, far.awareness], [guard, 0.0])
	guard.relay_to([far])
	equal(player.get_watchers().map(func(known): return known.observer), [guard, close, far])


func test_meters_and_relations_can_be_set():
	guard.set_sense_enabled(&"eyes", false)
	guard.increase(player, 0.8, 0.6, at(1, 1))
	guard.decrease(player, 0.2)
	run(0.5)
	near(guard.awareness, 0.4)
	near(guard.get_record(player).position, at(1, 1))
	guard.set_awareness_of(player, 0)
	guard.track(player)
	check(guard.get_record(player).tracked)
	guard.untrack(player)
	check(not guard.get_record(player).known)
	guard.set_sense_enabled(&"eyes", true)
	world.set_relation("guards", player, Wary.Relation.NEUTRAL, 0.2)
	run(1)
	near(guard.awareness, 0.1)


func test_selectors_rank_and_choose():
	var strong: WaryTarget = spawn(WaryTarget.new(), at(3, 15))
	strong.set_attribute("threat", 4)
	player.attributes = {"threat": 1.0}
	guard.apply(_selector({name = "enemy"}, {test = "attribute", name = "threat"}))
	guard.apply(_selector({name = "mine", method = WarySelector.METHOD_MANUAL}))
	run(STEP)
	equal(guard.get_target(), strong)
	equal(guard.get_candidates().map(func(row): return [row.values, row.score]), [[[4.0], 1.0], [[1.0], 0.25]])
	guard.select(player, &"mine")
	run(STEP)
	equal(guard.get_fact(&"mine.target"), player)


func test_the_blackboard_holds_the_games_values():
	for value in [true, 2.5, "north", at(1, 2), player, null]:
		guard.set_fact(&"post", value)
		equal(guard.get_fact(&"post"), value)
	equal(guard.get_fact(&"never set"), null)
	equal(guard.set_fact(&"post", [1]), false)
	reported("must be null, a bool")
	run(1.1)
	equal([guard.get_facts().is_alerted, guard.get_facts()["focus.target"]], [true, player])


func test_explanations():
	run(0.5)
	check("Player" in guard.explain(player) and "eyes" in guard.explain(player))
	equal(guard.explain_meter(player).trend, "rising")
	near(guard.explain_meter(player).seconds_to_next, 0.5)
	equal([guard.explain_selectors()[0].verdict, guard.explain_selectors()[0].chosen], ["best", player])
	var seconds := player.get_exposure([at(0, 5), at(0, -5)])
	near(seconds[0], 1.9)
	equal(seconds[1], INF)


func test_registered_functions_are_called():
	var other: WaryTarget = spawn(WaryTarget.new(), at(3, 15))
	_tuned(func(profile): profile.senses[0].normalize = "halve")
	guard.apply(_selector({name = "tested"}, {test = "is_other"}))
	guard.apply(_selector({name = "rich"}, {test = "attribute", name = "gold"}))
	guard.apply(_selector({name = "asked", method = WarySelector.METHOD_QUERY}))
	world.register_normalizer("halve", func(value): return value / 2)
	world.register_test("is_other", func(observer, target): return float(observer == guard and target == other))
	world.register_attribute("gold", func(actor): return 5 if actor == other else null)
	world.register_query("asked", func(_by, targets, _scores): return targets.map(func(t): return 7 if t == other else null))
	run(1)
	near(guard.awareness, 0.25)
	equal([guard.get_target(&"tested"), guard.get_target(&"rich"), guard.get_choice(&"asked").score], [other, other, 7.0])


func test_a_custom_sense_may_report_free_and_spawn():
	player.body.position = at(0, -3)
	var doomed: WaryTarget = spawn(WaryTarget.new(), at(0, -30))
	var born := WaryTarget.new()
	world.register_sense("hunch", _hunch.bind(doomed.body.get_instance_id(), born))
	run(1)
	near(guard.awareness, 0.5)
	equal([world.get_counters().actors, world.get_member(born.id)], [3, born])


func _hunch(observer: WaryObserver, sense: String, doomed: int, born: WaryTarget):
	for actor in world.get_actors_near(observer.body.position, 4):
		if actor != observer:
			observer.report_stimulus(sense, actor)
	if is_instance_id_valid(doomed):
		instance_from_id(doomed).free()
		spawn(born, at(0, -40))


func test_a_missing_function_is_reported_once_and_can_come_late():
	_tuned(func(profile): profile.senses[0].normalize = "halve")
	run(0.5)
	equal([printed.size(), guard.stage], [1, 0])
	reported("Guard/Observer: profile.senses.eyes.normalize")
	world.register_normalizer("halve", func(value): return value / 2)
	run(1)
	near(guard.awareness, 0.25)
	world.register_normalizer("halve", func(): return 1)
	run(0.5)
	equal(printed.size(), 1)
	reported("cannot be called")


func test_word_can_go_only_to_the_nearest_and_only_as_news():
	var far := spawn_guard(at(0, -90), "Far")
	var close := spawn_guard(at(0, -40), "Close")
	var told := record(close.relayed)
	guard.set_awareness_of(player, 0.8, at(0, 10))
	check(guard.relay(INF, 0, 1, 1))
	check(guard.relay(INF, 0, 1, 1, true))
	check(guard.relay_to([close], 0, 1, true))
	run(STEP)
	equal([told, far.get_record(player).known], [[[player, guard]], false])

## Profiles as resources: the inspector's view, YAML, presets and retuning.
extends "suite.gd"


func _property(object: Object, key: String) -> Dictionary:
	return object.get_property_list().filter(func(property): return property.name == key)[0]


func _write(path: String, text: String):
	FileAccess.open(path, FileAccess.WRITE).store_string(text)


func test_every_preset_survives_resources_tres_and_yaml_once():
	var presets := WaryFile.presets()
	check(presets.get_names(WaryFile.Kind.PROFILE).size() >= 3)
	for asset in presets._assets.filter(func(asset): return asset.kind != WaryFile.Kind.CURVE):
		var expected := WaryNative.write_yaml(asset.kind, asset.fields, asset.name)
		ResourceSaver.save(presets._get_asset(asset.kind, asset.name), "user://asset.tres")
		var loaded = ResourceLoader.load("user://asset.tres", "", ResourceLoader.CACHE_MODE_IGNORE)
		equal(loaded.save_yaml("user://asset.yaml", asset.name), OK)
		equal(WaryFile.open("user://asset.yaml")._get_asset(asset.kind, asset.name).to_yaml(asset.name), expected)


func test_the_inspector_gets_the_field_table_once():
	var sight := WarySight.new()
	equal([sight.range, WaryHearing.new().range, WaryDamage.new().normalize_range], [30.0, INF, Vector2(0, 100)])
	equal(_property(sight, "fov").hint_string, "0.0,360.0,0.001,suffix:°")
	check("## How far it sees." in sight.get_script().source_code)
	equal(sight.to_yaml(), "wary: 1\nsenses:\n  sight:\n    type: sight\n")


func test_an_optional_field_shows_while_it_is_ticked_once():
	for pair in [[WarySight.new(), "lose_range"], [guard, "light"], [player, "light"]]:
		var object = pair[0]
		var key: String = pair[1]
		check(not _property(object, key).usage & PROPERTY_USAGE_EDITOR)
		object.set(key + "_is_set", true)
		check(_property(object, key).type == TYPE_FLOAT and _property(object, key).usage & PROPERTY_USAGE_EDITOR)
		object.set(key, 40.0)
		object.set(key + "_is_set", false)
		equal(object.get(key), null)
		object.set(key + "_is_set", true)
		equal(object.get(key), 40.0)


func test_a_profile_made_by_hand_works_and_retunes_live():
	var eyes := WarySight.new()
	eyes.distance_curve = WaryCurve.new()
	eyes.distance_curve.max_domain = 20
	eyes.distance_curve.add_point(Vector2(0, 1))
	eyes.distance_curve.add_point(Vector2(20, 0))
	var profile := WaryProfile.new()
	profile.senses = [eyes, null]
	profile.awareness = WaryAwareness.new()
	guard.profile = profile
	run(0.5)
	near(guard.awareness, 0.25)
	eyes.distance_curve.set_point_value(1, 1)
	run(0.25)
	near(guard.awareness, 0.5)
	eyes.range = -3
	run(0.25)
	reported("senses.sight.range is -3")
	near(guard.awareness, 0.75)


func test_a_refused_profile_is_taken_once_it_is_mended():
	var profile := guard.get_active_profile().copy()
	profile.awareness.gain = -1
	guard.profile = profile
	run(STEP)
	reported("awareness.gain")
	profile.awareness.gain = 1
	run(0.5)
	near(guard.awareness, 0.5)


func test_applying_a_sense_changes_one_observer():
	var ally := spawn_guard(at(2, 0))
	var short := WarySight.new()
	short.range = 5
	guard.apply(short)
	run(1)
	equal([guard.awareness, guard.profile.senses.size(), guard.profile.senses[0].name], [0.0, 5, "eyes"])
	near(ally.awareness, 0.5)


func test_profiles_of_freed_observers_are_destroyed_once():
	var ally := spawn_guard(at(2, 0))
	ally.profile = WaryProfile.new()
	run(STEP)
	var id: int = world._native.get_actor(ally.id).profile
	check(world._native.get_profile(id))
	ally.free()
	run(STEP)
	equal(world._native.get_profile(id), {})


func test_files_reload_and_their_faults_have_a_place_once():
	var text := "wary: 1\nprofiles:\n  own:\n    senses: {eyes: {type: sight}}\n    awareness: {gain: %s}\n"
	_write("user://own.yaml", text % 0.1)
	guard.file = "user://own.yaml"
	guard.preset = "own"
	run(1)
	_write("user://own.yaml", text % -1)
	equal(world.reload_files(), false)
	reported("user://own.yaml:5:23:")
	_write("user://own.yaml", text % 0.4)
	check(world.reload_files())
	run(1)
	near(guard.awareness, 0.5)
	check("res://missing.yaml" in WaryFile.open("res://missing.yaml").error)


func test_the_editor_is_warned_and_shown_cones():
	equal(guard._get_configuration_warnings().size(), 0)
	var cone: Dictionary = guard._drawings(flat)[0]
	near(cone.to * cone.radius, at(0, 20))
	guard.profile = guard.get_active_profile().copy()
	guard.profile.senses[0].lose_range = 5
	check("senses.eyes.lose_range" in guard._get_configuration_warnings()[0])
	guard.profile = null
	guard.preset = "plian"
	check('no profile "plian"' in guard._get_configuration_warnings()[0])
	run(0.1)
	equal(printed.size(), 1)
	reported("try plain, ")


func test_timings_and_calming_are_what_the_guard_then_does():
	var profile := guard.get_active_profile().copy()
	var rows := profile.get_timings([10.0])
	equal(rows.map(func(row): return [row.distance, row.light]), [[10.0, 1.0], [10.0, 0.5]])
	check(profile.get_timings().size() > 2)
	while guard.stage != Wary.Stage.AWARE and world.time < 60:
		world.step(STEP)
	near(world.time, rows[0].seconds[Wary.Stage.AWARE], 0.15)

	var calming := profile.get_calming()
	run(1)
	player.body.position = at(0, -500)
	var left := world.time
	while guard.stage != Wary.Stage.UNAWARE and world.time < 600:
		world.step(STEP)
	near(world.time - left, calming.seconds[Wary.Stage.UNAWARE], 0.15)
	while guard.get_records() and world.time < 600:
		world.step(STEP)
	near(world.time - left, calming.forgotten, 0.15)

	equal(profile.get_timings([-1.0]), [])
	reported("a distance is out of range")
	profile.senses[0].normalize = "halve"
	equal(profile.get_timings(), [])
	reported("registered normalizer")
	profile.senses[0].range = -3
	equal(profile.get_calming(), {})
	reported("senses.eyes.range")

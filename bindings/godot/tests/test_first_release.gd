## The files in data/release_1_0 were written by that release's addon: the resource from the preset stealth_guard, and
## each save after a second in the room that _furnish() makes.
extends "suite.gd"

const FOLDER := "res://tests/data/release_1_0/"

var _own_profile: WaryProfile
var _with_resource: WaryObserver
var _with_own_profile: WaryObserver


## One observer for each place that a profile can come from: a file, a resource and code.
func _furnish():
	open_room(WaryWorld.Rays.BAKED)
	wall.add_child(WaryOccluder.new(), true)
	_with_resource = spawn_guard(at(1, 0), "WithResource")
	_with_resource.profile = load(FOLDER + "guard.tres")
	_own_profile = guard.get_active_profile().copy()
	_own_profile.relay = WaryRelay.new()
	_own_profile.relay.radius = 0.5
	_with_own_profile = spawn_guard(at(-1, 0), "WithOwnProfile")
	_with_own_profile.profile = _own_profile


func test_its_resource_opens_with_the_added_fields_at_their_defaults_once():
	var profile: WaryProfile = load(FOLDER + "guard.tres")
	equal([profile.relay.radius, profile.relay.max_recipients, profile.relay.news_only], [15.0, 0, false])
	equal([profile.evidence_memory, profile.in_saves, profile.check()], [INF, false, []])


func test_its_save_loads_and_each_observer_keeps_its_own_profile():
	_furnish()
	var save := FileAccess.get_file_as_bytes(FOLDER + ("room_2d.save" if flat else "room_3d.save"))
	check(world.get_save_needs(save).all(func(need): return need.in_world))
	check(world.load_state(save))
	equal([guard.profile, _with_resource.profile.resource_path], [null, FOLDER + "guard.tres"])
	equal(_with_own_profile.profile, _own_profile)
	equal([guard.eye, player.points, player.radius], [Vector3(0, 1.6, 0), [], 0.0])
	run(0.5)
	near(guard.awareness, 0.75)
	near(_with_own_profile.awareness, 0.75)

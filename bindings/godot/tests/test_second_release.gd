## The files in data/release_1_1 were written by that release's addon: for each view a scene with every node that it
## added, and a save from that scene; and the preset stealth_guard as a resource.
extends "stage.gd"

const FOLDER := "res://tests/data/release_1_1/"
const SETTINGS := {
	"Guard/WaryObserver": {fit = WaryActor.Fit.HEAD_TO_KNEES, height = 1.9},
	"Guard/WaryVisionCone": {},
	"Player/WaryNoise": {footsteps = true, tag = "cough"},
	"Door/WaryDoor": {},
	"WaryLevel": {},
	"WaryLights": {always_cast_shadows = true},
	"WaryLightGem": {smoothing = 0.5},
	"WaryIndicator": {},
}


func _file(extension: String) -> String:
	return FOLDER + view.to_lower() + extension


func _open_scene():
	room.free()
	room = load(_file(".tscn")).instantiate()
	add_child(room)
	guard = room.get_node("Guard/WaryObserver")
	player = room.get_node("Player/WaryTarget")
	await frames()


func test_its_scene_opens_with_every_setting_and_its_save_runs_on_in_every_view():
	await _open_scene()
	for path in SETTINGS:
		for key in SETTINGS[path]:
			equal([path, key, room.get_node(path).get(key)], [path, key, SETTINGS[path][key]])
	equal(guard.head, room.get_node("Guard/Head"))
	var save := FileAccess.get_file_as_bytes(_file(".save"))
	equal(world.get_save_mismatches(save), {missing = [], extra = []})
	check(world.load_state(save))
	equal([guard.stage, guard.get_target(), room.get_node("Door/WaryDoor").open], [Wary.Stage.AWARE, player, true])
	equal([player.tags, player.points, guard.get_fact(&"wariness") > 0.6], [["thief"], [], true])
	await seconds(0.3)
	check(sees(guard, player))


func test_its_resource_opens_with_its_search_wariness_and_place_once():
	var profile: WaryProfile = load(FOLDER + "guard.tres")
	equal([profile.search.duration, profile.wariness.fade, profile.places[0].name], [40.0, 300.0, "spot"])
	equal(profile.check(), [])

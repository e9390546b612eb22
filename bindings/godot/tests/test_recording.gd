## Recordings, which the native command then replays.
extends "suite.gd"

const PATH := "user://room é.waryrec"


## What the command prints about the recording. It must succeed.
func _wary(command: String, more := []) -> String:
	var printed_by_it := []
	var words := [command, ProjectSettings.globalize_path(PATH)] + more
	var status := OS.execute(OS.get_environment("WARY_CLI"), words, printed_by_it, true)
	check(status == 0, "wary %s gave %d: %s" % [command, status, printed_by_it])
	return printed_by_it[0]


func _check_replay(final_hash: int) -> String:
	_wary("test")
	var lines := _wary("run", ["--json"])
	check('"diverged"' not in lines and '"unanswered"' not in lines, lines)
	check(String.num_uint64(final_hash, 16).lpad(16, "0") in lines, lines)
	return lines


func test_physics_rays_and_a_registered_test_replay_natively():
	var choosy := WarySelector.new()
	choosy.name = "choosy"
	choosy.tests = [WaryTest.new()]
	choosy.tests[0].test = "luck"
	guard.apply(choosy)
	# As in a _ready, where the function may come later.
	check(world.start_recording(PATH))
	var asked := []
	world.register_test("luck", func(_observer, target): asked.append(target); return randf())
	var losses := record(guard.lost)
	run(0.25)
	var visitor := spawn_guard(at(3, 0), "Visitor")
	run(0.25)
	var save := world.save_state()
	wall.position = at(0, 5)
	await frames()
	run(1)
	check(world.load_state(save))
	visitor.body.free()
	run(1)
	check(player in asked and [player, &"eyes", &"occluded"] in losses)
	var status := world.get_recording_status()
	equal([status.recording, status.steps, status.cause], [true, 150, ""])
	var final_hash := world.get_state_hash()
	room.free()

	var lines := _check_replay(final_hash)
	check('"observer":"Visitor"' in lines, lines)
	var story := _wary("run")
	check("Guard" in story and "Player" in story and "cut short" not in story, story)


func test_a_ring_is_saved_and_goes_on():
	open_room(WaryWorld.Rays.BAKED)
	wall.position = at(0, 5)
	room.add_child(WaryOccluder.new())
	check(world.start_recording("", 1))
	run(3)
	check(world.save_recording(PATH))
	_check_replay(world.get_state_hash())
	var status := world.get_recording_status()
	check(status.recording and status.seconds > 0.99 and status.seconds < 1.6, str(status))
	equal(FileAccess.get_file_as_bytes(PATH).size(), status.bytes)
	check(world.stop_recording() and not world.get_recording_status().recording)


func test_the_manuals_script_saves_a_bug_report_once():
	var section := FileAccess.get_file_as_string("res://addons/wary/README.md").get_slice("## Recording", 1)
	var script := GDScript.new()
	script.source_code = "extends Node\n" + section.get_slice("```gdscript", 1).get_slice("```", 0)
	script.reload()
	var reporter = script.new()
	room.add_child(reporter)
	run(1)
	reporter.report_bug()
	equal(DirAccess.rename_absolute("user://bug.waryrec", PATH), OK)
	_check_replay(world.get_state_hash())


func test_other_tuning_is_tried_under_the_name_in_the_designers_file_once():
	world.start_recording(PATH)
	run(3)
	world.stop_recording()
	var tuning := FileAccess.open("user://tuning.yaml", FileAccess.WRITE)
	tuning.store_string("{wary: 1, include: '%s', profiles: {plain: {extends: plain, awareness: {gain: 1}}}}"
			% ProjectSettings.globalize_path(guard.file))
	tuning.close()
	var changes := _wary("whatif", ["--profiles", ProjectSettings.globalize_path("user://tuning.yaml")])
	check("sooner" in changes, changes)


func test_recording_says_what_is_wrong_once():
	check(not world.save_recording(PATH))
	reported("the world has no ring")
	check(not world.start_recording("user://nowhere/room.waryrec"))
	reported("cannot write")
	check(not world.start_recording("", -1))
	reported("recording.seconds")
	check(world.start_recording() and not world.start_recording(PATH))
	reported("already")
	check(not world.save_recording("user://nowhere/room.waryrec"))
	reported("cannot write 'user://nowhere/room.waryrec'")

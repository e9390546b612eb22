extends SceneTree
## Times 1,000 observers under wary and under plain GDScript, in alternating rounds, so that a busy machine slows all
## alike. It fails unless they cast the same rays and reach the same stages, to within 1%.

const Town := preload("town.gd")
const WARM_UP_FRAMES := 120
const ROUNDS := 20
const FRAMES_A_ROUND := 15
const TITLES: PackedStringArray = ["plain GDScript", "wary, physics rays", "wary, baked rays"]


func _initialize() -> void:
	var towns: Array[Town] = [Town.new(), Town.new(), Town.new()]
	towns[0].use_rival()
	towns[1].use_wary(WaryWorld.Rays.PHYSICS)
	towns[2].use_wary(WaryWorld.Rays.BAKED)
	for town: Town in towns:
		root.add_child(town)
	await physics_frame
	await physics_frame
	for town: Town in towns:
		_play(town, WARM_UP_FRAMES)
		town.times.clear()
		town.rays = 0
	for turn: int in ROUNDS * towns.size():
		_play(towns[turn % towns.size()], FRAMES_A_ROUND)
	quit(0 if _report(towns) else 1)


func _play(town: Town, frames: int) -> void:
	for frame: int in frames:
		town.play_frame()


func _median(town: Town) -> float:
	town.times.sort()
	return town.times[town.times.size() >> 1]


## Returns whether all did the same job.
func _report(towns: Array[Town]) -> bool:
	print("Godot %s on %s" % [Engine.get_version_info().string, OS.get_processor_name()])
	print("%-20s %12s %8s %14s %14s" % ["", "ms a frame", "speed", "rays a frame", "stage changes"])
	var agree := true
	for index: int in towns.size():
		var town := towns[index]
		var speed := _median(towns[0]) / _median(town)
		var rays := float(town.rays) / town.times.size()
		print("%-20s %12.2f %7.1fx %14.0f %14d" % [TITLES[index], _median(town), speed, rays, town.stage_changes])
		agree = agree and _is_close(town.rays, towns[0].rays) and _is_close(town.stage_changes, towns[0].stage_changes)
	if not agree:
		printerr("They did not do the same job, so these times cannot be compared.")
	return agree


func _is_close(count: int, expected: int) -> bool:
	return absi(count - expected) <= expected / 100.0

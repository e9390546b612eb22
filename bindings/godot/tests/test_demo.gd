## The demo, played by the engine's own frames and the player's own keys. Each frame is made to last four times as long.
extends "suite.gd"

const SPEED_UP := 4
const ACTIONS := [&"left", &"right", &"up", &"down", &"run", &"crouch"]
const MANOR := preload("res://manor.tscn")
const CELLAR := preload("res://top_down/cellar.tscn")
const ROOFTOPS := preload("res://side_view/rooftops.tscn")

var thief


static func views_of(_test: String) -> Array:
	return ["3D"]


func open_room(_rays = WaryWorld.Rays.PHYSICS):
	Engine.time_scale = SPEED_UP


func _exit_tree():
	Engine.time_scale = 1
	_hold([])


## With a cast, the other characters are left out, and these stand still until something disturbs them.
func _open(scene: PackedScene, cast = null):
	room = scene.instantiate()
	thief = room.get_node("Thief")
	player = WaryActor.of(thief)
	for child in room.get_children() if cast != null else []:
		if child.name in cast:
			child.set(&"route", [])
		elif child.has_node("WaryObserver"):
			child.free()
	# Tracing them takes most of a frame, and changes nothing in the game.
	for cone in room.find_children("WaryVisionCone"):
		cone.visible = false
	add_child(room)
	world = player.world
	await frames()


## Metres on the manor's floor, or tiles in 2D.
func _spot(x: float, y: float):
	return Vector3(x, 1, y) if thief is Node3D else Vector2(x, y) * 32


func _post(title: String, place, facing) -> WaryObserver:
	var body = room.get_node(title)
	body.position = place
	body.look_at(facing)
	return body.observer


func _hold(actions: Array):
	for action in ACTIONS:
		if action in actions:
			Input.action_press(action)
		else:
			Input.action_release(action)


func _press(key: Key):
	var event := InputEventKey.new()
	event.physical_keycode = key
	event.pressed = true
	get_viewport().push_input(event)


## Plays until something is so, and returns whether it came about in time.
func _until(is_so: Callable, seconds: float) -> bool:
	for frame in roundi(seconds / STEP / SPEED_UP):
		if is_so.call():
			return true
		await frames(1)
	return false


func _wait(seconds: float):
	await frames(roundi(seconds / STEP / SPEED_UP))


func _says(words: String) -> bool:
	return words in room.get_node("Game/Message").text


## Steers the thief through these pairs of coordinates, or until the game ends.
func _walk(corners: Array, also_held := []):
	for corner in corners:
		var goal = _spot(corner[0], corner[1])
		var arrived := await _until(func(): return _steer(goal, also_held) or get_tree().paused, 20)
		check(arrived, "he is stuck at %s, short of %s" % [thief.position, goal])
	_hold(also_held)


func _steer(goal, also_held: Array) -> bool:
	var way = goal - thief.position
	way = Vector2(way.x, way.z) if way is Vector3 else way / 32
	var pressed := {left = way.x < -0.2, right = way.x > 0.2, up = way.y < -0.2, down = way.y > 0.2}
	var keys := ACTIONS.filter(func(action): return pressed.get(action, false))
	_hold(keys + also_held)
	return keys.is_empty()


func test_a_guard_hunts_round_a_wall_and_finds_a_hidden_thief():
	await _open(MANOR, ["YardGuard"])
	guard = _post("YardGuard", _spot(-8, 8.5), _spot(0, 8.5))
	thief.position = _spot(-11.5, 8.5)
	var searches := record(guard.search_began)
	await _wait(0.5)
	equal(guard.stage, Wary.Stage.UNAWARE)
	await _walk([[-11.5, 6], [-11.5, 9], [-11.5, 6], [-11.5, 9]], [&"run"])
	await _walk([[-14, 9]], [&"crouch"])
	check(guard.get_fact(&"search.active") and not guard.get_fact(&"focus.visible"), guard.explain(player))
	check(world.find_route(_spot(-8, 8.5), thief.position).distance > 10, "wary does not know of the wall")
	check(await _until(_says.bind("Caught"), 25), guard.explain(player))
	check(guard.body.position.x < -10.25 and searches[0][0] == player, str(searches))


func test_guards_search_together_and_calm_down_wary():
	await _open(MANOR, ["YardGuard", "PorchGuard"])
	guard = _post("YardGuard", _spot(0, 4), _spot(-5, 4))
	var ally := _post("PorchGuard", _spot(6, 3), _spot(12, 3))
	thief.position = _spot(-4.5, 4.5)
	check(await _until(func(): return guard.stage == Wary.Stage.AWARE, 5))
	thief.set_physics_process(false)
	thief.position = _spot(-40, 0)
	check(await _until(func(): return ally.get_search().get("searchers") == 2, 5), ally.explain_plans())
	await _wait(4)
	check(guard.get_search().position.distance_to(ally.get_search().position) > 2, "they do not split up")
	check(await _until(func(): return not (guard.get_search() or guard.stage), 30), guard.explain(player))
	check(guard.get_fact(&"wariness") > 0.4 and room.get_node("Game/Wariness").value > 0.4)


func test_a_thrown_stone_draws_a_guard():
	await _open(MANOR, ["YardGuard"])
	guard = _post("YardGuard", _spot(-7, 0.5), _spot(0, 0.5))
	thief.position = _spot(-11, 6)
	await _wait(0.5)
	_press(KEY_SPACE)
	var stone = room.get_node("Stone")
	check(await _until(func(): return guard.body.position.distance_to(stone.position) < 3, 6), guard.explain(null))
	check(guard.body.position.x < -8 and not guard.get_record(player).known)


func test_a_hedge_hides_only_a_thief_who_crouches():
	await _open(MANOR, ["YardGuard"])
	guard = _post("YardGuard", _spot(-5.5, 4.5), _spot(-5.5, 0))
	thief.position = _spot(-5.5, 1)
	_hold([&"crouch"])
	await _wait(4)
	equal([guard.awareness, guard.explain_senses(player)[0].reason], [0.0, "occluded"])
	_hold([])
	check(await _until(func(): return guard.stage == Wary.Stage.AWARE, 6), guard.explain(player))


func test_darkness_hides_until_a_lantern_is_brought():
	await _open(MANOR, ["YardGuard"])
	guard = _post("YardGuard", _spot(-11.5, 0), _spot(-12, -8))
	thief.position = _spot(-12, -8)
	await _wait(4)
	equal([guard.awareness, guard.explain_senses(player)[0].reason], [0.0, "dark"])
	room.get_node("Lanterns/Yard").position = Vector3(-12, 2.3, -6.5)
	check(await _until(func(): return guard.stage == Wary.Stage.AWARE, 6), guard.explain(player))


func test_a_shut_door_muffles():
	await _open(MANOR, ["HallGuard"])
	guard = _post("HallGuard", _spot(3, -4.5), _spot(3, -9))
	guard.body.set_physics_process(false)
	var way: Array = world.find_route(_spot(3, 2), guard.body.position).points
	check(way.any(func(point): return point.door == room.get_node("Doors/Front/Leaf/WaryDoor")), str(way))
	var heard := []
	for place in [_spot(-13, 8), _spot(3.8, 0.5)]:
		thief.position = place
		await _wait(1.5)
		world.report_noise({position = _spot(3, 2), radius = 15})
		await frames()
		heard.append(guard.get_fact(&"ears.strength"))
	check(heard[0] > 0 and heard[0] < heard[1] * 0.7, "he hears %s shut and %s open" % heard)


func test_the_cook_flees_and_calls_a_guard():
	await _open(MANOR, ["Cook", "HallGuard"])
	guard = _post("HallGuard", _spot(0, -4.5), _spot(5, -4.5))
	var cook = room.get_node("Cook")
	var calls := record(guard.relayed)
	thief.position = _spot(-4, -3.4)
	check(await _until(func(): return cook.position.distance_to(thief.position) > 6, 10), cook.observer.explain_plans())
	check(await _until(func(): return calls, 3) and calls[0] == [player, cook.observer], str(calls))


func test_a_key_saves_the_last_minute():
	await _open(MANOR)
	await _wait(1)
	_press(KEY_P)
	check(_says("wary run"))
	equal(FileAccess.get_file_as_bytes("user://last_minute.waryrec") == world.get_recording(), true)
	check(world.get_recording_status().seconds >= 1)


## He creeps behind the hall's guard: along one side of the table on the way in, and the other on the way out.
func test_the_manor_is_won_by_a_sneak():
	await _open(MANOR)
	await _walk([[-11.5, 5], [-11.5, -5]])
	var sentry = room.get_node("HallGuard")
	await _walk([[-9, -5], [-9, -7.8], [-3.5, -7.8]], [&"crouch"])
	check(await _until(func(): return sentry.position.x > 1 and sentry.position.z < -7, 30), "he never passes the door")
	await _walk([[10, -7.8], [12, -5.5], [10.8, -6.5]], [&"crouch"])
	check(_says("uneasy"), room.get_node("Game/Message").text)
	check(await _until(func(): return absf(sentry.position.x - 3) < 0.5 and sentry.position.z > -6, 30))
	await _walk([[10, -7.8], [7.5, -7.8], [7.5, -5.4], [-0.9, -5.4]], [&"crouch"])
	await _walk([[-0.9, -7.8], [-9, -7.8], [-9, -5], [-11.5, -5]], [&"crouch"])
	await _walk([[-11.5, 5], [-13, 8]])
	check(_says("got away"), room.get_node("Game/Message").text)


func test_the_manor_is_lost_by_a_blunder():
	await _open(MANOR)
	await _walk([[-11.5, 3], [-8, 3.5], [0, 3.5]], [&"run"])
	check(await _until(_says.bind("Caught"), 10))


func test_the_cellar_guard_hunts_round_the_tiles():
	await _open(CELLAR, ["HallGuard"])
	guard = _post("HallGuard", _spot(9, 9), _spot(9, 0))
	thief.position = _spot(6, 10.5)
	await _wait(0.5)
	await _walk([[6, 9], [6, 11], [6, 9], [6, 11], [6, 9]], [&"run"])
	check(guard.get_fact(&"search.active") and not guard.get_fact(&"focus.visible"), guard.explain(player))
	check(await _until(_says.bind("Caught"), 25), guard.explain(player))


func test_the_cellar_s_crates_hide_only_a_thief_who_crouches():
	await _open(CELLAR, ["HallGuard"])
	guard = _post("HallGuard", _spot(13.5, 11.5), _spot(13.5, 15))
	thief.position = _spot(13.5, 14.4)
	_hold([&"crouch"])
	await _wait(2)
	equal([guard.awareness, guard.explain_senses(player)[0].reason], [0.0, "occluded"])
	_hold([])
	check(await _until(func(): return guard.stage == Wary.Stage.AWARE, 6), guard.explain(player))


func test_the_rooftop_guard_sees_only_the_way_that_his_sprite_faces():
	await _open(ROOFTOPS)
	guard = room.get_node("Guard").observer
	thief.position.x = 7 * 32
	check(await _until(func(): return guard.body.get_node("Sprite2D").flip_h, 10))
	equal(guard.awareness, 0.0)
	check(await _until(_says.bind("Caught"), 10), guard.explain(player))


func test_the_rooftops_are_won_over_the_guard_s_head():
	await _open(ROOFTOPS)
	await _leap(&"right", _says.bind("uneasy"))
	await _leap(&"left", _says.bind("got away"))


func _leap(way: StringName, is_done: Callable):
	_hold([way, &"up"])
	check(await _until(is_done, 15), "he is at %s" % thief.position)


func test_the_number_keys_lead_to_scenes_that_open_without_warnings():
	await _open(MANOR)
	for scene in [[KEY_2, CELLAR], [KEY_3, ROOFTOPS], [KEY_1, MANOR]]:
		_press(scene[0])
		if is_instance_valid(room):
			room.free()
		await get_tree().scene_changed
		await frames(3)
		equal(get_tree().current_scene.scene_file_path, scene[1].resource_path)
		for node in get_tree().current_scene.find_children("Wary*"):
			if node.has_method(&"_get_configuration_warnings"):
				equal([node.name, node._get_configuration_warnings()], [node.name, []])
	get_tree().unload_current_scene()

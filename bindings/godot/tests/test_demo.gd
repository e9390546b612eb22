## The demo, played by the engine's own frames.
extends "suite.gd"


func _open_demo():
	room.free()
	room = load("res://courtyard.tscn").instantiate()
	add_child(room)
	room.get_node("WaryOverlay").hide()
	await frames()


func test_a_thrown_stone_draws_a_guard_once():
	await _open_demo()
	var sentry = room.get_node("Guard2")
	sentry.route = PackedVector3Array()
	sentry.position = Vector3(-12, 0, -7)
	var landing: Vector3 = room.get_node("Thief").position + Vector3.FORWARD * 6
	await frames(30)
	near(sentry.position, Vector3(-12, 0, -7))
	var throw := InputEventAction.new()
	throw.action = &"ui_accept"
	throw.pressed = true
	get_viewport().push_input(throw)
	await frames(180)
	check(sentry.position.distance_to(landing) < 3.5, "he is at %s" % sentry.position)


func test_a_thief_in_the_open_is_caught_once():
	await _open_demo()
	room.get_node("Thief").position = Vector3(-5, 0, -2)
	await frames(360)
	check("Caught" in room.get_node("Hud/Message").text)


func test_the_gem_wins_once():
	await _open_demo()
	room.get_node("Thief").position = Vector3(12, 0, -5)
	Input.action_press(&"ui_up")
	await frames(30)
	Input.action_release(&"ui_up")
	check("You have the gem" in room.get_node("Hud/Message").text)

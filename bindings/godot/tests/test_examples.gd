## The examples. Neither behaviour-tree addon is at hand, so stand-ins have their documented names. Nor is Godot's
## C#, so that script is read as text, and what it names is looked up on the real nodes.
extends "stage.gd"

const Bridge := preload("res://examples/blackboard_bridge.gd")
const CSHARP := "res://examples/CSharpGuard.cs"
const CSHARP_TYPES := {Node = TYPE_OBJECT, int = TYPE_INT, Variant = TYPE_NIL}


class BeehaveBoard:
	extends Node

	var values := {}

	func set_value(key: Variant, value: Variant, _blackboard_name := "default"):
		values[key] = value


class LimboBoard:
	extends RefCounted

	var values := {}

	func set_var(var_name: StringName, value: Variant):
		values[var_name] = value


class Brain:
	extends Node

	var blackboard
	var stages := []

	func _physics_process(_delta):
		stages.append(blackboard.values.get("stage") if blackboard else null)


func _bridge(blackboard, prefix := "") -> Brain:
	var brain := Brain.new()
	brain.blackboard = blackboard
	if blackboard is Node:
		brain.add_child(blackboard)
	var bridge := Bridge.new()
	bridge.name = "Bridge"
	bridge.tree = brain
	bridge.prefix = prefix
	guard.body.add_child(brain)
	guard.body.add_child(bridge, true)
	return brain


func test_the_bridge_fills_both_kinds_of_blackboard_on_open_ground():
	guard = add_guard()
	player = add_player(at(0, 4))
	guard.apply(WaryFile.presets().get_place("flee"), "refuge")
	var brains := [_bridge(BeehaveBoard.new()), _bridge(LimboBoard.new())]
	await seconds(2.5)
	for brain in brains:
		var values = brain.blackboard.values
		equal([brain.stages[0], values.stage, values.focus_engage], [Wary.Stage.UNAWARE, Wary.Stage.AWARE, true])
		check(values.focus_target == player.body and values.wariness > 0)
		near(values.focus_position, player.body.position)
		near(values.refuge_position, guard.get_fact(&"refuge.position"))
	player.body.free()
	world.report_noise({position = at(3, 3)})
	await seconds(1)
	for brain in brains:
		var values = brain.blackboard.values
		equal([values.focus_target, values.search_active], [null, true])
		near(values.search_position, guard.get_fact(&"search.position"))


func test_the_bridge_clears_a_fact_that_has_gone_and_follows_a_new_blackboard_once():
	guard = add_guard()
	var brain := _bridge(LimboBoard.new(), "wary_")
	guard.set_fact(&"post", "gate")
	await frames()
	equal(brain.blackboard.values.wary_post, "gate")
	guard.set_fact(&"post", null)
	brain.blackboard = LimboBoard.new()
	await frames()
	equal([brain.blackboard.values.wary_post, brain.blackboard.values.wary_stage], [null, Wary.Stage.UNAWARE])


func test_the_bridge_says_once_what_it_lacks_once():
	guard = add_guard()
	_bridge(null)
	await frames(4)
	equal(printed.size(), 1)
	reported("Guard/Bridge needs a `tree` with a Beehave or LimboAI blackboard")
	room.remove_child(guard.body)
	guard.body.queue_free()
	room.add_child(Bridge.new())
	await frames(4)
	reported("needs an `observer`")


## The groups of each match in the C#, of which there must be some.
func _in_csharp(pattern: String) -> Array:
	var matches := RegEx.create_from_string(pattern).search_all(FileAccess.get_file_as_string(CSHARP))
	check(matches, "nothing matches %s" % pattern)
	return matches.map(func(found): return found.strings.slice(1))


func _named(list: Array, title: String) -> Dictionary:
	var found := list.filter(func(entry): return entry.name == title)
	check(found, "there is no %s" % title)
	return found[0] if found else {args = [], default_args = []}


func test_the_csharp_names_what_the_nodes_have_once():
	guard = add_guard()
	player = add_player()
	for use in _in_csharp(r'(\w+)\.[GS]et\("(\w+)"'):
		_named((guard if use[0] == "_observer" else player).get_property_list(), use[1])
	for use in _in_csharp(r'\.Call\("(\w+)"([^)]*)\)'):
		var method := _named(guard.get_method_list(), use[0])
		var left_out: int = method.args.size() - use[1].count(",")
		check(left_out >= 0 and left_out <= method.default_args.size(), "%s takes other arguments" % use[0])
	for use in _in_csharp(r'\.Connect\("(\w+)", Callable\.From<(.*)>'):
		var types: Array = _named(guard.get_signal_list(), use[0]).args.map(func(argument): return argument.type)
		equal(Array(use[1].split(", ")).map(func(word): return CSHARP_TYPES[word]), types)
	for use in _in_csharp(r'"get_fact", "(.*?)"'):
		check(use[0] in guard.get_facts(), "there is no fact %s" % use[0])
	equal(_in_csharp(r"enum Stage \{ (.*) \}")[0][0].to_upper(), ", ".join(Wary.Stage.keys()))

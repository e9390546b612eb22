## Uses every node, and calls every method that needs no arguments, in 3D and 2D, and then opens the demo's scenes. Where
## the library is missing, the one message that says so must be all that this prints before its last line.
extends SceneTree

const FRAMES := 40
const DEMO_SCENES: PackedStringArray = ["res://manor.tscn", "res://top_down/cellar.tscn", "res://side_view/rooftops.tscn"]


func _initialize() -> void:
	for flat: bool in [false, true]:
		var level: Node = Node2D.new() if flat else Node3D.new()
		root.add_child(level)
		var guard: WaryObserver = _character(level, [WaryObserver.new(), WaryVisionCone.new()])
		var steps := WaryNoise.new()
		steps.footsteps = true
		var player: WaryTarget = _character(level, [WaryTarget.new(), steps, WaryLamp.new()])
		_character(level, [WaryDoor.new(), WaryOccluder.new(), WaryZone.new(), WaryLink.new()])
		for node: Node in [WaryLevel.new(), WaryLights.new(), WaryLightGem.new(), WaryIndicator.new(), WaryOverlay.new()]:
			level.add_child(node)
		level.add_child(PointLight2D.new() if flat else OmniLight3D.new())
		level.add_child(Camera2D.new() if flat else Camera3D.new())
		for frame: int in FRAMES:
			await physics_frame
		steps.emit()
		_use(guard, player)
		level.free()
	for scene: String in DEMO_SCENES:
		change_scene_to_file(scene)
		for frame: int in FRAMES:
			await physics_frame
	print("The game ran to its end, and the library is %s." % ("there" if Wary.is_available() else "missing"))
	quit()


## Returns the first of the nodes.
func _character(level: Node, nodes: Array[Node]) -> Node:
	var body: Node = CharacterBody2D.new() if level is Node2D else CharacterBody3D.new()
	for node: Node in nodes:
		body.add_child(node)
	level.add_child(body)
	return nodes[0]


## As a game's scripts do, it trusts each result to have its type and its keys.
func _use(guard: WaryObserver, player: WaryTarget) -> void:
	var engages: bool = guard.get_fact(&"enemy.engage")
	var searches: bool = guard.get_fact(&"search.active")
	var awareness: float = guard.get_record(player).awareness + guard.awareness + guard.get_choice().score
	assert(not engages and not searches and awareness == 0 and guard.get_target() == null)
	assert(guard.get_view([guard.get_feet_position()])[0] == 0)
	player.make_noise()
	player.tags.append("thief")
	guard.apply(WaryFile.presets().get_sense("hard_eyes"))
	guard.world.set_relation(guard, "players", Wary.Relation.NEUTRAL)
	for node: Node in [guard, player, guard.world]:
		for method: Dictionary in (node.get_script() as Script).get_script_method_list():
			if not str(method.name).begins_with("_") and method.name[0] != "@" and len(method.args) == len(method.default_args):
				node.call(method.name)

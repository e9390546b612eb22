extends Node
## Keeps a Beehave or LimboAI blackboard filled with what a [WaryObserver] knows.
##
## Put it on a Node under the guard, and set [member tree]. Each of the observer's facts becomes a variable, with
## underscores for dots: [code]stage[/code], [code]is_alerted[/code], [code]wariness[/code], [code]focus_target[/code],
## [code]focus_position[/code], [code]focus_engage[/code], [code]search_active[/code], [code]search_position[/code], and
## [code]NAME_position[/code] for each place. An actor is given as its character, and a fact without a value is null.

## A BeehaveTree, or LimboAI's BTPlayer or LimboHSM.
@export var tree: Node
## If empty, the one under this node's parent.
@export var observer: WaryObserver
## Goes before each name, to keep them apart from the tree's own variables.
@export var prefix := ""

var _variables: Dictionary[String, String] = {}


func _ready() -> void:
	process_physics_priority = -1  # Before the tree ticks.
	if not observer:
		observer = WaryActor.of(get_parent()) as WaryObserver
	_fill.call_deferred()


func _physics_process(_delta: float) -> void:
	_fill()


func _fill() -> void:
	if not can_process() or not is_physics_processing():
		return
	var setter := _find_setter()
	if not observer or not setter.is_valid():
		var missing := "a `tree` with a Beehave or LimboAI blackboard" if observer else "an `observer`"
		push_error("%s needs %s" % [get_path(), missing])
		set_physics_process(false)
		return
	var facts := observer.get_facts()
	for key: String in facts:
		if key not in _variables:
			_variables[key] = prefix + key.replace(".", "_")
	# This takes in the facts that have gone, so that their variables are cleared.
	for key: String in _variables:
		var value: Variant = facts.get(key)
		setter.call(_variables[key], (value as WaryActor).body if value is WaryActor else value)


## Both addons call their class Blackboard, so this goes by the method. It is asked anew, as a tree may swap blackboards.
func _find_setter() -> Callable:
	var blackboard: Object = tree.get(&"blackboard") if tree else null
	for method: StringName in [&"set_value", &"set_var"]:
		if blackboard and blackboard.has_method(method):
			return Callable(blackboard, method)
	return Callable()

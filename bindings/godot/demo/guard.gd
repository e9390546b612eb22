extends "walker.gd"
## Chases what he is sure of, goes for a closer look at what he is not, searches where wary sends him,
## and otherwise patrols.

const PATROL_SPEED := 1.3
const SEARCH_SPEED := 2.4
const CHASE_SPEED := 4.2
const REACH := 1.3

## Where he walks, in turn.
@export var route := PackedVector3Array()

var _leg := 0

@onready var _mark: Label3D = $Mark


func _physics_process(_delta: float) -> void:
	var is_searching: bool = observer.get_fact(&"search.active")
	var sees: bool = observer.get_fact(&"focus.visible")
	_mark.text = "!" if observer.stage == Wary.Stage.AWARE else "?" if sees or is_searching else ""
	if sees and observer.get_fact(&"focus.engage"):
		_chase(observer.get_target_position())
	elif sees:
		walk_to(observer.get_target_position(), PATROL_SPEED, observer.get_target_position())
	elif is_searching:
		walk_to(observer.get_fact(&"search.position"), SEARCH_SPEED, observer.get_fact(&"search.look"))
	elif route and walk_to(route[_leg], PATROL_SPEED):
		_leg = (_leg + 1) % route.size()


func _chase(thief: Vector3) -> void:
	walk_to(thief, CHASE_SPEED, thief)
	if global_position.distance_to(thief) < REACH:
		get_tree().call_group(&"game", &"lose")

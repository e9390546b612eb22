extends "walker.gd"
## Runs from an intruder to the place that her profile calls "refuge", and goes back to work once she is calm.

const WALK_SPEED := 1.3
const RUN_SPEED := 4.0

@onready var _post := global_position
@onready var _stove := global_position - global_basis.z * 2
@onready var _mark: Label3D = $Mark


func _physics_process(_delta: float) -> void:
	var refuge: Variant = observer.get_fact(&"refuge.position")
	_mark.text = "" if refuge == null else "Help!"
	if refuge != null:
		walk_to(refuge, RUN_SPEED)
	elif observer.has_target():
		face(observer.get_target_position())
	elif walk_to(_post, WALK_SPEED):
		face(_stove)

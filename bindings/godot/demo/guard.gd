extends CharacterBody3D
## Patrols, walks to what he has noticed, and runs at what he is sure of. All that he knows comes from wary.

signal caught

const WALK_SPEED := 1.5
const RUN_SPEED := 4.0
const REACH := 1.0
const TURN_SPEED := 3.0

## Where he walks, in turn.
@export var route := PackedVector3Array()

var _leg := 0

@onready var _observer: WaryObserver = $WaryObserver
@onready var _mark: Label3D = $Mark


func _ready() -> void:
	_observer.stage_changed.connect(_on_stage_changed)


func _physics_process(delta: float) -> void:
	var lead: Variant = _observer.get_target_position()
	if lead == null:
		if route and _walk_to(route[_leg], WALK_SPEED, delta):
			_leg = (_leg + 1) % route.size()
		return
	var engages: bool = _observer.get_fact(&"focus.engage")
	if _walk_to(lead, RUN_SPEED if engages else WALK_SPEED, delta):
		if engages and _observer.get_fact(&"focus.visible"):
			caught.emit()
		rotate_y(TURN_SPEED / 2 * delta)


## Returns whether he is there.
func _walk_to(place: Vector3, speed: float, delta: float) -> bool:
	var way := (place - global_position).slide(Vector3.UP)
	if way.length() < REACH:
		return true
	rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), TURN_SPEED * delta)
	velocity = way.normalized() * speed
	move_and_slide()
	return false


func _on_stage_changed(_target: WaryActor, _from: Wary.Stage, _to: Wary.Stage) -> void:
	_mark.text = ["", "?", "??", "!"][_observer.stage]

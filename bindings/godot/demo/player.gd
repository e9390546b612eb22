extends CharacterBody3D
## The thief. Running is loud, and a thrown stone makes a noise somewhere else.

const WALK_SPEED := 2.6
const RUN_SPEED := 5.0
const STRIDE_SECONDS := 0.4
const THROW_METERS := 6.0

var _stride := 0.0

@onready var _target: WaryTarget = $WaryTarget


func _physics_process(delta: float) -> void:
	var heading := Vector3(_axis(KEY_A, KEY_D, &"ui_left", &"ui_right"), 0, _axis(KEY_W, KEY_S, &"ui_up", &"ui_down"))
	var runs := Input.is_physical_key_pressed(KEY_SHIFT)
	velocity = heading.normalized() * (RUN_SPEED if runs else WALK_SPEED)
	move_and_slide()
	if heading:
		look_at(global_position + heading)
	_stride -= delta
	if heading and runs and _stride <= 0:
		_stride = STRIDE_SECONDS
		_target.make_noise(7, 1, {tag = "footstep"})


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"ui_accept"):
		var landing := global_position - global_basis.z * THROW_METERS
		_target.world.report_noise({position = landing, radius = 14, tag = "stone"})


func _axis(less: Key, more: Key, less_action: StringName, more_action: StringName) -> float:
	var keys := float(Input.is_physical_key_pressed(more)) - float(Input.is_physical_key_pressed(less))
	return keys if keys else Input.get_axis(less_action, more_action)

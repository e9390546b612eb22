extends Area3D
## Slides open while anyone is near. The WaryDoor under its leaf follows by itself.

const WIDTH := 1.9
const SPEED := 5.0

@onready var _leaf: AnimatableBody3D = $Leaf


func _physics_process(delta: float) -> void:
	var goal := WIDTH if has_overlapping_bodies() else 0.0
	if not is_equal_approx(_leaf.position.x, goal):
		_leaf.position.x = move_toward(_leaf.position.x, goal, SPEED * delta)

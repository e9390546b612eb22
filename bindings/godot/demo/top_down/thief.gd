extends CharacterBody2D
## The player, seen from above. No shape can say how tall he is here, so his crouch tells wary.

const CROUCH_SPEED := 45.0
const WALK_SPEED := 90.0
const RUN_SPEED := 165.0
const STANDING_METERS := 1.8
const CROUCHING_METERS := 0.9

@onready var _target: WaryTarget = $WaryTarget
@onready var _sprite: Sprite2D = $Sprite2D
@onready var _full_size := _sprite.scale


func _physics_process(_delta: float) -> void:
	var crouches := Input.is_action_pressed(&"crouch")
	_target.height = CROUCHING_METERS if crouches else STANDING_METERS
	_sprite.scale = _full_size * (0.75 if crouches else 1.0)
	var speed := CROUCH_SPEED if crouches else RUN_SPEED if Input.is_action_pressed(&"run") else WALK_SPEED
	velocity = Input.get_vector(&"left", &"right", &"up", &"down") * speed
	if velocity:
		_sprite.rotation = velocity.angle()
	move_and_slide()

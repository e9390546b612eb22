extends CharacterBody2D
## The player, seen from the side. His crouch changes only his collision shape and his sprite.

const CROUCH_SPEED := 45.0
const WALK_SPEED := 90.0
const RUN_SPEED := 165.0
const JUMP_SPEED := 400.0
const STANDING_HEIGHT := 30.0
const CROUCHING_HEIGHT := 20.0

@onready var _shape: CollisionShape2D = $CollisionShape2D
@onready var _sprite: Sprite2D = $Sprite2D


func _physics_process(delta: float) -> void:
	var crouches := Input.is_action_pressed(&"crouch") or Input.is_action_pressed(&"down")
	_set_height(CROUCHING_HEIGHT if crouches else STANDING_HEIGHT)
	var speed := CROUCH_SPEED if crouches else RUN_SPEED if Input.is_action_pressed(&"run") else WALK_SPEED
	velocity = Vector2(Input.get_axis(&"left", &"right") * speed, velocity.y) + get_gravity() * delta
	if is_on_floor() and Input.is_action_pressed(&"up"):
		velocity.y = -JUMP_SPEED
	if velocity.x:
		_sprite.flip_h = velocity.x < 0
	move_and_slide()


## His feet stay on the floor.
func _set_height(height: float) -> void:
	var capsule: CapsuleShape2D = _shape.shape
	if capsule.height != height:
		capsule.height = height
		_shape.position.y = (STANDING_HEIGHT - height) / 2
		_sprite.position.y = _shape.position.y
		_sprite.scale.y = _sprite.scale.x * height / STANDING_HEIGHT

extends CharacterBody3D
## The player. Nothing here speaks to wary: it reads his collision shape, his speed and the light on him.

const Stone := preload("stone.tscn")
const CROUCH_SPEED := 1.4
const WALK_SPEED := 2.8
const RUN_SPEED := 5.2
const STANDING_HEIGHT := 2.0
const CROUCHING_HEIGHT := 1.0
const THROW := Vector3(0, 4, -7)

@onready var _shape: CollisionShape3D = $CollisionShape3D
@onready var _figure: Node3D = $Figure


func _physics_process(delta: float) -> void:
	var crouches := Input.is_action_pressed(&"crouch")
	_set_height(CROUCHING_HEIGHT if crouches else STANDING_HEIGHT)
	var stick := Input.get_vector(&"left", &"right", &"up", &"down")
	var speed := CROUCH_SPEED if crouches else RUN_SPEED if Input.is_action_pressed(&"run") else WALK_SPEED
	velocity = Vector3(stick.x * speed, velocity.y, stick.y * speed) + get_gravity() * delta
	move_and_slide()
	if stick:
		rotation.y = rotate_toward(rotation.y, atan2(-stick.x, -stick.y), 14 * delta)


func _unhandled_input(event: InputEvent) -> void:
	if event.is_action_pressed(&"throw"):
		var stone: RigidBody3D = Stone.instantiate()
		stone.position = position + Vector3.UP / 2
		stone.linear_velocity = basis * THROW
		add_sibling(stone, true)


## His feet stay on the floor.
func _set_height(height: float) -> void:
	var capsule: CapsuleShape3D = _shape.shape
	if capsule.height != height:
		capsule.height = height
		_shape.position.y = (height - STANDING_HEIGHT) / 2
		_figure.scale.y = height / STANDING_HEIGHT

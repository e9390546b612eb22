extends CharacterBody2D
## Paces his roof, and goes for what he has noticed. He turns only by his sprite's flip_h, which wary follows.

const PATROL_SPEED := 35.0
const SEARCH_SPEED := 60.0
const CHASE_SPEED := 135.0
const REACH := 28.0

## The ends of his beat, which he never leaves.
@export var left_end := 0.0
@export var right_end := 0.0

@onready var observer: WaryObserver = $WaryObserver
@onready var _sprite: Sprite2D = $Sprite2D


func _physics_process(delta: float) -> void:
	var speed := PATROL_SPEED
	var lead: Variant = observer.get_target_position()
	if lead != null and observer.get_fact(&"focus.visible"):
		speed = CHASE_SPEED if observer.get_fact(&"focus.engage") else PATROL_SPEED
		if speed == CHASE_SPEED and global_position.distance_to(lead) < REACH:
			get_tree().call_group(&"game", &"lose")
	elif lead != null and not observer.get_fact(&"focus.missing"):
		speed = SEARCH_SPEED
	else:
		lead = null
	if lead != null and absf((lead as Vector2).x - global_position.x) > 4:
		_sprite.flip_h = (lead as Vector2).x < global_position.x
	if global_position.x <= left_end if _sprite.flip_h else global_position.x >= right_end:
		speed = 0.0
		if lead == null:
			_sprite.flip_h = not _sprite.flip_h
	velocity = Vector2(-speed if _sprite.flip_h else speed, velocity.y) + get_gravity() * delta
	move_and_slide()

extends CharacterBody2D
## The manor's guard, seen from above. Speeds and positions are in pixels, and guards.yaml is the same.

const PATROL_SPEED := 42.0
const SEARCH_SPEED := 77.0
const CHASE_SPEED := 135.0
const TURN_SPEED := 5.0
const REACH := 32.0

## Where he walks, in turn.
@export var route := PackedVector2Array()

var _leg := 0

@onready var observer: WaryObserver = $WaryObserver
@onready var _agent: NavigationAgent2D = $NavigationAgent2D


func _physics_process(_delta: float) -> void:
	var sees: bool = observer.get_fact(&"focus.visible")
	if sees and observer.get_fact(&"focus.engage"):
		_chase(observer.get_target_position())
	elif sees:
		_walk_to(observer.get_target_position(), PATROL_SPEED, observer.get_target_position())
	elif observer.get_fact(&"search.active"):
		_walk_to(observer.get_fact(&"search.position"), SEARCH_SPEED, observer.get_fact(&"search.look"))
	elif route and _walk_to(route[_leg], PATROL_SPEED):
		_leg = (_leg + 1) % route.size()


func _chase(thief: Vector2) -> void:
	_walk_to(thief, CHASE_SPEED, thief)
	if global_position.distance_to(thief) < REACH:
		get_tree().call_group(&"game", &"lose")


## Takes a step, facing the way that he goes or else [param sight]. Returns whether he is as near as he can get.
func _walk_to(goal: Vector2, speed: float, sight: Variant = null) -> bool:
	if _agent.target_position.distance_to(goal) > 10:
		_agent.target_position = goal
	var next := _agent.get_next_path_position()
	var is_there := _agent.is_navigation_finished()
	if sight != null or not is_there:
		_face(next if sight == null else sight)
	if not is_there:
		velocity = global_position.direction_to(next) * speed
		move_and_slide()
	return is_there


func _face(point: Vector2) -> void:
	rotation = rotate_toward(rotation, global_position.angle_to_point(point), TURN_SPEED * get_physics_process_delta_time())

extends CharacterBody3D
## Walks by Godot's navigation. wary only ever says where to go.

const TURN_SPEED := 5.0

@onready var observer: WaryObserver = $WaryObserver
@onready var _agent: NavigationAgent3D = $NavigationAgent3D


## Takes a step, facing the way that he goes or else [param sight]. Returns whether he is as near as he can get.
func walk_to(goal: Vector3, speed: float, sight: Variant = null) -> bool:
	# Setting it finds a new path, so not for every small change.
	if _agent.target_position.distance_to(goal) > 0.3:
		_agent.target_position = goal
	var next := _agent.get_next_path_position()
	var is_there := _agent.is_navigation_finished()
	if sight != null or not is_there:
		face(next if sight == null else sight)
	if not is_there:
		velocity = (next - global_position).slide(Vector3.UP).normalized() * speed
		move_and_slide()
	return is_there


func face(point: Vector3) -> void:
	var way := point - global_position
	rotation.y = rotate_toward(rotation.y, atan2(-way.x, -way.z), TURN_SPEED * get_physics_process_delta_time())

extends SubViewport
## One contender's own copy of the town: a grid of houses, and agents of two teams who walk its streets.

const Rival := preload("rival.gd")
const AGENTS := 1000
const BLOCKS := 15
const PITCH := 20.0
const HOUSE := Vector3(12, 6, 12)
const SPEED := 1.5
const STEP := 1.0 / 60

## The milliseconds of each timed frame, and totals over them.
var times: Array[float] = []
var rays := 0
var stage_changes := 0

var _agents: Array[Node3D] = []
var _root := Node3D.new()
var _rival: Rival
var _world: WaryWorld


func _init() -> void:
	own_world_3d = true
	add_child(_root)
	for block: int in BLOCKS * BLOCKS:
		_add_house(Vector3(block % BLOCKS + 0.5, 0, floorf(float(block) / BLOCKS) + 0.5) * PITCH)
	var random := RandomNumberGenerator.new()
	random.seed = 1
	for index: int in AGENTS:
		var agent := Node3D.new()
		var street := random.randi_range(0, BLOCKS) * PITCH + random.randf_range(-3, 3)
		var along := random.randf() * BLOCKS * PITCH
		var quarter := random.randi_range(0, 3)
		agent.position = Vector3(along, 0, street) if quarter & 1 else Vector3(street, 0, along)
		agent.rotation.y = quarter * PI / 2
		_root.add_child(agent)
		_agents.append(agent)


func use_rival() -> void:
	_rival = Rival.new(_agents)
	_rival.stage_changed.connect(_count.unbind(3))


func use_wary(kind: WaryWorld.Rays) -> void:
	_world = WaryWorld.new()
	_world.rays = kind
	_world.auto_step = false
	_root.add_child(_world)
	_root.add_child(WaryOccluder.new())
	var profile := WaryFile.open("res://bench/agent.yaml").get_profile("agent")
	for index: int in AGENTS:
		var observer := WaryObserver.new()
		observer.profile = profile
		observer.team = "odd" if index & 1 else "even"
		observer.stage_changed.connect(_count.unbind(3))
		_agents[index].add_child(observer)


## Moving the nodes is the game's work, and is not timed. Reading their transforms is.
func play_frame() -> void:
	for agent: Node3D in _agents:
		agent.position -= agent.basis.z * SPEED * STEP
	var start := Time.get_ticks_usec()
	if _rival:
		_rival.step(STEP)
	else:
		_world.step(STEP)
	times.append((Time.get_ticks_usec() - start) / 1000.0)
	rays += _rival.rays if _rival else _world.get_counters().rays


func _count() -> void:
	stage_changes += 1


func _add_house(place: Vector3) -> void:
	var box := BoxShape3D.new()
	box.size = HOUSE
	var shape := CollisionShape3D.new()
	shape.shape = box
	var mesh := BoxMesh.new()
	mesh.size = HOUSE
	var look := MeshInstance3D.new()
	look.mesh = mesh
	var house := StaticBody3D.new()
	house.position = place + Vector3.UP * HOUSE.y / 2
	house.add_child(shape)
	house.add_child(look)
	_root.add_child(house)

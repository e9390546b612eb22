extends RefCounted
## The benchmark's job in careful, typed GDScript: one manager, a grid for each team, flat arrays, no ray for what a
## cheaper test rejects, and one reused query. Each agent has a meter for each enemy, stages, and a chosen target.

signal stage_changed(agent: int, target: int, stage: int)
signal target_changed(agent: int, target: int)

const RANGE := 20.0
const FOV := 120.0
const GAIN := 0.5
const DECAY := 0.1
const DELAY := 2.0
const AWARE_DELAY := 10.0
const MEMORY := 5.0
const EYE := Vector3(0, 1.6, 0)
const CHEST := Vector3(0, 1.2, 0)


class Record:
	var meter := 0.0
	var stage := 0
	var seen_at := 0.0
	var held_until := 0.0
	var position := Vector3()


var rays := 0

var _agents: Array[Node3D]
var _positions := PackedVector3Array()
var _records: Array[Dictionary] = []
var _choices := PackedInt32Array()
var _query := PhysicsRayQueryParameters3D.new()
var _time := 0.0


## Even agents are one team, and odd ones the other.
func _init(agents: Array[Node3D]) -> void:
	_agents = agents
	_positions.resize(agents.size())
	_choices.resize(agents.size())
	_choices.fill(-1)
	for agent: Node3D in agents:
		_records.append({})


func step(delta: float) -> void:
	_time += delta
	rays = 0
	var grids: Array[Dictionary] = [{}, {}]
	for agent: int in _agents.size():
		var position := _agents[agent].global_position
		_positions[agent] = position
		var cell: Array = grids[agent & 1].get_or_add(_cell_of(position), [])
		cell.append(agent)
	var space := _agents[0].get_world_3d().direct_space_state
	for agent: int in _agents.size():
		_look(agent, grids[1 - (agent & 1)], space)
		_think(agent, delta)


func _cell_of(position: Vector3) -> Vector2i:
	return Vector2i(floori(position.x / RANGE), floori(position.z / RANGE))


func _look(agent: int, enemies: Dictionary, space: PhysicsDirectSpaceState3D) -> void:
	var position := _positions[agent]
	var facing := -_agents[agent].global_basis.z
	var least_cosine := cos(deg_to_rad(FOV / 2))
	var home := _cell_of(position)
	_query.from = position + EYE
	for x: int in range(home.x - 1, home.x + 2):
		for y: int in range(home.y - 1, home.y + 2):
			var cell: Variant = enemies.get(Vector2i(x, y))
			if cell == null:
				continue
			for target: int in cell:
				var way := _positions[target] - position
				if way.length_squared() > RANGE * RANGE or way.dot(facing) < least_cosine * way.length():
					continue
				rays += 1
				_query.to = _positions[target] + CHEST
				if space.intersect_ray(_query).is_empty():
					_see(agent, target)


func _see(agent: int, target: int) -> void:
	var record: Record = _records[agent].get(target)
	if not record:
		record = Record.new()
		_records[agent][target] = record
	record.seen_at = _time
	record.position = _positions[target]


func _think(agent: int, delta: float) -> void:
	var records := _records[agent]
	var best := -1
	var best_meter := -1.0
	for target: int in records.keys():
		var record: Record = records[target]
		if record.seen_at == _time:
			record.meter = minf(record.meter + GAIN * delta, 1)
			record.held_until = _time + (AWARE_DELAY if record.meter >= 0.95 else DELAY)
		elif _time > record.held_until:
			record.meter = maxf(record.meter - DECAY * delta, 0)
		var stage := 3 if record.meter >= 0.95 else 2 if record.meter >= 0.5 else 1 if record.meter >= 0.05 else 0
		if stage != record.stage:
			record.stage = stage
			stage_changed.emit(agent, target, stage)
		if record.meter == 0 and _time > record.seen_at + MEMORY:
			records.erase(target)
		elif record.meter > best_meter or (record.meter == best_meter and target == _choices[agent]):
			best = target
			best_meter = record.meter
	if best != _choices[agent]:
		_choices[agent] = best
		target_changed.emit(agent, best)

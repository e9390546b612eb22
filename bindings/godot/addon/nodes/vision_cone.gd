@tool
@icon("../icons/vision_cone.svg")
class_name WaryVisionCone
extends Node
## Shows players where a guard can see. Put it under him, beside his [WaryObserver].
##
## It covers the floor on which he would see [member target] in full light, so crouching opens shadows behind low cover.
## In a side view it stands upright. It lies level with his feet, and does not climb slopes or stairs.

const _Lookup := preload("../internal/lookup.gd")
const _FrameQueue := preload("../internal/frame_queue.gd")
const _Screen := preload("../internal/screen.gd")
const _Sheet := preload("../internal/sheet.gd")
## How far under a wall camera's eye, and how far out from its wall, the floor is looked for, in metres.
const _FLOOR_DEPTH := 50.0
const _WALL_CLEARANCE := 0.2
## Of the opacity, for a cone with next to no strength.
const _FAINTEST := 0.4
const _MOST_IDLE_INTERVALS := 5

## No more cones are traced in a physics frame once they have taken this many milliseconds. The rest go first in the next.
static var budget_msec := 1.0

static var _queue := _FrameQueue.new()

## A hidden cone does no work. It also hides with its guard, and while he does not perceive.
@export var visible := true:
	set(value):
		visible = value
		if not visible:
			_clear()
## Whose cone it is. If empty, the observer that it is part of.
@export var observer: WaryObserver:
	set(value):
		observer = value
		_found_observer = null
		update_configuration_warnings()
		refresh()
## Whose height it is drawn for; his body casts no shadow in it. If empty, the first [WaryTarget] that is no item.
@export var target: WaryActor:
	set(value):
		target = value
		refresh()
## The sight senses to show, such as "eyes". If empty, all that raise awareness; a weak one is fainter.
@export var senses := PackedStringArray():
	set(value):
		senses = value
		update_configuration_warnings()
		refresh()
## It is drawn no farther than this, however far he sees.
@export_range(1, 100, 0.1, "or_greater", "suffix:m") var max_range := 100.0:
	set(value):
		if value > 0 and is_finite(value):
			max_range = value
			refresh()
		else:
			push_error("wary: %s: max_range is %s, but must be above 0 and finite" % [name, value])
## How often it is traced while he keeps still, to follow doors and retuning. Off the screen, or while time is short, it
## waits five times as long.
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var idle_interval := 0.2

@export_group("Look")
## Its colour at his [member WaryObserver.stage].
@export var unaware_color := Color(0.45, 0.9, 0.65, 0.3)
## Its colour while he is suspicious.
@export var suspicious_color := Color(0.98, 0.87, 0.25, 0.35)
## Its colour while he is alerted.
@export var alerted_color := Color(1.0, 0.55, 0.15, 0.4)
## Its colour while he is aware.
@export var aware_color := Color(1.0, 0.2, 0.2, 0.45)
## The share of its opacity that is left at full range.
@export_range(0, 1, 0.01) var far_opacity := 0.3
## In 2D, its [member CanvasItem.z_index]. At 0 it is drawn over what else has 0.
@export_range(-4096, 4096) var z_index := 0
## In 3D, its [member VisualInstance3D.layers], as for a minimap's camera alone.
@export_flags_3d_render var layers := 1

var _found_observer: WaryObserver
var _found_target: WaryActor
var _sheets: Array[_Sheet] = []
var _shapes: Array[Dictionary] = []
var _traced_pose := PackedFloat64Array()
var _traced_position: Variant
var _painted := []
var _age := INF
var _origin_revision := 0
var _has_waited := false


## Has it traced again in the next physics frame that has time.
func refresh() -> void:
	_age = INF


## What it draws, one for each cone: sense, strength, range in metres, origin, and triangles. Those are three Vector3
## for each, measured from the origin; in 2D their z is 0. It is empty while the cone is hidden.
func get_shapes() -> Array[Dictionary]:
	return _shapes


## The colour that it has for its observer's stage.
func get_color() -> Color:
	var guard := _guard()
	var colors: Array[Color] = [unaware_color, suspicious_color, alerted_color, aware_color]
	return colors[guard.stage if guard else Wary.Stage.UNAWARE]


func _init() -> void:
	process_physics_priority = WaryWorld._AFTER_OTHER_NODES + 1


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			set_physics_process(not Engine.is_editor_hint())
			if not Engine.is_editor_hint():
				_report_problem.call_deferred()
		NOTIFICATION_PHYSICS_PROCESS when visible:
			_follow(get_physics_process_delta_time())
			_queue.run(budget_msec)
		NOTIFICATION_DISABLED:
			_clear()
		NOTIFICATION_EXIT_TREE:
			_found_observer = null
			_clear()


func _get_configuration_warnings() -> PackedStringArray:
	return [_problem()] if _problem() else []


func _report_problem() -> void:
	if is_inside_tree() and _problem():
		push_error("wary: %s: %s" % [get_path(), _problem()])


func _problem() -> String:
	var guard := _guard()
	if not guard:
		return "It has no observer. Put it beside a WaryObserver, or set its observer."
	var profile := guard.get_active_profile() if senses and (guard.id or Engine.is_editor_hint()) else null
	for wanted: String in senses if profile else PackedStringArray():
		if not profile.senses.any(func(sense: WarySense) -> bool: return sense is WarySight and sense.get(&"name") == wanted):
			return "Its observer has no sight sense called '%s'." % wanted
	return ""


func _guard() -> WaryObserver:
	if is_instance_valid(observer):
		return observer
	if not is_instance_valid(_found_observer):
		_found_observer = _Lookup.actor_around(self, func(actor: WaryActor) -> bool: return actor is WaryObserver)
	return _found_observer


static func _is_watching(guard: WaryObserver) -> bool:
	return _Lookup.is_perceiving(guard) and guard.body.call(&"is_visible_in_tree")


func _follow(delta: float) -> void:
	var guard := _guard()
	if not _is_watching(guard):
		_clear()
		return
	_age += delta
	if _waits_after_shift(guard):
		return
	if not _queue.has(_trace) and _is_due(guard):
		_queue.add(_trace)
	_paint()


## Colliders take a frame to follow a shift, so the old shape is carried along meanwhile. It never waits twice running.
func _waits_after_shift(guard: WaryObserver) -> bool:
	var has_shifted := guard.world._origin_revision != _origin_revision and not _shapes.is_empty()
	_origin_revision = guard.world._origin_revision
	_has_waited = has_shifted and not _has_waited
	if has_shifted:
		var position: Variant = guard.body.get(&"global_position")
		for index: int in _shapes.size():
			_shapes[index].origin += position - _traced_position
			_sheets[index].place(_shapes[index].origin)
		_traced_position = position
		refresh()
	if _has_waited:
		_queue.remove(_trace)
	return _has_waited


## One who keeps still gives way to those who move.
func _is_due(guard: WaryObserver) -> bool:
	if _age >= idle_interval * _MOST_IDLE_INTERVALS:
		return true
	var is_stale := _age >= idle_interval and _queue.is_empty()
	if not is_stale and guard.world._native.read_pose(guard.id) == _traced_pose:
		return false
	var meters := 0.0
	for shape: Dictionary in _shapes:
		meters = maxf(meters, shape.range)
	return _Screen.comes_within(guard, meters)


func _trace() -> void:
	var guard := _guard()
	if not _is_watching(guard):
		return
	var world := guard.world
	if not _Lookup.is_present(_found_target) and not is_instance_valid(target):
		_found_target = _Lookup.player_for(self)
	var player := target if is_instance_valid(target) else _found_target
	var player_id := player.id if _Lookup.is_present(player) and player.world == world else 0
	var has_low_obstacles := not world.is_2d or world.low_layers != 0 or world.rays == WaryWorld.Rays.BAKED
	# Physics would take several times as long over a cone's hundreds of rays, so a WaryLevel answers them if there is one.
	_shapes.assign(world._settled().trace_cones(
			guard.id, player_id, _height_above_floor(guard), player.get_eye_height() if player_id else 0.0, max_range,
			Array(senses), has_low_obstacles, world._physics.level_count > 0
	))
	_traced_pose = guard.world._native.read_pose(guard.id)
	_traced_position = guard.body.get(&"global_position")
	_age = 0
	_show_shapes(world)


## A camera on a wall has no feet on the floor.
static func _height_above_floor(guard: WaryObserver) -> float:
	if guard.world.is_2d or guard.get_character() is CharacterBody3D:
		return guard.get_eye_height()
	var facing: Vector3 = guard.get_facing()
	var from: Vector3 = guard.get_eye_position() + facing.slide(Vector3.UP) * _WALL_CLEARANCE
	var ray := guard.world.cast_ray(from, from + Vector3.DOWN * _FLOOR_DEPTH, Wary.Purpose.SOLID, guard)
	return ray.fraction * _FLOOR_DEPTH if ray.get("blocker") else guard.get_eye_height()


func _show_shapes(world: WaryWorld) -> void:
	while _sheets.size() < _shapes.size():
		_sheets.append(_Sheet.new(world.is_2d))
		add_child(_sheets[-1], false, INTERNAL_MODE_BACK)
	for index: int in _sheets.size():
		_sheets[index].instance.set(&"visible", index < _shapes.size())
		if index < _shapes.size():
			var shape := _shapes[index]
			var extent: Vector3 = Vector3.ONE * shape.range * world._view.units_per_meter / world._view.stretch
			_sheets[index].shape(shape.triangles, extent)
			_sheets[index].place(shape.origin)
	_painted = []
	_paint()


func _paint() -> void:
	var color := get_color()
	var look := [color, far_opacity, z_index, layers]
	if look == _painted:
		return
	_painted = look
	for index: int in _shapes.size():
		var opacity := lerpf(_FAINTEST, 1, minf(_shapes[index].strength, 1))
		var instance := _sheets[index].instance
		_sheets[index].paint(Color(color, color.a * opacity), far_opacity)
		if instance is CanvasItem:
			instance.set(&"z_index", z_index)
		else:
			instance.set(&"layers", layers)


func _clear() -> void:
	_queue.remove(_trace)
	refresh()
	if _shapes:
		_shapes = []
		for sheet: _Sheet in _sheets:
			sheet.instance.set(&"visible", false)

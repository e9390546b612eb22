@tool
@icon("../icons/light_gem.svg")
class_name WaryLightGem
extends Control
## Shows how well lit the player is, as guards reckon it: a gem that glows in the light and goes out in the dark.
##
## Put it in your HUD. To draw your own, hide it and use [member value] or [signal value_changed].

## [member value] has changed.
signal value_changed(value: float)

const _LEAST_SIZE := Vector2(48, 48)
const _SECONDS_BETWEEN_READINGS := 0.05
const _SMALLEST_CHANGE := 0.002
const _EDITOR_VALUE := 0.7
## The share of its width that the flat middle takes, and how bright the facets about that are, clockwise from the top.
const _TABLE := 0.55
const _FACETS: PackedFloat64Array = [0.9, 0.72, 0.58, 0.5, 0.58, 0.72, 0.9, 1.0]

## Whose light it shows. If unset, the first [WaryTarget] in the tree that is not an item.
@export var actor: WaryActor
## Its colour in the dark.
@export var dark_color := Color(0.1, 0.11, 0.16):
	set(color):
		dark_color = color
		queue_redraw()
## Its colour in full light.
@export var lit_color := Color(1.0, 0.9, 0.5):
	set(color):
		lit_color = color
		queue_redraw()
## The colour of its setting, which shows against a dark scene.
@export var rim_color := Color(0.62, 0.6, 0.55):
	set(color):
		rim_color = color
		queue_redraw()
## How long it takes to show most of a change. 0 is at once.
@export_range(0, 2, 0.01, "or_greater", "suffix:s") var smoothing := 0.15

## The light that it shows, from 0 to 1. It is 0 while there is no actor.
var value := 0.0:
	set(light):
		if light != value:
			value = light
			queue_redraw()
			value_changed.emit(value)

var _found: WaryActor
var _may_find := true
var _shown_id := 0
var _reading := 0.0
var _seconds_to_reading := 0.0


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE


func _notification(what: int) -> void:
	if Engine.is_editor_hint():
		return
	match what:
		NOTIFICATION_ENTER_TREE:
			_may_find = true
			get_tree().node_added.connect(_on_node_added)
			set_physics_process(true)
		NOTIFICATION_EXIT_TREE:
			get_tree().node_added.disconnect(_on_node_added)
		NOTIFICATION_PHYSICS_PROCESS:
			_advance(get_physics_process_delta_time())


func _get_minimum_size() -> Vector2:
	return Vector2.ZERO if custom_minimum_size else _LEAST_SIZE


func _draw() -> void:
	var light := _EDITOR_VALUE if Engine.is_editor_hint() else value
	var color := dark_color.lerp(lit_color, light)
	var rim_width := maxf(minf(size.x, size.y) / 20, 1)
	var outer := _corners(size / 2 - Vector2.ONE * rim_width)
	var inner := _corners(size / 2 * _TABLE)
	if minf(size.x, size.y) < 8:
		draw_rect(Rect2(Vector2.ZERO, size), color)
		return
	for facet: int in _FACETS.size():
		var corners: PackedVector2Array = [outer[facet], outer[facet + 1], inner[facet + 1], inner[facet]]
		draw_colored_polygon(corners, color.darkened(1 - _FACETS[facet] * 0.9))
	draw_colored_polygon(inner.slice(1), color)
	draw_polyline(outer, rim_color, rim_width, true)


## An octagon's corners, clockwise from the top, and the first again.
func _corners(radii: Vector2) -> PackedVector2Array:
	var corners := PackedVector2Array()
	for corner: int in _FACETS.size() + 1:
		corners.append(size / 2 + Vector2.UP.rotated(TAU * (corner % _FACETS.size()) / _FACETS.size()) * radii)
	return corners


## Only in the physics frame, since a reading casts rays.
func _advance(delta: float) -> void:
	var shown := actor if is_instance_valid(actor) else _find_player()
	var shown_id := shown.get_instance_id() if shown and shown.is_inside_tree() and shown.id else 0
	var is_new := shown_id != 0 and shown_id != _shown_id
	_shown_id = shown_id
	_seconds_to_reading -= delta
	if is_new or _seconds_to_reading <= 0:
		_seconds_to_reading = _SECONDS_BETWEEN_READINGS
		_reading = clampf(shown.get_lighting(), 0, 1) if shown_id else 0.0
	var is_there := is_new or smoothing <= 0 or absf(_reading - value) < _SMALLEST_CHANGE
	value = _reading if is_there else lerpf(value, _reading, 1 - exp(-2 * delta / smoothing))


## It searches the tree only when the player has gone, or a target has come.
func _find_player() -> WaryActor:
	if is_instance_valid(_found) and _found.is_inside_tree():
		return _found
	_found = null
	for target: WaryTarget in get_tree().root.find_children("*", "WaryTarget", true, false) if _may_find else []:
		if not target.item:
			_found = target
			break
	_may_find = _found != null
	return _found


func _on_node_added(node: Node) -> void:
	_may_find = _may_find or node is WaryTarget

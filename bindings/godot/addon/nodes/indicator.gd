@tool
@icon("../icons/indicator.svg")
class_name WaryIndicator
extends Control
## Shows which way each guard is who has noticed the player, and how full his meter is. Put it in the game's HUD.
##
## Each is an arc on a ring. In first person, up is ahead and down is behind; from above and in 2D, an arc points at
## its guard on the screen. Friends, and guards who no longer perceive, do not show. Mouse input passes through it.

enum Centre {
	AUTOMATIC,  ## The actor, unless the camera is his own eyes or he is off the screen; then the screen's centre.
	SCREEN,  ## The screen's centre.
	OWN_RECT,  ## The middle of this control.
}

const _Lookup := preload("../internal/lookup.gd")
const _Screen := preload("../internal/screen.gd")
const _SEARCH_SECONDS := 0.25
const _ARC_POINTS := 12
## Below this meter an arc fades out, so that it does not pop.
const _FADE_BELOW := 0.05

## Whose watchers it shows. If empty, the first [WaryTarget] that is no item.
@export var actor: WaryActor
## What the ring is drawn round.
@export var centre := Centre.AUTOMATIC
## The ring's radius.
@export_range(8, 400, 1, "or_greater", "suffix:px") var radius := 110.0
## How thick each arc is.
@export_range(1, 40, 0.5, "or_greater", "suffix:px") var thickness := 9.0
## How much of the ring each arc takes.
@export_range(5, 120, 1, "degrees") var arc_degrees := 36.0

@export_group("Colors")
## The part of an arc that is not yet filled, and its outline.
@export var background_color := Color(0, 0, 0, 0.55)
## A meter that has not reached a stage yet.
@export var unaware_color := Color(0.95, 0.95, 0.95)
## The meter of a guard who is suspicious.
@export var suspicious_color := Color(0.98, 0.87, 0.25)
## The meter of a guard who is alerted.
@export var alerted_color := Color(1.0, 0.55, 0.15)
## The meter of a guard who is aware.
@export var aware_color := Color(1.0, 0.2, 0.2)

# A Control is culled by its own rectangle, which the ring need not be in.
var _canvas := Node2D.new()
var _found: WaryActor
var _until_search := 0.0
var _marks: Array[Dictionary] = []


## What it would show now, hidden or not, with the fullest meter last. Each has the observer, his awareness and stage,
## its color, whether the actor is [code]visible[/code] to him, and the [code]direction[/code] to him on the screen, as a
## unit Vector2.
func get_marks() -> Array[Dictionary]:
	var marks: Array[Dictionary] = []
	var watched := get_actor()
	if not watched:
		return marks
	for record: Dictionary in watched.get_watchers():
		var watcher: WaryActor = record.observer
		if record.awareness > 0 and record.relation != Wary.Relation.FRIENDLY and _Lookup.is_perceiving(watcher):
			marks.append(_mark(watcher, _Screen.direction_between(watched, watcher), record))
	marks.sort_custom(func(a: Dictionary, b: Dictionary) -> bool: return a.awareness < b.awareness)
	return marks


## The ring's centre, in the coordinates of this control's viewport.
func get_centre() -> Vector2:
	if centre == Centre.OWN_RECT:
		return get_global_transform_with_canvas() * (size / 2)
	var watched := get_actor()
	if not watched:
		return get_viewport_rect().get_center()
	var share := _Screen.share_of(watched) if centre == Centre.AUTOMATIC else _Screen.MIDDLE
	var area := _Screen.area_showing(watched.get_viewport(), get_viewport())
	return area.position + area.size * share


## [member actor], or else the one that it found; null if there is none in a world.
func get_actor() -> WaryActor:
	if Engine.is_editor_hint() or not is_inside_tree():
		return null
	if is_instance_valid(actor):
		return actor if actor.id else null
	if not _Lookup.is_present(_found):
		_found = _Lookup.player_for(self)
	return _found


func _init() -> void:
	mouse_filter = MOUSE_FILTER_IGNORE
	add_child(_canvas, false, INTERNAL_MODE_FRONT)
	_canvas.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	_canvas.draw.connect(_draw_marks)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY, NOTIFICATION_VISIBILITY_CHANGED:
			set_process(is_visible_in_tree())
		NOTIFICATION_PROCESS when Engine.is_editor_hint():
			_show_samples()
		NOTIFICATION_PROCESS when _until_search > 0 and not actor and not _Lookup.is_present(_found):
			_until_search -= get_process_delta_time()
		NOTIFICATION_PROCESS:
			var had_marks := not _marks.is_empty()
			_marks = get_marks()
			if had_marks or _marks:
				_canvas.queue_redraw()
			_until_search = 0.0 if actor or _Lookup.is_present(_found) else _SEARCH_SECONDS


func _mark(watcher: WaryActor, direction: Vector2, record: Dictionary) -> Dictionary:
	var colors: Array[Color] = [unaware_color, suspicious_color, alerted_color, aware_color]
	var mark := {observer = watcher, direction = direction, color = colors[record.stage]}
	return mark.merged({awareness = record.awareness, stage = record.stage, visible = record.visible})


## The editor shows one arc for each stage. It redraws only on a change, as that keeps the editor awake.
func _show_samples() -> void:
	var samples: Array[Dictionary] = []
	for stage: int in Wary.Stage.values():
		var record := {awareness = 0.1 + 0.3 * stage, stage = stage, visible = true}
		samples.append(_mark(null, Vector2.UP.rotated(stage * TAU / 4), record))
	samples[0].look = [centre, radius, thickness, arc_degrees, background_color, get_global_rect()]
	if samples != _marks:
		_marks = samples
		_canvas.queue_redraw()


func _draw_marks() -> void:
	if not Engine.is_editor_hint():
		_canvas.draw_set_transform_matrix(get_global_transform_with_canvas().affine_inverse().translated_local(get_centre()))
	elif centre == Centre.OWN_RECT:
		_canvas.draw_set_transform(size / 2)
	else:
		_canvas.draw_set_transform_matrix(get_global_transform().affine_inverse().translated_local(_Screen.game_size() / 2))
	for mark: Dictionary in _marks:
		_draw_mark(mark.direction, mark.awareness, mark.color)


## An arc that fills from its middle, with a point towards the watcher.
func _draw_mark(direction: Vector2, awareness: float, color: Color) -> void:
	var fade := Color(1, 1, 1, minf(awareness / _FADE_BELOW, 1))
	var outline := maxf(thickness / 5, 1)
	var half := deg_to_rad(arc_degrees) / 2
	_draw_arc(direction, half + outline / radius, thickness + 2 * outline, background_color * fade)
	_draw_arc(direction, half * awareness, thickness, color * fade)
	var base := radius + thickness / 2 + outline
	_draw_point(direction, base, thickness + 2 * outline, background_color * fade)
	_draw_point(direction, base + outline / 2, thickness, color * fade)


func _draw_arc(direction: Vector2, half: float, width: float, color: Color) -> void:
	var angle := direction.angle()
	_canvas.draw_arc(Vector2.ZERO, radius, angle - half, angle + half, _ARC_POINTS, color, width, true)


func _draw_point(direction: Vector2, base: float, length: float, color: Color) -> void:
	var foot := direction * base
	var across := direction.orthogonal() * length
	_canvas.draw_primitive([foot - across, foot + direction * length, foot + across], [color], [])

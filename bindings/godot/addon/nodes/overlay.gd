@icon("../icons/overlay.svg")
class_name WaryOverlay
extends CanvasLayer
## Draws over the running game what observers see, hear, remember and choose, with their meters and target scores.

const _Space := preload("../internal/space.gd")
const _Shapes := preload("../internal/shapes.gd")
const _FONT_SIZE := 13
const _BAR_HEIGHT := 5.0
const _FILL_OPACITY := 0.1

## What to draw.
@export_flags(
	"Cones", "Rays", "Noises", "Scents", "Memories", "Meters", "Targets", "Lamps", "Ways", "Ground", "Search", "Places"
)
var kinds := 511
## Whose to draw; with none, everyone's.
@export var observer: WaryObserver

var _canvas := Node2D.new()
var _world: WaryWorld
var _drawings: Array[Dictionary] = []
var _camera: Camera3D
var _labels: Array[Rect2] = []


func _init() -> void:
	add_child(_canvas, false, INTERNAL_MODE_FRONT)
	_canvas.draw.connect(_draw_all)
	process_physics_priority = WaryWorld._AFTER_OTHER_NODES + 1


## Drawing may cast rays, which only the physics frame can do safely.
func _physics_process(_delta: float) -> void:
	if visible:
		_world = _world if is_instance_valid(_world) and _world.is_inside_tree() else WaryWorld.of(get_parent())
		_drawings = _world.get_drawings(kinds, observer.id if is_instance_valid(observer) else 0)


func _process(_delta: float) -> void:
	if visible:
		_canvas.queue_redraw()


func _draw_all() -> void:
	_camera = get_viewport().get_camera_3d()
	_labels.clear()
	if not is_instance_valid(_world) or not (_world.is_2d or _camera):
		return
	for drawing: Dictionary in _drawings:
		var color := _Shapes.color_of(drawing)
		match drawing.form:
			_Shapes.Form.LINE:
				_draw_line(_Space.to_3d(drawing.from), _Space.to_3d(drawing.to), color)
			_Shapes.Form.CONE, _Shapes.Form.SPHERE:
				_draw_slice(drawing, color)
			_Shapes.Form.POINT:
				_draw_point(drawing, color)
	for drawing: Dictionary in _drawings:
		if drawing.form == _Shapes.Form.LABEL and _is_ahead(_Space.to_3d(drawing.from)):
			_draw_label(drawing)


## How far a point is past the camera's near plane.
func _depth(point: Vector3) -> float:
	if _world.is_2d:
		return 1.0
	var eye := _camera.get_camera_transform()
	return eye.basis.z.dot(eye.origin - point) - _camera.near


func _is_ahead(point: Vector3) -> bool:
	return _depth(point) > 0


func _on_screen(point: Vector3) -> Vector2:
	if _world.is_2d:
		return get_viewport().canvas_transform * Vector2(point.x, point.y)
	return _camera.unproject_position(point)


func _draw_line(from: Vector3, to: Vector3, color: Color) -> void:
	var near := _depth(from)
	var far := _depth(to)
	if near > 0 or far > 0:
		var crossing := from.lerp(to, near / (near - far)) if near * far <= 0 else from
		_canvas.draw_line(_on_screen(from if near > 0 else crossing), _on_screen(to if far > 0 else crossing), color)


func _draw_slice(drawing: Dictionary, color: Color) -> void:
	var outline := _Shapes.outline_of(drawing, _world._view)
	var apex := _Space.to_3d(drawing.from)
	var fills: bool = drawing.form == _Shapes.Form.CONE and _is_ahead(apex)
	if drawing.kind in [Wary.Draw.NOISES, Wary.Draw.SCENTS]:
		color.a = clampf(drawing.value, 0.1, 1)
	for index: int in range(1, outline.size()):
		_draw_line(outline[index - 1], outline[index], color)
		if fills and _is_ahead(outline[index - 1]) and _is_ahead(outline[index]):
			var corners: PackedVector2Array = [_on_screen(apex), _on_screen(outline[index - 1]), _on_screen(outline[index])]
			_canvas.draw_primitive(corners, [Color(color, _FILL_OPACITY)], [])


func _draw_point(drawing: Dictionary, color: Color) -> void:
	if _is_ahead(_Space.to_3d(drawing.from)):
		_canvas.draw_circle(_on_screen(_Space.to_3d(drawing.from)), 4, color)
	# A belief has thousands of points, too many to outline in every frame.
	if drawing.radius > 0 and drawing.kind not in [Wary.Draw.SEARCH, Wary.Draw.PLACES]:
		_draw_slice(drawing, color)


## A label moves up until it is clear of the others. A meter's has a bar under it.
func _draw_label(drawing: Dictionary) -> void:
	var font := ThemeDB.fallback_font
	var is_meter: bool = drawing.kind == Wary.Draw.METERS
	var size := font.get_string_size(drawing.text, HORIZONTAL_ALIGNMENT_LEFT, -1, _FONT_SIZE) + Vector2(8, 0)
	size.y += _BAR_HEIGHT if is_meter else 0.0
	var box := Rect2(_on_screen(_Space.to_3d(drawing.from)) - Vector2(size.x / 2, size.y + 12), size)
	if not get_viewport().get_visible_rect().intersects(box):
		return
	while _labels.any(box.intersects):
		box.position.y -= size.y / 2
	_labels.append(box)
	var color := _Shapes.color_of(drawing)
	_canvas.draw_rect(box, Color(0, 0, 0, 0.7))
	var baseline := box.position + Vector2(4, font.get_ascent(_FONT_SIZE))
	_canvas.draw_string(font, baseline, drawing.text, HORIZONTAL_ALIGNMENT_LEFT, -1, _FONT_SIZE, color)
	if is_meter:
		_canvas.draw_rect(Rect2(box.position.x, box.end.y - _BAR_HEIGHT, size.x * drawing.value, _BAR_HEIGHT), color)

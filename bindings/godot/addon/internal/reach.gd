@tool
extends Node
## Shows in the editor how far its parent, a [WaryNoise], carries. It is an internal node, and is never saved.

const Space := preload("space.gd")
const View := preload("view.gd")
const Sheet := preload("sheet.gd")
const COLOR := Color(0.35, 0.66, 0.94, 0.7)
const SIDES := 64
## The ring's inner edge, as a share of its radius.
const INNER := 0.985

var _sheet: Sheet
var _extent := Vector3.ZERO
var _view: View


## A ring on the ground, or upright in a side view, which reaches [param extent] along each axis.
static func ring(extent: Vector3, flat: bool) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	var axis := Vector3.BACK if flat else Vector3.UP
	for side: int in SIDES:
		var first := Vector3.RIGHT.rotated(axis, TAU * side / SIDES) * extent
		var second := Vector3.RIGHT.rotated(axis, TAU * (side + 1) / SIDES) * extent
		triangles.append_array([first, second, second * INNER, first, second * INNER, first * INNER])
	return triangles


func _init() -> void:
	ProjectSettings.settings_changed.connect(_forget_view)
	tree_entered.connect(_forget_view)


func _forget_view() -> void:
	_view = null


func _process(_delta: float) -> void:
	var body := Space.body_of(get_parent())
	if _sheet and (not body or (body is Node2D) != (_sheet.instance is Node2D)):
		_sheet.free()
		_sheet = null
	if not body:
		return
	if not _sheet:
		_sheet = Sheet.new(body is Node2D)
		_sheet.paint(COLOR, 1)
		add_child(_sheet)
		_extent = Vector3.ZERO
	if not _view:
		_view = View.of(self)
	var extent: Vector3 = Vector3.ONE * get_parent().get(&"radius") * _view.units_per_meter / _view.stretch
	if extent != _extent:
		_extent = extent
		_sheet.shape(ring(extent, body is Node2D), extent)
	_sheet.instance.set(&"visible", body.call(&"is_visible_in_tree"))
	_sheet.place(body.get(&"global_position"))

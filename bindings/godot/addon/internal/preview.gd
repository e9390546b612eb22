@tool
extends Node
## Shows its parent's cones, eye, points or volume in the editor. It is an internal node, and is never saved.

const Space := preload("space.gd")
const Shapes := preload("shapes.gd")
const View := preload("view.gd")
const FILL_OPACITY := 0.15
## Clear of a floor at the body's feet.
const LIFT := Vector3(0, 0.02, 0)
## Shapes and other nodes do not tell of their changes.
const SECONDS_BETWEEN_LOOKS := 0.2

var _mesh := ImmediateMesh.new()
var _solid := MeshInstance3D.new()
var _flat := MeshInstance2D.new()
var _material := StandardMaterial3D.new()
## For the eye and the points, which are inside the character's own model.
var _material_on_top: StandardMaterial3D
var _is_stale := true
var _inputs := []
var _seconds_to_next_look := 0.0


func refresh() -> void:
	_is_stale = true


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_material_on_top = _material.duplicate()
	_material_on_top.no_depth_test = true
	_solid.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_solid.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	# Or a night scene's CanvasModulate would dim it.
	var unlit := CanvasItemMaterial.new()
	unlit.light_mode = CanvasItemMaterial.LIGHT_MODE_UNSHADED
	_flat.material = unlit
	_flat.z_index = RenderingServer.CANVAS_ITEM_Z_MAX
	add_child(_solid)
	add_child(_flat)
	ProjectSettings.settings_changed.connect(refresh)


func _notification(what: int) -> void:
	# Coming back to the editor is when a YAML file may have changed.
	if what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_ENTER_TREE]:
		refresh()


func _process(delta: float) -> void:
	var member: WaryMember = get_parent()
	var body := member.body
	_solid.visible = body is Node3D and (body as Node3D).is_visible_in_tree()
	_flat.visible = body is Node2D and (body as Node2D).is_visible_in_tree()
	if not body:
		return
	_seconds_to_next_look -= delta
	if _seconds_to_next_look <= 0:
		_seconds_to_next_look = SECONDS_BETWEEN_LOOKS
		var inputs := member._drawing_inputs()
		_is_stale = _is_stale or inputs != _inputs
		_inputs = inputs
	if _is_stale:
		_is_stale = false
		_rebuild(member._drawings(body is Node2D), View.of(member))
		member.update_configuration_warnings()
	var frame := Space.frame_of(body)
	if member is WaryZone or member is WaryActor or (member is WaryLamp and body is Node2D):
		frame.basis = Basis()
	# Setting a transform redraws the editor, even to the same value.
	var plane := Transform2D(atan2(frame.basis.x.y, frame.basis.x.x), Vector2(frame.origin.x, frame.origin.y))
	if _flat.visible and _flat.transform != plane:
		_flat.transform = plane
	if _solid.visible and _solid.transform != frame.translated(LIFT):
		_solid.transform = frame.translated(LIFT)


func _rebuild(drawings: Array, view: View) -> void:
	var lines := Surface.new()
	var marks := Surface.new()
	var fills := Surface.new()
	for drawing: Dictionary in drawings:
		var color := Shapes.color_of(drawing)
		if drawing.form == Shapes.Form.LINE:
			var is_mark: bool = drawing.color in [Shapes.EYE_COLOR, Shapes.POINT_COLOR]
			(marks if is_mark else lines).add([drawing.from, drawing.to], color)
			continue
		var outline := Shapes.outline_of(drawing, view)
		for index: int in range(1, outline.size()):
			lines.add([outline[index - 1], outline[index]], color)
			fills.add([Space.to_3d(drawing.from), outline[index - 1], outline[index]], Color(color, FILL_OPACITY))
	_mesh.clear_surfaces()
	fills.add_to(_mesh, Mesh.PRIMITIVE_TRIANGLES, _material)
	lines.add_to(_mesh, Mesh.PRIMITIVE_LINES, _material)
	marks.add_to(_mesh, Mesh.PRIMITIVE_LINES, _material_on_top)
	_solid.mesh = null if view.is_2d else _mesh
	_flat.mesh = _mesh if view.is_2d else null


class Surface:
	var _vertices := PackedVector3Array()
	var _colors := PackedColorArray()

	func add(vertices: PackedVector3Array, color: Color) -> void:
		for vertex: Vector3 in vertices:
			_vertices.append(vertex)
			_colors.append(color)

	func add_to(mesh: ImmediateMesh, primitive: Mesh.PrimitiveType, material: Material) -> void:
		if _vertices.is_empty():
			return
		mesh.surface_begin(primitive, material)
		for index: int in _vertices.size():
			mesh.surface_set_color(_colors[index])
			mesh.surface_add_vertex(_vertices[index])
		mesh.surface_end()

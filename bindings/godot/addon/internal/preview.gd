@tool
extends Node
## Shows its parent's cones or volume in the editor. It is an internal node, and is never saved.

const Space := preload("space.gd")
const Shapes := preload("shapes.gd")
const FILL_OPACITY := 0.15
## Clear of a floor at the body's feet.
const LIFT := Vector3(0, 0.02, 0)

var _mesh := ImmediateMesh.new()
var _solid := MeshInstance3D.new()
var _flat := MeshInstance2D.new()
var _material := StandardMaterial3D.new()
var _is_stale := true


func refresh() -> void:
	_is_stale = true


func _init() -> void:
	_material.shading_mode = BaseMaterial3D.SHADING_MODE_UNSHADED
	_material.transparency = BaseMaterial3D.TRANSPARENCY_ALPHA
	_material.cull_mode = BaseMaterial3D.CULL_DISABLED
	_material.vertex_color_use_as_albedo = true
	_material.vertex_color_is_srgb = true
	_solid.material_override = _material
	_solid.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
	_solid.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
	add_child(_solid)
	add_child(_flat)
	ProjectSettings.settings_changed.connect(refresh)


func _notification(what: int) -> void:
	# Coming back to the editor is when a YAML file may have changed.
	if what in [NOTIFICATION_APPLICATION_FOCUS_IN, NOTIFICATION_ENTER_TREE]:
		refresh()


func _process(_delta: float) -> void:
	var member: WaryMember = get_parent()
	var body := member.body
	_solid.visible = body is Node3D and (body as Node3D).is_visible_in_tree()
	_flat.visible = body is Node2D and (body as Node2D).is_visible_in_tree()
	if not body:
		return
	if _is_stale:
		_is_stale = false
		_rebuild(member._drawings(body is Node2D), body is Node2D)
		member.update_configuration_warnings()
	var frame := Space.frame_of(body)
	if member is WaryZone:
		frame.basis = Basis()
	# Setting a transform redraws the editor, even to the same value.
	var plane := Transform2D(atan2(frame.basis.x.y, frame.basis.x.x), Vector2(frame.origin.x, frame.origin.y))
	if _flat.visible and _flat.transform != plane:
		_flat.transform = plane
	if _solid.visible and _solid.transform != frame.translated(LIFT):
		_solid.transform = frame.translated(LIFT)


func _rebuild(drawings: Array, flat: bool) -> void:
	_mesh.clear_surfaces()
	var lines := PackedVector3Array()
	var triangles := PackedVector3Array()
	for drawing: Dictionary in drawings:
		if drawing.form == Shapes.Form.LINE:
			lines.append_array([drawing.from, drawing.to])
			continue
		var outline := Shapes.outline_of(drawing, Space.up(flat))
		for index: int in range(1, outline.size()):
			lines.append_array([outline[index - 1], outline[index]])
			triangles.append_array([Space.to_3d(drawing.from), outline[index - 1], outline[index]])
	if drawings:
		_add_surface(Mesh.PRIMITIVE_LINES, lines, Shapes.color_of(drawings[0]))
		_add_surface(Mesh.PRIMITIVE_TRIANGLES, triangles, Color(Shapes.color_of(drawings[0]), FILL_OPACITY))
	_solid.mesh = null if flat else _mesh
	_flat.mesh = _mesh if flat else null


func _add_surface(primitive: Mesh.PrimitiveType, vertices: PackedVector3Array, color: Color) -> void:
	if vertices:
		_mesh.surface_begin(primitive)
		_mesh.surface_set_color(color)
		for vertex: Vector3 in vertices:
			_mesh.surface_add_vertex(vertex)
		_mesh.surface_end()

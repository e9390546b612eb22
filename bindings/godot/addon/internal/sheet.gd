@tool
extends Node
## Draws flat, unlit triangles in the 2D or 3D world, fading with the distance from their origin.

const SHADER_2D := preload("sheet_2d.gdshader")
const SHADER_3D := preload("sheet_3d.gdshader")
## Clear of the floor that it lies on.
const LIFT := Vector3(0, 0.03, 0)

## The [MeshInstance2D] or [MeshInstance3D]. Having a plain [Node] for a parent, it is placed in the world's coordinates.
var instance: Node

var _mesh := ArrayMesh.new()
var _material := ShaderMaterial.new()


func _init(flat: bool) -> void:
	_material.shader = SHADER_2D if flat else SHADER_3D
	if flat:
		instance = MeshInstance2D.new()
		instance.set(&"material", _material)
	else:
		var solid := MeshInstance3D.new()
		solid.material_override = _material
		solid.cast_shadow = GeometryInstance3D.SHADOW_CASTING_SETTING_OFF
		solid.gi_mode = GeometryInstance3D.GI_MODE_DISABLED
		instance = solid
	instance.set(&"mesh", _mesh)
	# Its triangles are measured from where it now is, so it must not glide there.
	instance.physics_interpolation_mode = PHYSICS_INTERPOLATION_MODE_OFF
	add_child(instance)


## [param extent] is how far along each axis the fading ends.
func shape(triangles: PackedVector3Array, extent: Vector3) -> void:
	_mesh.clear_surfaces()
	if triangles:
		var arrays := []
		arrays.resize(Mesh.ARRAY_MAX)
		arrays[Mesh.ARRAY_VERTEX] = triangles
		_mesh.add_surface_from_arrays(Mesh.PRIMITIVE_TRIANGLES, arrays)
		_material.set_shader_parameter(&"extent", extent)
	if instance is CanvasItem:
		(instance as CanvasItem).queue_redraw()


func place(origin: Variant) -> void:
	var position: Variant = origin if origin is Vector2 else origin + LIFT
	# Setting a position redraws the editor, even to the same value.
	if instance.get(&"position") != position:
		instance.set(&"position", position)


## [param far_opacity] is the share of the colour's alpha that is left where the fading ends.
func paint(color: Color, far_opacity: float) -> void:
	_material.set_shader_parameter(&"color", color)
	_material.set_shader_parameter(&"far_opacity", far_opacity)

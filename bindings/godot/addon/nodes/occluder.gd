@tool
class_name WaryOccluder
extends WaryOccluderFields
## Blocks rays in a world whose [member WaryWorld.rays] are baked. Physics rays do not see it. With either, it is
## part of the ground, over which sound goes round corners.
##
## Put one under the root of the level, and one with [member moves] under each door. It bakes its body and all below
## it, apart from what has an occluder or an actor of its own: meshes, CSG shapes and GridMaps in 3D; the collision
## shapes of physics bodies and TileMapLayers in 2D.

enum Source { GEOMETRY, BOX, SPHERE }

const _Baker := preload("../internal/baker.gd")
const _Landmarks := preload("../internal/landmarks.gd")
const _Shapes := preload("../internal/shapes.gd")
const _SHAPES: Dictionary[Source, int] = {Source.BOX: 0, Source.SPHERE: 1, Source.GEOMETRY: 3}

## What it is: its body's geometry, or a box or sphere about its body, which also dims rays from within, like smoke.
@export var source := Source.GEOMETRY:
	set(value):
		source = value
		notify_property_list_changed()
		_field_changed(&"source")
## Follows its body as that moves and turns, without baking again.
@export var moves := false:
	set(value):
		moves = value
		_field_changed(&"moves")
## An actor whose rays, to or from it, ignore this occluder.
@export var holder: WaryActor:
	set(value):
		holder = value
		_field_changed(&"holder")

var _mesh := 0
var _needs_baking := true
var _frame := Transform3D()
var _landmarks: _Landmarks


## Bakes its geometry again before the next step.
func rebake() -> void:
	_needs_baking = true
	_field_changed(&"source")


## Until it settles it blocks nothing, since CSG shapes and tiles are built after _ready.
func _create() -> int:
	return _world._native.put_occluder(0, {enabled = false})


func _push(_key_name: StringName) -> bool:
	_world._put_off(self)
	return true


func _stored_keys() -> PackedStringArray:
	return ["passes_sight", "passes_sight_per_meter", "passes_sound", "solid", "door", "enabled"]


func _arrive() -> void:
	_world._put_off(self)


func _leave() -> void:
	var last_world := _world
	super()
	if _mesh:
		last_world._discard(&"destroy_mesh", _mesh)
	_mesh = 0
	_needs_baking = true


func _settle() -> void:
	if source == Source.GEOMETRY and _needs_baking:
		_bake()
	var scale := _Space.units_per_meter(_world.is_2d)
	var fields := _stored_fields()
	fields.name = str(body.name).left(60)
	fields.shape = _SHAPES[source]
	fields.half_extents = _Space.for_world(half_extents * scale, _world.is_2d)
	fields.radius = radius * scale
	fields.endless = _world.is_2d and source != Source.GEOMETRY
	fields.owner = holder.id if is_instance_valid(holder) else 0
	if source == Source.GEOMETRY:
		fields.mesh = _mesh
	if source != Source.GEOMETRY or _mesh:
		if not _world._native.put_occluder(id, fields):
			_read_back(_stored_keys())
	_place(_Space.frame_of(body))
	_world._set_moving(self, moves)


func _bake() -> void:
	var native := _world._native
	if _mesh:
		native.put_occluder(id, {enabled = false})
		native.destroy_mesh(_mesh)
	var pieces: Array[Node] = []
	var triangles := _Baker.triangles_of(body, pieces)
	_landmarks = _Landmarks.new(body, pieces, _world._origin_revision)
	if triangles.is_empty():
		push_warning("wary: %s found no geometry to bake" % get_path())
	var mesh_name := _key() if _key().to_utf8_buffer().size() < 256 else _key().md5_text()
	_mesh = native.create_mesh(mesh_name, triangles) if triangles else 0
	_needs_baking = false


func _follow() -> void:
	var frame := _Space.frame_of(body)
	if frame != _frame:
		_place(frame)


func _forget_place() -> void:
	_frame.origin = Vector3.INF


func _place(frame: Transform3D) -> void:
	_frame = frame
	if source == Source.GEOMETRY and _landmarks:
		frame = frame.translated_local(_landmarks.drift(frame, _world._origin_revision))
	var turn := frame.basis.get_rotation_quaternion()
	_world._native.place_occluder(id, _Space.for_world(frame.origin, _world.is_2d), turn.x, turn.y, turn.z, turn.w)


func _drawings(flat: bool) -> Array:
	if source == Source.GEOMETRY:
		return []
	return _Shapes.box(half_extents, flat) if source == Source.BOX else _Shapes.sphere(radius, flat)


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name == "half_extents" and source != Source.BOX or property.name == "radius" and source != Source.SPHERE:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	if str(property.name).begins_with("passes_sight_per_meter") and source == Source.GEOMETRY:
		property.usage &= ~PROPERTY_USAGE_EDITOR

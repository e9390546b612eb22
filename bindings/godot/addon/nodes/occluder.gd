@tool
@icon("../icons/occluder.svg")
class_name WaryOccluder
extends WaryOccluderFields
## Smoke, a bush or a wall that has no collider: a box or sphere that dims rays, physics and baked alike.
##
## Or it bakes its body and all below it, apart from what has an occluder, a door, a level or an actor of its own: visible
## meshes, CSG shapes and GridMaps in 3D; collision shapes and tiles in 2D. Only baked rays meet that. For a level's
## colliders a [WaryLevel] is simpler, and for a door a [WaryDoor].
## [br]A solid one is part of the ground, with either kind of ray. In 2D, a box has the x and y of its half extents. In an
## isometric view, sizes are measured on the ground.

enum Source { GEOMETRY, BOX, SPHERE }

const _Baker := preload("../internal/baker.gd")
const _Landmarks := preload("../internal/landmarks.gd")
const _Colliders := preload("../internal/level/colliders.gd")
const _Placement := preload("../internal/level/placement.gd")
const _Wireframe := preload("../internal/level/wireframe.gd")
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
var _bounds := AABB()
## What the mesh was baked with.
var _distortion := Basis()
var _baked_low := []
var _is_waiting := false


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
	if _world._physics.pieces.note_arrival(self):
		_world.blockers_changed.connect(_follow_low_layers)
	_world._put_off(self)


func _leave() -> void:
	var last_world := _world
	if last_world and last_world._physics.pieces.note_leaving(self):
		last_world._physics.volumes.remove(self)
		last_world._physics.slab.remove(self)
		last_world.blockers_changed.disconnect(_follow_low_layers)
	super()
	if _mesh:
		last_world._discard(&"destroy_mesh", _mesh)
	_mesh = 0
	_needs_baking = true


func _settle() -> void:
	if source == Source.GEOMETRY and _needs_baking:
		_bake()
	var fields := _stored_fields().merged(_Placement.size_fields(half_extents, radius, _world._view))
	fields.name = str(body.name).left(60)
	fields.shape = _SHAPES[source]
	fields.owner = holder.id if is_instance_valid(holder) else 0
	if source == Source.GEOMETRY:
		fields.merge({mesh = _mesh, endless = false}, true)
		_world._physics.volumes.remove(self)
	if source != Source.GEOMETRY or _mesh:
		if not _world._native.put_occluder(id, fields):
			_read_back(_stored_keys())
		elif source != Source.GEOMETRY:
			_world._physics.volumes.put(self, fields)
			var half: Vector3 = fields.half_extents if source == Source.BOX else Vector3.ONE * fields.radius
			_bounds = AABB(-half, 2 * half)
	if door or _is_wall():
		_world._physics.slab.add(self, _get_bounds)
	else:
		_world._physics.slab.remove(self)
	_place(_Space.frame_of(body))
	_world._set_moving(self, moves)


## Whether it stops feet.
func _is_wall() -> bool:
	return _Colliders.is_solid(_stored_fields()) and not is_instance_valid(holder)


func _will_bake(node: Node) -> bool:
	return source == Source.GEOMETRY and _needs_baking and _Baker.reaches(body, node)


func _bake() -> void:
	var native := _world._native
	if _mesh:
		native.put_occluder(id, {enabled = false})
		native.destroy_mesh(_mesh)
	var baker := _Baker.new(body, _world)
	_landmarks = _Landmarks.new(body, baker.pieces, _world._origin_revision)
	_bounds = _Placement.bounds_of(baker.triangles) if _world._view.is_side else AABB()
	_distortion = _Placement.distortion_of(body, _world._view)
	_baked_low = _get_low()
	# A CSG shape is built at the end of its first frame. One that still has nothing then never will.
	_is_waiting = baker.is_early and not _is_waiting
	if _is_waiting:
		rebake.call_deferred()
	elif baker.triangles.is_empty():
		push_warning("wary: %s found no geometry to bake" % get_path())
	var mesh_name := _key() if _key().to_utf8_buffer().size() < 256 else _key().md5_text()
	_mesh = native.create_mesh(mesh_name, baker.triangles) if baker.triangles else 0
	_needs_baking = false


func _get_low() -> Array:
	return [_world.low_layers, _world.low_height] if _world._physics.get_low_layers() else []


func _follow_low_layers() -> void:
	if source == Source.GEOMETRY and _get_low() != _baked_low:
		rebake()


func _follow() -> void:
	var frame := _Space.frame_of(body)
	if frame == _frame:
		return
	# What turns on an isometric screen changes its shape on the ground.
	var is_slanted := absf(_world._view.stretch.y) != 1 and source == Source.GEOMETRY
	if is_slanted and not _Placement.distortion_of(body, _world._view).is_equal_approx(_distortion):
		_needs_baking = true
		_settle()
	else:
		_place(frame)


func _forget_place() -> void:
	_frame.origin = Vector3.INF


func _place(frame: Transform3D) -> void:
	_frame = frame
	var placed := _get_placement()
	_Placement.place(_world._native, id, placed, _world._view)
	_world._physics.volumes.place(self, placed)
	_world._physics.slab.cover(placed * _bounds, self)


## In wary's space.
func _get_placement() -> Transform3D:
	var placed := _Placement.frame_of(body, _world._view)
	if source == Source.GEOMETRY and _landmarks:
		var frame := _Space.frame_of(body)
		placed.origin += frame.basis * _landmarks.drift(frame, _world._origin_revision) * _world._view.stretch
	return placed


func _get_bounds() -> AABB:
	return _get_placement() * _bounds


func _drawings(_flat: bool) -> Array:
	return [] if source == Source.GEOMETRY else _Wireframe.of(self, source == Source.BOX, half_extents, radius)


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name == "half_extents" and source != Source.BOX or property.name == "radius" and source != Source.SPHERE:
		property.usage &= ~PROPERTY_USAGE_EDITOR
	if str(property.name).begins_with("passes_sight_per_meter") and source == Source.GEOMETRY:
		property.usage &= ~PROPERTY_USAGE_EDITOR

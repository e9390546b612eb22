extends RefCounted
## Keeps the ground of a side view in the plane of the screen.
##
## wary's ground has three dimensions, so this boxes in one row of its cells: a pane in front of the level and one
## behind. An upright keel far below takes away the plane on which wary stands actors where a level has no floor.

const Pieces := preload("pieces.gd")
const Placement := preload("placement.gd")
## It is at least this much larger than the level all round, and grows by as much at a time.
const MARGIN_METERS := 64.0
## Where the panes stand, in cells from the middle of the row.
const HALF_DEPTH := 0.4

var _world: WaryWorld
var _pieces: Pieces
var _piece := Pieces.Piece.new()
## Each gives the bounds of some of the level, in wary's space.
var _parts: Dictionary[WaryMember, Callable] = {}
var _covered := AABB()
var _origin_revision := -1
var _settings := {}


func _init(world: WaryWorld, pieces: Pieces) -> void:
	_world = world
	_pieces = pieces
	if world._view.is_side:
		# So that a save with a slab loads where there is none yet.
		pieces.blank_fields()
		world.stepped.connect(_follow_settings)


func add(member: WaryMember, get_bounds: Callable) -> void:
	if _world._view.is_side and not _parts.has(member):
		_parts[member] = get_bounds
		_origin_revision = -1


func remove(member: WaryMember) -> void:
	if _parts.erase(member) and not _parts:
		_pieces.remove(_piece)


## Makes sure that it holds something of a member's that has been made or moved.
func cover(bounds: AABB, member: WaryMember) -> void:
	if _parts.has(member) and (_origin_revision != _world._origin_revision or not _covered.encloses(bounds)):
		_fit()


func _follow_settings() -> void:
	if _parts and _world._native.get_ground() != _settings:
		_fit()


func _fit() -> void:
	_origin_revision = _world._origin_revision
	_settings = _world._native.get_ground()
	var margin := MARGIN_METERS * _world._view.units_per_meter
	var all: AABB = (_parts.values()[0] as Callable).call()
	for get_bounds: Callable in _parts.values():
		all = all.merge(get_bounds.call())
	all = all.expand(Vector3(all.position.x, _settings.plane, 0))
	var low := (all.position / margin).floor() * margin
	_covered = AABB(low, (all.end / margin).ceil() * margin - low)
	var depth := minf(HALF_DEPTH * _settings.cell_size, Placement.DEPTH_METERS) * _world._view.units_per_meter
	var size := _covered.size + Vector3.ONE * 2 * margin
	var triangles := _pane(Vector3(0, 0, -depth), Vector3(size.x, size.y, -depth))
	triangles.append_array(_pane(Vector3(0, 0, depth), Vector3(size.x, size.y, depth)))
	triangles.append_array(_pane(Vector3(0, 0, -depth), Vector3(0, size.y, depth)))
	triangles.append_array(_pane(Vector3(size.x, 0, -depth), Vector3(size.x, size.y, depth)))
	triangles.append_array(_pane(Vector3.ZERO, Vector3(size.x, depth, 0)))
	_piece.frame.origin = Vector3(low.x - margin, low.y - margin, 0)
	_pieces.put(_piece, {name = "side view", passes_sight = 1.0, passes_sound = 0.0, solid = true}, triangles)


## An upright rectangle between two corners.
static func _pane(low: Vector3, high: Vector3) -> PackedVector3Array:
	return [low, Vector3(high.x, low.y, high.z), high, low, high, Vector3(low.x, high.y, low.z)]

extends RefCounted
## Keeps the ground of a side view in the plane of the screen.
##
## wary's ground has three dimensions, so this leaves one row of its cells free, and fills each row in front and behind
## with a tall pane. In the free row, a short pane far below takes away the plane on which wary stands actors where a level
## has no floor.

const Pieces := preload("pieces.gd")
## It is at least this much larger than the level all round, and grows by as much at a time.
const MARGIN_METERS := 64.0
## How far to each side the rows are filled. A noise may be misplaced in depth, and must find no floor there.
const FILLED_METERS := 14.0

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
	_piece.frame.origin = Vector3(low.x - margin, low.y - margin, 0)
	var triangles := _build(_covered.size.x + 2 * margin, _covered.size.y + 2 * margin, _settings.cell_size)
	_pieces.put(_piece, {name = "side view", passes_sight = 1.0, passes_sound = 0.0, solid = true}, triangles)


## The screen's plane is an edge of the free row, so the middle of each row is half a cell from a multiple of one.
func _build(width: float, height: float, cell_meters: float) -> PackedVector3Array:
	var cell := cell_meters * _world._view.units_per_meter
	var triangles := _pane(Vector3(0, 0, -cell), Vector3(0, height, 2 * cell))
	triangles.append_array(_pane(Vector3(width, 0, -cell), Vector3(width, height, 2 * cell)))
	var rows := maxi(ceili(FILLED_METERS / cell_meters), 2)
	for row: int in range(-rows, rows):
		var middle := (row + 0.5) * cell
		triangles.append_array(_pane(Vector3(0, 0, middle), Vector3(width, height if row else cell, middle)))
	return triangles


## An upright rectangle between two corners.
static func _pane(low: Vector3, high: Vector3) -> PackedVector3Array:
	return [low, Vector3(high.x, low.y, high.z), high, low, high, Vector3(low.x, high.y, low.z)]

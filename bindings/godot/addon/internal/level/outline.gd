extends RefCounted
## The edges of some 2D collision shapes or tiles, and the fence that stands on them.
##
## An edge that two shapes share is left out. It is inside the wall, which is to muffle sound once however thick it is.

const View := preload("../view.gd")
const Placement := preload("placement.gd")
## From above, a wall is taller than any eye.
const FENCE_METERS := 100.0
const CIRCLE_SIDES := 32
## Corners that are this close, in pixels, are one.
const GRAIN := 1.0 / 256

## Each edge's two ends. Those of a closed shape go clockwise on the screen.
var _edges: Dictionary[Vector4, bool] = {}
var _view: View


func _init(view: View) -> void:
	_view = view


## [param reach] is how far a world boundary runs each way.
func add_shape(shape: Shape2D, transform: Transform2D, is_one_way: bool, reach := 0.0) -> void:
	if shape is RectangleShape2D:
		var box := shape.get_rect()
		var corners: PackedVector2Array = [
			box.position, Vector2(box.end.x, box.position.y), box.end, Vector2(box.position.x, box.end.y)
		]
		add_loop(corners, transform, is_one_way)
	elif shape is CircleShape2D or shape is CapsuleShape2D:
		add_loop(_capsule(shape.get_rect().size / 2), transform, is_one_way)
	elif shape is ConvexPolygonShape2D:
		add_loop((shape as ConvexPolygonShape2D).points, transform, is_one_way)
	elif shape is SegmentShape2D:
		_add_line(transform * (shape as SegmentShape2D).a, transform * (shape as SegmentShape2D).b)
	elif shape is ConcavePolygonShape2D:
		var ends := transform * (shape as ConcavePolygonShape2D).segments
		for index: int in range(1, ends.size(), 2):
			_add_line(ends[index - 1], ends[index])
	elif shape is WorldBoundaryShape2D and reach > 0:
		var normal := (shape as WorldBoundaryShape2D).normal.normalized()
		var middle := transform * (normal * (shape as WorldBoundaryShape2D).distance)
		var along := transform.basis_xform(normal.orthogonal()).normalized() * reach
		_add_line(middle - along, middle + along)


## In a side view, a one-way shape is only the floor on top of it, since characters pass through its sides.
func add_loop(points: PackedVector2Array, transform: Transform2D, is_one_way: bool) -> void:
	if points.size() < 3:
		if points.size() == 2:
			_add_line(transform * points[0], transform * points[1])
		return
	# Geometry2D takes y to point up, so its clockwise is not the screen's.
	var is_backwards := Geometry2D.is_polygon_clockwise(points)
	var is_clockwise := is_backwards == (transform.determinant() < 0)
	var placed := transform * points
	for index: int in points.size():
		var from := placed[index - 1].snappedf(GRAIN)
		var to := placed[index].snappedf(GRAIN)
		if is_one_way and _view.is_side:
			if (points[index].x - points[index - 1].x) * (-1 if is_backwards else 1) > 0:
				# With an underside, each such floor muffles once.
				_add_line(from, to)
				_add_line(from + Vector2.DOWN, to + Vector2.DOWN)
			continue
		var onward := Vector4(from.x, from.y, to.x, to.y)
		var back := Vector4(to.x, to.y, from.x, from.y)
		if not _edges.erase(back if is_clockwise else onward):
			_edges[onward if is_clockwise else back] = true


func add_tiles(layer: TileMapLayer, physics_layer: int) -> void:
	for cell: Vector2i in layer.get_used_cells():
		var tile := layer.get_cell_tile_data(cell)
		for polygon: int in tile.get_collision_polygons_count(physics_layer) if tile else 0:
			var points := _turn_of(layer, cell) * tile.get_collision_polygon_points(physics_layer, polygon)
			var is_one_way := tile.is_collision_polygon_one_way(physics_layer, polygon)
			add_loop(points, Transform2D(0, layer.map_to_local(cell)), is_one_way)


## Triangles that rise from the edges, or in a side view reach into the screen. [param height] is that of a low
## obstacle, in metres, or INF.
func fence(transform: Transform3D, height: float) -> PackedVector3Array:
	var reach := Placement.DEPTH_METERS if _view.is_side else FENCE_METERS
	var bottom := -reach * _view.units_per_meter
	var top := minf(height, reach) * _view.units_per_meter
	var triangles := PackedVector3Array()
	for edge: Vector4 in _edges:
		var first := Vector3(edge.x, edge.y, bottom)
		var opposite := Vector3(edge.z, edge.w, top)
		triangles.append_array([first, Vector3(edge.z, edge.w, bottom), opposite])
		triangles.append_array([first, opposite, Vector3(edge.x, edge.y, top)])
	return transform * triangles


func _add_line(from: Vector2, to: Vector2) -> void:
	_edges[Vector4(from.x, from.y, to.x, to.y)] = true


static func _capsule(half_size: Vector2) -> PackedVector2Array:
	var points := PackedVector2Array()
	for side: int in CIRCLE_SIDES:
		var direction := Vector2.from_angle((side + 0.5) * TAU / CIRCLE_SIDES)
		points.append(direction * half_size.x + Vector2(0, signf(direction.y) * (half_size.y - half_size.x)))
	return points


static func _turn_of(layer: TileMapLayer, cell: Vector2i) -> Transform2D:
	var turn := Transform2D(Vector2.DOWN, Vector2.RIGHT, Vector2.ZERO) if layer.is_cell_transposed(cell) else Transform2D()
	return turn.scaled(Vector2(-1 if layer.is_cell_flipped_h(cell) else 1, -1 if layer.is_cell_flipped_v(cell) else 1))

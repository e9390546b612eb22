extends RefCounted
## The shape that a collider has in wary's space, about its own frame: one box, or triangles, or nothing.

const Space := preload("../space.gd")
const Colliders := preload("colliders.gd")
const Faces := preload("faces.gd")
const Outline := preload("outline.gd")
const Placement := preload("placement.gd")
const Shell := preload("shell.gd")

var triangles := PackedVector3Array()
## Of a lone box, which wary takes as it is: that costs less, and leaves no floor inside it.
var box_fields := {}
var box_frame := Transform3D.IDENTITY
var has_boundary := false
## The resources that it was made from.
var sources: Array[Resource] = []

var _world: WaryWorld
var _distortion: Transform3D
var _reach: float


## Only what is on [param mask] counts. A world boundary runs [param reach] each way.
func _init(collider: Node, world: WaryWorld, mask: int, reach: float) -> void:
	_world = world
	_distortion = Transform3D(Placement.distortion_of(collider, world._view), Vector3.ZERO)
	_reach = reach
	if collider is TileMapLayer:
		sources.append((collider as TileMapLayer).tile_set)
		triangles = of_tiles(collider as TileMapLayer, _distortion, world, mask)
	elif not Colliders.layers_of(collider) & mask:
		return
	elif collider is CollisionObject2D:
		_read_2d(collider as CollisionObject2D)
	elif collider is CollisionObject3D:
		_read_3d(collider as CollisionObject3D)
	elif collider.is_class("GridMap"):
		_read_grid(collider)
	else:
		var placed: Array = collider.call(&"get_meshes")
		if placed:
			triangles = _distortion * (placed[1] as Mesh).get_faces()


## How tall something on these layers is, in metres.
static func height_of(layers: int, world: WaryWorld) -> float:
	return world.low_height if layers & world._physics.get_low_layers() else INF


## A [param mask] of -1 takes even the tiles that are on no layer.
static func of_tiles(tiles: TileMapLayer, transform: Transform3D, world: WaryWorld, mask: int) -> PackedVector3Array:
	var found := PackedVector3Array()
	var layers := Colliders.tile_layers_of(tiles)
	for physics_layer: int in layers.size():
		if layers[physics_layer] & mask or mask == -1:
			var outline := Outline.new(world._view)
			outline.add_tiles(tiles, physics_layer)
			found.append_array(outline.fence(transform, height_of(layers[physics_layer], world)))
	return found


func _read_2d(body: CollisionObject2D) -> void:
	var outline := Outline.new(_world._view)
	var height := height_of(body.collision_layer, _world)
	var owners := Array(body.get_shape_owners()).filter(func(id: int) -> bool: return not body.is_shape_owner_disabled(id))
	for id: int in owners:
		var transform := body.shape_owner_get_transform(id)
		var is_one_way := body.is_shape_owner_one_way_collision_enabled(id)
		# Physics holds a polygon as convex parts, whose inner edges are no walls.
		var polygon := body.shape_owner_get_owner(id) as CollisionPolygon2D
		if polygon:
			outline.add_loop(polygon.polygon, transform, is_one_way)
			continue
		for index: int in body.shape_owner_get_shape_count(id):
			var shape := body.shape_owner_get_shape(id, index)
			sources.append(shape)
			has_boundary = has_boundary or shape is WorldBoundaryShape2D
			outline.add_shape(shape, transform, is_one_way, _reach)
	if owners.size() == 1 and sources.size() == 1 and sources[0] is RectangleShape2D:
		var half := Space.to_3d((sources[0] as RectangleShape2D).size / 2)
		half.z = minf(height, Placement.DEPTH_METERS if _world._view.is_side else Outline.FENCE_METERS)
		half.z *= _world._view.units_per_meter
		var is_platform := _world._view.is_side and body.is_shape_owner_one_way_collision_enabled(owners[0])
		if not is_platform and _take_box(half, Space.lifted(body.shape_owner_get_transform(owners[0]))):
			return
	triangles = outline.fence(_distortion, height)


func _read_3d(body: CollisionObject3D) -> void:
	var shell := Shell.new()
	var owners := Array(body.get_shape_owners()).filter(func(id: int) -> bool: return not body.is_shape_owner_disabled(id))
	for id: int in owners:
		var transform := _distortion * body.shape_owner_get_transform(id)
		var polygon := body.shape_owner_get_owner(id) as CollisionPolygon3D
		if polygon:
			shell.add_triangles(Faces.of_prism(polygon.polygon, polygon.depth), transform)
			continue
		var count := body.shape_owner_get_shape_count(id)
		var is_alone := owners.size() == 1 and count == 1
		for index: int in count:
			var shape := body.shape_owner_get_shape(id, index)
			sources.append(shape)
			if shape is WorldBoundaryShape3D:
				has_boundary = true
				var plane := (transform * (shape as WorldBoundaryShape3D).plane).normalized()
				shell.add_triangles(Faces.of_boundary(plane, _reach), Transform3D.IDENTITY)
			elif not shape is BoxShape3D:
				shell.add_triangles(Faces.of(shape), transform)
			elif not (is_alone and _take_box((shape as BoxShape3D).size / 2, body.shape_owner_get_transform(id))):
				shell.add_block(shape, transform)
	triangles = shell.get_triangles()


func _read_grid(grid: Node) -> void:
	var library: MeshLibrary = grid.get(&"mesh_library")
	if not library:
		return
	sources.append(library)
	var shell := Shell.new()
	var scale: float = grid.get(&"cell_scale")
	for item: int in library.get_item_list():
		var shapes := library.get_item_shapes(item)
		for cell: Vector3i in grid.call(&"get_used_cells_by_item", item) if shapes else []:
			var turn: Basis = grid.call(&"get_cell_item_basis", cell)
			var transform := _distortion * Transform3D(turn * scale, grid.call(&"map_to_local", cell) as Vector3)
			for index: int in range(0, shapes.size(), 2):
				if shapes[index]:
					shell.add_block(shapes[index], transform * (shapes[index + 1] as Transform3D))
	triangles = shell.get_triangles()


## False if the transform skews it, as an isometric view does to a box that is turned.
func _take_box(half: Vector3, transform: Transform3D) -> bool:
	var placed := _distortion * transform
	var scale := placed.basis.get_scale().abs()
	if is_zero_approx(placed.basis.determinant()):
		return false
	var turn := placed.basis * Basis.from_scale(scale.inverse())
	if not turn.is_conformal():
		return false
	if turn.determinant() < 0:
		turn.y = -turn.y
	box_fields = {half_extents = half * scale}
	box_frame = Transform3D(turn.orthonormalized(), placed.origin)
	return true

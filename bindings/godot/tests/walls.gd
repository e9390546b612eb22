## What the suites about levels, doors and rays share.
extends "stage.gd"

const BOTH_RAYS := [WaryWorld.Rays.PHYSICS, WaryWorld.Rays.BAKED]


func add_level() -> WaryLevel:
	var level := WaryLevel.new()
	room.add_child(level, true)
	return level


func add_occluder(under: Node) -> WaryOccluder:
	var occluder := WaryOccluder.new()
	under.add_child(occluder, true)
	return occluder


## What gets along a line straight ahead, which misses the seams between tiles.
func passes(purpose := Wary.Purpose.SIGHT, length := 12.0) -> float:
	return world.cast_ray(at(0.13, 0, 1.13), at(0.13, length, 1.13), purpose).transmission


func muffling() -> float:
	return passes(Wary.Purpose.SOUND)


func walk(from, to) -> float:
	return world.find_route(from, to, 100).distance


## One square tile a metre wide, with a polygon on each of these physics layers. `kind` is the class to make.
func make_tiles(cells: Array, layers := [1], kind := "TileMapLayer"):
	var atlas := TileSetAtlasSource.new()
	atlas.texture = ImageTexture.create_from_image(Image.create(64, 16, false, Image.FORMAT_L8))
	var tile_set := TileSet.new()
	tile_set.tile_size = Vector2i(32, 32)
	tile_set.add_source(atlas, 0)
	for index in layers.size():
		tile_set.add_physics_layer()
		tile_set.set_physics_layer_collision_layer(index, layers[index])
		atlas.create_tile(Vector2i(index, 0))
		var tile := atlas.get_tile_data(Vector2i(index, 0), 0)
		tile.add_collision_polygon(index)
		tile.set_collision_polygon_points(index, 0, [Vector2(-16, -16), Vector2(16, -16), Vector2(16, 16), Vector2(-16, 16)])
	var tiles = ClassDB.instantiate(kind)
	tiles.tile_set = tile_set
	for cell in cells:
		tiles.callv("set_cell", ([0] if kind == "TileMap" else []) + [cell, 0, Vector2i.ZERO])
	return tiles


## The cell that the line of passes() crosses, so many metres ahead.
func cell_at(ahead: int):
	return Vector2i(ahead, -2 if view == "side" else 0) if flat else Vector3i(0, 1, -ahead - 1)


## A tile layer or GridMap with a metre cube at each of these distances ahead.
func make_cells(distances: Array, shape: Shape3D = BoxShape3D.new()):
	if flat:
		return make_tiles(distances.map(cell_at))
	var grid := GridMap.new()
	grid.cell_size = Vector3.ONE
	grid.mesh_library = MeshLibrary.new()
	grid.mesh_library.create_item(0)
	grid.mesh_library.set_item_mesh(0, BoxMesh.new())
	grid.mesh_library.set_item_shapes(0, [shape, Transform3D()])
	for ahead in distances:
		grid.set_cell_item(cell_at(ahead), 0)
	return grid


func make_csg(ahead: float) -> CSGBox3D:
	var box := CSGBox3D.new()
	box.size = Vector3(6, 6, 0.4)
	box.position = at(0, ahead)
	box.use_collision = true
	return box


## A static body with one CollisionShape or CollisionPolygon.
func add_shape(shape, place):
	var body = StaticBody2D.new() if flat else StaticBody3D.new()
	var collider = shape
	if shape is Resource:
		collider = CollisionShape2D.new() if flat else CollisionShape3D.new()
		collider.shape = shape
	body.position = place
	body.add_child(collider)
	room.add_child(body, true)
	return body


func made(kind: String, properties := {}):
	var object = ClassDB.instantiate(kind)
	for key in properties:
		object.set(key, properties[key])
	return object

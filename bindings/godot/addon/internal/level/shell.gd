extends RefCounted
## The triangles of some 3D shapes, such as a GridMap's cells.
##
## Where two stand face to face, both faces are left out. They are inside the wall, which is to muffle sound once however
## thick it is.

const Faces := preload("faces.gd")
const Placement := preload("placement.gd")
const GRAIN := 0.001


## The triangles of a shape that lie in one side of its bounding box.
class Flank:
	var triangles := PackedVector3Array()
	var bounds: AABB
	var outward: Vector3
	var area := 0.0


## A shape's triangles, sorted into its sides and the rest.
class Block:
	var sides: Array[Flank] = []
	var rest := PackedVector3Array()


var _rest := PackedVector3Array()
## By their middles, sizes and directions.
var _sides: Dictionary[Transform3D, PackedVector3Array] = {}
var _blocks: Dictionary[Resource, Block] = {}


func add_triangles(triangles: PackedVector3Array, transform: Transform3D) -> void:
	_rest.append_array(transform * triangles)


## Takes a Shape3D or a Mesh.
func add_block(source: Resource, transform: Transform3D) -> void:
	if not _blocks.has(source):
		_blocks[source] = _sorted((source as Mesh).get_faces() if source is Mesh else Faces.of(source as Shape3D))
	add_triangles(_blocks[source].rest, transform)
	for side: Flank in _blocks[source].sides:
		var bounds := transform * side.bounds
		var outward := (transform.basis * side.outward).normalized().snappedf(GRAIN)
		var area := Vector3(snappedf(side.area, GRAIN), 0, 0)
		var key := Transform3D(-outward, bounds.size.snappedf(GRAIN), area, bounds.get_center().snappedf(GRAIN))
		if not _sides.erase(key):
			key.basis.x = outward
			_sides[key] = transform * side.triangles


func get_triangles() -> PackedVector3Array:
	var triangles := _rest.duplicate()
	for side: PackedVector3Array in _sides.values():
		triangles.append_array(side)
	return triangles


static func _sorted(triangles: PackedVector3Array) -> Block:
	var block := Block.new()
	var bounds := Placement.bounds_of(triangles)
	var sides: Dictionary[Vector3, Flank] = {}
	for first: int in range(0, triangles.size(), 3):
		var corners := triangles.slice(first, first + 3)
		var outward := _side_of(corners, bounds)
		if not outward:
			block.rest.append_array(corners)
			continue
		var side: Flank = sides.get_or_add(outward, Flank.new())
		side.outward = outward
		side.triangles.append_array(corners)
		side.area += (corners[1] - corners[0]).cross(corners[2] - corners[0]).length() / 2
	for side: Flank in sides.values():
		side.bounds = Placement.bounds_of(side.triangles)
		block.sides.append(side)
	return block


## Which way is out of the box at a triangle that lies in one of its sides, else zero.
static func _side_of(corners: PackedVector3Array, bounds: AABB) -> Vector3:
	var above_start := corners[0].max(corners[1]).max(corners[2]) - bounds.position
	var below_end := bounds.end - corners[0].min(corners[1]).min(corners[2])
	for axis: int in 3:
		# A shape with no thickness lies in both sides, and has no inside to share.
		if (above_start[axis] < GRAIN) != (below_end[axis] < GRAIN):
			return Basis.IDENTITY[axis] * (-1 if above_start[axis] < GRAIN else 1)
	return Vector3.ZERO

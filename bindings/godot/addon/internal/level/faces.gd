extends RefCounted
## The triangles of each kind of 3D collision shape, as vertices in threes. Which way they face does not matter to wary.

const Placement := preload("placement.gd")
const ROUND_SIDES := 16
const RINGS_A_CAP := 4
## A point that is nearer than this to a hull's face, as a share of the hull's size, lies in that face.
const FLATNESS := 1e-5


## A world boundary gives nothing here, as it has no size of its own: see [method of_boundary].
static func of(shape: Shape3D) -> PackedVector3Array:
	if shape is BoxShape3D:
		var half := (shape as BoxShape3D).size / 2
		var square: PackedVector2Array = [-Vector2.ONE, Vector2(1, -1), Vector2.ONE, Vector2(-1, 1)]
		return Transform3D(Basis.from_scale(half), Vector3.ZERO) * of_prism(square, 2)
	if shape is SphereShape3D:
		return _of_capsule((shape as SphereShape3D).radius, 0)
	if shape is CapsuleShape3D:
		var capsule := shape as CapsuleShape3D
		return _of_capsule(capsule.radius, capsule.height / 2 - capsule.radius)
	if shape is CylinderShape3D:
		var rim := Vector2((shape as CylinderShape3D).radius, (shape as CylinderShape3D).height / 2)
		return _lathe([Vector2(0, -rim.y), Vector2(rim.x, -rim.y), rim, Vector2(0, rim.y)])
	if shape is ConvexPolygonShape3D:
		return _of_hull((shape as ConvexPolygonShape3D).points)
	if shape is ConcavePolygonShape3D:
		return (shape as ConcavePolygonShape3D).get_faces()
	return _of_heights(shape as HeightMapShape3D) if shape is HeightMapShape3D else PackedVector3Array()


## A square of the plane that reaches so far each way.
static func of_boundary(plane: Plane, reach: float) -> PackedVector3Array:
	var along := plane.normal.cross(Vector3.RIGHT if absf(plane.normal.x) < 0.9 else Vector3.UP).normalized() * reach
	var across := plane.normal.cross(along)
	var middle := plane.get_center()
	return _quad(middle - along - across, middle + along - across, middle + along + across, middle - along + across)


## A polygon, given thickness along z.
static func of_prism(polygon: PackedVector2Array, depth: float) -> PackedVector3Array:
	var triangles := PackedVector3Array()
	var half := Vector3(0, 0, depth / 2)
	for index: int in polygon.size():
		var from := Vector3(polygon[index - 1].x, polygon[index - 1].y, 0)
		var to := Vector3(polygon[index].x, polygon[index].y, 0)
		triangles.append_array(_quad(from - half, to - half, to + half, from + half))
	var corners := Geometry2D.triangulate_polygon(polygon)
	for z: float in [-half.z, half.z]:
		for corner: int in corners:
			triangles.append(Vector3(polygon[corner].x, polygon[corner].y, z))
	return triangles


static func _quad(a: Vector3, b: Vector3, c: Vector3, d: Vector3) -> PackedVector3Array:
	return [a, b, c, a, c, d]


static func _of_capsule(radius: float, half_length: float) -> PackedVector3Array:
	var profile := PackedVector2Array()
	for cap: int in 2:
		for ring: int in RINGS_A_CAP + 1:
			var angle := (cap - 1 + float(ring) / RINGS_A_CAP) * PI / 2
			profile.append(Vector2.from_angle(angle) * radius + Vector2(0, half_length if cap else -half_length))
	return _lathe(profile)


## Turns a profile of radii and heights about y. The flat sides lie outside the circle, since sound's ways hug corners
## and physics must find them clear.
static func _lathe(profile: PackedVector2Array) -> PackedVector3Array:
	var widening := 1 / cos(PI / ROUND_SIDES)
	var step := Basis(Vector3.UP, TAU / ROUND_SIDES)
	var side := PackedVector3Array()
	for index: int in range(1, profile.size()):
		var lower := Vector3(profile[index - 1].x * widening, profile[index - 1].y, 0)
		var upper := Vector3(profile[index].x * widening, profile[index].y, 0)
		side.append_array(_quad(lower, step * lower, step * upper, upper))
	var triangles := PackedVector3Array()
	for index: int in ROUND_SIDES:
		triangles.append_array(Transform3D(Basis(Vector3.UP, index * TAU / ROUND_SIDES), Vector3.ZERO) * side)
	return triangles


## Each square is cut along the same diagonal as in Godot's physics. A height that is not finite is a hole.
static func _of_heights(map: HeightMapShape3D) -> PackedVector3Array:
	var heights := map.map_data
	var width := map.map_width
	var corner := Vector3(1 - width, 0, 1 - map.map_depth) / 2
	var triangles := PackedVector3Array()
	for z: int in map.map_depth - 1:
		for x: int in width - 1:
			var at := z * width + x
			var first := corner + Vector3(x, heights[at], z)
			var right := corner + Vector3(x + 1, heights[at + 1], z)
			var behind := corner + Vector3(x, heights[at + width], z + 1)
			var last := corner + Vector3(x + 1, heights[at + width + 1], z + 1)
			if is_finite(first.y + right.y + behind.y):
				triangles.append_array([first, right, behind])
			if is_finite(last.y + right.y + behind.y):
				triangles.append_array([right, last, behind])
	return triangles


## The incremental convex hull: each point in turn replaces the faces that it can see with a fan to their rim.
static func _of_hull(points: PackedVector3Array) -> PackedVector3Array:
	if points.size() < 3:
		return []
	var tolerance := Placement.bounds_of(points).size.length() * FLATNESS
	var a := _farthest(points, points[0].distance_to)
	var b := _farthest(points, points[a].distance_to)
	var line := points[b] - points[a]
	var c := _farthest(points, func(point: Vector3) -> float: return (point - points[a]).cross(line).length())
	var base := Plane(points[a], points[b], points[c])
	var d := _farthest(points, func(point: Vector3) -> float: return absf(base.distance_to(point)))
	if base.has_point(points[d], tolerance):
		return _of_flat_hull(points, base, line) if base.normal else PackedVector3Array()
	var faces: Dictionary[Vector3i, Plane] = {Vector3i(a, b, c): base, Vector3i(a, c, b): -base}
	for next: int in [d] + range(points.size()):
		var rim: Dictionary[Vector2i, bool] = {}
		for face: Vector3i in faces.keys():
			if faces[face].distance_to(points[next]) > tolerance:
				faces.erase(face)
				for side: int in 3:
					if not rim.erase(Vector2i(face[(side + 1) % 3], face[side])):
						rim[Vector2i(face[side], face[(side + 1) % 3])] = true
		for edge: Vector2i in rim:
			faces[Vector3i(edge.x, edge.y, next)] = Plane(points[edge.x], points[edge.y], points[next])
	var triangles := PackedVector3Array()
	for face: Vector3i in faces:
		triangles.append_array([points[face.x], points[face.y], points[face.z]])
	return triangles


static func _of_flat_hull(points: PackedVector3Array, plane: Plane, line: Vector3) -> PackedVector3Array:
	var frame := Transform3D(line.normalized(), plane.normal.cross(line.normalized()), plane.normal, plane.get_center())
	var flat := PackedVector2Array()
	for point: Vector3 in points * frame:
		flat.append(Vector2(point.x, point.y))
	return frame * of_prism(Geometry2D.convex_hull(flat).slice(0, -1), 0)


static func _farthest(points: PackedVector3Array, measure: Callable) -> int:
	var distances: Array = Array(points).map(measure)
	return distances.find(distances.max())

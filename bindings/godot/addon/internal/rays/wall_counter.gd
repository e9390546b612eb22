extends RefCounted
## Counts the walls of one collider on a line: a body with many shapes, a trimesh, a GridMap or a tile map.
##
## Physics tells only where a ray enters a shape, so the line is walked both ways. Shapes with no gap between them are
## one wall, as tiles are. Surfaces with no inside, such as segments, count in pairs, as with baked rays.

const Caster := preload("caster.gd")
const MOST_SURFACES := 128
## How far past a surface the next ray starts.
const STRIDE_METERS := 0.002
## Surfaces that are closer than this are at one place.
const GAP_METERS := 0.005

var _caster: Caster
var _stride: float
var _gap: float


func _init(caster: Caster, units_per_meter: float) -> void:
	_caster = caster
	_stride = STRIDE_METERS * units_per_meter
	_gap = GAP_METERS * units_per_meter


## [param first] is how far along the line it is first met, from 0 to 1. [param others] are all else on the line.
func count(from: Vector3, to: Vector3, first: float, others: Array[RID]) -> int:
	var length := from.distance_to(to)
	_caster.set_meets_from_inside(false)
	var entries := _find_surfaces(from, to, first * length + _stride, others)
	var exits := _find_surfaces(to, from, 0, others) if entries else PackedFloat64Array()
	_caster.set_meets_from_inside(true)
	if not entries:
		return 1
	var crossings: Array[Vector2] = [Vector2(first * length, 1)]
	for distance: float in entries:
		crossings.append(Vector2(distance, 1))
	for distance: float in exits:
		crossings.append(Vector2(length - distance, -1))
	crossings.sort()
	return maxi(_count_walls(crossings), 1)


## The distance to each surface that faces [param from], from [param start] on.
func _find_surfaces(from: Vector3, to: Vector3, start: float, others: Array[RID]) -> PackedFloat64Array:
	var length := from.distance_to(to)
	var distances := PackedFloat64Array()
	while start < length and distances.size() < MOST_SURFACES:
		var hit := _caster.first_hit(from.lerp(to, start / length), to, others, 0)
		if not hit:
			break
		distances.append(maxf(Caster.fraction(hit.position, from, to) * length, start))
		start = distances[-1] + _stride
	return distances


## Each crossing is a distance, and 1 for a way in or -1 for a way out.
func _count_walls(crossings: Array[Vector2]) -> int:
	var surfaces := 0
	var is_inside := false
	var enters := false
	var leaves := false
	for index: int in crossings.size():
		enters = enters or crossings[index].y > 0
		leaves = leaves or crossings[index].y < 0
		if index + 1 < crossings.size() and crossings[index + 1].x - crossings[index].x < _gap:
			continue
		if not is_inside and (enters or index == 0):
			surfaces += 1 if enters and leaves else 2
		if enters != leaves:
			is_inside = enters
		enters = false
		leaves = false
	return (surfaces + 1) >> 1

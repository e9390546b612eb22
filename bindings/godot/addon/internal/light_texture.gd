@tool
extends RefCounted
## The disc or cone that is most like a PointLight2D's texture. Places are in its pixels, from its middle.

const Brightness := preload("brightness.gd")
const RINGS := 24
## The texture is read at this many places along each side, and round each ring.
const SAMPLES := 32
const FAINTEST := 0.01
## A fit that misses less than this share of the light is not worth improving on.
const CLOSE_ENOUGH := 0.03
## Light that leans to one side less than this, from 0 to 1, goes all round.
const LEAST_LEAN := 0.2

var apex := Vector2.ZERO
var direction := Vector2.RIGHT
## In radians. PI is all round.
var half_angle := PI
var reach := 0.0
## The mean brightness of each ring about the apex, out to the reach.
var rings := PackedFloat64Array()


## Shapes that have been worked out, each until its texture changes.
class Cache:
	extends RefCounted

	signal texture_changed

	const MOST_SHAPES := 256

	var shapes: Dictionary[int, RefCounted] = {}

	func keep(texture: Texture2D, shape: RefCounted) -> void:
		for texture_id: int in shapes.keys() if shapes.size() >= MOST_SHAPES else []:
			if not is_instance_id_valid(texture_id):
				shapes.erase(texture_id)
		shapes[texture.get_instance_id()] = shape
		texture.changed.connect(_forget.bind(texture.get_instance_id()), CONNECT_ONE_SHOT)

	func _forget(texture_id: int) -> void:
		shapes.erase(texture_id)
		texture_changed.emit()


static func of(texture: Texture2D, cache: Cache) -> RefCounted:
	if not cache.shapes.has(texture.get_instance_id()):
		cache.keep(texture, new(texture))
	return cache.shapes[texture.get_instance_id()]


func _init(texture: Texture2D) -> void:
	var size := texture.get_size()
	var read := _reader_of(texture)
	var samples: Dictionary[Vector2, float] = {}
	for index: int in SAMPLES * SAMPLES:
		var place := (Vector2(index % SAMPLES + 0.5, floorf(float(index) / SAMPLES) + 0.5) / SAMPLES - Vector2(0.5, 0.5))
		samples[place * size] = read.call(place * size)
	var best := Vector2.ZERO
	var least := INF
	for tried: Vector2 in _likely_apexes(samples, size / SAMPLES):
		_fit_about(tried, samples, read)
		var error := _error_of(samples)
		if error < least:
			least = error
			best = tried
		if error < CLOSE_ENOUGH:
			return
	_fit_about(best, samples, read)


## A function from a place to its brightness. What cannot be read, as a viewport on a server, is taken for a soft disc.
static func _reader_of(texture: Texture2D) -> Callable:
	var size := texture.get_size()
	# Without a renderer, a gradient keeps the first image that it made.
	var image := (texture.duplicate() as Texture2D if texture is GradientTexture2D else texture).get_image()
	if image and image.is_compressed():
		image = image.duplicate()
		image.decompress()
	if not image or image.is_empty() or image.is_compressed():
		return func(place: Vector2) -> float: return maxf(1 - 2 * (place / size).length(), 0)
	return func(place: Vector2) -> float:
		var pixel := Vector2i(((place / size + Vector2(0.5, 0.5)) * Vector2(image.get_size())).floor())
		if not Rect2i(Vector2i.ZERO, image.get_size()).has_point(pixel):
			return 0.0
		var color := image.get_pixelv(pixel)
		return Brightness.of(color) * color.a


## The texture's middle, the middle of its light, and the sides and corners of the box about that.
static func _likely_apexes(samples: Dictionary[Vector2, float], cell: Vector2) -> Array[Vector2]:
	var apexes: Array[Vector2] = [Vector2.ZERO]
	var box := Rect2()
	var sum := Vector2.ZERO
	var total := 0.0
	for place: Vector2 in samples:
		if samples[place] > FAINTEST:
			box = box.merge(Rect2(place - cell / 2, cell)) if total > 0 else Rect2(place - cell / 2, cell)
			sum += place * samples[place]
			total += samples[place]
	if total > 0:
		for x: float in [0.5, 0.0, 1.0]:
			for y: float in [0.5, 0.0, 1.0]:
				apexes.append(sum / total if x == 0.5 and y == 0.5 else box.position + box.size * Vector2(x, y))
	return apexes


func _fit_about(tried: Vector2, samples: Dictionary[Vector2, float], read: Callable) -> void:
	apex = tried
	reach = 0
	var lean := Vector2.ZERO
	var total := 0.0
	for place: Vector2 in samples:
		if samples[place] > FAINTEST:
			reach = maxf(reach, apex.distance_to(place))
			lean += apex.direction_to(place) * samples[place]
			total += samples[place]
	var is_cone := lean.length() > LEAST_LEAN * total
	direction = lean.normalized() if is_cone else Vector2.RIGHT
	half_angle = _half_angle_for(lean.length() / total) if is_cone else PI
	rings.resize(RINGS)
	rings.fill(0)
	for ring: int in RINGS:
		for spoke: int in SAMPLES:
			var way := direction.rotated(half_angle * ((2.0 * spoke + 1) / SAMPLES - 1))
			rings[ring] += read.call(apex + way * reach * (ring + 0.5) / RINGS) / SAMPLES


## An evenly lit cone of half angle h leans by sin(h) / h, which this solves for h by bisection.
static func _half_angle_for(lean: float) -> float:
	var angle := PI / 2
	for halving: int in range(2, 12):
		angle += PI / (1 << halving) * signf(sin(angle) / angle - lean)
	return angle


## The squared difference from the texture, as a share of the texture's own square.
func _error_of(samples: Dictionary[Vector2, float]) -> float:
	var error := 0.0
	var whole := FAINTEST
	for place: Vector2 in samples:
		var way := place - apex
		var is_lit := way.length() < reach and absf(direction.angle_to(way)) <= half_angle
		error += (samples[place] - (rings[mini(int(way.length() / reach * RINGS), RINGS - 1)] if is_lit else 0.0)) ** 2
		whole += samples[place] ** 2
	return error / whole

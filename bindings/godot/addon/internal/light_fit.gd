@tool
extends RefCounted
## The lamp that is most like one of Godot's lights. A lamp fades in a straight line, so one is fitted to the light's
## own curve.

const Brightness := preload("brightness.gd")
const LightTexture := preload("light_texture.gd")
const View := preload("view.gd")
const SAMPLES := 24
const LEAST := 0.001
const BRIGHTEST := 1000.0
const SUN_METERS := 1000.0
## The share of a light's energy that the screen shows half as bright. A spot's hard edge is put there.
const HALF_AS_BRIGHT := 0.22

var intensity := 0.0
var meters := 1.0
var fov := 360.0
## Where it shines from, and which way, in the light's own coordinates.
var origin := Vector3.ZERO
var direction := Vector3.FORWARD


## Whether a light darkens what it reaches, as no lamp can.
static func darkens(light: Node) -> bool:
	if light is Light2D:
		return (light as Light2D).blend_mode == Light2D.BLEND_MODE_SUB or (light as Light2D).energy < 0
	return (light as Light3D).light_negative or (light as Light3D).light_energy < 0


## [param ambient] matters because the same light adds less to the screen's brightness where there is some already.
func match_3d(light: Light3D, ambient: float) -> void:
	var energy := light.light_energy * Brightness.linear(light.light_color)
	var base := Brightness.linear(Color(ambient, ambient, ambient))
	if light is DirectionalLight3D:
		var is_for_sky := (light as DirectionalLight3D).sky_mode == DirectionalLight3D.SKY_MODE_SKY_ONLY
		intensity = 0.0 if is_for_sky else maxf(Brightness.shown(base + energy) - ambient, 0)
		meters = SUN_METERS
		return
	var reach := light.get_param(Light3D.PARAM_RANGE)
	var decay := light.get_param(Light3D.PARAM_ATTENUATION)
	var added := PackedFloat64Array()
	for index: int in SAMPLES:
		var share := (index + 0.5) / SAMPLES
		added.append(Brightness.shown(base + energy * (1 - share ** 4) ** 2 / (share * reach) ** decay) - ambient)
	_fit_line(added, reach, 1 - ambient)
	if light is SpotLight3D:
		var spot := light as SpotLight3D
		var rim := (1 - HALF_AS_BRIGHT) ** maxf(spot.spot_angle_attenuation, 0)
		fov = clampf(2 * rad_to_deg(acos(1 - rim * (1 - cos(deg_to_rad(spot.spot_angle))))), LEAST, 360)


func match_2d(light: Light2D, ambient: float, view: View, shapes: LightTexture.Cache) -> void:
	var energy := light.energy * light.color.a * Brightness.of(light.color)
	if light.blend_mode == Light2D.BLEND_MODE_MIX:
		energy = maxf(energy - ambient, 0)
	direction = Vector3(0, 1, 0)
	if light is DirectionalLight2D:
		intensity = energy
		meters = SUN_METERS
		return
	var point := light as PointLight2D
	if not point or not point.texture:
		return
	var shape: LightTexture = LightTexture.of(point.texture, shapes)
	var apex := point.offset + shape.apex * point.texture_scale
	origin = Vector3(apex.x, apex.y, 0)
	direction = Vector3(shape.direction.x, shape.direction.y, 0)
	var to_meters := point.global_transform.scaled(
		Vector2(view.stretch.x, view.stretch.y) * point.texture_scale / view.units_per_meter
	)
	# A lamp is round, so an ellipse becomes the disc of the same area.
	var scale := sqrt(absf(to_meters.determinant()))
	if shape.half_angle < PI and scale > 0:
		var ahead := to_meters.basis_xform(shape.direction)
		scale = ahead.length()
		fov = LEAST
		for side: float in [-shape.half_angle, shape.half_angle]:
			fov += rad_to_deg(absf(ahead.angle_to(to_meters.basis_xform(shape.direction.rotated(side)))))
	var added := PackedFloat64Array()
	for ring: float in shape.rings:
		added.append(ring * energy)
	_fit_line(added, shape.reach * scale, 1 - ambient)


## [param added] is the light at even steps out to [param reach]. Beyond the core that it lights fully, the line gives
## the same sum of light, at about the same mean distance. It never reaches further than the light does.
func _fit_line(added: PackedFloat64Array, reach: float, full: float) -> void:
	var core := 0
	while core + 1 < added.size() and added[core + 1] >= full:
		core += 1
	var sum := 0.0
	var moment := 0.0
	for index: int in range(core, added.size()):
		var light := clampf(added[index], 0, full)
		sum += light
		moment += light * (index - core + 0.5)
	if not (sum > LEAST and reach > LEAST):
		return
	var peak := 2 * sum / minf(3 * moment / sum, added.size() - core)
	# A curve with a long, faint tail would otherwise get a line that is dim even beside the light.
	peak = maxf(peak, (peak + minf(added[core], full)) / 2)
	var tail := 2 * sum / peak
	meters = maxf((core + tail) * reach / added.size(), LEAST)
	intensity = peak * (core + tail) / tail

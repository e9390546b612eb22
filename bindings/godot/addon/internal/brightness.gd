@tool
extends RefCounted
## How bright Godot draws a white surface, from 0 to 1 as the screen shows it. That is what wary takes for light.
##
## In 3D Godot adds lights up in linear units, and the screen shows their sum in sRGB.

## The side, in pixels, that a panorama is shrunk to for its mean.
const PANORAMA_PIXELS := 8
## Without an environment, renderers differ in whether the clear colour lights the scene.
const RENDERER := &"rendering/renderer/rendering_method"

var _panorama: Texture2D
var _panorama_light := 0.0


static func of(color: Color) -> float:
	return shown(linear(color))


static func linear(color: Color) -> float:
	return color.srgb_to_linear().get_luminance()


static func shown(light: float) -> float:
	return Color(0.0 if light < 0 else light, 0, 0).linear_to_srgb().r


## The ambient light of a viewport's 3D world, or NAN if it comes from a sky that cannot be read.
func ambient_of(viewport: Viewport) -> float:
	var camera := viewport.get_camera_3d()
	var space := viewport.find_world_3d()
	var environment := camera.environment if camera and camera.environment else space.environment
	if not environment:
		environment = space.fallback_environment
	if environment:
		return shown(_ambient_in(environment))
	var is_black: bool = ProjectSettings.get_setting_with_override(RENDERER) == "gl_compatibility"
	return 0.0 if is_black else of(RenderingServer.get_default_clear_color())


## Whether its ambient light comes from a sky whose material does not say how bright it is.
static func hides_ambient(environment: Environment) -> bool:
	var material := environment.sky.sky_material if environment.sky else null
	var counts := _is_lit_by_sky(environment) and environment.ambient_light_sky_contribution > 0
	return counts and (material is ShaderMaterial or material is PhysicalSkyMaterial)


static func _is_lit_by_sky(environment: Environment) -> bool:
	var source := environment.ambient_light_source
	var shows_sky := environment.background_mode == Environment.BG_SKY
	return source == Environment.AMBIENT_SOURCE_SKY or (source == Environment.AMBIENT_SOURCE_BG and shows_sky)


func _ambient_in(environment: Environment) -> float:
	var own := linear(environment.ambient_light_color) * environment.ambient_light_energy
	var gain := environment.background_energy_multiplier
	if hides_ambient(environment):
		return NAN
	if _is_lit_by_sky(environment):
		return lerpf(own, _light_of(environment.sky) * gain, environment.ambient_light_sky_contribution)
	if environment.ambient_light_source != Environment.AMBIENT_SOURCE_BG:
		return own if environment.ambient_light_source == Environment.AMBIENT_SOURCE_COLOR else 0.0
	if environment.background_mode == Environment.BG_CLEAR_COLOR:
		return linear(RenderingServer.get_default_clear_color()) * gain
	return linear(environment.background_color) * gain if environment.background_mode == Environment.BG_COLOR else 0.0


## Someone who stands upright is lit by sky and ground alike, and mostly from near the horizon.
func _light_of(sky: Sky) -> float:
	var material := sky.sky_material if sky else null
	if material is ProceduralSkyMaterial:
		var made := material as ProceduralSkyMaterial
		var above := lerpf(linear(made.sky_top_color), linear(made.sky_horizon_color), minf(made.sky_curve, 1))
		var below := lerpf(linear(made.ground_bottom_color), linear(made.ground_horizon_color), minf(made.ground_curve, 1))
		return (above * made.sky_energy_multiplier + below * made.ground_energy_multiplier) / 2 * made.energy_multiplier
	if material is PanoramaSkyMaterial:
		var pictured := material as PanoramaSkyMaterial
		if pictured.panorama != _panorama:
			_panorama = pictured.panorama
			_panorama_light = _mean_of(_panorama.get_image() if _panorama else null)
		return _panorama_light * pictured.energy_multiplier
	return 0.0


static func _mean_of(picture: Image) -> float:
	if not picture or picture.is_empty():
		return 0.0
	var small: Image = picture.duplicate()
	if small.is_compressed() and small.decompress() != OK:
		return NAN
	var is_linear := small.get_format() >= Image.FORMAT_RF and small.get_format() <= Image.FORMAT_RGBE9995
	small.convert(Image.FORMAT_RGBF)
	small.resize(PANORAMA_PIXELS, PANORAMA_PIXELS, Image.INTERPOLATE_TRILINEAR)
	var sum := 0.0
	for x: int in PANORAMA_PIXELS:
		for y: int in PANORAMA_PIXELS:
			sum += small.get_pixel(x, y).get_luminance() if is_linear else linear(small.get_pixel(x, y))
	return sum / PANORAMA_PIXELS ** 2

@tool
extends WaryLamp
## The lamp that [WaryLights] puts under one of Godot's lights, as an internal child. It takes its figures from that
## light whenever they change.

const LightFit := preload("light_fit.gd")
const IGNORE := &"wary_ignore"

var lights: WaryLights

var _light_3d: Light3D
var _light_2d: Light2D
var _fit := LightFit.new()
## The light's properties when they were last read.
var _seen := []
## For a held spot: a carried lamp with next to no cone. By wary's rule that lights its carrier, and gives him away.
var _glare: WaryLamp


## Whether the light, or a node above it, is marked to be left out.
static func is_ignored(node: Node) -> bool:
	return node != null and (node.get_meta(IGNORE, false) or is_ignored(node.get_parent()))


## A node's path, with an index for each name that Godot made up, since those differ from run to run.
static func steady_path(node: Node) -> String:
	var above := steady_path(node.get_parent()) if node.get_parent() else ""
	return "%s/%s" % [above, "@%d" % node.get_index(true) if node.name.begins_with("@") else str(node.name)]


## Joins or leaves the world, as its [member lights] now wants.
func review() -> void:
	if _is_wanted():
		_seen = []
		holder = lights._holder_of(get_parent())
		_join()
	else:
		_leave()
	_review_glare()


func _init() -> void:
	name = "WaryLightsLamp"


func _is_wanted() -> bool:
	return is_instance_valid(lights) and lights._wants(get_parent())


func _join() -> void:
	if _world or _is_wanted():
		super()


func _key() -> String:
	return steady_path(self)


func _create() -> int:
	_light_3d = get_parent() as Light3D
	_light_2d = get_parent() as Light2D
	_read_light()
	return super()


## The light is the truth, and the game restores that itself.
func _restore(own_values: Dictionary) -> void:
	super(own_values)
	_seen = []


func _follow() -> void:
	var seen := _properties_3d() if _light_3d else _properties_2d()
	if seen != _seen:
		_seen = seen
		var before := _figures()
		_read_light()
		if _figures() != before:
			_put(_id, _current_placement())
	super()


func _figures() -> Array:
	return [enabled, intensity, self.range, fov, _fit.origin, _fit.direction]


## Godot tells of no change to a light, so they are read in each step. Getters are quicker than properties.
func _properties_3d() -> Array:
	var light := _light_3d
	return [
		light.is_visible_in_tree(), light.get_color(), light.get_param(Light3D.PARAM_ENERGY),
		light.get_param(Light3D.PARAM_RANGE), light.get_param(Light3D.PARAM_ATTENUATION),
		light.get_param(Light3D.PARAM_SPOT_ANGLE), light.get_param(Light3D.PARAM_SPOT_ATTENUATION), light.has_shadow(),
		light.is_negative(), light.get_cull_mask(), light.is_editor_only(), light.get_meta(IGNORE, false),
		lights._revision, light.get(&"sky_mode") if is_sun else 0,
	]


func _properties_2d() -> Array:
	var light := _light_2d
	var point := light as PointLight2D
	var seen := [
		light.is_visible_in_tree(), light.is_enabled(), light.get_energy(), light.get_color(), light.get_blend_mode(),
		light.is_shadow_enabled(), light.get_item_cull_mask(), light.is_editor_only(), light.get_meta(IGNORE, false),
		lights._revision,
	]
	if point:
		var plane := point.get_global_transform()
		seen.append_array([point.get_texture(), point.get_texture_scale(), point.get_texture_offset(), plane.x, plane.y])
	return seen


func _read_light() -> void:
	var light := get_parent()
	var layers: int = light.get(&"range_item_cull_mask" if light is Light2D else &"light_cull_mask")
	_fit = LightFit.new()
	if light is Light2D:
		_fit.match_2d(light, lights._ambient_for_fits, _world._view, lights._shapes)
	else:
		_fit.match_3d(light, lights._ambient_for_fits)
	var is_on: bool = light.call(&"is_visible_in_tree") and light.get(&"enabled") != false
	var counts: bool = not (light.get(&"editor_only") or LightFit.darkens(light) or is_ignored(light))
	_is_reading_back = true
	is_sun = light is DirectionalLight2D or light is DirectionalLight3D
	casts_shadows = lights.always_cast_shadows or light.get(&"shadow_enabled")
	# Godot lets a DirectionalLight2D light everything, whatever its mask.
	enabled = is_on and counts and (light is DirectionalLight2D or layers & lights.character_layers != 0)
	intensity = minf(_fit.intensity, LightFit.BRIGHTEST)
	fov = minf(_fit.fov, 360)
	# A sun's range is how far its shadows reach.
	self.range = LightFit.LEAST if is_sun and not casts_shadows else _fit.meters
	_is_reading_back = false
	_review_glare()


func _origin() -> Vector3:
	return _Space.transform_of(body) * _fit.origin


func _direction() -> Vector3:
	return _Space.transform_of(body).basis * _fit.direction


## A carried spot would shine the way that its holder faces, whereas Godot's may point anywhere.
func _is_carried() -> bool:
	return fov >= 360 and super()


## In an isometric picture, a torch in a hand is up the screen from the feet, and not on the ground behind them.
func _held_origin() -> Vector3:
	return _Space.to_3d(holder.get_feet_position()) if _world._view.stretch.y > 1 else _origin()


func _review_glare() -> void:
	var glares := _world != null and fov < 360 and is_instance_valid(holder)
	if glares and not _glare:
		_glare = Glare.new()
		add_child(_glare, false, INTERNAL_MODE_BACK)
	if _glare:
		_glare._is_reading_back = true
		_glare.holder = holder if glares else null
		_glare.intensity = intensity
		_glare.range = self.range
		_glare.enabled = enabled and glares
		_glare._is_reading_back = false
		_glare._field_changed(&"enabled")


class Glare:
	extends WaryLamp

	func _init() -> void:
		name = "Glare"
		fov = LightFit.LEAST
		enabled = false

	func _key() -> String:
		return (get_parent() as WaryLamp)._key() + "/" + name

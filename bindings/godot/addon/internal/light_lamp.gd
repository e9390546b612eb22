extends WaryLamp
## The lamp that [WaryLights] puts under one of Godot's lights, as an internal child. It takes its figures from that
## light whenever they change.

const LightFit := preload("light_fit.gd")
const IGNORE := &"wary_ignore"

var lights: WaryLights

var _fit := LightFit.new()
## The light's properties when they were last read.
var _seen := []
## For a held spot: a carried lamp with next to no cone. By wary's rule that lights its carrier, and gives him away.
var _glare: WaryLamp


## Whether the light, or a node above it, is marked to be left out.
static func is_ignored(node: Node) -> bool:
	return node != null and (node.get_meta(IGNORE, false) or is_ignored(node.get_parent()))


## A node's path, with its place among its like for each name that Godot made up, since those differ from run to run.
static func steady_path(node: Node) -> String:
	var parent := node.get_parent()
	if not parent:
		return "/" + node.name
	if not node.name.begins_with("@"):
		return "%s/%s" % [steady_path(parent), node.name]
	var prefix := "@%s@" % node.name.get_slice("@", 1)
	var earlier := parent.get_children(true).slice(0, node.get_index(true))
	var place := earlier.filter(func(other: Node) -> bool: return other.name.begins_with(prefix)).size()
	return "%s/%s%d" % [steady_path(parent), prefix, place]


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
	_read_light()
	return super()


## The light is the truth, and the game restores that itself.
func _restore(own_values: Dictionary) -> void:
	super(own_values)
	_seen = []


func _follow() -> void:
	var seen := _properties_of(_followed_body)
	if seen != _seen:
		_seen = seen
		_read_light()
		_put(id, _current_placement())
	super()


func _properties_of(light: Node) -> Array:
	if light is Light3D:
		var solid := light as Light3D
		return [
			solid.is_visible_in_tree(), solid.light_energy, solid.light_color, solid.get_param(Light3D.PARAM_RANGE),
			solid.get_param(Light3D.PARAM_ATTENUATION), solid.get_param(Light3D.PARAM_SPOT_ANGLE),
			solid.get_param(Light3D.PARAM_SPOT_ATTENUATION), solid.shadow_enabled, solid.light_negative,
			solid.light_cull_mask, solid.editor_only, solid.get_meta(IGNORE, false), lights._revision,
			is_sun and solid.get(&"sky_mode") == DirectionalLight3D.SKY_MODE_SKY_ONLY,
		]
	var flat := light as Light2D
	var seen := [
		flat.is_visible_in_tree(), flat.enabled, flat.energy, flat.color, flat.blend_mode, flat.shadow_enabled,
		flat.range_item_cull_mask, flat.editor_only, flat.get_meta(IGNORE, false), lights._revision,
	]
	if light is PointLight2D:
		var point := light as PointLight2D
		var plane := point.global_transform
		seen.append_array([point.texture, point.texture_scale, point.offset, plane.x, plane.y, lights._shapes.revision])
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
	enabled = is_on and counts and (is_sun and light is Light2D or layers & lights.character_layers != 0)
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


func _review_glare() -> void:
	var glares := _world != null and fov < 360 and is_instance_valid(holder)
	if glares and not _glare:
		_glare = Glare.new()
		add_child(_glare, false, INTERNAL_MODE_BACK)
	if _glare:
		_glare.holder = holder if glares else null
		_glare.intensity = intensity
		_glare.range = self.range
		_glare.enabled = enabled and glares


class Glare:
	extends WaryLamp

	func _init() -> void:
		name = "Glare"
		fov = LightFit.LEAST
		enabled = false

	func _key() -> String:
		return (get_parent() as WaryLamp)._key() + "/" + name

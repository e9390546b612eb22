@tool
@icon("../icons/noise.svg")
class_name WaryNoise
extends Node
## Makes noises for observers to hear where its parent is: once, over and over, or as footsteps. It plays no sound.
##
## Under a character, the noises are his. Under anything else, such as a bottle or a radio, they have no source, and
## guards grow suspicious of the place.

## It made a noise by [method emit], or repeated one.
signal emitted
## A foot came down, as for playing a sound. [param strength] is the share of [member radius] that the step carries: 0
## when creeping, 1 when running, and more on a noisy surface. [param surface] is empty if the floor names none.
signal footstep(strength: float, surface: String)

const _Lookup := preload("../internal/lookup.gd")
const _Space := preload("../internal/space.gd")
const _Gait := preload("../internal/gait.gd")
const _Underfoot := preload("../internal/underfoot.gd")
const _Reach := preload("../internal/reach.gd")
## A drop of this many metres is as loud as running, and no landing is quieter than this share of that.
const _LOUDEST_DROP := 1.5
const _SOFTEST_LANDING := 0.3
## An actor whose eye is under this share of the highest that it has been is crouching.
const _CROUCH_HEIGHT := 0.8

## How far it carries. It fades on the way, so a [code]stealth_guard[/code] grows suspicious within three quarters of it.
@export_range(0, 50, 0.1, "or_greater", "suffix:m") var radius := 10.0
## How loud it is at its source.
@export_range(0, 2, 0.01, "or_greater") var loudness := 1.0
## What kind of noise it is, such as "glass" or "gunshot". If empty, steps are "footstep". A step on a named surface has
## that added, as in "footstep.gravel".
@export var tag := ""
## Gives its noises no source even under a character, as for a radio that he carries.
@export var anonymous := false
## Makes a noise at once, and again each [member interval].
@export var repeating := false:
	set(value):
		_until_repeat = _until_repeat if repeating else 0.0
		repeating = value
		_update_processing()
## The time between repeats. Preset ears count one actor's like noises once a second.
@export_range(0.05, 10, 0.01, "or_greater", "suffix:s") var interval := 1.0

@export_group("Footsteps")
## Makes a step for each stride that its character walks, and one as he lands. Being carried or teleported makes none.
## The character is the physics body above it, or without one its actor's body or its parent.
@export var footsteps := false:
	set(value):
		_gait = _gait if footsteps else null
		footsteps = value
		_update_processing()
## The length of a step at a walk. It grows with speed.
@export_range(0.1, 3, 0.01, "or_greater", "suffix:m") var stride := 0.8
## Steps are silent up to this speed. In 2D, a metre is the project's [code]wary/2d/pixels_per_meter[/code].
@export_range(0, 10, 0.1, "or_greater", "suffix:m/s") var creep_speed := 1.5:
	set(value):
		creep_speed = value
		update_configuration_warnings()
## Steps carry the whole [member radius] from this speed on.
@export_range(0, 20, 0.1, "or_greater", "suffix:m/s") var run_speed := 5.0:
	set(value):
		run_speed = value
		update_configuration_warnings()
## Set it while he crouches, unless his collision shape or head sinks then, which counts by itself.
@export var crouching := false
## Multiplies how far steps carry while he crouches.
@export_range(0, 1, 0.01) var crouch_factor := 0.25
## Multiplies how far steps carry on each surface; any other counts as 1. A floor names its surface in the metadata
## [code]wary_surface[/code] of its collider, an area or a tile map, or in a tile's custom data of that name.
@export var surfaces: Dictionary[String, float] = {
	"carpet": 0.4, "grass": 0.6, "gravel": 1.4, "metal": 1.4, "water": 1.6,
}

var _gait: _Gait
var _until_repeat := 0.0
var _standing_height := 0.0


## Makes the noise. It ignores any arguments, so that any signal can be connected to it.
func emit(..._ignored: Array) -> bool:
	if not _check_before_noise(radius):
		return false
	var is_reported := _report(radius, tag)
	emitted.emit()
	return is_reported


## The actor whose noises these are, or null. An item is never one.
func get_source() -> WaryActor:
	return null if anonymous else _actor()


func _init() -> void:
	# After characters have moved, and before the world steps.
	process_physics_priority = WaryWorld._AFTER_OTHER_NODES - 1


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_READY:
			_update_processing()
			if Engine.is_editor_hint():
				add_child(_Reach.new(), false, INTERNAL_MODE_BACK)
			else:
				for warning: String in _get_configuration_warnings():
					push_error("wary: %s: %s" % [get_path(), warning])
		NOTIFICATION_PHYSICS_PROCESS when _Space.body_of(get_parent()):
			if repeating:
				_repeat(get_physics_process_delta_time())
			if footsteps and is_inside_tree():
				_walk(get_physics_process_delta_time())
		NOTIFICATION_EXIT_TREE, NOTIFICATION_DISABLED:
			_gait = null


func _get_configuration_warnings() -> PackedStringArray:
	if not _Space.body_of(get_parent()):
		return ["It needs a Node2D or Node3D above it, to have a place."]
	return ["run_speed must be above creep_speed."] if run_speed <= creep_speed else []


func _update_processing() -> void:
	set_physics_process((repeating or footsteps) and not Engine.is_editor_hint())


func _actor() -> WaryActor:
	return _Lookup.actor_around(self, func(actor: WaryActor) -> bool: return not actor.item)


func _check_before_noise(meters: float) -> bool:
	if Engine.is_editor_hint():
		return false
	if not _Space.body_of(get_parent()) or not is_inside_tree():
		push_error("wary: %s makes no noise, as it is outside the tree or has no Node2D or Node3D above it" % name)
		return false
	if not (meters >= 0 and loudness >= 0):
		push_error("wary: %s: its radius, loudness and factors must be at least 0" % get_path())
		return false
	return true


func _report(meters: float, kind: String) -> bool:
	var body := _Space.body_of(get_parent())
	var source := get_source()
	var noise := {position = body.get(&"global_position"), radius = meters, loudness = loudness, tag = kind}
	return WaryWorld.of(self).report_noise(noise.merged({source = source.id if source else 0}))


func _repeat(delta: float) -> void:
	if _until_repeat < delta / 2:
		_until_repeat = maxf(_until_repeat + interval, delta)
		emit()
	_until_repeat -= delta


func _walk(delta: float) -> void:
	if not _gait:
		var actor := _actor()
		_gait = _Gait.new(actor.get_character() if actor else _Gait.character_around(self))
	if _standing_height == 0:
		_is_crouching()
	match _gait.advance(delta, stride):
		_Gait.Footfall.STEP:
			_put_foot_down(clampf((_gait.speed - creep_speed) / maxf(run_speed - creep_speed, 0.001), 0, 1))
		_Gait.Footfall.LANDING:
			_put_foot_down(clampf(_gait.drop / _LOUDEST_DROP, _SOFTEST_LANDING, 1))


func _put_foot_down(force: float) -> void:
	var surface := _Underfoot.surface_under(_gait.character, _actor())
	var strength: float = snappedf(force, 0.001) * surfaces.get(surface, 1.0) * (crouch_factor if _is_crouching() else 1.0)
	if strength != 0 and _check_before_noise(radius * strength):
		_report(radius * strength, (tag if tag else "footstep") + ("." + surface if surface else ""))
	footstep.emit(strength, surface)


func _is_crouching() -> bool:
	var actor := _actor()
	var height := actor.get_eye_height() if actor and actor.id else 1.0
	_standing_height = maxf(_standing_height, height)
	return crouching or height < _standing_height * _CROUCH_HEIGHT

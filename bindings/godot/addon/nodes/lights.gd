@tool
@icon("../icons/lights.svg")
class_name WaryLights
extends Node
## Turns Godot's own lights under its parent into lamps, and the scene's ambient light into the world's.
##
## Put one under a level's root. wary's light is then about how bright the screen shows a white surface that faces the
## light: 0 is black, and 1 is white. Lamps follow their lights as those move, change, hide, come and go. One under a
## character is held by that actor.
## [br]To leave a light out, give it or a node above it the metadata [code]wary_ignore[/code], set to true. To set its
## figures yourself, put a [WaryLamp] under it. Lights that are negative, subtractive or only for the editor do not
## count: make a dark place with a [WaryZone].

const _Space := preload("../internal/space.gd")
const _Brightness := preload("../internal/brightness.gd")
const _LightFit := preload("../internal/light_fit.gd")
const _LightTexture := preload("../internal/light_texture.gd")
const _LightLamp := preload("../internal/light_lamp.gd")
const _AmbientKeeper := preload("../internal/ambient_keeper.gd")
## Lamps are fitted to the ambient in steps, so that a slow dusk does not refit them all in every frame.
const _AMBIENT_STEP := 0.05
## In daylight a lamp still matters in a dark zone, so it is never fitted to more ambient than this.
const _MOST_AMBIENT := 0.5

## Whether [member WaryWorld.ambient] follows the [Environment] or, in 2D, the [CanvasModulate]. If your game sets that
## ambient itself, its value stays, and this leaves it alone from then on.
@export var takes_ambient := true:
	set(value):
		takes_ambient = value
		update_configuration_warnings()
## Whether walls stop even a light whose shadows are off. Otherwise it shines through them for guards, as it does on the
## screen. With baked rays walls always stop all but a directional light.
@export var always_cast_shadows := false:
	set(value):
		always_cast_shadows = value
		_revision += 1
## The render layers that characters are drawn on. A light whose cull mask has none of them does not count.
@export_flags_3d_render var character_layers := 1:
	set(value):
		character_layers = value
		_revision += 1

## Rises when every lamp must read its light again.
var _revision := 0
var _ambient_for_fits := 0.0
var _shapes := _LightTexture.Cache.new()
var _brightness := _Brightness.new()
var _keeper: _AmbientKeeper
var _is_active := false
## By the instance id of their character.
var _holders: Dictionary[int, WaryActor] = {}
var _tints: Array[CanvasModulate] = []


## The lamp that stands for one of Godot's lights, to read its figures; null if there is none.
func get_lamp(light: Node) -> WaryLamp:
	for child: Node in light.get_children(true):
		if child is WaryLamp and (child as WaryLamp).id:
			return child
	return null


func _init() -> void:
	_shapes.texture_changed.connect(func() -> void: _revision += 1)


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_EDITOR_PRE_SAVE:
			update_configuration_warnings()
		NOTIFICATION_READY when not Engine.is_editor_hint():
			# Its parent takes no children while it is readying those that it has.
			if _is_light(get_parent()):
				_start.call_deferred()
			else:
				_start()
		NOTIFICATION_EXIT_TREE when not Engine.is_editor_hint():
			_stop()
			request_ready()


func _validate_property(property: Dictionary) -> void:
	if property.name == "character_layers" and _Space.is_flat(self):
		property.hint = PROPERTY_HINT_LAYERS_2D_RENDER


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := PackedStringArray()
	var lights := _lights_under(get_parent())
	if not get_parent():
		return warnings
	if lights.is_empty() and _lights_under(owner):
		warnings.append("None of the scene's lights is under its parent. Put it under the level's root.")
	for light: Node in lights:
		if _LightFit.darkens(light) and not _LightLamp.is_ignored(light):
			var advice := "Put a WaryZone there, and give the light the metadata wary_ignore."
			warnings.append("%s darkens the scene, as no lamp can. %s" % [light.name, advice])
	for holder: WorldEnvironment in get_parent().find_children("*", "WorldEnvironment", true, false):
		var environment := holder.environment
		if takes_ambient and environment and _Brightness.hides_ambient(environment):
			var advice := "Turn off Takes Ambient, and set the ambient of the WaryWorld."
			warnings.append("The sky of %s does not say how bright it is. %s" % [holder.name, advice])
	return warnings


func _start() -> void:
	if _is_active or not is_inside_tree():
		return
	_is_active = true
	if not _keeper:
		# The level's root may be a plain Node, and a lamp needs a place.
		var place: Node = Node2D.new() if _Space.is_flat(self) else Node3D.new()
		place.name = "Place"
		_keeper = _AmbientKeeper.new()
		_keeper.lights = self
		place.add_child(_keeper)
		add_child(place, false, INTERNAL_MODE_BACK)
	for type: String in ["CanvasModulate", "WaryActor"]:
		for node: Node in get_viewport().find_children("*", type, true, false):
			_note(node)
	_keeper.keep()
	for light: Node in _lights_under(get_parent()):
		_review(light)
	get_tree().node_added.connect(_on_node_added)
	get_tree().node_removed.connect(_on_node_removed)


func _stop() -> void:
	if not _is_active:
		return
	_is_active = false
	get_tree().node_added.disconnect(_on_node_added)
	get_tree().node_removed.disconnect(_on_node_removed)
	_holders.clear()
	_tints.clear()
	for light: Node in _lights_under(get_parent()):
		_review(light)


func _on_node_added(node: Node) -> void:
	_note(node)
	if _is_light(node):
		_review(node)
	elif node is WaryActor:
		for light: Node in _lights_under((node as WaryActor).get_character()):
			_review(light)
	elif _is_override(node):
		_review(node.get_parent())


func _on_node_removed(node: Node) -> void:
	if node is CanvasModulate:
		_tints.erase(node)
	elif _is_override(node):
		_review_by_id.call_deferred(node.get_parent().get_instance_id())
	else:
		_holders.erase(node.get_instance_id())


func _note(node: Node) -> void:
	if node is CanvasModulate and node not in _tints:
		_tints.append(node)
	elif node is WaryActor and (node as WaryActor).body:
		_holders[(node as WaryActor).get_character().get_instance_id()] = node


## Gives a light a lamp, or has the one that it has join or leave the world.
func _review(light: Node) -> void:
	var lamp: _LightLamp
	for child: Node in light.get_children(true):
		if child is _LightLamp:
			lamp = child
	if not lamp and _wants(light):
		lamp = _LightLamp.new()
		lamp.lights = self
		light.add_child(lamp, false, INTERNAL_MODE_BACK)
	if lamp:
		if _wants(light) and not lamp._is_wanted():
			lamp.lights = self
		lamp.review()


func _review_by_id(light_id: int) -> void:
	if is_instance_id_valid(light_id):
		_review(instance_from_id(light_id))


func _wants(light: Node) -> bool:
	if not (_is_active and light.is_inside_tree() and (light == get_parent() or get_parent().is_ancestor_of(light))):
		return false
	return _is_in_its_world(light) and not light.get_children().any(_is_override)


## A HUD's layer or a viewport of its own may hold lights that the level never sees.
func _is_in_its_world(node: Node) -> bool:
	var place := _keeper.body
	if node is CanvasItem:
		return place is Node2D and (node as CanvasItem).get_canvas() == (place as Node2D).get_canvas()
	return place is Node3D and node.get_viewport().find_world_3d() == get_viewport().find_world_3d()


func _holder_of(node: Node) -> WaryActor:
	while node and not is_instance_valid(_holders.get(node.get_instance_id())):
		node = node.get_parent()
	return _holders[node.get_instance_id()] if node else null


## The ambient light that Godot draws, or NAN if that is not known.
func _read_ambient() -> float:
	var drawn := 1.0 if _keeper._body_2d else _brightness.ambient_of(get_viewport())
	for tint: CanvasModulate in _tints:
		if tint.is_visible_in_tree() and _is_in_its_world(tint):
			drawn = _Brightness.of(tint.color)
	var for_fits := 0.0 if is_nan(drawn) else minf(snappedf(drawn, _AMBIENT_STEP), _MOST_AMBIENT)
	if for_fits != _ambient_for_fits:
		_ambient_for_fits = for_fits
		_revision += 1
	return drawn if is_nan(drawn) else minf(snappedf(drawn, 0.001), 1)


static func _is_light(node: Node) -> bool:
	return node is Light2D or node is Light3D


static func _is_override(node: Node) -> bool:
	return node is WaryLamp and node is not _LightLamp and _is_light(node.get_parent())


static func _lights_under(top: Node) -> Array[Node]:
	if not top:
		return []
	var lights := top.find_children("*", "Light3D", true, false) + top.find_children("*", "Light2D", true, false)
	if _is_light(top):
		lights.append(top)
	return lights

extends RefCounted
## Warns, once, if a level's static colliders are all on layers that the world does not look at.

const Colliders := preload("../level/colliders.gd")
const Arrivals := preload("arrivals.gd")

var _world: WaryWorld
var _arrivals: Arrivals
var _is_due := true
var _newcomers: Dictionary[int, bool] = {}
var _has_warned := false
## The instance id of a collider that is on the mask. While it stays so, there is no need to look at the rest.
var _match := 0


func _init(world: WaryWorld, arrivals: Arrivals) -> void:
	_world = world
	_arrivals = arrivals
	world.stepped.connect(_check)
	world.blockers_changed.connect(_ask)
	arrivals.arrived.connect(_note)


func _ask() -> void:
	_is_due = true


func _note(collider: int) -> void:
	_newcomers[collider] = true


func _check() -> void:
	if _newcomers:
		# CSG that only draws a bullet is no reason to go through the scene again.
		_is_due = _is_due or _newcomers.keys().map(instance_from_id).any(_layers_of)
		_newcomers.clear()
	if not _is_due or _has_warned or not _world.is_inside_tree():
		return
	_is_due = false
	var mask := _world.collision_mask | _world._physics.get_low_layers()
	if not _world.collision_mask or _layers_of(instance_from_id(_match)) & mask:
		return
	if _world.rays == WaryWorld.Rays.BAKED and not _world._members.keys().any(_is_level):
		return
	var layers := 0
	for collider: Node in Colliders.find_static(_world.get_viewport()):
		var its_layers := _layers_of(collider)
		if its_layers & mask:
			_match = collider.get_instance_id()
			return
		layers |= its_layers
	if layers:
		_has_warned = true
		push_warning(
			(
				"wary: no wall blocks sight or sound, as the level's static colliders are on %s, and the world's"
				+ " collision_mask has only %s. Add a WaryWorld node if the scene has none, and tick the walls' layers in"
				+ " its Collision Mask; or in code, set collision_mask to %d."
			)
			% [_describe(layers), _describe(_world.collision_mask), layers]
		)


static func _is_level(member: WaryMember) -> bool:
	return member is WaryLevel


## None for what is no wall of this world.
func _layers_of(collider: Node) -> int:
	if not collider or not collider.is_inside_tree() or not _arrivals.is_here(collider):
		return 0
	if collider is AnimatableBody2D or collider is AnimatableBody3D:
		return 0
	if collider is TileMapLayer and not (collider as TileMapLayer).get_used_rect().has_area():
		return 0
	if collider.get_children().any(func(child: Node) -> bool: return child is WaryActor or child is WaryDoor):
		return 0
	return Colliders.layers_of(collider)


## Such as 'layers 2 ("Walls"), 5'.
func _describe(layers: int) -> String:
	var words := PackedStringArray()
	var setting := "layer_names/2d_physics/layer_" if _world.is_2d else "layer_names/3d_physics/layer_"
	for layer: int in range(1, 33):
		if layers & (1 << (layer - 1)):
			var title: String = ProjectSettings.get_setting(setting + str(layer), "")
			words.append('%d ("%s")' % [layer, title] if title else str(layer))
	return ("layer " if words.size() == 1 else "layers ") + ", ".join(words)

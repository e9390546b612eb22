extends RefCounted
## Watches static colliders enter the tree, to tell when physics has yet to see them.

## With its instance id.
signal arrived(collider: int)

const Colliders := preload("../level/colliders.gd")
## A paused world does not step, which is when old newcomers are usually forgotten.
const MOST_BEFORE_PRUNING := 1024

var _world: WaryWorld
var _space_id: int
## Instance ids, with the physics frame from which physics is sure to see each.
var _newcomers: Dictionary[int, int] = {}
## The same for whatever came just before the world did: for a GridMap, and for the rest.
var _first_frames: Array[int]


func _init(space: Resource, world: WaryWorld) -> void:
	_world = world
	_space_id = space.get_instance_id()
	_first_frames = [_visible_from(true), _visible_from(false)]
	(Engine.get_main_loop() as SceneTree).node_added.connect(_on_node_added)
	world.stepped.connect(_forget_old)


## Whether rays cast now would miss something that is in the tree.
func is_lagging() -> bool:
	var now := Engine.get_physics_frames()
	if now < _first_frames[0] and _world.is_inside_tree():
		for collider: Node in Colliders.find_static(_world.get_viewport()):
			_newcomers.get_or_add(collider.get_instance_id(), _first_frames[0 if collider.is_class("GridMap") else 1])
	for instance: int in _newcomers:
		var node: Node = instance_from_id(instance)
		if now < _newcomers[instance] and node and node.is_inside_tree() and _lags(node):
			return true
	return false


## Whether a collider is in this world's physics space.
func is_here(collider: Node) -> bool:
	if collider is Node2D:
		return (collider as Node2D).get_world_2d().get_instance_id() == _space_id
	return (collider as Node3D).get_world_3d().get_instance_id() == _space_id


## This hears of every node in the game, so it is done with most in a few tests.
func _on_node_added(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionShape2D or node is CollisionPolygon3D or node is CollisionPolygon2D:
		node = node.get_parent()
		if not (node is StaticBody3D or node is StaticBody2D):
			return
	elif not Colliders.is_static(node):
		return
	_newcomers[node.get_instance_id()] = _visible_from(node.is_class("GridMap"))
	arrived.emit(node.get_instance_id())
	if _newcomers.size() % MOST_BEFORE_PRUNING == 0:
		_forget_old()


func _lags(collider: Node) -> bool:
	if not is_here(collider):
		return false
	if _world.rays == WaryWorld.Rays.BAKED:
		return Colliders.is_unbuilt(collider) and _is_baked(collider)
	if not Colliders.layers_of(collider) & (_world.collision_mask | _world.low_layers):
		return false
	if Colliders.is_built_late(collider):
		return true
	_hurry(collider)
	return false


## A static body that was moved or given a shape just after it came can be shown to physics at once. That is better
## than waiting, since a game may spawn one in every frame.
static func _hurry(body: Node) -> void:
	if body is AnimatableBody2D or body is AnimatableBody3D:
		return
	body.call(&"force_update_transform")
	if body is StaticBody3D:
		var solid := body as StaticBody3D
		PhysicsServer3D.body_set_state(solid.get_rid(), PhysicsServer3D.BODY_STATE_TRANSFORM, solid.global_transform)
	else:
		var flat := body as StaticBody2D
		PhysicsServer2D.body_set_state(flat.get_rid(), PhysicsServer2D.BODY_STATE_TRANSFORM, flat.global_transform)


## Whether a level or an occluder is waiting for it. The CSG that only draws a bullet holds nothing up.
func _is_baked(shape: Node) -> bool:
	if Colliders.layers_of(shape) & _world.collision_mask:
		return true
	return _world._unsettled.keys().any(
		func(member: WaryMember) -> bool:
			return member is WaryOccluder and member.call(&"_will_bake", shape)
	)


func _forget_old() -> void:
	for instance: int in _newcomers.keys() if _newcomers else []:
		if _newcomers[instance] <= Engine.get_physics_frames():
			_newcomers.erase(instance)


## A GridMap that comes between physics frames is seen only once physics has stepped.
static func _visible_from(is_grid: bool) -> int:
	return Engine.get_physics_frames() + (2 if is_grid and not Engine.is_in_physics_frame() else 1)

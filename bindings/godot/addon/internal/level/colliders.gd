@tool
extends RefCounted
## What Godot's kinds of collider have in common: bodies, tile layers, CSG shapes and GridMaps.
##
## The last two are known by name, since a custom build of Godot may lack them. The older TileMap keeps a TileMapLayer
## for each of its layers, as an internal child, so it needs nothing of its own.

const SIGHT := &"wary_passes_sight"
const SOUND := &"wary_passes_sound"
const SOLID := &"wary_solid"


static func is_static(node: Node) -> bool:
	return node is StaticBody3D or node is StaticBody2D or is_built_late(node)


## Whether physics gets its shapes only at the end of the frame in which it enters the tree.
static func is_built_late(node: Node) -> bool:
	return node is TileMapLayer or node.is_class("CSGShape3D") or node.is_class("GridMap")


## A CSG shape has no triangles until then either.
static func is_unbuilt(node: Node) -> bool:
	return node.is_class("CSGShape3D") and node.call(&"is_root_shape") and not node.call(&"get_meshes")


## The static colliders at and under a node, but for those of other viewports.
static func find_static(node: Node, found: Array[Node] = []) -> Array[Node]:
	if is_static(node):
		found.append(node)
	for child: Node in node.get_children(true):
		if not child is Viewport:
			find_static(child, found)
	return found


## The physics layers that it is on, or 0 while it is switched off.
static func layers_of(node: Node) -> int:
	if node is CollisionObject3D:
		var body := node as CollisionObject3D
		return body.collision_layer if PhysicsServer3D.body_get_space(body.get_rid()) else 0
	if node is CollisionObject2D:
		var body := node as CollisionObject2D
		return body.collision_layer if PhysicsServer2D.body_get_space(body.get_rid()) else 0
	if node is TileMapLayer:
		var layers := 0
		for bits: int in tile_layers_of(node as TileMapLayer):
			layers |= bits
		return layers
	var is_off: bool = node.is_class("CSGShape3D") and not (node.get(&"use_collision") and node.call(&"is_root_shape"))
	return 0 if is_off else node.get(&"collision_layer")


## Those of each physics layer of its TileSet.
static func tile_layers_of(tiles: TileMapLayer) -> PackedInt64Array:
	var layers := PackedInt64Array()
	if tiles.tile_set and tiles.enabled and tiles.collision_enabled:
		for physics_layer: int in tiles.tile_set.get_physics_layers_count():
			layers.append(tiles.tile_set.get_physics_layer_collision_layer(physics_layer))
	return layers


## The node that physics names when a ray meets it, and whose metadata counts.
static func reported_for(node: Node) -> Node:
	return node.get_parent() if node is TileMapLayer and node.get_parent().is_class("TileMap") else node


## Its metadata, as an occluder's fields.
static func passes_of(collider: Object) -> Dictionary:
	var solid: Variant = collider.get_meta(SOLID) if collider.has_meta(SOLID) else null
	if solid != null and not (solid is bool or solid is int or solid is float):
		_complain(collider, SOLID, "true or false")
		solid = null
	var fields := {passes_sight = share_of(collider, SIGHT, 0.0), passes_sound = share_of(collider, SOUND, 0.5)}
	return fields if solid == null else fields.merged({solid = true if solid else false})


static func share_of(collider: Object, key: StringName, usual: float) -> float:
	var share: Variant = collider.get_meta(key, usual)
	if share is bool or (share is float or share is int) and not is_nan(share):
		return clampf(float(share), 0, 1)
	_complain(collider, key, "a number from 0 to 1")
	return usual


## wary's own rule for telling walls and glass from smoke and bushes.
static func is_solid(fields: Dictionary) -> bool:
	if fields.get("solid") != null:
		return fields.solid
	var is_hazy: bool = fields.passes_sight > 0 and fields.passes_sight < 0.7
	return fields.get("passes_sight_per_meter") == null and fields.passes_sound < (0.5 if is_hazy else 0.8)


## Once for each collider and key, since rays ask in every step.
static func _complain(collider: Object, key: StringName, expected: String) -> void:
	var mark := StringName("_reported_" + key)
	if not collider.has_meta(mark):
		collider.set_meta(mark, true)
		var title := str((collider as Node).get_path()) if collider is Node else str(collider)
		var value := var_to_str(collider.get_meta(key))
		push_error("wary: the metadata %s of %s is %s, but must be %s" % [key, title, value, expected])

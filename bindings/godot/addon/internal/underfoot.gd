@tool
extends RefCounted
## What a character stands on, and the surface that it names.

const Space := preload("space.gd")
## The name of the metadata, and of a tile set's custom data layer.
const KEY := &"wary_surface"
## How far under the feet a floor still counts, in metres.
const REACH := 0.15
const TILE_LAYERS := &"_wary_tile_layers"


## The collider, its shape's node or null, and the point of contact; empty in the air.
static func floor_under(character: Node) -> Dictionary:
	var view := WaryWorld.of(character)._view
	var down: Variant = Space.for_world(-view.up * REACH * view.units_per_meter, view.is_2d)
	if character is PhysicsBody2D or character is PhysicsBody3D:
		var contact: RefCounted = character.call(&"move_and_collide", down, true, 0.001 * view.units_per_meter, true)
		if not contact:
			return {}
		var shape: Object = contact.call(&"get_collider_shape")
		return {collider = contact.call(&"get_collider"), shape_node = shape, position = contact.call(&"get_position")}
	var feet: Variant = character.get(&"global_position")
	if character is Node2D:
		var flat_query := PhysicsRayQueryParameters2D.create(feet - down, feet + down)
		return (character as Node2D).get_world_2d().direct_space_state.intersect_ray(flat_query)
	var query := PhysicsRayQueryParameters3D.create(feet - down, feet + down)
	return (character as Node3D).get_world_3d().direct_space_state.intersect_ray(query)


## An area at the feet, such as a puddle, comes before the floor. [param actor] may be null.
static func surface_under(character: Node, actor: WaryActor) -> String:
	var view := WaryWorld.of(character)._view
	var is_from_above := view.is_2d and not view.is_side
	var contact := {} if is_from_above else floor_under(character)
	var feet: Variant = actor.get_feet_position() if actor and actor.id else character.get(&"global_position")
	feet = contact.get("position", feet)
	var inch: Variant = Space.for_world(view.up * 0.025 * view.units_per_meter, view.is_2d)
	for area: Dictionary in _areas_at(character, feet + inch):
		if _named_by(area.collider):
			return _named_by(area.collider)
	if is_from_above:
		return _topmost_tile_at(character, feet)
	var collider := contact.get("collider") as Node
	if collider is TileMapLayer:
		return _tile_at(collider, feet - inch)
	# An imported mesh has its collider as a child, which cannot be given metadata as easily.
	for node: Object in [contact.get("shape_node"), collider, collider.get_parent() if collider else null]:
		if _named_by(node):
			return _named_by(node)
	return ""


static func _areas_at(character: Node, point: Variant) -> Array[Dictionary]:
	var query: RefCounted = PhysicsPointQueryParameters3D.new()
	if character is Node2D:
		query = PhysicsPointQueryParameters2D.new()
	query.set(&"position", point)
	query.set(&"collide_with_areas", true)
	query.set(&"collide_with_bodies", false)
	if character is Node2D:
		return (character as Node2D).get_world_2d().direct_space_state.intersect_point(query)
	return (character as Node3D).get_world_3d().direct_space_state.intersect_point(query)


## Floor tiles that are seen from above have no colliders, so every layer is asked.
static func _topmost_tile_at(character: Node2D, point: Vector2) -> String:
	var surface := ""
	var highest := -INF
	for layer: TileMapLayer in _tile_layers(character.get_tree()):
		if layer.enabled and layer.z_index >= highest and layer.get_canvas() == character.get_canvas():
			var named := _tile_at(layer, point)
			if named:
				surface = named
				highest = layer.z_index
	return surface


## In the order of the tree, which is searched only once.
static func _tile_layers(tree: SceneTree) -> Array[Node]:
	if not tree.node_added.is_connected(_note_tile_layer):
		tree.node_added.connect(_note_tile_layer)
		for layer: Node in tree.root.find_children("*", "TileMapLayer", true, false):
			_note_tile_layer(layer)
	return tree.get_nodes_in_group(TILE_LAYERS)


static func _note_tile_layer(node: Node) -> void:
	if node is TileMapLayer:
		node.add_to_group(TILE_LAYERS)


static func _tile_at(layer: TileMapLayer, point: Vector2) -> String:
	var tile := layer.get_cell_tile_data(layer.local_to_map(layer.to_local(point))) if layer.tile_set else null
	if not tile:
		return ""
	var own := _as_name(tile.get_custom_data(KEY), layer) if tile.has_custom_data(KEY) else ""
	return own if own else _named_by(layer)


static func _named_by(node: Object) -> String:
	return _as_name(node.get_meta(KEY, ""), node) if node is Node else ""


static func _as_name(value: Variant, holder: Node) -> String:
	if value is String or value is StringName:
		return value
	push_error("wary: %s: %s is %s, but must be a name such as \"gravel\"" % [holder.get_path(), KEY, value])
	return ""

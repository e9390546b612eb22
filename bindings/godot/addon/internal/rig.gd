@tool
extends RefCounted
## Lists the nodes that pose an actor, as the numbers that src/poses.c reads.

const View := preload("view.gd")


static func of(actor: WaryActorBody, view: View) -> PackedInt64Array:
	var head := usable(actor.head, view.is_2d)
	var named := usable(actor.facing_node, view.is_2d)
	var facing := named if named else head
	var sprite := facing if _is_sprite(facing) else null
	# A named node alone says which way he faces, so only without one is his sprite looked for.
	if view.is_side and not sprite and not named:
		sprite = _sprite_under(actor.get_character())
	var axis := actor.forward_axis
	if axis == WaryActorBody.Axis.AUTOMATIC or (view.is_2d and axis in [WaryActorBody.Axis.PLUS_Z, WaryActorBody.Axis.MINUS_Z]):
		axis = WaryActorBody.Axis.PLUS_X if view.is_2d else WaryActorBody.Axis.MINUS_Z
	return [actor._id, _id_of(actor.body), _id_of(facing), _id_of(head), _id_of(sprite), int(sprite is AnimatedSprite2D), axis]


## The node if it is in the tree and of the world's dimension, else null.
static func usable(node: Variant, flat: bool) -> Node:
	var fits := is_instance_valid(node) and (node is Node2D if flat else node is Node3D)
	return node if fits and (node as Node).is_inside_tree() else null


static func _is_sprite(node: Node) -> bool:
	return node is Sprite2D or node is AnimatedSprite2D


## The tallest that is shown, since the others may be a shadow, a weapon or an icon.
static func _sprite_under(character: Node) -> Node:
	var best: Node2D = null
	var nodes := character.get_children()
	while not nodes.is_empty():
		var node: Node = nodes.pop_front()
		if _is_sprite(node) and (not best or _prominence(node) > _prominence(best)):
			best = node
		if node is not CollisionObject2D:
			nodes.append_array(node.get_children())
	return best


## Whether it is shown, and then how tall it is drawn.
static func _prominence(sprite: Node2D) -> Vector2:
	var height := 0.0
	if sprite is Sprite2D:
		height = (sprite as Sprite2D).get_rect().size.y
	else:
		var animated := sprite as AnimatedSprite2D
		var frames := animated.sprite_frames
		if frames and frames.has_animation(animated.animation) and frames.get_frame_count(animated.animation) > 0:
			var texture := frames.get_frame_texture(animated.animation, 0)
			height = texture.get_height() if texture else 0
	return Vector2(float(sprite.visible), height * absf(sprite.global_scale.y))


static func _id_of(node: Node) -> int:
	return node.get_instance_id() if node else 0

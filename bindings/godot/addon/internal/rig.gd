@tool
extends RefCounted
## Lists the nodes that pose an actor, as the numbers that src/poses.c reads.

const View := preload("view.gd")


static func of(actor: WaryActorBody, view: View) -> PackedInt64Array:
	var head := usable(actor.head, view.is_2d)
	var named := usable(actor.facing_node, view.is_2d)
	var facing := named if named else head
	var sprite := facing if _is_sprite(facing) else null
	if view.is_side and not sprite:
		sprite = _sprite_under(actor.get_character())
	# A sprite that is flipped takes no other node with it, and one that was named for the facing has the last word.
	if named and named != sprite:
		sprite = null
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


## The nearest one; an animated one before others, which may be a shadow or a weapon.
static func _sprite_under(character: Node) -> Node:
	var first: Node = null
	var nodes := character.get_children()
	while not nodes.is_empty():
		var node: Node = nodes.pop_front()
		if node is AnimatedSprite2D:
			return node
		if node is Sprite2D and (not first or (_has_frames(node) and not _has_frames(first))):
			first = node
		if node is not CollisionObject2D:
			nodes.append_array(node.get_children())
	return first


static func _has_frames(sprite: Sprite2D) -> bool:
	return sprite.hframes * sprite.vframes > 1


static func _id_of(node: Node) -> int:
	return node.get_instance_id() if node else 0

@tool
extends RefCounted
## Finds the actors that noises, indicators and vision cones go with.


## The first [WaryTarget] that is no item, or null. One in the node's own viewport comes before any other.
static func player_for(node: Node) -> WaryActor:
	var elsewhere: WaryActor = null
	for world: WaryWorld in WaryWorld._worlds.values():
		for actor: WaryActor in world.get_actors():
			if actor is WaryTarget and not actor.item:
				if actor.get_viewport() == node.get_viewport():
					return actor
				elsewhere = elsewhere if elsewhere else actor
	return elsewhere


## The actor that a node is part of, or null. The search ends at a physics body, as a bottle in a hand is its own thing.
## [param accepts] says which actors count.
static func actor_around(node: Node, accepts: Callable) -> WaryActor:
	var ancestor := node.get_parent()
	while ancestor and ancestor is not Viewport:
		var is_physical := ancestor is PhysicsBody2D or ancestor is PhysicsBody3D
		var near := ancestor.find_children("*", "", true, false) if is_physical else ancestor.get_children()
		for candidate: Node in near:
			var actor := candidate as WaryActor
			if actor and accepts.call(actor) and (actor.get_parent() == ancestor or actor.get_character() == ancestor):
				return actor
		if is_physical:
			return null
		ancestor = ancestor.get_parent()
	return null


## Whether an actor still exists, and is in a world.
static func is_present(actor: Variant) -> bool:
	return is_instance_valid(actor) and (actor as WaryActor).id != 0


## Whether an observer, which may be null, is awake. A paused game does not put him to sleep.
static func is_perceiving(actor: WaryActor) -> bool:
	return actor and actor.id and actor.perceiving and (actor.can_process() or actor.get_tree().paused)

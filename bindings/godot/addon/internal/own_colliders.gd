extends RefCounted
## Each actor's own collision objects, which rays to and from it pass through. They follow what it picks up and puts down.

var _nodes: Dictionary[int, WaryMember]
var _by_actor: Dictionary[int, Array] = {}
## The actors in _by_actor, by the instance id of their character.
var _by_character: Dictionary[int, Array] = {}
var _character_of: Dictionary[int, int] = {}


func _init(nodes: Dictionary[int, WaryMember], tree: SceneTree) -> void:
	_nodes = nodes
	tree.node_added.connect(_on_node_moved)
	tree.node_removed.connect(_on_node_moved)


func of(actor: int) -> Array[RID]:
	if not _by_actor.has(actor):
		var rids: Array[RID] = []
		if not _nodes.has(actor):
			return rids
		var character := (_nodes[actor] as WaryActor).get_character()
		for node: Node in character.find_children("*", "", true, false) + [character]:
			if node is CollisionObject2D or node is CollisionObject3D:
				rids.append(node.call(&"get_rid"))
		_by_actor[actor] = rids
		_character_of[actor] = character.get_instance_id()
		(_by_character.get_or_add(character.get_instance_id(), []) as Array).append(actor)
	return _by_actor[actor]


func forget(actor: int) -> void:
	if _character_of.has(actor):
		_forget_all_of(_character_of[actor])


func _on_node_moved(node: Node) -> void:
	if node is CollisionObject2D or node is CollisionObject3D:
		while node and _by_character:
			_forget_all_of(node.get_instance_id())
			node = node.get_parent()


func _forget_all_of(character: int) -> void:
	for actor: int in _by_character.get(character, []):
		_by_actor.erase(actor)
		_character_of.erase(actor)
	_by_character.erase(character)

extends RefCounted
## Each actor's own collision objects, which rays to and from it pass through.

var _nodes: Dictionary[int, WaryMember]
var _own: Dictionary[int, Array] = {}


func _init(nodes: Dictionary[int, WaryMember]) -> void:
	_nodes = nodes


func forget(actor: int) -> void:
	_own.erase(actor)


func of(actor: int) -> Array[RID]:
	if not _own.has(actor):
		var rids: Array[RID] = []
		if not _nodes.has(actor):
			return rids
		var top := _owner_of(_nodes[actor].body)
		for node: Node in top.find_children("*", "", true, false) + [top]:
			if node is CollisionObject2D or node is CollisionObject3D:
				rids.append(node.call(&"get_rid"))
		_own[actor] = rids
	return _own[actor]


## The nearest physics body at or above an actor's own, so that it may sit on a head or a bone. A static body counts
## only as its direct body: a camera's mount may be a whole building.
static func _owner_of(body: Node) -> Node:
	var node := body
	while node and not (node is PhysicsBody2D or node is PhysicsBody3D):
		node = node.get_parent()
	return body if not node or node is StaticBody2D or node is StaticBody3D else node

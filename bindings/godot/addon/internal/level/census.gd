@tool
extends RefCounted
## Says which colliders belong to a [WaryLevel], as nodes come and go.

const Colliders := preload("colliders.gd")

var _level: WaryMember
var _root: Node
## The instance ids of the colliders that may have come, gone or changed.
var _doubted: Dictionary[int, bool] = {}
var _counted: Dictionary[int, bool] = {}


## Whether a node stands for all that is under its parent.
static func bakes_all_below(node: Node) -> bool:
	return node is WaryLevel or node is WaryOccluder and (node as WaryOccluder).source == WaryOccluder.Source.GEOMETRY


func _init(level: WaryMember) -> void:
	_level = level
	_root = level.body
	level.get_tree().node_added.connect(_on_tree_changed)
	level.get_tree().node_removed.connect(_on_tree_changed)
	doubt_all()


func doubt(instance: int) -> void:
	_doubted[instance] = true
	if _level._id:
		_level._world._put_off(_level)


func doubt_all() -> void:
	_doubted.merge(_counted)
	_doubt_under(_root)


func is_sure() -> bool:
	return _doubted.is_empty()


## For each collider in doubt, whether it belongs.
func take() -> Dictionary[int, bool]:
	var verdicts: Dictionary[int, bool] = {}
	var known: Dictionary[Node, bool] = {_root: true}
	for instance: int in _doubted:
		var collider: Node = instance_from_id(instance)
		verdicts[instance] = collider and collider.is_inside_tree() and _is_open(collider, known) and _is_wanted(collider)
		if verdicts[instance]:
			_counted[instance] = true
		else:
			_counted.erase(instance)
	_doubted.clear()
	return verdicts


## This hears of every node in the game, so it is done with most in a few tests.
func _on_tree_changed(node: Node) -> void:
	if node is CollisionShape3D or node is CollisionShape2D or node is CollisionPolygon3D or node is CollisionPolygon2D:
		if _counted.has(node.get_parent().get_instance_id()):
			doubt(node.get_parent().get_instance_id())
	elif Colliders.is_static(node):
		if _counted.has(node.get_instance_id()) or _root.is_ancestor_of(node):
			doubt(node.get_instance_id())
	elif node is WaryMember and (node is WaryActor or node is WaryDoor or node is WaryOccluder or node is WaryLevel):
		if _root.is_ancestor_of(node.get_parent()):
			_doubt_under(node.get_parent())


func _doubt_under(node: Node) -> void:
	for collider: Node in Colliders.find_static(node):
		doubt(collider.get_instance_id())


## Whether it is under the root, and neither it nor anything on the way there is a character's or is baked by another.
func _is_open(node: Node, known: Dictionary[Node, bool]) -> bool:
	if not node:
		return false
	if not known.has(node):
		var moves := node is CharacterBody2D or node is CharacterBody3D or node is RigidBody2D or node is RigidBody3D
		var is_apart := moves or node is Viewport or node.get_children().any(_claims_parent)
		known[node] = not is_apart and _is_open(node.get_parent(), known)
	return known[node]


static func _claims_parent(node: Node) -> bool:
	return node is WaryActor or bakes_all_below(node)


func _is_wanted(collider: Node) -> bool:
	var world := _level._world
	if collider is Node2D != world.is_2d or world._physics.doors.has(Colliders.reported_for(collider).get_instance_id()):
		return false
	return not collider.get_children().any(_stands_for_parent)


static func _stands_for_parent(node: Node) -> bool:
	return node is WaryOccluder and (node as WaryOccluder)._is_wall()

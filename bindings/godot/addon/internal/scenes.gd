extends RefCounted
## Keeps the automatic world, which outlasts scenes, from carrying one scene's state into the next.
##
## What was set before the first scene became ready, as by an autoload, is the game's, and lasts.

var _world: WaryWorld
var _tree: SceneTree
var _scene_id := 0
var _has_begun := false
var _blank: PackedByteArray
var _lasting_relations: Array[Dictionary] = []
## The pairs of teams that the scene has set, as [from, to].
var _scene_relations: Dictionary[Array, bool] = {}
var _lasting_din := 0.0
var _lasting_ambient := 1.0


func _init(world: WaryWorld, tree: SceneTree) -> void:
	_world = world
	_tree = tree
	_blank = world._native.save_state()


## Call it before anything that a scene might leave behind.
func watch() -> void:
	var scene := _tree.current_scene
	if not scene or scene.get_instance_id() == _scene_id or not (_has_begun or _is_getting_ready(scene)):
		return
	_scene_id = scene.get_instance_id()
	scene.tree_exited.connect(_on_scene_left, CONNECT_ONE_SHOT)
	if not _has_begun:
		_has_begun = true
		_lasting_din = _world.din
		_lasting_ambient = _world.ambient


## Those that name an actor end with it.
func note_relation(fields: Dictionary) -> void:
	watch()
	if fields.has("from_team") and fields.has("to_team"):
		if _has_begun:
			_scene_relations[[fields.from_team, fields.to_team]] = true
		else:
			_lasting_relations.append(fields)


static func _is_getting_ready(scene: Node) -> bool:
	var first := scene
	while first.get_child_count() > 0 and not first.is_node_ready():
		first = first.get_child(0)
	return first.is_node_ready()


func _on_scene_left() -> void:
	_scene_id = 0
	if not is_instance_valid(_world) or _world.is_queued_for_deletion():
		return
	var native := _world._final()
	_world._events.skip_orphans()
	if _world._members.is_empty():
		_start_afresh(native)
	for pair: Array in _scene_relations:
		native.set_relation({from_team = pair[0], to_team = pair[1]})
	_scene_relations.clear()
	for fields: Dictionary in _lasting_relations:
		native.set_relation(fields)
	_world.din = _lasting_din
	_world.ambient = _lasting_ambient


## Only a load clears scents and noises, and it would wipe the mind of anyone who stays. The clock runs on.
func _start_afresh(native: WaryNative) -> void:
	var time := native.time()
	_world._events.drop()
	if native.load_state(_blank):
		native.step(time)
		native.set_ray_budget(_world.ray_budget)
		_world._send_ground()

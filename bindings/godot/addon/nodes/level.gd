@tool
@icon("../icons/level.svg")
class_name WaryLevel
extends WaryMember
## Makes a level's static colliders the ground: its floors, routes and hiding places, and the corners that sound goes
## round. With baked [member WaryWorld.rays], they are also what blocks sight.
##
## Put one under the level's root. It takes the static and animatable bodies, CSG shapes with collision, GridMaps and
## tile maps there that are on the world's [member WaryWorld.collision_mask] or [member WaryWorld.low_layers], each with
## its metadata [code]wary_passes_sight[/code], [code]wary_passes_sound[/code] and [code]wary_solid[/code]. It leaves
## out actors' bodies, and what a [WaryDoor], a [WaryOccluder] or another level stands for.
## [br]It follows at once what is added or removed, and bodies that are animatable or have moved before. Any other
## change, as to a tile or a shape, is found in about half a second, or in longer where there are thousands of bodies.

const _Colliders := preload("../internal/level/colliders.gd")
const _Follower := preload("../internal/level/follower.gd")
const _Census := preload("../internal/level/census.gd")
## In each step it looks for changes in enough colliders to get round in this many, within the limits below.
const _STEPS_A_ROUND := 30.0
const _FEWEST_CHECKS := 4.0
const _MOST_CHECKS := 32.0
## A world boundary runs at least this far beyond the rest of the level.
const _BOUNDARY_METERS := 64.0

var _census: _Census
var _followers: Dictionary[int, _Follower] = {}
## Those that are followed in every step.
var _movers: Dictionary[_Follower, bool] = {}
var _boundaries: Dictionary[_Follower, bool] = {}
## Those that have yet to be looked at in this round.
var _queue: Array[_Follower] = []
var _round_cost := 0.0
var _credit := 0.0
var _origin_revision := 0


## Takes in every change before the next step or question, at the cost of looking at every collider.
func refresh() -> void:
	if _census:
		_census.doubt_all()


## The colliders that are part of the ground.
func get_colliders() -> Array[Node]:
	var colliders: Array[Node] = []
	for follower: _Follower in _settled_followers():
		if follower.piece.id and _Colliders.reported_for(follower.collider) not in colliders.slice(-1):
			colliders.append(_Colliders.reported_for(follower.collider))
	return colliders


## The collider that a baked ray's [code]blocker[/code] stands for, or null if that is not of this level.
func get_collider(blocker: int) -> Node:
	for follower: _Follower in _settled_followers():
		if blocker and follower.piece.id == blocker:
			return _Colliders.reported_for(follower.collider)
	return null


func _kind() -> int:
	return _Table.Kind.OCCLUDER


func _create() -> int:
	return _world._native.put_occluder(0, _world._physics.pieces.blank_fields().merged({enabled = false}))


func _push(_key_name: StringName) -> bool:
	return true


func _stored_keys() -> PackedStringArray:
	return []


func _arrive() -> void:
	if _world._physics.pieces.note_arrival(self):
		_census = _Census.new(self)
		_world._physics.level_count += 1
		_origin_revision = _world._origin_revision
		_world.blockers_changed.connect(_census.doubt_all)
		_world._physics.slab.add(self, _get_bounds)
	_world._set_moving(self, true)
	_world._put_off(self)


func _leave() -> void:
	if _world and _world._physics.pieces.note_leaving(self):
		for instance: int in _followers.keys():
			_drop(instance)
		_world._physics.slab.remove(self)
		_world._physics.level_count -= 1
		_census = null
		_queue.clear()
	super()


func _settle() -> void:
	_take_census()
	_follow_movers()


func _follow() -> void:
	_settle()
	if not _queue:
		_queue.assign(_followers.values())
		_round_cost = _queue.reduce(func(sum: float, follower: _Follower) -> float: return sum + follower.cost, 0.0)
	_credit = minf(_credit, 0) + clampf(_round_cost / _STEPS_A_ROUND, _FEWEST_CHECKS, _MOST_CHECKS)
	while _queue and _credit > 0:
		var follower: _Follower = _queue.pop_back()
		if follower.collider and _refresh(follower):
			_fit_boundaries()
			_cover(follower)
		_credit -= follower.cost


func _settled_followers() -> Array[_Follower]:
	if id:
		_world._settled()
	return _followers.values()


func _take_census() -> void:
	if _census.is_sure() and _origin_revision == _world._origin_revision:
		return
	var verdicts := _census.take()
	for instance: int in verdicts:
		if not verdicts[instance]:
			_drop(instance)
	if _origin_revision != _world._origin_revision:
		_origin_revision = _world._origin_revision
		for follower: _Follower in _followers.values():
			follower.place()
	for instance: int in verdicts:
		if verdicts[instance]:
			_admit(instance_from_id(instance))
	_fit_boundaries()
	for instance: int in verdicts if _world._view.is_side else {}:
		if verdicts[instance]:
			_cover(_followers[instance])


func _admit(collider: Node) -> void:
	var instance := collider.get_instance_id()
	if not _followers.has(instance):
		_followers[instance] = _Follower.new(collider, _world)
		if collider is AnimatableBody2D or collider is AnimatableBody3D:
			_movers[_followers[instance]] = true
		if _Colliders.is_unbuilt(collider):
			_census.doubt.call_deferred(instance)
	_followers[instance].read_settings()
	_refresh(_followers[instance])


func _drop(instance: int) -> void:
	var follower: _Follower = _followers.get(instance)
	if follower:
		_followers.erase(instance)
		_movers.erase(follower)
		_boundaries.erase(follower)
		follower.release()


## Returns whether it has changed.
func _refresh(follower: _Follower) -> bool:
	var stamp := follower.piece.stamp
	if follower.refresh():
		_movers[follower] = true
	if follower.has_boundary:
		_boundaries[follower] = true
	return follower.piece.stamp != stamp


func _cover(follower: _Follower) -> void:
	if follower.piece.id:
		_world._physics.slab.cover(follower.get_bounds(), self)


func _follow_movers() -> void:
	for follower: _Follower in _movers:
		if follower.follow():
			_cover(follower)


## A boundary has no end, but the ground must have one. It doubles, so that a growing level seldom bakes it again.
func _fit_boundaries() -> void:
	if not _boundaries:
		return
	var margin := _BOUNDARY_METERS * _world._view.units_per_meter
	var bounds := _get_bounds(false)
	for follower: _Follower in _boundaries:
		var origin := follower.piece.frame.origin
		var farthest := (bounds.position - origin).abs().max((bounds.end - origin).abs()) if bounds else Vector3.ZERO
		if _world.is_2d:
			farthest.z = 0
		follower.reach = margin * nearest_po2(ceili(farthest.length() / margin) + 1)
		follower.refresh()
		_cover(follower)


## In wary's space.
func _get_bounds(with_boundaries := true) -> AABB:
	var bounds := AABB()
	for follower: _Follower in _followers.values():
		if follower.piece.id and (with_boundaries or not follower.has_boundary):
			bounds = bounds.merge(follower.get_bounds()) if bounds else follower.get_bounds()
	return bounds


## The warnings depend on its siblings.
func _notification(what: int) -> void:
	if what == NOTIFICATION_ENTER_TREE and Engine.is_editor_hint():
		get_parent().child_order_changed.connect(update_configuration_warnings)
	elif what == NOTIFICATION_EXIT_TREE and Engine.is_editor_hint():
		get_parent().child_order_changed.disconnect(update_configuration_warnings)


func _get_configuration_warnings() -> PackedStringArray:
	var warnings := super()
	if not body:
		return warnings
	if _Colliders.find_static(body).all(_lacks_collision):
		warnings.append(
			"Nothing under %s has static collision. Put this under the level's root, and tick Use Collision on CSG shapes."
			% body.name
		)
	for sibling: Node in get_parent().get_children():
		if sibling != self and _Census.bakes_all_below(sibling):
			warnings.append("%s takes the same walls, so each would count twice. Remove one of the two." % sibling.name)
	return warnings


static func _lacks_collision(collider: Node) -> bool:
	return not (collider is CollisionObject2D or collider is CollisionObject3D or _Colliders.layers_of(collider))

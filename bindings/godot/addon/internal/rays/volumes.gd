extends RefCounted
## Dims physics rays by the box and sphere occluders, such as smoke.
##
## A world that asks physics does not cast against its own occluders. So these are copied into a second native world,
## which holds nothing else, and whose answers are exactly those of baked rays.

const Space := preload("../space.gd")
const Colliders := preload("../level/colliders.gd")
const Placement := preload("../level/placement.gd")
## A collider that is met this near to an occluder may be what that stands for.
const SLACK_METERS := 0.1

var _world: WaryWorld
var _copies: WaryNative
## The id of each occluder's copy, and the other way round.
var _ids: Dictionary[WaryMember, int] = {}
var _originals: Dictionary[int, WaryMember] = {}
## Each holder has an actor there too. By the id that it has here.
var _holders: Dictionary[int, int] = {}
var _fields: Dictionary[WaryMember, Dictionary] = {}
var _frames: Dictionary[WaryMember, Transform3D] = {}
var _origin_revision := 0


func _init(world: WaryWorld) -> void:
	_world = world


func is_empty() -> bool:
	return _ids.is_empty()


func put(occluder: WaryMember, fields: Dictionary) -> void:
	if not _copies:
		_copies = _world._view.open(0, {})
	_fields[occluder] = fields
	if fields.owner and not _holders.has(fields.owner):
		_holders[fields.owner] = _copies.create_actor({})
	_ids[occluder] = _copies.put_occluder(_ids.get(occluder, 0), _copied(fields))
	_originals[_ids[occluder]] = occluder


func place(occluder: WaryMember, frame: Transform3D) -> void:
	if _ids.has(occluder):
		_frames[occluder] = frame
		Placement.place(_copies, _ids[occluder], frame, _world._view)


func remove(occluder: WaryMember) -> void:
	if not _ids.has(occluder):
		return
	_copies.destroy_occluder(_ids[occluder])
	_originals.erase(_ids[occluder])
	_ids.erase(occluder)
	_frames.erase(occluder)
	var holder: int = _fields[occluder].owner
	_fields.erase(occluder)
	if holder and not _fields.values().any(func(fields: Dictionary) -> bool: return fields.owner == holder):
		_copies.destroy_actor(_holders[holder])
		_holders.erase(holder)


## For each of a batch of rays that is not clear: its index, transmission, fraction and blocker, in one flat list.
func cast(ends: PackedVector3Array, ids: PackedInt64Array) -> Array:
	_follow_origin()
	var copied_ids := ids.duplicate()
	# Ids of the two worlds overlap, so where there are holders, every other actor must become none.
	for ray: int in ends.size() >> 1 if _holders else 0:
		copied_ids[3 * ray] = _holders.get(ids[3 * ray], 0)
		copied_ids[3 * ray + 1] = _holders.get(ids[3 * ray + 1], 0)
	var dimmed := _copies.cast_rays(ends, copied_ids)
	for index: int in range(3, dimmed.size(), 4):
		dimmed[index] = _originals[dimmed[index]]._id if dimmed[index] else 0
	return dimmed


## What is left to multiply one ray by, of the [param transmission] of all the occluders, once physics has met
## [param hits]. An occluder and the collider that it stands for count once, by whichever passes less.
func beside_colliders(
	ends: PackedVector3Array, ids: PackedInt64Array, transmission: float, hits: Array[Dictionary]
) -> float:
	var stand_ins: Dictionary[WaryMember, bool] = {}
	var counted := 1.0
	for hit: Dictionary in hits:
		var found := _ids.keys().filter(_stands_for.bind(hit))
		counted *= hit.share if found else 1.0
		for occluder: WaryMember in found:
			stand_ins[occluder] = true
	if not stand_ins or transmission == 0:
		return transmission
	_switch(stand_ins.keys(), false)
	var dimmed := cast(ends, ids)
	_switch(stand_ins.keys(), true)
	return minf(dimmed[1] if dimmed else 1.0, transmission / counted)


## It must hold the place where the collider was met. Smoke may have any wall inside it, so one that is not solid must
## also be on that collider's body.
func _stands_for(occluder: WaryMember, hit: Dictionary) -> bool:
	var fields := _fields[occluder]
	var body := occluder.body
	var is_on_it: bool = hit.collider == body or hit.collider == body.get_parent() and body.get(&"shape") != null
	if not fields.enabled or not (is_on_it or Colliders.is_solid(fields)):
		return false
	var point := (Space.to_3d(hit.position) * _world._view.stretch) * _frames[occluder]
	var slack := SLACK_METERS * _world._view.units_per_meter
	if fields.shape == WaryZone.SHAPE_SPHERE:
		return point.length() <= fields.radius + slack
	return AABB(-fields.half_extents, 2 * fields.half_extents).grow(slack).has_point(point)


func _switch(occluders: Array[WaryMember], is_on: bool) -> void:
	for occluder: WaryMember in occluders:
		_copies.put_occluder(_ids[occluder], _copied(_fields[occluder]).merged({enabled = is_on}, true))
		place(occluder, _frames[occluder])


func _copied(fields: Dictionary) -> Dictionary:
	return fields.merged({owner = _holders.get(fields.owner, 0)}, true)


## A shift moves the originals without telling their nodes.
func _follow_origin() -> void:
	if _origin_revision == _world._origin_revision:
		return
	_origin_revision = _world._origin_revision
	for occluder: WaryMember in _frames:
		var position := Space.to_3d(_world._native.get_occluder(occluder._id).position)
		place(occluder, Transform3D(_frames[occluder].basis, position * _world._view.stretch))

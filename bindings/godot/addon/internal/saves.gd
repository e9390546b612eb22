extends RefCounted
## Saves and checkpoints. wary restores its own ids, so each comes with a roster that says which node had which.
## An entry is a kind, an id and, since release 1.1, the member's own values.
##
## A save is MAGIC, the MD5 of the rest, and a Dictionary in Godot's binary form, without objects.

const Table := preload("table.gd")
const MAGIC := "warygd01"
const HEADER_BYTES := 24

var _checkpoints: Dictionary[int, Dictionary] = {}


func save(world: WaryWorld) -> PackedByteArray:
	var state := world._final().save_state()
	var contents := _describe(world)
	if state.is_empty() or contents.is_empty():
		return PackedByteArray()
	var bytes := var_to_bytes(contents.merged({state = state, profiles = world._profiles.describe()}))
	return MAGIC.to_ascii_buffer() + _digest(bytes) + bytes


func restore(world: WaryWorld, bytes: PackedByteArray) -> bool:
	var contents := _open(bytes)
	if contents.is_empty():
		return false
	var native := world._final()
	var provided := world._profiles.provide(contents.profiles)
	var loaded := native.load_state(contents.state)
	var found_every_observer := loaded and _report(world, contents)
	if loaded:
		_match_members(world, contents)
	provided.clear()
	return found_every_observer


## The keys that only the save has, as `missing`, and that only the scene has, as `extra`.
func mismatches(world: WaryWorld, bytes: PackedByteArray) -> Dictionary:
	var contents := _open(bytes)
	return _mismatches(world, contents.roster) if contents else {}


func needs(world: WaryWorld, bytes: PackedByteArray) -> Array[Dictionary]:
	var contents := _open(bytes)
	if contents.is_empty():
		return []
	var profiles: Array = contents.profiles
	var described := profiles.map(func(fields: Dictionary) -> String: return fields.name)
	var listed := WaryActor._dictionaries(world._final().save_needs(contents.state))
	for need: Dictionary in listed:
		need.in_save = need.in_save or (need.kind == "profile" and need.name in described)
	return listed


func take_checkpoint(world: WaryWorld, slot: int) -> bool:
	var native := world._final()
	var contents := _describe(world)
	if contents.is_empty() or not native.take_checkpoint(slot):
		return false
	world._profiles.keeps_unused = true
	# An observer may have let go of its profile by the time that this is restored.
	_checkpoints[slot] = contents.merged({profiles = world._profiles._users.values()})
	return true


func restore_checkpoint(world: WaryWorld, slot: int) -> bool:
	var restored := world._final().restore_checkpoint(slot)
	if restored:
		_match_members(world, _checkpoints[slot])
	return restored


func discard_checkpoints(world: WaryWorld) -> void:
	world._native.discard_checkpoints()
	_checkpoints.clear()
	world._profiles.keeps_unused = false
	world._profiles.look_for_unused()


## A save's Dictionary. Empty, after an error, if the bytes are not a sound save.
static func _open(bytes: PackedByteArray) -> Dictionary:
	if bytes.size() <= HEADER_BYTES or bytes.slice(0, MAGIC.length()) != MAGIC.to_ascii_buffer():
		push_error("wary: these bytes are not from WaryWorld.save_state()")
		return {}
	var rest := bytes.slice(HEADER_BYTES)
	if bytes.slice(MAGIC.length(), HEADER_BYTES) != _digest(rest):
		push_error("wary: the save is truncated or corrupt")
		return {}
	return bytes_to_var(rest)


## What the native state does not say. Empty if two members could not be told apart.
func _describe(world: WaryWorld) -> Dictionary:
	var roster := {}
	for member: WaryMember in world._nodes.values():
		if roster.has(member._key()):
			push_error('wary: %s and another node both have the save_key "%s"' % [member.get_path(), member._key()])
			return {}
		roster[member._key()] = [member._kind(), member.id, member._own_values().duplicate(true)]
	return {roster = roster, din = world.din, has_shifted = world._origin_revision > 0}


static func _mismatches(world: WaryWorld, roster: Dictionary) -> Dictionary:
	var missing := roster.duplicate()
	var extra := PackedStringArray()
	for member: WaryMember in world._members:
		if missing.get(member._key(), [-1])[0] == member._kind():
			missing.erase(member._key())
		else:
			extra.append(member._key())
	return {missing = PackedStringArray(missing.keys()), extra = extra}


## Says which actors of a save that has just been loaded did not match. False if what an observer knew is lost.
static func _report(world: WaryWorld, contents: Dictionary) -> bool:
	var unmatched := _mismatches(world, contents.roster)
	var observers := PackedStringArray()
	var targets := PackedStringArray()
	var newcomers := PackedStringArray()
	for key: String in unmatched.missing:
		var entry: Array = contents.roster[key]
		if entry[0] == Table.Kind.ACTOR:
			(observers if world._native.get_actor(entry[1]).profile else targets).append(key)
	for member: WaryMember in world._members:
		if member is WaryObserver and member._key() in unmatched.extra:
			newcomers.append(member._key())
	var parts := PackedStringArray()
	if observers or targets:
		parts.append("the scene has no node for %s, now forgotten" % ", ".join(observers + targets))
	if newcomers:
		parts.append("the save knows nothing of %s, who start afresh" % ", ".join(newcomers))
	var text := "wary: %s. Load once all are in the tree, and give a save_key to those whose path changes"
	if observers:
		push_error(text % "; ".join(parts))
	elif parts:
		push_warning(text % "; ".join(parts))
	return observers.is_empty()


func _match_members(world: WaryWorld, contents: Dictionary) -> void:
	var saved: Dictionary = contents.roster
	var unclaimed := saved.duplicate()
	var newcomers: Array[WaryMember] = []
	world._events.drop()
	world.din = contents.din
	world.ambient = world._native.get_ambient()
	if world._origin_revision > 0 or contents.get("has_shifted", false):
		world._origin_revision += 1
	for member: WaryMember in world._nodes.values():
		world._unenrol(member)
	for member: WaryMember in world._members:
		var entry: Array = unclaimed.get(member._key(), [-1, 0])
		if entry[0] == member._kind():
			unclaimed.erase(member._key())
			world._enrol(member, entry[1])
			member._restore(entry[2] if entry.size() > 2 else {})
		else:
			newcomers.append(member)
	for entry: Array in unclaimed.values():
		world._discard("destroy_" + Table.word_of(entry[0]), entry[1])
	for member: WaryMember in newcomers:
		world._admit(member)


static func _digest(bytes: PackedByteArray) -> PackedByteArray:
	var context := HashingContext.new()
	context.start(HashingContext.HASH_MD5)
	context.update(bytes)
	return context.finish()

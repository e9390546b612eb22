extends RefCounted
## One world's profiles: a native one for each WaryProfile that its observers use, retuned when that changes.

const Table := preload("table.gd")

## Destroying a profile spoils checkpoints, so a world that holds one does not.
var keeps_unused := false

## The resources that changed since the last retuning, by instance id.
var _stale: Dictionary[int, bool] = {}
var _native: WaryNative
## Native ids by the resource's instance id. One that was refused has 0, so that it is reported once.
var _ids: Dictionary[int, int] = {}
## By [file, name]. One that cannot be had is null.
var _named: Dictionary[Array, WaryProfile] = {}
var _users: Dictionary[int, WaryProfile] = {}
var _may_hold_unused := false


func _init(native: WaryNative) -> void:
	_native = native


## The shared profile for a preset, or for a name in a file. [param user] is named in errors.
func named(path: String, profile_name: String, user: String) -> WaryProfile:
	var key := [path, profile_name]
	if not _named.has(key):
		var file := _open(path)
		var problem := file._problem_with(WaryFile.Kind.PROFILE, profile_name)
		if problem:
			push_error("wary: %s: %s" % [user, problem])
		_named[key] = null if problem else file.get_profile(profile_name)
	return _named[key]


## An observer keeps the profile that it has if the new one is refused.
func give(observer: int, profile: WaryProfile, user: String) -> void:
	if profile and not _ids.has(profile.get_instance_id()):
		_create(profile, _unique_name(profile, user), user)
	var id := _ids[profile.get_instance_id()] if profile else 0
	if id and _native.set_actor_profile(observer, id):
		_may_hold_unused = _may_hold_unused or _users.has(observer)
		_users[observer] = profile
	elif not _users.has(observer):
		_native.set_actor_profile(observer, _senseless())


func release(observer: int) -> void:
	_users.erase(observer)
	_may_hold_unused = true


## A resource may outlast its last observer, and nothing tells of its end.
func look_for_unused() -> void:
	_may_hold_unused = true


func first_selector(observer: int) -> String:
	var profile: WaryProfile = _users.get(observer)
	if profile:
		for selector: WarySelector in profile.selectors:
			if selector:
				return selector.name
	return "focus"


## The resource behind the profile that the native world has for an actor.
func held_by(actor: int) -> WaryProfile:
	var id: int = _native.get_actor(actor).profile
	var instance: Variant = _ids.find_key(id) if id else null
	return instance_from_id(instance) if instance else null


func needs_retuning() -> bool:
	return _stale or (_may_hold_unused and not keeps_unused)


## Returns whether a profile that was refused has changed, and so is worth another try.
func retune() -> bool:
	var mended := false
	for instance: int in _stale:
		var profile: WaryProfile = instance_from_id(instance)
		if profile and _ids.get(instance):
			_native.put_profile(_ids[instance], {name = ""}.merged(profile.to_fields()), _label_of(profile))
		elif profile:
			_ids.erase(instance)
			mended = true
	_stale.clear()
	if _may_hold_unused and not keeps_unused:
		_destroy_unused()
	return mended


## Forgets what was refused, so that it is tried again. Returns whether anything was.
func forgive() -> bool:
	var refused := _ids.keys().filter(func(instance: int) -> bool: return _ids[instance] == 0)
	var missing := _named.keys().filter(func(key: Array) -> bool: return _named[key] == null)
	for instance: int in refused:
		_ids.erase(instance)
	for key: Array in missing:
		_named.erase(key)
	return not (refused.is_empty() and missing.is_empty())


func reload() -> bool:
	var fresh: Dictionary[WaryProfile, WaryProfile] = {}
	for key: Array in _named:
		if key[0] and _named[key]:
			var profile := _open(key[0]).get_profile(key[1])
			if not profile or not _native.accepts_profile(profile.to_fields(), key[0]):
				return false
			fresh[_named[key]] = profile
	for profile: WaryProfile in fresh:
		profile.assign(fresh[profile].to_fields())
	return true


## The fields of every profile in use, for a save.
func describe() -> Array:
	var described: Dictionary[int, Dictionary] = {}
	for profile: WaryProfile in _users.values():
		var id := _ids[profile.get_instance_id()]
		if not described.has(id):
			described[id] = _native.get_profile(id)
			if profile.selectors.is_empty():
				described[id].selectors = []  # wary's own copy spells out `focus`
	return described.values()


## Makes those of a save's profiles that the world lacks. They last while the caller or an observer holds them.
func provide(described: Array) -> Array[WaryProfile]:
	var made: Array[WaryProfile] = []
	for fields: Dictionary in described:
		if not _native.find_profile(fields.name):
			made.append(WaryFile._make(WaryFile.Kind.PROFILE, fields))
			_create(made[-1], fields.name, "the save")
	_may_hold_unused = true
	return made


func _create(profile: WaryProfile, native_name: String, user: String) -> void:
	var instance := profile.get_instance_id()
	_ids[instance] = _native.put_profile(0, {name = native_name}.merged(profile.to_fields()), user)
	if not profile.changed.is_connected(_mark):
		profile.changed.connect(_mark.bind(instance))


func _open(path: String) -> WaryFile:
	return WaryFile.open(path) if path else WaryFile.presets()


func _label_of(profile: WaryProfile) -> String:
	return profile.resource_path if profile.resource_path else 'profile "%s"' % profile.name


func _mark(instance: int) -> void:
	_stale[instance] = true


## Stands in for a profile that was refused, so that the observer's methods answer without an error in every frame.
## It has no resource to be made from, so saves hold it themselves.
func _senseless() -> int:
	var id := _native.find_profile("(none)")
	return id if id else _native.put_profile(0, {name = "(none)", in_saves = true}, "")


## Saves find a profile by name, so the name must be the same from run to run, whatever was made first. One that comes
## from no file is told from others by what it held, and who had it, when it was first used. Fields that a
## later release adds must not change that name.
func _unique_name(profile: WaryProfile, user: String) -> String:
	var origin: Variant = _named.find_key(profile)
	if not origin:
		origin = profile.resource_path
	if not origin:
		origin = "%s %s" % [user, Table.without_added_defaults(Table.Kind.PROFILE, profile.to_fields())]
	var stem := "%s %s" % [profile.name.left(40) if profile.name else "profile", str(origin).md5_text().left(12)]
	var candidate := stem
	var number := 1
	while _native.find_profile(candidate):
		number += 1
		candidate = "%s, %d" % [stem, number]
	return candidate


func _destroy_unused() -> void:
	_may_hold_unused = false
	for instance: int in _ids.keys():
		if not is_instance_id_valid(instance) and (not _ids[instance] or _native.destroy_profile(_ids[instance])):
			_ids.erase(instance)

@icon("../icons/world.svg")
class_name WaryWorld
extends WaryRoster
## Holds the actors of one 2D or 3D world, and steps them in each physics frame, after other nodes have moved.
##
## One is made when it is first needed. That one lasts as long as its viewport, with its time, settings, functions and
## signals, but forgets all else when the scene changes. Add one to a scene to change these settings in the inspector.
## A call that fails prints why, changes nothing, and returns false or an empty value.

## Every event of every observer: event, t, observer, target, their ids, its stimulus's position, tag and strength, and
## the fields that its signal has.
signal event(details: Dictionary)
## A step has ended, and its signals have been sent.
signal stepped
## [member rays], [member collision_mask], [member low_layers] or [member low_height] was set.
signal blockers_changed

enum Rays {
	PHYSICS,  ## Godot's physics answers, by [member collision_mask].
	BAKED,  ## wary answers from the [WaryLevel], [WaryDoor] and [WaryOccluder] nodes, which is much faster.
}

const _Space := preload("../internal/space.gd")
const _View := preload("../internal/view.gd")
const _OwnColliders := preload("../internal/own_colliders.gd")
const _Poses := preload("../internal/poses.gd")
const _Physics := preload("../internal/physics.gd")
const _Events := preload("../internal/events.gd")
const _Scenes := preload("../internal/scenes.gd")
const _Saves := preload("../internal/saves.gd")
const _AFTER_OTHER_NODES := 1000

## By the instance id of a World2D or World3D.
static var _worlds: Dictionary[int, WaryWorld] = {}

## How a 2D world is seen. It is read as the world enters the tree.
@export var view := Wary.View.PROJECT_SETTING
## What blocks sight and muffles sound.
@export var rays := Rays.PHYSICS:
	set(value):
		rays = value
		if _native:
			_native.set_rays(_physics.answer, rays == Rays.PHYSICS)
		blockers_changed.emit()
## The physics layers that block rays. The two actors' own bodies never do. A collider's metadata
## [code]wary_passes_sight[/code] (0) and [code]wary_passes_sound[/code] (0.5) say what gets through it, and
## [code]wary_solid[/code] whether it stops touch and scent, as [member WaryOccluderFields.solid] does.
@export_flags_3d_physics var collision_mask := 1:
	set(value):
		collision_mask = value
		blockers_changed.emit()
## In 2D from above, the physics layers of low obstacles, such as crates and hedges. They block only what passes under
## [member low_height], so a guard sees over one unless the player crouches behind it. Feet still go round them.
@export_flags_2d_physics var low_layers := 0:
	set(value):
		low_layers = value
		blockers_changed.emit()
## How tall the obstacles on [member low_layers] are.
@export_range(0, 3, 0.01, "or_greater", "suffix:m") var low_height := 1.0:
	set(value):
		low_height = value
		blockers_changed.emit()
## The most rays that sight and proximity cast in a step; 0 is no limit. Near and alarming pairs go first.
@export_range(0, 10000, 1, "or_greater") var ray_budget := 0:
	set(value):
		if not _native or _native.set_ray_budget(value):
			ray_budget = value
## How many threads share a step. Physics rays and registered functions stay on the calling one.
@export_range(1, 256) var threads := 1:
	set(value):
		if not _native or _native.set_threads(value):
			threads = value
## The din that is everywhere. A noise must arrive louder to be heard.
@export_range(0, 1, 0.001, "or_greater") var din := 0.0:
	set(value):
		_watch_scene()
		if not _native or _native.set_din(value):
			din = value
## The light where no [WaryZone] holds. A [WaryLamp] shows only where that is under 1.
@export_range(0, 1, 0.001, "or_greater") var ambient := 1.0:
	set(value):
		_watch_scene()
		if not _native or _send_ambient(value):
			ambient = value
## How floors and openings are found in the [WaryLevel] and [WaryOccluder] nodes, for routes, sound, searches and
## places, and the budget of the last two. Empty means the defaults.
@export var ground: WaryGround:
	set(value):
		if ground:
			ground.changed.disconnect(_send_ground)
		ground = value
		if ground:
			ground.changed.connect(_send_ground)
		_send_ground()
## The most memory that the ground keeps. No answer depends on it.
@export_range(0, 1024, 1, "or_greater", "suffix:MiB") var ground_memory := 64:
	set(value):
		if not _native or _native.set_ground_megabytes(value):
			ground_memory = value
## For hearing errors and random picks. It is read as the world enters the tree.
@export var random_seed := 1
## Turn it off to call [method step] yourself.
@export var auto_step := true

## Whether it is the 2D world. That goes by its nearest [Node2D] or [Node3D] ancestor, else by the first in its scene.
var is_2d := false
## Seconds since it began.
var time: float:
	get:
		return _native.time() if _native else 0.0
## Steps since it began, other than pauses.
var steps: int:
	get:
		return _native.steps() if _native else 0

var _view: _View
var _own_colliders: _OwnColliders
var _poses: _Poses
var _space_id := 0
var _is_automatic := false
var _is_stepping := false
## Rises whenever the origin may have moved: at a shift, and as a save is loaded in a game that shifts.
var _origin_revision := 0
var _physics_lags := false
## The time of a frame in which it waited for physics.
var _owed_seconds := 0.0
var _physics: _Physics
var _events: _Events
var _saves: _Saves
## Null unless it is the automatic world.
var _scenes: _Scenes


## The world of a node that is in the tree. It is made if there is none.
static func of(node: Node) -> WaryWorld:
	if not node.is_inside_tree():
		push_error("wary: %s is outside the tree, so it has no world" % node.name)
		return null
	var flat := _Space.is_flat(node)
	var found: WaryWorld = _worlds.get(_space_of(node, flat).get_instance_id())
	if not found:
		found = WaryWorld.new()
		found.name = "WaryWorld2D" if flat else "WaryWorld3D"
		found._is_automatic = true
		found._open(node, flat)
		found._attach.call_deferred(node.get_viewport().get_instance_id())
		found._scenes = _Scenes.new(found, node.get_tree())
	found._watch_scene()
	return found


## Reads all poses, advances by [param delta] seconds and sends the signals.
func step(delta: float) -> bool:
	if _is_stepping or not _native:
		push_error("wary: a world cannot step outside the tree, or from within its own step")
		return false
	_watch_scene()
	var native := _final()
	_is_stepping = true
	for mover: WaryMember in _movers:
		mover._follow()
	_poses.read(self, delta)
	var before := native.time()
	var succeeded := native.step(delta)
	_finish_waiting_calls()
	if succeeded or native.time() > before:
		_events.send(self)
	_is_stepping = false
	stepped.emit()
	return succeeded


## Adds [param offset] to every position that wary holds, for a game that moves its origin: a Vector3, or a Vector2
## in pixels. Move the nodes by as much straight afterwards; nothing then counts as having moved. Vectors that the game
## put on blackboards stay as they are.
## [br]Colliders take a physics frame to follow their nodes, so with physics rays the next automatic step waits that
## long. Do the same if you call [method step] yourself.
func shift(offset: Variant) -> bool:
	# Not _settled(), which might read nodes that have moved already, and so shift them twice.
	if not _native.shift(offset):
		return false
	_origin_revision += 1
	_physics_lags = true
	for mover: WaryMember in _movers:
		mover._forget_place()
	return true


## Gives back the memory that it no longer needs, as after a level has been unloaded. Nothing is forgotten, and a
## signal's handler may call it. It changes the hash, so lockstep peers must all call it together.
func trim() -> bool:
	_profiles.look_for_unused()
	return _settled().trim()


## Reports a noise: source, position, loudness, radius, tag, max_awareness, duration and evidence. It needs a source
## or a position.
func report_noise(fields: Dictionary) -> bool:
	return _settled().report_noise(_with_source_id(fields))


## Reports a scent: source, position, intensity, radius, growth, lifetime, tag and evidence.
func report_scent(fields: Dictionary) -> bool:
	var scent := _with_source_id(fields)
	var source := get_member(scent.source)
	# A scent stays where it is left, and the source may have moved since its pose was read.
	if source and scent.get("position") == null:
		scent.position = _Space.for_world(_Space.transform_of(source.body).origin, is_2d)
	return _settled().report_scent(scent)


## Sets how [param from] regards [param to], one way. Each is a team's name or an actor. [param gain] multiplies the
## awareness that such a target raises: 0.2 for a disguise. A [param relation] of 0 keeps it; with no gain either,
## that removes the override.
func set_relation(from: Variant, to: Variant, relation: int, gain: Variant = null) -> bool:
	var fields := {relation = relation, gain = gain}.merged(_side("from", from)).merged(_side("to", to))
	var succeeded := _settled().set_relation(fields)
	if succeeded and _scenes:
		_scenes.note_relation(fields)
	return succeeded


## Every observer and target in it.
func get_actors() -> Array[WaryActor]:
	var actors: Array[WaryActor] = []
	actors.assign(_settled().actors().filter(is_instance_valid))
	return actors


## The actors within [param radius] metres of a position, perceived or not.
func get_actors_near(position: Variant, radius: float) -> Array[WaryActor]:
	var actors: Array[WaryActor] = []
	actors.assign(_settled().actors_near(position, radius).filter(is_instance_valid))
	return actors


## The light at each position.
func get_light_at(positions: Array) -> PackedFloat64Array:
	return _settled().light_at(positions)


## The point that one could stand on at or under a position, or null.
func find_floor(position: Variant) -> Variant:
	return _settled().find_floor(position)


## The walk between two positions: its outcome ("found", "no_start", "no_end", "unreachable" or "too_far"), its distance
## in metres, and its points. Each of those has a position, and the door or link that comes next, or null.
## [param max_distance] bounds the cost where there is no way.
func find_route(from: Variant, to: Variant, max_distance: float = INF) -> Dictionary:
	return _settled().find_route(from, to, max_distance)


## Builds the ground ahead of time, as on a loading screen: between two corners, or without them the whole level.
func build_ground(corner: Variant = null, opposite_corner: Variant = null) -> bool:
	return _settled().build_ground(corner, opposite_corner)


## The ground's settings in force, which a save or a shift may have changed from those of [member ground].
func get_ground_settings() -> Dictionary:
	return _settled().get_ground()


## What the ground holds: tiles, nodes, patches, bytes and max_bytes; and how many tiles were ever built and evicted.
func get_ground_usage() -> Dictionary:
	return _settled().ground_usage()


## For each target that a team knows of, the record of the member that places it best, with the highest meter.
func get_team_records(team: StringName) -> Array[Dictionary]:
	return WaryActor._dictionaries(_settled().team_records(team))


## Fog of war: [method WaryObserver.get_view], by whichever member of a team sees each position best.
func get_team_view(team: StringName, positions: Array, height: float = 0.0) -> PackedFloat64Array:
	return _settled().team_sees(team, positions, height)


## A base-wide alarm: [method WaryObserver.set_wariness] for every member of a team whose profile has a wariness.
func set_team_wariness(team: StringName, wariness: Variant, lowest: Variant = null) -> bool:
	return _settled().set_team_wariness(team, wariness, lowest)


## The actor, occluder, zone, lamp or link with this id, or null.
func get_member(id: int) -> WaryMember:
	return _nodes.get(id)


## Casts a ray as the senses do, and gives its transmission, fraction and blocker. The two actors' bodies are ignored.
func cast_ray(
	from: Variant, to: Variant, purpose := Wary.Purpose.SIGHT, observer: Variant = null, target: Variant = null
) -> Dictionary:
	return _settled().cast_ray(from, to, purpose, WaryActor._id_of(observer), WaryActor._id_of(target))


## [code]func(value: float) -> float[/code], for a sense's normalize or a profile's score_normalization.
## Register functions before the first step, as in any _ready. They may only read the world.
func register_normalizer(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_normalizer(function_name, function))


## [code]func(observer: WaryObserver, target: WaryActor) -> Variant[/code]: a selector test's value, or null for none.
func register_test(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_test(function_name, function))


## [code]func(actor: WaryActor, position: Variant) -> Variant[/code]: a place test's value, or null for none.
func register_place_test(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_place_test(function_name, function))


## [code]func(actor: WaryActor) -> Variant[/code]: an attribute of actors that do not store it, or null.
func register_attribute(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_attribute(function_name, function))


## [code]func(observer: WaryObserver, targets: Array, scores: Array) -> Array[/code]: a score for each target, or null
## to reject it.
func register_query(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_query(function_name, function))


## [code]func(observer: WaryObserver, sense: String)[/code]: a custom sense, called when it is due. It may also report
## stimuli, set facts, cast rays and call [method get_actors_near].
func register_sense(function_name: String, function: Callable) -> bool:
	return _retry_if(_native.register_sense(function_name, function))


## Reads the observers' YAML files again and retunes their profiles. If any has a fault, none changes.
func reload_files() -> bool:
	return _retry_if(_profiles.reload())


## All that the world knows, for a saved game. The game saves its own nodes and their transforms.
func save_state() -> PackedByteArray:
	return _saves.save(self)


## Restores a save, once the scene is as it was. Members are matched by [member WaryMember.save_key] and get their
## saved properties. Those that the save lacks start afresh; those that only it has are removed. It names the actors
## of either kind, and returns false if one of the save's observers has no node, though all the rest is then restored.
## No signals are sent for what is restored.
func load_state(bytes: PackedByteArray) -> bool:
	return _saves.restore(self, bytes)


## What [method load_state] would fail to match, as save keys: those that only the save has are
## [code]missing[/code], and those that only the scene has are [code]extra[/code].
func get_save_mismatches(bytes: PackedByteArray) -> Dictionary:
	return _saves.mismatches(self, bytes)


## What a save uses, each with its kind ("profile" or "mesh"), name, users, in_world and in_save. It loads if each is
## in one or the other. Profiles are in the save; a mesh is named after its baked [WaryOccluder]'s save key or path.
func get_save_needs(bytes: PackedByteArray) -> Array[Dictionary]:
	return _saves.needs(self, bytes)


## Copies the state into one of 256 slots in memory, for rollback.
func take_checkpoint(slot: int = 0) -> bool:
	return _saves.take_checkpoint(self, slot)


## Goes back to a checkpoint, as [method load_state] does. It fails if a profile was retuned, or a baked occluder
## removed, since.
func restore_checkpoint(slot: int = 0) -> bool:
	return _saves.restore_checkpoint(self, slot)


## Empties every checkpoint slot. Until then, a world that has taken one keeps each profile that it has ever used.
func discard_checkpoints() -> void:
	_saves.discard_checkpoints(self)


## Starts recording, for the [code]wary[/code] command to replay and question: to a file, such as
## "user://game.waryrec", or without a [param path] to a ring in memory that keeps at least the last [param seconds].
## It lasts until [method stop_recording] or the world's end. If the file fails later, the game goes on without it.
func start_recording(path: String = "", seconds: float = 60.0) -> bool:
	# Not _settled(), which in a _ready would make the profiles before their functions are registered.
	return _native.start_recording(ProjectSettings.globalize_path(path), seconds)


## Writes the ring to a file, and goes on recording.
func save_recording(path: String) -> bool:
	var bytes := get_recording()
	if bytes.is_empty():
		return false
	var file := FileAccess.open(path, FileAccess.WRITE)
	if file and file.store_buffer(bytes):
		return true
	var cause := file.get_error() if file else FileAccess.get_open_error()
	push_error("wary: cannot write '%s': %s" % [path, error_string(cause if cause else ERR_FILE_CANT_WRITE)])
	return false


## What [method save_recording] writes, as for sending with a bug report.
func get_recording() -> PackedByteArray:
	return _native.read_recording()


## Ends the recording, and closes its file or frees its ring. If it had ended early, this prints why and returns false.
func stop_recording() -> bool:
	return _native.stop_recording()


## Whether it is [code]recording[/code]; the seconds, steps and bytes in its file or ring; and the [code]cause[/code] if
## it ended early.
func get_recording_status() -> Dictionary:
	return _native.recording_status()


## A hash of the state, which is equal on machines that are in step.
func get_state_hash() -> int:
	return _final().state_hash()


## What the latest step did: pairs, rays, cache_hits, deferred, evictions and ways; and actors, observers and records.
## For searches and places: spreads, looks, goals, place_queries, work and turns_waiting.
func get_counters() -> Dictionary:
	return _settled().counters()


## What [WaryOverlay] draws, for a sum of [enum Wary.Draw] and one observer or all.
func get_drawings(kinds: int, observer: Variant = null, lines_only: bool = false) -> Array[Dictionary]:
	var fields := {kinds = kinds, observer = WaryActor._id_of(observer), lines_only = lines_only}
	return WaryActor._dictionaries(_settled().drawings(fields))


func _init() -> void:
	process_physics_priority = _AFTER_OTHER_NODES


func _notification(what: int) -> void:
	match what:
		NOTIFICATION_ENTER_TREE when not _is_automatic:
			_open(self, _Space.is_flat(self))
		NOTIFICATION_READY:
			set_physics_process(true)
		NOTIFICATION_PHYSICS_PROCESS when auto_step and Wary.is_available() and _worlds.get(_space_id) == self:
			_step_automatically(get_physics_process_delta_time())
		NOTIFICATION_EXIT_TREE:
			_close()


## Rays cast just after a shift, or as a level arrives, would pass through walls. It never waits twice running, as a game
## may do either in every frame.
func _step_automatically(delta: float) -> void:
	if _poses.are_all_disabled():
		return
	var lags := _physics.is_lagging() or (_physics_lags and rays == Rays.PHYSICS)
	var waits := lags and _owed_seconds == 0
	var seconds := _owed_seconds + delta
	_physics_lags = false
	_owed_seconds = seconds if waits else 0.0
	if not waits:
		step(seconds)


static func _space_of(node: Node, flat: bool) -> Resource:
	if flat:
		return node.get_viewport().find_world_2d()
	return node.get_viewport().find_world_3d()


func _open(beside: Node, flat: bool) -> void:
	var space := _space_of(beside, flat)
	is_2d = flat
	_space_id = space.get_instance_id()
	var previous: WaryWorld = _worlds.get(_space_id)
	if previous:
		previous._close()
	_worlds[_space_id] = self
	_view = _View.new(flat, view)
	_native = _view.open(random_seed, _nodes)
	_own_colliders = _OwnColliders.new(_nodes, beside.get_tree())
	_poses = _Poses.new()
	_profiles = _Profiles.new(_native)
	_physics = _Physics.new(space, self)
	_events = _Events.new()
	_saves = _Saves.new()
	_native.set_rays(_physics.answer, rays == Rays.PHYSICS)
	_native.set_ray_budget(ray_budget)
	_native.set_threads(threads)
	_native.set_din(din)
	_native.set_ground_megabytes(ground_memory)
	_send_ambient(ambient)
	_send_ground()


func _watch_scene() -> void:
	if _scenes:
		_scenes.watch()


func _send_ground() -> void:
	var fields := {}
	for row: Dictionary in _Table.rows(_Table.Kind.GROUND, 0) if ground else []:
		fields[row.key] = ground.get(row.key)
	if _native:
		_native.set_ground(fields)


## Not if it is unchanged, since setting any ambient makes wary read light zones at each point of an actor.
func _send_ambient(level: float) -> bool:
	return level == _native.get_ambient() or _native.set_ambient(level)


func _attach(viewport_id: int) -> void:
	var viewport: Viewport = instance_from_id(viewport_id)
	if viewport and viewport.is_inside_tree() and not is_queued_for_deletion():
		process_mode = PROCESS_MODE_PAUSABLE
		viewport.add_child(self, false, INTERNAL_MODE_BACK)
	else:
		_close()


## Members that outlast it move to whichever world follows.
func _close() -> void:
	if _worlds.get(_space_id) == self:
		_worlds.erase(_space_id)
	for member: WaryMember in _members.keys():
		member._leave()
		member._join.call_deferred()
	if _is_automatic:
		queue_free()


## A level that is swapped for another by hand leaves no events behind.
func _on_member_left() -> void:
	if _scenes and _poses.is_empty():
		_events.skip_orphans()


static func _with_source_id(fields: Dictionary) -> Dictionary:
	return {source = WaryActor._id_of(fields.get("source"))}.merged(fields)


static func _side(side: String, who: Variant) -> Dictionary:
	if who is String or who is StringName:
		return {side + "_team": who}
	return {side + "_actor": WaryActor._id_of(who)}

extends RefCounted
## The occluders of one world that are no node's own: each collider of a [WaryLevel], and the slab of a side view.
##
## The scene, not a save, says what they are. So that a save loads whatever has been built or knocked down since, all
## their meshes have one name, which wary always finds; what a load brings back is then matched up with the scene.

const Space := preload("../space.gd")
const Placement := preload("placement.gd")
const MESH_NAME := "WaryLevel"
const BOX := 0
const MESH := 3


class Piece:
	var id := 0
	var fields := {}
	## In wary's space.
	var frame := Transform3D.IDENTITY
	## About its frame.
	var bounds := AABB()
	var stamp := 0
	## Its occluder belongs to a member, which saves know by its key.
	var is_member := false


var _world: WaryWorld
var _native: WaryNative
var _members: Dictionary[WaryMember, bool] = {}
var _pieces: Dictionary[Piece, bool] = {}
## By a digest of their triangles, so that pieces that are alike share one.
var _meshes: Dictionary[PackedByteArray, int] = {}
var _users: Dictionary[int, int] = {}
var _unused: Dictionary[int, bool] = {}
var _blank_mesh := 0
var _was_loaded := false


func _init(world: WaryWorld) -> void:
	_world = world
	_native = world._native
	world.stepped.connect(_tidy)


## The fields of an occluder that meets nothing, and that keeps [constant MESH_NAME] in the world.
func blank_fields() -> Dictionary:
	if not _blank_mesh:
		_blank_mesh = _native.create_mesh(MESH_NAME, PackedVector3Array([Vector3.ZERO, Vector3.ZERO, Vector3.ZERO]))
	return {shape = MESH, mesh = _blank_mesh}


## Makes or changes a piece, which is a box if [param fields] has half_extents, and else the triangles.
func put(piece: Piece, fields: Dictionary, triangles: PackedVector3Array) -> void:
	recover()
	var earlier := piece.fields
	piece.fields = fields.merged(blank_fields())
	piece.bounds = Placement.bounds_of(triangles)
	if fields.has("half_extents"):
		piece.fields = fields.merged({shape = BOX})
		piece.bounds = AABB(-fields.half_extents, 2 * fields.half_extents)
	elif triangles:
		piece.fields.mesh = _take_mesh(triangles)
	if not piece.is_member:
		_pieces[piece] = true
	send(piece)
	_release_mesh(earlier.get("mesh", 0))


func send(piece: Piece) -> void:
	# With its position, or it would visit the origin and have the ground there built again.
	var position: Variant = Space.for_world(piece.frame.origin / _world._view.stretch, _world.is_2d)
	var id := _native.put_occluder(piece.id, piece.fields.merged({position = position}))
	piece.id = id if id else piece.id
	place(piece)


func place(piece: Piece) -> void:
	recover()
	if piece.id:
		Placement.place(_native, piece.id, piece.frame, _world._view)
		piece.stamp = _native.occluder_stamp(piece.id)


func remove(piece: Piece) -> void:
	# After a load its id may be another's. Its occluder then goes unclaimed.
	if _pieces.erase(piece) and piece.id and not _was_loaded:
		_world._discard(&"destroy_occluder", piece.id)
	_release_mesh(piece.fields.get("mesh", 0))
	piece.fields = {}
	piece.id = 0


## Call it as a level, door or occluder gets its id. One that gets a second without having left shows that a save or
## checkpoint has replaced all occluders. Returns whether it is new.
func note_arrival(member: WaryMember) -> bool:
	if not _members.has(member):
		_members[member] = true
		return true
	if not _was_loaded:
		_was_loaded = true
		_world._waiting.append(recover)
	return false


## Returns whether it had arrived.
func note_leaving(member: WaryMember) -> bool:
	return _members.erase(member)


## After a load, gives each piece the occluder that is just like it, so that an unchanged level keeps its ground and its
## hash. The other pieces are sent again, and the other occluders destroyed.
func recover() -> void:
	if not _was_loaded:
		return
	_was_loaded = false
	var unclaimed := _list_strays()
	var by_stamp: Dictionary[int, int] = {}
	for id: int in unclaimed:
		by_stamp[unclaimed[id]] = id
	var changed: Array[Piece] = []
	for piece: Piece in _pieces:
		var id: int = piece.id if unclaimed.get(piece.id) == piece.stamp else by_stamp.get(piece.stamp, 0)
		if unclaimed.erase(id):
			piece.id = id
		else:
			changed.append(piece)
	for piece: Piece in changed:
		piece.id = piece.id if unclaimed.erase(piece.id) else 0
	for id: int in unclaimed:
		_native.destroy_occluder(id)
	for piece: Piece in changed:
		send(piece)


## The stamp of each occluder that is no member's, by its id.
func _list_strays() -> Dictionary[int, int]:
	var strays: Dictionary[int, int] = {}
	var listed := _native.occluder_stamps()
	for index: int in range(0, listed.size(), 2):
		if not _world._nodes.has(listed[index]):
			strays[listed[index]] = listed[index + 1]
	return strays


func _take_mesh(triangles: PackedVector3Array) -> int:
	var hashing := HashingContext.new()
	hashing.start(HashingContext.HASH_MD5)
	hashing.update(triangles.to_byte_array())
	var digest := hashing.finish()
	if not _meshes.has(digest):
		var made := _native.create_mesh(MESH_NAME, triangles)
		if not made:
			return _blank_mesh
		_meshes[digest] = made
	var mesh := _meshes[digest]
	_users[mesh] = _users.get(mesh, 0) + 1
	_unused.erase(mesh)
	return mesh


func _release_mesh(mesh: int) -> void:
	if _users.has(mesh):
		_users[mesh] -= 1
		if not _users[mesh]:
			_users.erase(mesh)
			_unused[mesh] = true


func _tidy() -> void:
	# With no member left to show a load, a save may still bring back pieces.
	if _blank_mesh and not _members and not _list_strays().is_empty():
		_was_loaded = true
	recover()
	# A checkpoint can be restored only while its meshes exist.
	if _unused and not _world._saves._checkpoints:
		for digest: PackedByteArray in _meshes.keys():
			if _unused.has(_meshes[digest]):
				_native.destroy_mesh(_meshes[digest])
				_meshes.erase(digest)
		_unused.clear()

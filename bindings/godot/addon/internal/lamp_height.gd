extends RefCounted
## How high lamps hang in a world that is seen from above, in pixels.
##
## Godot draws a 2D light flat, but wary measures to an actor's points, which have heights. So lamps keep level with the
## player's points: he is lit just where it looks so, and a low obstacle shades him when he crouches below its top.

const USUAL_METERS := 1.2
const META := &"_wary_lamp_height"

## Whether [member pixels] needs a [method refresh].
var is_stale := true
var pixels := 0.0

var _world: WaryWorld
var _player: WaryTarget
var _members_searched := -1


static func of(world: WaryWorld) -> RefCounted:
	if not world.has_meta(META):
		world.set_meta(META, new(world))
	return world.get_meta(META)


func refresh() -> void:
	is_stale = false
	if not _world.is_2d or _world._view.is_side:
		return
	_find_player()
	var points: PackedVector3Array = _player._figure.points if _player else PackedVector3Array()
	var meters := 0.0 if points else USUAL_METERS
	for point: Vector3 in points:
		meters += point.y / points.size()
	pixels = meters * _world._view.units_per_meter


## Has the native world read the light at places at this height too.
func inform() -> void:
	_world._native.set_light_height(get.bind(&"pixels"))
	is_stale = true


func _init(world: WaryWorld) -> void:
	_world = world
	world.stepped.connect(set.bind(&"is_stale", true))


func _find_player() -> void:
	if is_instance_valid(_player) and _player._world == _world and _player._id:
		return
	_player = null
	if _members_searched == _world._nodes.size():
		return
	for member: WaryMember in _world._nodes.values():
		if not _player and member is WaryTarget and not (member as WaryTarget).item:
			_player = member
	_members_searched = -1 if _player else _world._nodes.size()

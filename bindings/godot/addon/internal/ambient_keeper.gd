extends WaryLamp
## Keeps the world's ambient at what Godot draws, except while the game has set one of its own.
##
## It tells the two apart by the level that it last gave. That must come back with a save, so this is a lamp that is
## never lit, and its intensity is that level.

var lights: WaryLights


func _init() -> void:
	name = "AmbientKeeper"
	is_sun = true
	enabled = false


func _create() -> int:
	for other: WaryLamp in _others():
		_is_reading_back = true
		intensity = other.intensity
		_is_reading_back = false
	return super()


func _follow() -> void:
	keep()


func _exit_tree() -> void:
	give_back()


## Gives the world the level that is drawn now.
func keep() -> void:
	var drawn := lights._read_ambient()
	if not _id or not (lights.takes_ambient and is_finite(drawn)):
		give_back()
	elif drawn != intensity and (_world.ambient == intensity or _world.ambient == drawn):
		_world.ambient = drawn
		intensity = drawn


## Leaves a world that outlasts the level in full light, as it found it.
func give_back() -> void:
	if _id and intensity != 1 and _world.ambient == intensity:
		if _others().is_empty():
			_world.ambient = 1
		intensity = 1


func _key() -> String:
	return WaryLights._LightLamp.steady_path(self)


## Those of other levels in the same world.
func _others() -> Array:
	return _world._movers.keys().filter(
		func(other: WaryMember) -> bool:
			return other != self and other.get_script() == get_script() and (other.get(&"lights") as WaryLights).takes_ambient
	)

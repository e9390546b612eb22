@tool
extends WaryLamp
## Keeps the world's ambient at what Godot draws, except while the game has set one of its own.
##
## It tells the two apart by the level that it last gave. It is a lamp, never lit, so that saves hold that level and the
## world calls it before each step.

var lights: WaryLights
var given := 1.0


## Gives the world the level that is drawn now.
func keep() -> void:
	var drawn := lights._read_ambient()
	if not _id or not (lights.takes_ambient and is_finite(drawn)):
		give_back()
	elif drawn != given and (_world.ambient == given or _world.ambient == drawn):
		_world.ambient = drawn
		given = drawn


## Leaves a world that outlasts the level in full light, as it found it.
func give_back() -> void:
	if _id and given != 1 and _world.ambient == given:
		if _others().is_empty():
			_world.ambient = 1
		given = 1


func _init() -> void:
	name = "AmbientKeeper"
	is_sun = true
	enabled = false


func _exit_tree() -> void:
	give_back()


func _create() -> int:
	given = 1
	for other: WaryLamp in _others():
		given = other.get(&"given")
	return super()


func _follow() -> void:
	keep()


func _own_values() -> Dictionary:
	return {given = given}


func _restore(own_values: Dictionary) -> void:
	given = own_values.get("given", 1.0)


func _key() -> String:
	return WaryLights._LightLamp.steady_path(self)


## Those of other levels in the same world.
func _others() -> Array:
	var keepers := _world._movers.keys().filter(func(other: Node) -> bool: return other.get_script() == get_script())
	return keepers.filter(func(other: Node) -> bool: return other != self and other.get(&"given") != 1)

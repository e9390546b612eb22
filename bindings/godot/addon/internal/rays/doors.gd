extends RefCounted
## The colliders that have a [WaryDoor], by instance id. A closed one blocks rays on any layer, and an open one on none.

## Every layer that a closed door is on.
var layers := 0
var open: Dictionary[int, bool] = {}

var _layers: Dictionary[int, int] = {}


func has(collider: int) -> bool:
	return _layers.has(collider)


func put(collider: int, is_open: bool, its_layers: int) -> void:
	if is_open:
		open[collider] = true
	else:
		open.erase(collider)
	var blocking := 0 if is_open else its_layers
	if _layers.get(collider) != blocking:
		_layers[collider] = blocking
		_gather_layers()


func remove(collider: int) -> void:
	open.erase(collider)
	_layers.erase(collider)
	_gather_layers()


func _gather_layers() -> void:
	layers = 0
	for bits: int in _layers.values():
		layers |= bits

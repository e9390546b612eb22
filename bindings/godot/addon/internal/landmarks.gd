extends RefCounted
## A few of the nodes that an occluder baked, which say where its mesh belongs after the origin has moved.
##
## A game may shift a level's pieces and leave their root, the occluder's body, where it was.

const Space := preload("space.gd")
const MOST_LANDMARKS := 5
## Anything less is the rounding of a far-off transform.
const TOLERANCE_METERS := 0.01

## Where each stood about the body when it was baked, by instance id.
var _baked_places: Dictionary[int, Vector3] = {}
var _tolerance: float
var _origin_revision: int
var _drift := Vector3.ZERO


func _init(body: Node, pieces: Array[Node], origin_revision: int) -> void:
	_tolerance = TOLERANCE_METERS * Space.units_per_meter(body is Node2D)
	_origin_revision = origin_revision
	var frame := Space.frame_of(body)
	for index: int in range(0, pieces.size(), maxi(1, ceili(pieces.size() / float(MOST_LANDMARKS)))):
		_baked_places[pieces[index].get_instance_id()] = _place_of(pieces[index], frame)


## How far the baked geometry has moved within the body's frame. It is measured once after each move of the origin.
func drift(frame: Transform3D, origin_revision: int) -> Vector3:
	if origin_revision != _origin_revision:
		_origin_revision = origin_revision
		_measure(frame)
	return _drift


## Most must agree, so that one prop that has been pushed does not take the level with it.
func _measure(frame: Transform3D) -> void:
	var moves: Array[Vector3] = []
	for instance: int in _baked_places:
		var piece: Node = instance_from_id(instance)
		if piece and piece.is_inside_tree():
			moves.append(_place_of(piece, frame) - _baked_places[instance])
	for move: Vector3 in moves:
		var alike := moves.filter(func(other: Vector3) -> bool: return other.distance_to(move) < _tolerance)
		if 2 * alike.size() > moves.size():
			_drift = move if move.length() > _tolerance else Vector3.ZERO
			return


static func _place_of(piece: Node, frame: Transform3D) -> Vector3:
	return frame.affine_inverse() * Space.transform_of(piece).origin

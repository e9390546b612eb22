@tool
extends RefCounted
## Watches a character move, and says when a foot comes down. Lengths are in metres.

enum Footfall { NONE, STEP, LANDING }

const Space := preload("space.gd")
const Underfoot := preload("underfoot.gd")
## A move in one tick is a teleport if it is both this long and this fast.
const TELEPORT_METERS := 1.0
const TELEPORT_SPEED := 25.0
## A shorter pause is not a halt: what moves in _process may miss a few ticks.
const HALT_SECONDS := 0.11
const STILL_SPEED := 0.02
## Strides lengthen above this speed.
const WALK_SPEED := 1.5
## A shorter drop, as down a stair, is no landing.
const LEAST_DROP := 0.35

var character: Node
## The mean over the latest stride.
var speed := 0.0
## Of the latest landing.
var drop := 0.0

var _position: Vector3
var _origin_revision: int
var _distance := 0.0
var _seconds := 0.0
var _stride_share := 0.0
var _still_seconds := INF
var _is_airborne := false
var _under_peak := 0.0
var _has_met_floor := false
var _slides_on_floors := false


## The nearest physics body above a node, or else the nearest node with a place.
static func character_around(node: Node) -> Node:
	var ancestor := Space.physics_body_of(node.get_parent())
	return ancestor if ancestor else Space.body_of(node.get_parent())


func _init(walker: Node) -> void:
	character = walker
	_position = Space.transform_of(character).origin * _carrier_frame()
	_origin_revision = WaryWorld.of(character)._origin_revision


func advance(delta: float, stride: float) -> Footfall:
	var world := WaryWorld.of(character)
	var move := _own_move(world, delta) * world._view.stretch / world._view.units_per_meter
	if not move.is_finite() or move.length() > maxf(TELEPORT_METERS, TELEPORT_SPEED * delta):
		_has_met_floor = false
		_is_airborne = false
		return Footfall.NONE
	var up := world._view.up * world._view.stretch
	var is_still := move.length() <= STILL_SPEED * delta
	var has_heights := not world.is_2d or world._view.is_side
	if has_heights and (_is_airborne or not is_still or not _has_met_floor) and _has_landed(move.dot(up), is_still):
		_distance = 0
		_seconds = 0
		_stride_share = 0
		return Footfall.LANDING
	var footfall := _stride_on(move.slide(up).length(), delta, stride)
	# is_on_floor() stays true once move_and_slide() is no longer called, as on a zip line.
	var is_aloft := footfall and has_heights and _slides_on_floors and Underfoot.floor_under(character).is_empty()
	return Footfall.NONE if is_aloft else footfall


## What it moves within, so that riding as a child of a lift or a car does not count. Following a path does.
func _carrier_frame() -> Transform3D:
	var carrier := character.get_parent()
	if carrier is PathFollow2D or carrier is PathFollow3D:
		carrier = carrier.get_parent()
	var is_carried: bool = (carrier is Node2D or carrier is Node3D) and not character.get(&"top_level")
	return Space.frame_of(carrier) if is_carried else Transform3D()


## How far it has moved by its own effort since the last tick, in Godot's coordinates.
func _own_move(world: WaryWorld, delta: float) -> Vector3:
	var previous := _position
	var frame := _carrier_frame()
	_position = Space.transform_of(character).origin * frame
	var move := frame.basis * (_position - previous)
	var slides := character is CharacterBody2D or character is CharacterBody3D
	if world._origin_revision != _origin_revision:
		_origin_revision = world._origin_revision
		move = Space.to_3d(character.call(&"get_position_delta")) if slides else Vector3.ZERO
	var platform := Space.to_3d(character.call(&"get_platform_velocity")) if slides else Vector3.ZERO
	# One who walks by move_and_slide() has a velocity, so without one he is being carried.
	if not platform and not _slides_on_floors:
		return move
	return move - platform * delta if Space.to_3d(character.get(&"velocity")) else Vector3.ZERO


func _has_landed(rise: float, is_still: bool) -> bool:
	var was_airborne := _is_airborne
	var has_floor: bool = character.has_method(&"is_on_floor") and character.call(&"is_on_floor")
	# is_on_floor() is never true in a game without gravity, or one that moves the body in other ways.
	_slides_on_floors = _slides_on_floors or has_floor
	if not _slides_on_floors and not (is_still and not was_airborne):
		has_floor = not Underfoot.floor_under(character).is_empty()
	# A game may have no floor to collide with at all.
	_is_airborne = not has_floor and (_has_met_floor or not is_zero_approx(rise))
	drop = maxf(_under_peak - rise, 0)
	_under_peak = drop if _is_airborne else 0.0
	# One who starts, or is put, a little above the floor drops to it unheard.
	var has_landed := has_floor and was_airborne and _has_met_floor and drop >= LEAST_DROP
	_has_met_floor = _has_met_floor or has_floor
	return has_landed


func _stride_on(distance: float, delta: float, stride: float) -> Footfall:
	if distance <= STILL_SPEED * delta:
		_still_seconds += delta
		return Footfall.NONE
	var pause := _still_seconds
	_still_seconds = 0
	# A single move between two halts is a short teleport, so the first after a halt never counts.
	if pause > HALT_SECONDS:
		return Footfall.NONE
	_distance += distance
	_seconds += pause + delta
	speed = _distance / _seconds
	_stride_share += distance / (maxf(stride, 0.01) * sqrt(maxf(speed / WALK_SPEED, 1)))
	if _stride_share < 1 or _is_airborne:
		return Footfall.NONE
	_stride_share = fmod(_stride_share, 1)
	_distance = 0
	_seconds = 0
	return Footfall.STEP

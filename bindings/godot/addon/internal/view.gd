@tool
extends RefCounted
## How Godot's coordinates lie in wary's space: in 3D, or in 2D from above, from the side or at a slant.
##
## A 2D point is a Vector3 here, in pixels. Its z is its height above the ground, or in a side view its depth.

const Space := preload("space.gd")

var is_2d: bool
var is_side: bool
var units_per_meter: float
## What Godot's coordinates are multiplied by to give wary's. WaryNative does so for each position and direction, but not
## for vertices, rotations or half extents.
var stretch := Vector3.ONE
## In Godot's coordinates.
var up := Vector3.UP


## The view of the world that a node is in or, in the editor, would be in.
static func of(node: Node) -> RefCounted:
	if not Engine.is_editor_hint():
		return WaryWorld.of(node)._view
	var scene := node.get_tree().edited_scene_root
	var worlds := scene.find_children("*", "WaryWorld", true, false) if scene else ([] as Array[Node])
	return new(Space.is_flat(node), worlds[0].get(&"view") if worlds else Wary.View.PROJECT_SETTING)


func _init(flat: bool, kind := Wary.View.PROJECT_SETTING) -> void:
	is_2d = flat
	units_per_meter = Space.units_per_meter(flat)
	if not flat:
		return
	if kind == Wary.View.PROJECT_SETTING:
		kind = ProjectSettings.get_setting(Wary.VIEW, Wary.View.TOP_DOWN)
	is_side = kind == Wary.View.SIDE
	up = Vector3.DOWN if is_side else Vector3.BACK
	if is_side:
		stretch.y = -1
	elif kind == Wary.View.ISOMETRIC:
		stretch.y = ProjectSettings.get_setting(Wary.ISOMETRIC_RATIO, Wary.DEFAULT_ISOMETRIC_RATIO)


## A new native world, whose results take their nodes from [param nodes]. With y down the screen, the ground of a 2D
## world is left-handed.
func open(random_seed: int, nodes: Dictionary) -> WaryNative:
	var is_from_above := is_2d and not is_side
	var native := WaryNative.new()
	var fields := {up = int(is_from_above), left_handed = is_from_above, units_per_meter = units_per_meter}
	native.open(fields, random_seed, nodes, is_2d, stretch)
	return native


## Takes one of wary's offsets, in metres forward, up and right, to Godot's coordinates, for an actor that faces so.
func offset_basis(facing: Vector3) -> Basis:
	var own_up := up * stretch
	var ahead := (facing * stretch).slide(own_up).normalized()
	if ahead.is_zero_approx():
		ahead = Space.forward(is_2d)
	var right := own_up.cross(ahead) if is_2d and not is_side else ahead.cross(own_up)
	return Basis(ahead / stretch, up, right / stretch) * units_per_meter

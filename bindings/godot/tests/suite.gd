## What every suite has. Each test runs in a fresh room, in 3D and then in 2D: a guard, a player 10 m ahead of him,
## and a wall that stands aside. The guard's meter rises by 0.5 a second.
extends Node

const STEP := 1.0 / 60

var view := "3D"
var flat := false
var failures := PackedStringArray()
var checks := 0
## The errors and warnings that Godot has printed. One that no test claims fails it.
var printed := []

var room
var world: WaryWorld
var guard: WaryObserver
var player: WaryTarget
var wall


static func views_of(test: String) -> Array:
	return ["3D"] if test.ends_with("_once") else ["3D", "top-down"]


func open_room(rays = WaryWorld.Rays.PHYSICS):
	if is_instance_valid(room):
		room.free()
	room = load("res://tests/room_2d.tscn" if flat else "res://tests/room_3d.tscn").instantiate()
	world = WaryWorld.new()
	world.name = "World"
	world.rays = rays
	world.auto_step = false
	room.add_child(world)
	add_child(room)
	guard = room.get_node("Guard/Observer")
	player = room.get_node("Player/Target")
	wall = room.get_node("Wall")


## A place in metres, to the guard's right and ahead of him.
func at(right: float, ahead: float):
	return Vector2(ahead, right) * 32 if flat else Vector3(right, 0, -ahead)


func spawn(member: WaryMember, place, title := "Spawned"):
	var body = Node2D.new() if flat else Node3D.new()
	body.name = title
	body.position = place
	member.name = "Member"
	body.add_child(member)
	room.add_child(body)
	return member


func spawn_guard(place, title := "Ally") -> WaryObserver:
	var ally := WaryObserver.new()
	ally.file = guard.file
	ally.preset = guard.preset
	return spawn(ally, place, title)


func run(seconds: float):
	for step in roundi(seconds / STEP):
		world.step(STEP)


## Lets the engine run, so that physics takes in what has moved.
func frames(count := 2):
	for frame in count:
		await get_tree().physics_frame


## A list that gets the arguments of each emission.
func record(source: Signal) -> Array:
	var calls := []
	source.connect(func(...arguments): calls.append(arguments))
	return calls


func check(holds, complaint := "is false"):
	checks += 1
	if not holds:
		var caller = get_stack().filter(func(frame): return not frame.source.ends_with("/suite.gd"))[0]
		failures.append("%s:%d: %s" % [caller.source, caller.line, complaint])


func equal(actual, expected):
	check(str(actual) == str(expected), "is %s, not %s" % [actual, expected])


func near(actual, expected, within := 0.002):
	var off = INF if actual == null else actual - expected
	check((absf(off) if off is float else off.length()) <= within, "is %s, not %s" % [actual, expected])


## Claims what has been printed since the last claim, which must say this.
func reported(words: String):
	check(printed.any(func(line): return words in line), 'printed %s, not "%s"' % [printed, words])
	printed.clear()

extends CanvasLayer
## The rules, keys and HUD that the three scenes share: take the gem, and get back to the way out.

const SCENES: Dictionary[Key, String] = {
	KEY_1: "res://manor.tscn", KEY_2: "res://top_down/cellar.tscn", KEY_3: "res://side_view/rooftops.tscn"
}
const RECORDING := "user://last_minute.waryrec"
const WARINESS_AFTER_THEFT := 0.5

## The keys that move this scene's thief.
@export var controls := ""
@export var gem: Node

var _has_gem := false

@onready var _world := WaryWorld.of(get_parent())
@onready var _message: Label = $Message
@onready var _wariness: ProgressBar = $Wariness
@onready var _overlay: WaryOverlay = $WaryOverlay


func _ready() -> void:
	($Controls as Label).text = controls + "\n" + ($Controls as Label).text
	_world.start_recording()


func _exit_tree() -> void:
	get_tree().paused = false


func _process(_delta: float) -> void:
	var highest := 0.0
	for guard: Node in get_tree().get_nodes_in_group(&"guards"):
		highest = maxf(highest, (WaryActor.of(guard) as WaryObserver).get_fact(&"wariness"))
	_wariness.value = highest


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	var key := (event as InputEventKey).physical_keycode
	match key:
		KEY_1, KEY_2, KEY_3:
			get_tree().change_scene_to_file(SCENES[key])
		KEY_R:
			get_tree().reload_current_scene()
		KEY_TAB:
			_overlay.visible = not _overlay.visible
		KEY_T when _world.reload_files():
			_message.text = "The guards are retuned from guards.yaml."
		KEY_P when _world.save_recording(RECORDING):
			_message.text = "Saved. Replay it with: wary run \"%s\"" % ProjectSettings.globalize_path(RECORDING)


## Guards call this through the group "game".
func lose() -> void:
	_end("Caught! R tries again.")


func _on_gem_entered() -> void:
	_has_gem = true
	gem.queue_free()
	_world.set_team_wariness(&"guards", null, WARINESS_AFTER_THEFT)
	_message.text = "The guards are uneasy now. Get back to the green light."


func _on_way_out_entered() -> void:
	if _has_gem:
		_end("You got away with the gem! R plays again.")


func _end(message: String) -> void:
	_message.text = message
	get_tree().paused = true

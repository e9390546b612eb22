extends Node3D
## Take the gem without being caught.

const HELP := """Take the gem. Shadows hide you.
WASD move, Shift run, Space throw a stone, Tab rays, F5 reload guards.yaml, R restart"""

@onready var _thief: WaryTarget = $Thief/WaryTarget
@onready var _overlay: WaryOverlay = $WaryOverlay
@onready var _message: Label = $Hud/Message
@onready var _danger: ProgressBar = $Hud/Danger


func _ready() -> void:
	_message.text = HELP


func _process(_delta: float) -> void:
	var highest := 0.0
	for record: Dictionary in _thief.get_watchers():
		highest = maxf(highest, record.awareness)
	_danger.value = highest


func _unhandled_key_input(event: InputEvent) -> void:
	if not event.is_pressed() or event.is_echo():
		return
	match (event as InputEventKey).physical_keycode:
		KEY_TAB:
			_overlay.kinds ^= Wary.Draw.RAYS
		KEY_F5:
			_thief.world.reload_files()
		KEY_R:
			get_tree().reload_current_scene()


func _on_gem_body_entered(body: Node3D) -> void:
	if body == _thief.body:
		_end("You have the gem. R plays again.")


func _on_guard_caught() -> void:
	_end("Caught. R tries again.")


func _end(message: String) -> void:
	_message.text = message
	_thief.body.set_physics_process(false)
	get_tree().call_group(&"guards", &"set_physics_process", false)

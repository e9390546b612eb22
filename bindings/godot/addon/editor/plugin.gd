@tool
extends EditorPlugin
## What wary adds to the editor. The library starts it, so there is nothing to enable.
##
## That is before the project's first scan, so the scripts of this folder must not use the addon's class names.

const Exporter := preload("exporter.gd")

var _exporter := Exporter.new()


func _enter_tree() -> void:
	add_export_plugin(_exporter)
	var editor_was_running := get_parent().is_node_ready()
	if editor_was_running:
		_wait_for_help()


func _exit_tree() -> void:
	remove_export_plugin(_exporter)


## On finding a new extension, the editor reloads its help on a thread, which ends by queuing a call. If the editor
## quits first, as it does after --import, that call meets freed help and aborts (Godot's issue 111048). Any use of the
## help waits for the thread.
func _wait_for_help() -> void:
	EditorInterface.get_script_editor().clear_docs_from_script(get_script())

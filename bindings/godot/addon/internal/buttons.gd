@tool
extends RefCounted
## What the inspector's buttons do. Editor classes are reached by name, as an exported game does not have them.


static func copy_preset(resource: WaryResource) -> void:
	_offer(WaryFile.presets(), resource)


static func import_file(resource: WaryResource) -> void:
	_ask_for_path(FileDialog.FILE_MODE_OPEN_FILE, func(path: String) -> void: _offer(WaryFile.open(path), resource))


static func export_file(resource: WaryResource) -> void:
	_ask_for_path(FileDialog.FILE_MODE_SAVE_FILE, _export.bind(resource))


## Calls a method as one step that can be undone by calling it with [param before].
static func undoably(action: String, object: Object, method: StringName, after: Variant, before: Variant) -> void:
	var history: Object = _editor().call(&"get_editor_undo_redo")
	history.call(&"create_action", action)
	history.call(&"add_do_method", object, method, after)
	history.call(&"add_undo_method", object, method, before)
	history.call(&"commit_action")


static func _editor() -> Object:
	return Engine.get_singleton(&"EditorInterface")


static func _add_window(window: Window) -> void:
	var base: Control = _editor().call(&"get_base_control")
	base.add_child(window)
	window.visibility_changed.connect(
		func() -> void:
			if not window.visible:
				window.queue_free()
	)


static func _alert(message: String) -> void:
	var dialog := AcceptDialog.new()
	dialog.title = "wary"
	dialog.dialog_text = message
	dialog.exclusive = false
	_add_window(dialog)
	dialog.popup_centered()


static func _ask_for_path(mode: FileDialog.FileMode, then: Callable) -> void:
	var dialog := FileDialog.new()
	dialog.file_mode = mode
	dialog.filters = ["*.yaml, *.yml, *.json; wary files"]
	dialog.file_selected.connect(then)
	_add_window(dialog)
	dialog.popup_centered_ratio(0.5)


static func _export(path: String, resource: WaryResource) -> void:
	var error := resource.save_yaml(path)
	if error != OK:
		_alert("Cannot write %s: %s" % [path, error_string(error)])


static func _offer(file: WaryFile, resource: WaryResource) -> void:
	var assets := file._assets.filter(
		func(asset: Dictionary) -> bool:
			var fields: Dictionary = asset.fields
			return asset.kind == resource._kind() and fields.get("type", 0) == resource._sense_type()
	)
	if assets.is_empty():
		_alert(file.error if file.error else "It holds nothing of this kind.")
		return
	var menu := PopupMenu.new()
	for asset: Dictionary in assets:
		menu.add_item(asset.name)
		menu.set_item_tooltip(-1, asset.description)
	menu.index_pressed.connect(func(index: int) -> void: _take(assets[index], resource))
	_add_window(menu)
	menu.popup_centered()


## A sense, selector or place keeps its name, which scripts and the rest of its profile know it by.
static func _take(asset: Dictionary, resource: WaryResource) -> void:
	var own := {} if resource is WaryProfile else {name = resource.get(&"name")}
	undoably("Import %s" % asset.name, resource, &"assign", own.merged(asset.fields), resource.to_fields())

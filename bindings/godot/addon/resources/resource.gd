@tool
@abstract
class_name WaryResource
extends Resource
## A profile, or a part of one. Changing a property retunes the observers that use it, at the next step.
##
## After changing an array or a Dictionary in place, call [method Resource.emit_changed]. [WaryFile] reads these from YAML.

const _Table := preload("../internal/table.gd")
const _Buttons := preload("../internal/buttons.gd")

## Replaces these settings with a preset's.
@export_tool_button("Copy a preset", "ActionCopy") var copy_preset_button: Callable:
	get:
		return _Buttons.copy_preset.bind(self)
## Replaces these settings with some from a YAML file.
@export_tool_button("Import YAML", "Load") var import_button: Callable:
	get:
		return _Buttons.import_file.bind(self)
## Writes these settings as a YAML file.
@export_tool_button("Export YAML", "Save") var export_button: Callable:
	get:
		return _Buttons.export_file.bind(self)

var _parts: Array[Resource] = []
var _unticked := {}


## Its settings as plain values, with a Dictionary for each part.
func to_fields() -> Dictionary:
	var fields := {}
	for row: Dictionary in _Table.rows(_kind(), _sense_type()):
		fields[row.key] = _sense_type() if row.key == "type" else _plain(get(row.key))
	return fields


## Takes on settings that [method to_fields] gave.
func assign(fields: Dictionary) -> void:
	for row: Dictionary in _Table.rows(_kind(), _sense_type()):
		if fields.has(row.key) and row.key != "type":
			set(row.key, _property_from(row, fields[row.key]))
	notify_property_list_changed()


## What differs from the defaults, as a whole file that holds it under [param asset_name], by default its own name.
## A cone, wariness, relay, search or test cannot stand alone in a file, and gives just its fields.
func to_yaml(asset_name: String = "") -> String:
	if not _is_asset():
		return WaryNative.write_yaml(_kind(), to_fields(), "")
	for candidate: Variant in [asset_name, get("name"), resource_name]:
		if candidate:
			return WaryNative.write_yaml(_kind(), to_fields(), str(candidate))
	return WaryNative.write_yaml(_kind(), to_fields(), _Table.word_of(_kind()))


## Writes [method to_yaml] to a file, replacing all that it held.
func save_yaml(path: String, asset_name: String = "") -> Error:
	var text := to_yaml(asset_name)
	if text.is_empty():
		return ERR_INVALID_DATA
	var file := FileAccess.open(path, FileAccess.WRITE)
	if not file:
		return FileAccess.get_open_error()
	return OK if file.store_string(text) else ERR_FILE_CANT_WRITE


@abstract func _kind() -> int


func _sense_type() -> int:
	return 0


func _is_asset() -> bool:
	return _kind() in WaryFile.Kind.values()


func _validate_property(property: Dictionary) -> void:
	_Table.show_optional(self, property, _kind(), _sense_type())
	if property.hint == PROPERTY_HINT_TOOL_BUTTON and not _is_asset():
		property.usage = PROPERTY_USAGE_NONE


func _field_changed(key: StringName) -> void:
	var value: Variant = get(key)
	if key == &"test" or (key == &"name" and _kind() != _Table.Kind.TEST):
		resource_name = value
	if value == null or value is Array or value is Resource:
		_watch_parts()
	emit_changed()


func _watch_parts() -> void:
	for part: Resource in _parts:
		part.changed.disconnect(emit_changed)
	_parts.clear()
	for row: Dictionary in _Table.rows(_kind(), _sense_type()):
		var value: Variant = get(row.key)
		for part: Variant in value if value is Array else [value]:
			if part is Resource and not _parts.has(part):
				_parts.append(part)
				_parts[-1].changed.connect(emit_changed)


static func _plain(value: Variant) -> Variant:
	if value is Resource:
		return (value as Resource).call(&"to_fields")
	if value is Vector2:
		return _Table.pair_of(value)
	if value is Dictionary:
		return {}.merged(value)
	if value is Array:
		# The inspector adds an empty slot before the designer fills it.
		return (value as Array).filter(is_instance_valid).map(_plain)
	return value


func _property_from(row: Dictionary, value: Variant) -> Variant:
	if value == null:
		return null
	match row.type:
		_Table.Type.PAIR:
			return Vector2(value[0], value[1])
		_Table.Type.TEXTS:
			return PackedStringArray(value)
		_Table.Type.ATTRIBUTES:
			return Dictionary(value, TYPE_STRING, &"", null, TYPE_FLOAT, &"", null)
		_Table.Type.DEF:
			return WaryFile._make(row.child, value)
		_Table.Type.DEF_LIST, _Table.Type.DEF_MAP:
			var typed: Array = get(row.key)
			var parts := typed.slice(0, 0)
			for fields: Dictionary in value:
				parts.append(WaryFile._make(row.child, fields))
			return parts
	return value

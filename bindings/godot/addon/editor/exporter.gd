@tool
extends EditorExportPlugin
## Puts the project's wary files into each export, and sees that the export can load the library.

const Files := preload("files.gd")

## The paths that this export has been given, as a set.
var _added: Dictionary[String, bool] = {}


func _get_name() -> String:
	return "wary"


func _supports_platform(_platform: EditorExportPlatform) -> bool:
	return true


## Without extension support, which is off by default, a web game that has a library does not start.
func _get_export_options_overrides(platform: EditorExportPlatform) -> Dictionary:
	if platform is EditorExportPlatformWeb and _libraries_for(["web", "single", "wasm32", "threads", "nothreads"]):
		return {"variant/extensions_support": true}
	return {}


func _export_begin(features: PackedStringArray, _is_debug: bool, _path: String, _flags: int) -> void:
	_added.clear()
	for path: String in Files.candidates_in("res://"):
		if not _is_excluded(path):
			_add_if_wary(path)
	for library: String in _libraries_for(features):
		if not FileAccess.file_exists(library):
			_tell(
				EditorExportPlatform.EXPORT_MESSAGE_ERROR,
				"%s is missing. Restore it, or remove its line from wary.gdextension to export without it." % library
			)


## A JSON file, or one that the preset's filter includes, would otherwise be stored twice.
func _export_file(path: String, _type: String, _features: PackedStringArray) -> void:
	if _added.has(path):
		skip()


func _add_if_wary(path: String) -> void:
	var sources: Dictionary[String, PackedByteArray] = {}
	var error := Files.read_with_includes(path, sources)
	if error:
		if Files.claims_to_be_wary(path):
			_tell(EditorExportPlatform.EXPORT_MESSAGE_WARNING, "Left out %s, which has an error: %s" % [path.get_file(), error])
		return
	for source: String in sources:
		if not _added.has(source):
			_added[source] = true
			add_file(source, sources[source], false)


## Whether the preset leaves a file out on purpose, by the rules that Godot has for resources.
func _is_excluded(path: String) -> bool:
	var preset := get_export_preset()
	for filter: String in preset.get_exclude_filter().split(",", false):
		if path.matchn(filter.strip_edges()) or path.trim_prefix("res://").matchn(filter.strip_edges()):
			return true
	match preset.get_export_filter():
		EditorExportPreset.EXCLUDE_SELECTED_RESOURCES:
			return preset.has_export_file(path)
		EditorExportPreset.EXPORT_CUSTOMIZED:
			return _mode_of(path) == EditorExportPreset.MODE_FILE_REMOVE
	return false


## A file has its folder's mode unless it has its own. The preset ends a folder's path with a slash.
func _mode_of(path: String) -> EditorExportPreset.FileExportMode:
	var mode := get_export_preset().get_file_export_mode(path)
	if mode != EditorExportPreset.MODE_FILE_NOT_CUSTOMIZED or path == "res://":
		return mode
	return _mode_of(path.trim_suffix("/").get_base_dir().path_join(""))


## The files that wary.gdextension lists for a platform with these feature tags.
func _libraries_for(features: PackedStringArray) -> PackedStringArray:
	var addon := (get_script() as Script).resource_path.get_base_dir().get_base_dir()
	var config := ConfigFile.new()
	config.load(addon.path_join("wary.gdextension"))
	var libraries := PackedStringArray()
	for key: String in config.get_section_keys("libraries"):
		if Array(key.split(".")).all(func(tag: String) -> bool: return tag in features):
			var library: String = config.get_value("libraries", key)
			libraries.append(addon.path_join(library) if library.is_relative_path() else library)
	return libraries


func _tell(type: EditorExportPlatform.ExportMessageType, message: String) -> void:
	get_export_platform().add_message(type, "wary", message)

@tool
extends RefCounted
## Finds wary's own among a project's YAML and JSON files.
##
## A script can open any of them by a path that it works out, so they are told by what they hold, not by who uses them.

const EXTENSIONS: PackedStringArray = ["yaml", "yml", "json"]


## The files that might be wary's. Like Godot, it passes over hidden and ignored folders, and other projects.
static func candidates_in(folder: String) -> PackedStringArray:
	var paths := PackedStringArray()
	for file: String in DirAccess.get_files_at(folder):
		var path := folder.path_join(file)
		var extension := file.get_extension().to_lower()
		# A game's own JSON may be huge, and is not worth parsing unless it has the word.
		if extension in EXTENSIONS and (extension != "json" or "wary" in _text_of(path)):
			paths.append(path)
	for inner: String in DirAccess.get_directories_at(folder):
		var path := folder.path_join(inner)
		if not (inner.begins_with(".") or _holds(path, ".gdignore") or _holds(path, "project.godot")):
			paths += candidates_in(path)
	return paths


## Puts the bytes of a file, and of all that it includes, into [param sources]. Returns the error, or empty text.
static func read_with_includes(path: String, sources: Dictionary[String, PackedByteArray]) -> String:
	var read := func(wanted: String) -> Variant:
		var bytes := FileAccess.get_file_as_bytes(wanted)
		if FileAccess.get_open_error() != OK:
			return error_string(FileAccess.get_open_error())
		sources[wanted.simplify_path()] = bytes
		return bytes
	var result: Variant = ClassDB.class_call_static(&"WaryLibrary", &"read_file", path, read)
	return result if result is String else ""


## For a file that cannot be read: whether it has the key "wary" at the start of a line, or as a JSON object's first.
static func claims_to_be_wary(path: String) -> bool:
	return RegEx.create_from_string(r"""(?m)(^|\A\s*\{\s*)["']?wary["']?\s*:""").search(_text_of(path)) != null


static func _holds(folder: String, file: String) -> bool:
	return FileAccess.file_exists(folder.path_join(file))


## Others' files may be in any encoding, and only this way of reading them prints no error.
static func _text_of(path: String) -> String:
	return FileAccess.get_file_as_bytes(path).get_string_from_ascii()

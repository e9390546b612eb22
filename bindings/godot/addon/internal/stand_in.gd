@tool
extends RefCounted
## Answers for the library where that is missing, so that the game runs on, with guards who notice nothing, and so that
## the editor still opens and saves scenes and profiles whole.

static var _answers := {}

var _is_2d := false


func _init() -> void:
	if _answers.is_empty():
		# Loaded, not preloaded, since it is large and seldom needed.
		var file: GDScript = load((get_script() as Script).resource_path.get_base_dir().path_join("../generated/answers.gd"))
		_answers = Marshalls.base64_to_variant(file.get_script_constant_map().BASE64)
		push_error("wary: " + problem())


static func problem() -> String:
	return (
		"the addon has no library that loads on %s %s, so guards will notice nothing. " % [OS.get_name(), Engine.get_architecture_name()]
		+ "Get a zip that has one, or build one: see Platforms in addons/wary/README.md"
	)


func answer(method: StringName, arguments: Array, empty: Variant) -> Variant:
	var idle: Dictionary = _answers.idle[int(_is_2d)]
	match method:
		&"open":
			_is_2d = arguments[3]
		&"version":
			return _answers.version
		&"fields":
			return _answers.fields[Vector2i(arguments[0], arguments[1])]
		&"read_file":
			return "%s cannot be read without the library" % arguments[0] if arguments[0] else _answers.presets
		&"get_fact":
			return _fact(idle.get_facts, arguments[1])
		&"light_at", &"observer_sees", &"team_sees", &"exposure":
			return _one_for_each_position(method, arguments)
	var known: Variant = idle.get(method, empty)
	return (known as Dictionary).duplicate(true) if known is Dictionary else known


## The game's selectors and senses may have other names than the preset's.
static func _fact(facts: Dictionary, key: String) -> Variant:
	for known: String in facts if "." in key and not facts.has(key) else []:
		if known.get_extension() == key.get_extension():
			return facts[known]
	return facts.get(key)


static func _one_for_each_position(method: StringName, arguments: Array) -> PackedFloat64Array:
	var positions: Array = arguments.filter(func(argument: Variant) -> bool: return argument is Array)[0]
	var values := PackedFloat64Array()
	values.resize(positions.size())
	values.fill(INF if method == &"exposure" else 0.0)
	return values

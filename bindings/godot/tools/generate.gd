## Writes the addon's generated/ folder: a typed, documented property for each row of wary's field table.
extends SceneTree

const Table := preload("res://addons/wary/internal/table.gd")
const FOLDER := "res://addons/wary/generated"

const SENSES: PackedStringArray = [
	"WarySight", "WaryHearing", "WaryDamage", "WaryProximity", "WarySmell", "WaryCustomSense"
]
const CHILDREN: Dictionary[int, String] = {
	Table.Kind.SENSE: "WarySense",
	Table.Kind.CONE: "WaryCone",
	Table.Kind.CURVE: "WaryCurve",
	Table.Kind.AWARENESS: "WaryAwareness",
	Table.Kind.WARINESS: "WaryWariness",
	Table.Kind.RELAY: "WaryRelay",
	Table.Kind.SELECTOR: "WarySelector",
	Table.Kind.TEST: "WaryTest",
	Table.Kind.SEARCH: "WarySearch",
	Table.Kind.PLACE: "WaryPlace",
	Table.Kind.PLACE_TEST: "WaryPlaceTest",
}
const TYPES: Dictionary[int, String] = {
	Table.Type.NUMBER: "float",
	Table.Type.FLAG: "bool",
	Table.Type.PAIR: "Vector2",
	Table.Type.VECTOR: "Vector3",
	Table.Type.OFFSET: "Vector3",
	Table.Type.TEXT: "String",
	Table.Type.TAG_QUERY: "String",
	Table.Type.TEXTS: "PackedStringArray",
	Table.Type.OFFSETS: "PackedVector3Array",
	Table.Type.ATTRIBUTES: "Dictionary[String, float]",
}
const CHANGED_IN_PLACE: Array[int] = [Table.Type.TEXTS, Table.Type.OFFSETS, Table.Type.ATTRIBUTES]
## Where a slider ends if its field has no near limit. A greater value can be typed.
const SLIDER_ENDS: Dictionary[String, int] = {"m": 100, "s": 30}
const OFFSET_HELP := "In metres: x is forward, y up and z right."
const FITTED_KEYS: PackedStringArray = ["eye", "points", "radius"]
const FITTED_HELP := " While it is left at its default, it follows the body's collision shapes."
const QUERY_HELP := "A tag, or all(...), any(...) or none(...) of queries. Write false as any()."

const PROPERTY := """
## {help}
{annotation} var {key}: {type}{initializer}:{getter}
	set(value):
		{key} = value
		_field_changed(&"{key}")
"""
const WATCHING_GETTER := """
	get:
		_field_read()
		return {key}"""
## The inspector's own tick boxes do nothing inside a nested resource, so the box is a property of its own.
const OPTIONAL_PROPERTY := """
## Whether [member {key}] is given. {help}
@export_custom(PROPERTY_HINT_NONE, "", PROPERTY_USAGE_EDITOR) var {key}_is_set: bool = false:
	get:
		return {key} != null
	set(value):
		_Table.tick(self, &"{key}", value, {start}, _unticked)

## {help} Null leaves it unset.
{annotation} var {key}: Variant:
	set(value):
		var was_set: bool = {key} != null
		{key} = value
		if was_set != (value != null):
			notify_property_list_changed()
		_field_changed(&"{key}")
"""


func _initialize() -> void:
	DirAccess.make_dir_recursive_absolute(FOLDER)
	var types: Array = Table.rows(Table.Kind.SENSE, 0)[1].choices
	for type: int in types.size():
		_resource(SENSES[type], "WarySense", Table.Kind.SENSE, type, {name = types[type]})
	_resource("WaryProfileFields", "WaryResource", Table.Kind.PROFILE)
	_resource("WaryCone", "WaryResource", Table.Kind.CONE)
	_resource("WaryAwareness", "WaryResource", Table.Kind.AWARENESS)
	_resource("WaryWariness", "WaryResource", Table.Kind.WARINESS)
	_resource("WaryRelay", "WaryResource", Table.Kind.RELAY)
	_resource("WarySelector", "WaryResource", Table.Kind.SELECTOR, 0, {name = "focus"})
	_resource("WaryTest", "WaryResource", Table.Kind.TEST, 0, {test = "distance"})
	_resource("WarySearch", "WaryResource", Table.Kind.SEARCH)
	_resource("WaryPlace", "WaryResource", Table.Kind.PLACE, 0, {name = "spot"})
	_resource("WaryPlaceTest", "WaryResource", Table.Kind.PLACE_TEST, 0, {test = "walk"})
	_resource("WaryGround", "WaryResource", Table.Kind.GROUND)
	var sizes := {half_extents = Vector3.ONE, radius = 1.0}
	_node("WaryActorFields", Table.Kind.ACTOR, "name profile team position facing velocity", {})
	_node("WaryOccluderFields", Table.Kind.OCCLUDER, "name shape mesh position from to endless owner", sizes)
	_node("WaryZoneFields", Table.Kind.ZONE, "position endless", sizes)
	_node("WaryLampFields", Table.Kind.LAMP, "name carrier position direction offset", {})
	_node("WaryLinkFields", Table.Kind.LINK, "name from to", {})
	quit()


func _resource(title: String, parent: String, kind: int, sense_type := 0, defaults := {}) -> void:
	var skipped: PackedStringArray = ["type"] if kind == Table.Kind.SENSE else []
	var text := _properties(kind, sense_type, skipped, defaults)
	if kind == Table.Kind.SENSE:
		text += "\n\nfunc _sense_type() -> int:\n\treturn %d\n" % sense_type
	var topic: String = defaults.name if kind == Table.Kind.SENSE else Table.word_of(kind).replace("_", " ")
	_write(title, parent, kind, topic, text)


## A node takes the `skipped` fields from its place in the scene.
func _node(title: String, kind: int, skipped: String, defaults: Dictionary) -> void:
	_write(title, "WaryMember", kind, Table.word_of(kind), _properties(kind, 0, skipped.split(" "), defaults))


func _write(title: String, parent: String, kind: int, topic: String, body: String) -> void:
	var lines: PackedStringArray = [
		"# Generated from wary's field table by tools/generate.gd.",
		"@tool",
		"@abstract" if title.ends_with("Fields") else "",
		"class_name %s" % title,
		"extends %s" % parent,
		"## The %s settings, named as in wary's files." % topic,
		'\n@warning_ignore_start("shadowed_global_identifier")',
		body,
		"\nfunc _kind() -> int:\n\treturn %d\n" % kind,
	]
	var path := "%s/%s.gd" % [FOLDER, title.trim_prefix("Wary").to_snake_case()]
	FileAccess.open(path, FileAccess.WRITE).store_string("\n".join(lines))


func _properties(kind: int, sense_type: int, skipped: PackedStringArray, own_defaults: Dictionary) -> String:
	var defaults: Dictionary = own_defaults.merged(Table.Native.fields(kind, sense_type).defaults)
	var constants := ""
	var text := ""
	var group := ""
	for row: Dictionary in Table.rows(kind, sense_type):
		var field: String = row.name
		if row.key in skipped:
			continue
		var prefix := field.get_slice(".", 0) if "." in field else ""
		if prefix != group:
			group = prefix
			text += '\n@export_group("%s", "%s")' % [group.capitalize(), group + "_" if group else ""]
		if row.type == Table.Type.CHOICE:
			constants += _constants(row)
		var parts := {
			getter = WATCHING_GETTER if kind == Table.Kind.ACTOR and row.type in CHANGED_IN_PLACE else "",
			key = row.key,
			help = _help(row) + (FITTED_HELP if kind == Table.Kind.ACTOR and row.key in FITTED_KEYS else ""),
			annotation = _annotation(row),
			type = _type(row),
			initializer = _initializer(row, defaults[row.key]),
			start = _start(row),
		}
		text += (OPTIONAL_PROPERTY if row.flags & Table.OPTIONAL else PROPERTY).format(parts)
	return constants + text


## The value that an optional field gets when it is ticked: one that changes little.
func _start(row: Dictionary) -> String:
	var key: String = row.key
	if key.begins_with("decay_"):
		return "decay"
	if key == "range":
		return "10.0"
	if key == "max_walk":
		return "2 * radius"
	if row.type != Table.Type.NUMBER:
		return "true" if row.type == Table.Type.FLAG else "Vector2(0, 1)"
	var usual: Variant = Table.Native.fields(Table.Kind.SENSE, 0).defaults.get(key.trim_prefix("lose_"))
	return str(usual if usual is float else row.max if row.unit == "deg" else 0.0 if key == "min" else 1.0)


func _constants(row: Dictionary) -> String:
	var names := PackedStringArray()
	for choice: String in row.choices:
		names.append(("%s_%s" % [row.key, choice]).to_upper())
	return "enum { %s }\n" % ", ".join(names)


func _help(row: Dictionary) -> String:
	var sentences: PackedStringArray = [str(row.help).replace("[", "[lb]")]
	if row.type in [Table.Type.OFFSET, Table.Type.OFFSETS]:
		sentences.append(OFFSET_HELP)
	if row.type == Table.Type.TAG_QUERY:
		sentences.append(QUERY_HELP)
	if row.flags & Table.UNLIMITED:
		sentences.append("INF is without limit.")
	return " ".join(sentences)


func _type(row: Dictionary) -> String:
	if row.flags & Table.OPTIONAL:
		return "Variant"
	if row.type == Table.Type.DEF:
		return CHILDREN[row.child]
	if row.type in [Table.Type.DEF_LIST, Table.Type.DEF_MAP]:
		return "Array[%s]" % CHILDREN[row.child]
	return TYPES.get(row.type, "int")


func _initializer(row: Dictionary, value: Variant) -> String:
	if value == null or value is Dictionary or (value is Array and row.type != Table.Type.PAIR):
		return ""
	if row.type == Table.Type.PAIR:
		return " = Vector2(%s, %s)" % value
	return " = INF" if value is float and value == INF else " = " + var_to_str(value)


func _annotation(row: Dictionary) -> String:
	var choices := PackedStringArray(row.choices)
	match row.type:
		Table.Type.NUMBER, Table.Type.INTEGER:
			return '@export_custom(PROPERTY_HINT_RANGE, "%s")' % _range(row)
		Table.Type.CHOICE:
			var labels := PackedStringArray()
			for index: int in range(row.min, choices.size()):
				labels.append('"%s:%d"' % [choices[index].capitalize(), index])
			return "@export_enum(%s)" % ", ".join(labels)
		Table.Type.CHOICES:
			return '@export_flags("%s")' % '", "'.join(choices)
		Table.Type.TEXT when not choices.is_empty():
			return '@export_custom(PROPERTY_HINT_ENUM_SUGGESTION, "%s")' % ",".join(choices)
		Table.Type.VECTOR, Table.Type.OFFSET:
			return '@export_custom(PROPERTY_HINT_NONE, "suffix:%s")' % row.unit
	return "@export"


func _range(row: Dictionary) -> String:
	var step := 1.0 if row.type == Table.Type.INTEGER else 0.001
	var end: int = SLIDER_ENDS.get(row.unit, 10)
	var least: float = row.min + step if row.flags & Table.ABOVE_MIN else row.min
	var most: float = row.max
	var parts: PackedStringArray = [str(maxf(least, -end)), str(most if most < 1e6 else float(end)), str(step)]
	if least < -end:
		parts.append("or_less")
	if most >= 1e6:
		parts.append("or_greater")
	if row.unit:
		parts.append("suffix:%s" % {"deg": "°", "1/s": "/s"}.get(row.unit, row.unit))
	return ",".join(parts)

@tool
extends RefCounted
## wary's field table. The enums are those of wary/fields.h.

enum Kind {
	PROFILE, SENSE, CONE, CURVE, AWARENESS, RELAY, SELECTOR, TEST, ACTOR,
	OCCLUDER = 15, ZONE, LAMP = 20, WARINESS, GROUND, LINK, SEARCH, PLACE, PLACE_TEST,
}
enum Type {
	NUMBER,
	INTEGER,
	FLAG,
	CHOICE,
	CHOICES,
	PAIR,
	VECTOR,
	OFFSET,
	TEXT,
	TEXTS,
	TAG_QUERY,
	NAME,
	ID,
	DEF,
	DEF_LIST,
	DEF_MAP,
	KEYS,
	OFFSETS,
	ATTRIBUTES,
}
enum { OPTIONAL = 1, UNLIMITED = 2, ABOVE_MIN = 4, ADDED = 64 }

## By its path, since the addon is generated before its class names are known.
const Native := preload("../generated/native.gd")
const OPTIONAL_TYPES: Dictionary[int, int] = {Type.NUMBER: TYPE_FLOAT, Type.FLAG: TYPE_BOOL, Type.PAIR: TYPE_VECTOR2}

static var _rows: Dictionary[Vector2i, Array] = {}


static func rows(kind: int, sense_type: int) -> Array:
	var key := Vector2i(kind, sense_type)
	if not _rows.has(key):
		_rows[key] = Native.fields(kind, sense_type).rows
	return _rows[key]


## A copy of a def's fields, without those that release 1.0 lacks and that are at their defaults.
static func without_added_defaults(kind: int, fields: Dictionary) -> Dictionary:
	var sense_type: int = fields.type if kind == Kind.SENSE else 0
	var kept := fields.duplicate()
	for row: Dictionary in rows(kind, sense_type):
		var value: Variant = fields[row.key]
		if row.flags & ADDED and value == Native.fields(kind, sense_type).defaults[row.key]:
			kept.erase(row.key)
		elif row.type == Type.DEF and value != null:
			kept[row.key] = without_added_defaults(row.child, value)
		elif row.type in [Type.DEF_LIST, Type.DEF_MAP]:
			var parts: Array = value
			kept[row.key] = parts.map(func(part: Dictionary) -> Dictionary: return without_added_defaults(row.child, part))
	return kept


static func word_of(kind: int) -> String:
	return str(Kind.find_key(kind)).to_lower()


## The inspector shows an optional field, as its own type, only while it is set.
static func show_optional(object: Object, property: Dictionary, kind: int, sense_type: int) -> void:
	if property.type != TYPE_NIL:
		return
	for row: Dictionary in rows(kind, sense_type):
		if row.key == property.name and row.flags & OPTIONAL:
			property.usage &= ~PROPERTY_USAGE_EDITOR
			if object.get(row.key) != null:
				property.type = OPTIONAL_TYPES[row.type]
				property.usage = property.usage & ~PROPERTY_USAGE_NIL_IS_VARIANT | PROPERTY_USAGE_EDITOR


## What an optional field's tick box does. [param earlier] keeps what was unticked, so that ticking undoes it.
static func tick(object: Object, key: StringName, is_set: bool, start: Variant, earlier: Dictionary) -> void:
	if is_set != (object.get(key) != null):
		if not is_set:
			earlier[key] = object.get(key)
		object.set(key, earlier.get(key, start) if is_set else null)


## A Vector2 holds floats. This gives the short decimals that they stand for, so that 0.1 reaches wary as 0.1.
static func pair_of(vector: Vector2) -> Array[float]:
	return [_shortest(vector.x), _shortest(vector.y)]


static func _shortest(number: float) -> float:
	for decimals: int in 12:
		var scale := pow(10, decimals)
		var rounded := roundf(number * scale) / scale
		if Vector2(rounded, 0).x == number:
			return rounded
	return number

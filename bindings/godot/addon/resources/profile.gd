@tool
class_name WaryProfile
extends WaryProfileFields
## The senses, awareness, wariness, relay, selectors, search and places that observers share.


## What is invalid or cannot work, each as a Dictionary of [code]code[/code], [code]path[/code], [code]message[/code]
## and [code]remedy[/code]. The editor shows these as warnings on the observer.
func check() -> Array[Dictionary]:
	return Array(WaryNative.check_profile(to_fields()), TYPE_DICTIONARY, &"", null)


## How fast it notices an intruder who stands straight ahead, in the open. Each row has a [code]distance[/code] in
## metres, a [code]light[/code] of 1 or 0.5, and the [code]seconds[/code] until each [enum Wary.Stage]; INF for never.
## Without [param distances], it uses round ones out to the longest range. It fails if it needs a registered normalizer.
## The intruder counts as moving at [param speed] metres a second, for a motion curve.
func get_timings(distances: PackedFloat64Array = PackedFloat64Array(), speed: float = 0.0) -> Array[Dictionary]:
	return Array(WaryNative.timings(to_fields(), distances, speed), TYPE_DICTIONARY, &"", null)


## How fast a full meter falls once the intruder has gone: the [code]seconds[/code] until it is back at each
## [enum Wary.Stage], and until the intruder is [code]forgotten[/code].
func get_calming() -> Dictionary:
	return WaryNative.calming(to_fields())


## A copy that shares nothing with this one.
func copy() -> WaryProfile:
	return WaryFile._make(_kind(), to_fields())


## A copy with one sense, selector, place, awareness, wariness, relay or search put in. A sense, selector or place
## replaces the one called [param slot], or is added. Without a slot, a sense replaces the first of its type and the
## others keep their names.
func with(part: WaryResource, slot: String = "") -> WaryProfile:
	var result := copy()
	if part is WaryAwareness or part is WaryWariness or part is WaryRelay or part is WarySearch:
		result.set(_Table.word_of(part._kind()), WaryFile._make(part._kind(), part.to_fields()))
	elif part is WarySense:
		result.senses = _put(result.senses, part, slot if slot else _first_name_of_type(part._sense_type()))
	elif part is WarySelector:
		result.selectors = _put(result.selectors, part, slot)
	elif part is WaryPlace:
		result.places = _put(result.places, part, slot)
	else:
		push_error("wary: only a sense, selector, place, awareness, wariness, relay or search can be put into a profile")
	return result


func _first_name_of_type(type: int) -> String:
	for sense: WarySense in senses:
		if sense and sense._sense_type() == type:
			return sense.get(&"name")
	return ""


static func _put(parts: Array, part: WaryResource, slot: String) -> Array:
	var fields := part.to_fields()
	if slot:
		fields.name = slot
	var index := parts.find_custom(func(other: Resource) -> bool: return other.get(&"name") == fields.name)
	if index < 0:
		parts.append(null)
	parts[index] = WaryFile._make(part._kind(), fields)
	return parts

extends RefCounted
## Puts the library's explanations in a Godot user's terms: colliders by their names, and places as the scene has them.

const View := preload("view.gd")
## What the library calls any collider.
const UNNAMED := "the host's physics"

static var _place := RegEx.create_from_string(r"\((-?\d[\d.e+-]*), (-?\d[\d.e+-]*), (-?\d[\d.e+-]*)\)")


## [param senses] and [param lamps] are the reports that the text was made from.
static func with_colliders_named(text: String, senses: Array[Dictionary], lamps: Array[Dictionary]) -> String:
	var lines := text.split("\n")
	for report: Dictionary in senses:
		for index: int in lines.size():
			if lines[index].begins_with("%s:" % report.sense):
				lines[index] = lines[index].replace(UNNAMED + " at ", _name_of(report.blocker) + " at ")
	var shades := {}
	for report: Dictionary in lamps:
		if report.blocker:
			shades[_name_of(report.blocker)] = true
	# The text lists only some of the lamps, so it cannot be told which of several shades is whose.
	var shade := " or ".join(PackedStringArray(shades.keys())) if shades else "a collider"
	return "\n".join(lines).replace("shaded by " + UNNAMED, "shaded by " + shade)


static func plain(text: String, view: View) -> String:
	var places := _place.search_all(text) if view.stretch != Vector3.ONE else ([] as Array[RegExMatch])
	places.reverse()
	for place: RegExMatch in places:
		var y := String.num(place.get_string(2).to_float() / view.stretch.y + 0.0, 2).trim_suffix(".0")
		text = "%s(%s, %s)%s" % [text.left(place.get_start()), place.get_string(1), y, text.substr(place.get_end())]
	return text.replace(UNNAMED, "a collider")


static func _name_of(instance: int) -> String:
	var collider := instance_from_id(instance) as Node if is_instance_id_valid(instance) else null
	return "`%s`" % collider.name if collider else "a collider"

@tool
class_name WaryCurve
extends Curve
## A curve of a sense or a selector's test. It is flat outside its points.
##
## wary reads the points and [member interpolation], not the tangents. To place points beyond 1, as for metres or
## seconds, raise [member Curve.max_domain].

enum Interpolation { LINEAR, STEP, SMOOTH }

const _Table := preload("../internal/table.gd")

## Between points: a straight line, the left point's value (drawn here as a line), or an S that never overshoots.
@export var interpolation := Interpolation.LINEAR:
	set(value):
		interpolation = value
		emit_changed()


func _init() -> void:
	if Engine.is_editor_hint():
		changed.connect(_match_tangents, CONNECT_DEFERRED)


## Its [code]keys[/code] and [code]interpolation[/code], as plain values.
func to_fields() -> Dictionary:
	var keys := []
	for index: int in point_count:
		keys.append(_Table.pair_of(get_point_position(index)))
	return {keys = keys, interpolation = interpolation}


## Takes on what [method to_fields] gave.
func assign(fields: Dictionary) -> void:
	clear_points()
	for key: Array in fields["keys"]:
		min_domain = minf(min_domain, key[0])
		max_domain = maxf(max_domain, key[0])
		min_value = minf(min_value, key[1])
		max_value = maxf(max_value, key[1])
		add_point(Vector2(key[0], key[1]))
	interpolation = fields.interpolation
	_match_tangents()


## Makes the picture show what wary computes. With level tangents, a Curve's segment is a smoothstep.
func _match_tangents() -> void:
	var mode := TANGENT_FREE if interpolation == Interpolation.SMOOTH else TANGENT_LINEAR
	for index: int in point_count:
		if mode == TANGENT_FREE and (get_point_left_tangent(index) or get_point_right_tangent(index)):
			set_point_left_tangent(index, 0)
			set_point_right_tangent(index, 0)
		if get_point_left_mode(index) != mode or get_point_right_mode(index) != mode:
			set_point_left_mode(index, mode)
			set_point_right_mode(index, mode)

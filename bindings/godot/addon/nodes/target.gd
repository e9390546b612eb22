@tool
@icon("../icons/target.svg")
class_name WaryTarget
extends WaryActor
## Makes its parent something that observers can perceive: the player, a pickup, a body.

## The same team is friendly, another hostile, and none neutral.
@export var team := "players":
	set(value):
		team = value
		_field_changed(&"team")


func _validate_property(property: Dictionary) -> void:
	super(property)
	if property.name in ["eye", "perceiving", "acuity"]:
		property.usage &= ~PROPERTY_USAGE_EDITOR

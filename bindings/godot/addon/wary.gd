@tool
@abstract
class_name Wary
extends RefCounted
## The names that all of wary's nodes share.

## How far an observer's meter has risen.
enum Stage { UNAWARE, SUSPICIOUS, ALERTED, AWARE }
## How one actor regards another. They are bits, so a set of them is their sum.
enum Relation { HOSTILE = 1, NEUTRAL = 2, FRIENDLY = 4 }
## What a ray is for. Only sound passes by [code]passes_sound[/code]. SOLID is for touch and scent.
enum Purpose { SIGHT, SOUND, PROXIMITY, SELECTOR, SOLID, LIGHT }
## What [WaryOverlay] can draw, as bits.
enum Draw {
	CONES = 1, RAYS = 2, NOISES = 4, SCENTS = 8, MEMORIES = 16, METERS = 32, TARGETS = 64, LAMPS = 128,
	WAYS = 256, GROUND = 512, SEARCH = 1024, PLACES = 2048,
}
## How a 2D world is seen. From above, the screen is the ground, and heights rise out of it. From the side, up the screen
## is up. Isometric is from above at a slant, so a range is an ellipse.
enum View { PROJECT_SETTING = -1, TOP_DOWN, SIDE, ISOMETRIC }

## The project setting that scales 2D worlds. Ranges and radii are in metres; positions are in pixels.
const PIXELS_PER_METER := "wary/2d/pixels_per_meter"
const DEFAULT_PIXELS_PER_METER := 32.0
## The project setting that holds the [enum View] of 2D worlds.
const VIEW := "wary/2d/view"
## The project setting that says how many times as wide as tall an isometric tile is drawn.
const ISOMETRIC_RATIO := "wary/2d/isometric_ratio"
const DEFAULT_ISOMETRIC_RATIO := 2.0


static func _static_init() -> void:
	_add_setting(PIXELS_PER_METER, DEFAULT_PIXELS_PER_METER, PROPERTY_HINT_RANGE, "0.01,256,0.01,or_greater")
	_add_setting(VIEW, View.TOP_DOWN, PROPERTY_HINT_ENUM, "Top down,Side,Isometric")
	_add_setting(ISOMETRIC_RATIO, DEFAULT_ISOMETRIC_RATIO, PROPERTY_HINT_RANGE, "1,4,0.001")


static func _add_setting(setting: String, initial: Variant, hint: PropertyHint, choices: String) -> void:
	if not ProjectSettings.has_setting(setting):
		ProjectSettings.set_setting(setting, initial)
	ProjectSettings.set_initial_value(setting, initial)
	ProjectSettings.set_as_basic(setting, true)
	ProjectSettings.add_property_info({name = setting, type = typeof(initial), hint = hint, hint_string = choices})


## False where the addon has no library for this platform. One error says so, and the game runs on with guards who notice
## nothing.
static func is_available() -> bool:
	return WaryNative.is_available


## The version of the library, such as "1.1.0".
static func get_version() -> String:
	return WaryNative.version()


## A stage's word in wary's files, such as "alerted".
static func get_stage_name(stage: Stage) -> String:
	return str(Stage.find_key(stage)).to_lower()

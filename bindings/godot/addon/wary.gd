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

## The project setting that scales 2D worlds. Ranges and radii are in metres; positions are in pixels.
const PIXELS_PER_METER := "wary/2d/pixels_per_meter"
const DEFAULT_PIXELS_PER_METER := 32.0


static func _static_init() -> void:
	if not ProjectSettings.has_setting(PIXELS_PER_METER):
		ProjectSettings.set_setting(PIXELS_PER_METER, DEFAULT_PIXELS_PER_METER)
	ProjectSettings.set_initial_value(PIXELS_PER_METER, DEFAULT_PIXELS_PER_METER)
	ProjectSettings.set_as_basic(PIXELS_PER_METER, true)


## The version of the library, such as "1.0.0".
static func get_version() -> String:
	return WaryNative.version()


## A stage's word in wary's files, such as "alerted".
static func get_stage_name(stage: Stage) -> String:
	return str(Stage.find_key(stage)).to_lower()

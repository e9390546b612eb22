@tool
class_name WaryFile
extends RefCounted
## The assets of a wary YAML or JSON file, with its includes, or the built-in presets.
##
## [codeblock]
## $Observer.profile = WaryFile.open("res://guards.yaml").get_profile("captain")
## $Observer.apply(WaryFile.presets().get_sense("hard_eyes"))
## [/codeblock]
## Each getter makes a new resource. It looks in the file, then among the presets, and else gives null and an error.
## An export takes the project's wary files along, unless its preset excludes them.

## The kinds of asset.
enum Kind { PROFILE = 0, SENSE = 1, CURVE = 3, AWARENESS = 4, SELECTOR = 6, PLACE = 25 }

const _Table := preload("../internal/table.gd")

static var _preset_assets: Array = []

## Where it was read from; empty for the presets.
var path := ""
## Why it could not be read, as "file:line:column: cause"; empty if it could.
var error := ""

var _assets: Array = []


## Reads and validates a file. One with an [member error] has no assets.
static func open(file_path: String) -> WaryFile:
	var file := WaryFile.new()
	file.path = ResourceUID.ensure_path(file_path)
	var result: Variant = WaryNative.read_file(file.path, _read)
	if result is String:
		file.error = result
	else:
		file._assets = result
	return file


## The built-in presets.
static func presets() -> WaryFile:
	if _preset_assets.is_empty():
		_preset_assets = open("")._assets
	var file := WaryFile.new()
	file._assets = _preset_assets
	return file


## The names of its assets of one kind, in the order written, with those of its includes and the presets that it uses.
func get_names(kind: Kind) -> PackedStringArray:
	var names := PackedStringArray()
	for asset: Dictionary in _assets:
		if asset.kind == kind:
			names.append(asset.name)
	return names


## An asset's [code]description[/code], or empty text.
func get_description(kind: Kind, asset_name: String) -> String:
	return _find(kind, asset_name).get("description", "")


func get_profile(asset_name: String) -> WaryProfile:
	return _get_asset(Kind.PROFILE, asset_name)


func get_sense(asset_name: String) -> WarySense:
	return _get_asset(Kind.SENSE, asset_name)


func get_curve(asset_name: String) -> WaryCurve:
	return _get_asset(Kind.CURVE, asset_name)


func get_awareness(asset_name: String) -> WaryAwareness:
	return _get_asset(Kind.AWARENESS, asset_name)


func get_selector(asset_name: String) -> WarySelector:
	return _get_asset(Kind.SELECTOR, asset_name)


func get_place(asset_name: String) -> WaryPlace:
	return _get_asset(Kind.PLACE, asset_name)


func _find(kind: Kind, asset_name: String) -> Dictionary:
	for asset: Dictionary in _assets + presets()._assets:
		if asset.kind == kind and asset.name == asset_name:
			return asset
	return {}


## Why an asset cannot be had, or empty text.
func _problem_with(kind: Kind, asset_name: String) -> String:
	if error or _find(kind, asset_name):
		return error
	var names := get_names(kind) + (presets().get_names(kind) if path else PackedStringArray())
	var place := path if path else "the presets"
	return 'there is no %s "%s" in %s; try %s' % [_Table.word_of(kind), asset_name, place, ", ".join(names)]


func _get_asset(kind: Kind, asset_name: String) -> Resource:
	var problem := _problem_with(kind, asset_name)
	if problem:
		push_error("wary: " + problem)
		return null
	return _make(kind, _find(kind, asset_name).fields)


## The file's bytes, or why there are none.
static func _read(file_path: String) -> Variant:
	var file := FileAccess.open(file_path, FileAccess.READ)
	if file:
		return file.get_buffer(file.get_length())
	return error_string(FileAccess.get_open_error())


static func _make(kind: int, fields: Dictionary) -> Resource:
	var senses: Array[GDScript] = [WarySight, WaryHearing, WaryDamage, WaryProximity, WarySmell, WaryCustomSense]
	var others: Dictionary[int, GDScript] = {
		_Table.Kind.PROFILE: WaryProfile,
		_Table.Kind.CONE: WaryCone,
		_Table.Kind.CURVE: WaryCurve,
		_Table.Kind.AWARENESS: WaryAwareness,
		_Table.Kind.WARINESS: WaryWariness,
		_Table.Kind.RELAY: WaryRelay,
		_Table.Kind.SELECTOR: WarySelector,
		_Table.Kind.TEST: WaryTest,
		_Table.Kind.SEARCH: WarySearch,
		_Table.Kind.PLACE: WaryPlace,
		_Table.Kind.PLACE_TEST: WaryPlaceTest,
	}
	var script := senses[fields.type] if kind == Kind.SENSE else others[kind]
	var resource: Resource = script.new()
	resource.call(&"assign", fields)
	return resource

## Every script but the tests' compiles under strict.cfg, where what is untyped is an error.
extends "suite.gd"


func _scripts_under(folder: String) -> Array:
	var paths := []
	for file in DirAccess.get_files_at(folder):
		if file.ends_with(".gd"):
			paths.append(folder.path_join(file))
	for inner in DirAccess.get_directories_at(folder):
		if inner != "tests":
			paths += _scripts_under(folder.path_join(inner))
	return paths


func test_every_script_is_typed_once():
	var paths := _scripts_under("res://")
	check("res://addons/wary/generated/sight.gd" in paths and "res://guard.gd" in paths)
	for path in paths:
		equal([path, load(path).get_instance_base_type() != &""], [path, true])


func test_an_untyped_script_in_the_addon_would_fail_once():
	var script := GDScript.new()
	script.resource_path = "res://addons/wary/untyped.gd"
	script.source_code = "var loose = 1"
	equal(script.reload(), ERR_PARSE_ERROR)
	reported("has no static type")

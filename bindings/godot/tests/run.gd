## Runs each test_* method of each test_*.gd, or those whose file or name holds the word given after `--`.
extends SceneTree


class Listener:
	extends Logger

	var lines := []

	func _log_error(_function, _file, _line, code, rationale, _notify, _type, _backtraces):
		lines.append(code + rationale)


var _listener := Listener.new()
var _counts := {passed = 0, failed = 0}


func _initialize():
	OS.add_logger(_listener)
	await process_frame
	var word := "".join(OS.get_cmdline_user_args())
	for file in DirAccess.get_files_at("res://tests"):
		if file.begins_with("test_") and file.ends_with(".gd"):
			await _run_suite(load("res://tests/" + file), word)
	_report("loading", _listener.lines)
	OS.remove_logger(_listener)
	print("{passed} passed, {failed} failed".format(_counts))
	quit(1 if _counts.failed or not _counts.passed else 0)


func _run_suite(script: GDScript, word: String):
	_report(script.resource_path, _listener.lines + ([] if script.can_instantiate() else ["does not compile"]))
	var is_chosen := not word or word in script.resource_path.get_file()
	for method in script.get_script_method_list():
		if method.name.begins_with("test_") and (is_chosen or word in method.name):
			for view in script.views_of(method.name):
				await _run_test(script, method.name, view)


func _run_test(script: GDScript, method: String, view: String):
	var suite = script.new()
	suite.name = "Suite"
	suite.view = view
	suite.flat = view != "3D"
	suite.printed = _listener.lines
	root.add_child(suite)
	suite.open_room()
	await suite.frames()
	await suite.call(method)
	var faults := Array(suite.failures) + ([] if suite.checks else ["checks nothing"])
	suite.queue_free()
	await process_frame
	await process_frame
	if not _report("%s in %s" % [method, view], faults + _listener.lines):
		_counts.passed += 1


func _report(title: String, faults: Array) -> bool:
	if faults:
		_counts.failed += 1
		print("FAILED %s\n    %s" % [title, "\n    ".join(faults)])
	var failed := not faults.is_empty()
	_listener.lines.clear()
	return failed

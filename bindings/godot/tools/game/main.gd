extends Node3D

@onready var observer: WaryObserver = $Guard/Observer


func _ready() -> void:
	print("scripts are tokens: ", FileAccess.file_exists("res://addons/wary/nodes/observer.gdc"))
	_print_data_files("res://")
	print("opened by a script: ", WaryFile.open("res://ai/%s.yml" % "dogs").get_names(WaryFile.Kind.PROFILE))
	for frame: int in 180:
		await get_tree().physics_frame
	print("the sentry is ", Wary.get_stage_name(observer.stage))
	get_tree().quit()


func _print_data_files(folder: String) -> void:
	for file: String in DirAccess.get_files_at(folder):
		if file.get_extension() in ["yaml", "yml", "json", "txt"]:
			print(folder.path_join(file))
	for inner: String in DirAccess.get_directories_at(folder):
		_print_data_files(folder.path_join(inner))

## A stage at night, for suites about Godot's own lights.
extends "stage.gd"


func add_lights() -> WaryLights:
	var lights := WaryLights.new()
	room.add_child(lights, true)
	return lights


## A WorldEnvironment or a CanvasModulate that draws white as this grey.
func add_night(level := 0.0):
	var night = CanvasModulate.new() if flat else WorldEnvironment.new()
	if not flat:
		night.environment = Environment.new()
		night.environment.ambient_light_source = Environment.AMBIENT_SOURCE_COLOR
	set_night(night, level)
	room.add_child(night)
	return night


func set_night(night, level: float):
	if flat:
		night.color = Color(level, level, level)
	else:
		night.environment.ambient_light_color = Color(level, level, level)


## A light that fades out 5 m away. In 2D its texture fades in a straight line.
func new_light(place):
	var light = PointLight2D.new() if flat else OmniLight3D.new()
	light.position = place
	if flat:
		light.texture = picture(func(way): return 1 - way.length())
		light.texture_scale = 5
		light.scale.y = 0.5 if view == "isometric" else 1.0
	return light


func add_light(place, parent = room):
	var light = new_light(place)
	parent.add_child(light)
	return light


## A light that shines ahead, about 30 degrees to each side, for 5 m. In 2D the cone starts at its texture's edge.
func new_spot():
	if not flat:
		var spot := SpotLight3D.new()
		spot.spot_angle = 34
		return spot
	var light = new_light(at(0, 0))
	light.texture = picture(
		func(way): return 1 - (way.x + 1) / 2 if absf((way + Vector2.RIGHT).angle()) < PI / 6 else 0.0
	)
	light.texture_scale = 2.5
	light.offset.x = 2.5 * PIXELS
	return light


## A white texture of 2 m, whose opacity is a function of the place in it, from -1 to 1.
func picture(opacity: Callable) -> Texture2D:
	var image := Image.create(64, 64, false, Image.FORMAT_RGBA8)
	for x in 64:
		for y in 64:
			image.set_pixel(x, y, Color(1, 1, 1, maxf(opacity.call(Vector2(x - 31.5, y - 31.5) / 32), 0)))
	return ImageTexture.create_from_image(image)


func light_at(place) -> float:
	return world.get_light_at([place])[0]


func set_energy(light, energy: float):
	light.set("energy" if flat else "light_energy", energy)

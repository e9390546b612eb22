## WaryLightGem.
extends "lit_stage.gd"


func test_a_gem_finds_the_player_and_eases_to_his_light():
	var hud := CanvasLayer.new()
	var gem := WaryLightGem.new()
	hud.add_child(gem)
	room.add_child(hud)
	var changes := record(gem.value_changed)
	var coin := add_player(at(0, 3), "Coin")
	coin.item = true
	coin.light = 0.9
	await frames()
	equal([gem.value, gem.size], [0.0, Vector2(48, 48)])
	world.ambient = 0.2
	var player := add_player()
	await frames()
	equal(changes, [[0.2]])
	world.ambient = 0.8
	await frames(5)
	check(gem.value > 0.2 and gem.value < 0.7)
	await seconds(0.5)
	equal([gem.value, changes.back()], [0.8, [0.8]])
	changes.clear()
	await frames(5)
	equal(changes, [])

	player.body.free()
	add_player().light = 0.4
	await frames()
	near(gem.value, 0.4)
	gem.actor = coin
	await frames()
	near(gem.value, 0.9)

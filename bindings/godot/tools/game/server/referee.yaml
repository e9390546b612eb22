# The presets leave out its folder.
wary: 1

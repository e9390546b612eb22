# The presets' filter excludes it.
wary: 1

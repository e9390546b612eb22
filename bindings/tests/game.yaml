# The guards of game.c, who call every kind of registered function.
wary: 1
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 25, fov: 200, normalize: squared}
      ears: {type: hearing}
      hunch: {type: custom, interval: 0.5, mode: none}
    awareness: {gain: 1}
    selectors:
      focus: {tests: [{test: awareness}, {test: loot}, {test: attribute, name: threat}]}
      rival: {method: query}
    places:
      post: {generator: ring, tests: [{test: north, normalize: relative}]}

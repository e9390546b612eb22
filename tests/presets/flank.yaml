# The target faces the soldier with a cone of 110 degrees. The soldier ends up outside it, with a clear view.
wary: 1
duration: 12
profiles:
  soldier: {extends: shooter_bot, places: {spot: flank}}
  eyes: {senses: {eyes: {type: sight, range: 50, fov: 110}}}
level:
  # This shuts off his left, so only his right will do.
  boxes: [{min: [10, 0, 1.5], max: [40, 3, 20]}]
actors:
  soldier: {profile: soldier, team: blue, position: [0, 0], reacts: true}
  target: {profile: eyes, team: red, position: [20, 0], facing: [-1, 0]}
expect:
  - {at: 1, observer: target, fact: focus.visible, is: true}
  - {at: 12, observer: target, fact: focus.visible, is: false}
  - {at: 12, observer: soldier, fact: enemy.visible, is: true}
  - {at: 12, actor: soldier, position: [24, -6], within: 8}
  # It does not dither on the way.
  - {event: place, observer: soldier, count: 1}

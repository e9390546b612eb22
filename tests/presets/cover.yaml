# Two allies are shot at in the open. Each takes a spot of its own behind the low wall, and one with no threat takes none.
wary: 1
duration: 8
profiles:
  soldier: {extends: shooter_bot, places: {spot: cover}}
  eyes: {senses: {eyes: {type: sight, range: 50, fov: 360}}}
level:
  boxes:
    - {name: wall, min: [5, 0, 2], max: [5.5, 1.1, 5]}
    - {name: beside_the_sniper, min: [19, 0, -3], max: [19.5, 1.1, -1]}
actors:
  first: {profile: soldier, team: blue, position: [3, 0], points: &crouched [0.8], reacts: true}
  second: {profile: soldier, team: blue, position: [2, -1], points: *crouched, reacts: true}
  calm: {profile: soldier, team: blue, position: [0, 100]}
  sniper: {profile: eyes, team: red, position: [20, 0], facing: [-1, 0]}
script:
  - {at: 0.5, damage: {source: sniper, target: first, amount: 10}}
  - {at: 0.5, damage: {source: sniper, target: second, amount: 10}}
expect:
  - {at: 0.4, observer: sniper, fact: focus.visible, is: true}
  - {at: 8, actor: first, position: [4.5, 3.7], within: 1.7}
  - {at: 8, actor: second, position: [4.5, 3.7], within: 1.7}
  # Crouched, they are out of his sight; standing, they can fire.
  - {at: 8, observer: sniper, fact: focus.visible, is: false}
  - {at: 8, observer: first, fact: enemy.visible, is: true}
  - {at: 8, observer: second, fact: enemy.visible, is: true}
  - {event: place, observer: calm, count: 0}

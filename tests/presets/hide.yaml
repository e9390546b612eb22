# Of two crates, the nearer is in the light. The thief picks the dark one with no threat about, and gets behind it when
# he sees a guard.
wary: 1
duration: 12
profiles:
  thief: {extends: shooter_bot, places: {spot: hide}}
  eyes: {senses: {eyes: {type: sight, range: 50, fov: 360, min_light: 0}}}
level:
  boxes:
    - {name: lit, min: [0, 0, 3], max: [1.5, 2, 4.5]}
    - {name: dark, min: [0, 0, -8], max: [1.5, 2, -6]}
  lights: [{min: [-3, -11], max: [5, -4], light: 0.1}]
actors:
  thief: {profile: thief, team: thieves, position: [0, 0], points: [0.8], reacts: true}
script:
  - {at: 2, spawn: {actor: guard, profile: eyes, team: guards, position: [20, -7]}}
expect:
  - {at: 1.5, observer: thief, fact: spot.position, is: [0.75, -7], within: 1.8}
  - {at: 1.5, actor: thief, position: [0, 0]}
  - {at: 2.5, observer: guard, fact: focus.visible, is: true}
  - {at: 8, actor: thief, position: [-0.5, -7], within: 1.2}
  - {at: 8, observer: guard, fact: focus.visible, is: false}

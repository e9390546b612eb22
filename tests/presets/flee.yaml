# In a corridor, one runs directly away. The other is in a dead end, and does not run past the threat to get out.
wary: 1
duration: 5
profiles:
  civilian: {extends: shooter_bot, places: {spot: flee}}
level:
  boxes:
    - {min: [-60, -2.5], max: [60, -2]}
    - {min: [-60, 2], max: [60, 2.5]}
    - {min: [-60, 97.5], max: [60, 98]}
    - {min: [-60, 102], max: [60, 102.5]}
    - {name: dead_end, min: [-4.5, 98], max: [-4, 102]}
actors:
  runner: {profile: civilian, team: town, position: [0, 0], reacts: true}
  wolf: {team: wolves, position: [6, 0]}
  cornered: {profile: civilian, team: town, position: [0, 100], reacts: true}
  other_wolf: {team: wolves, position: [6, 100]}
expect:
  - {at: 5, actor: runner, position: [-12.5, 0], within: 2}
  - {at: 5, actor: cornered, position: [-3, 100], within: 2}
  - {at: 5, observer: cornered, fact: spot.position, is: [-3, 100], within: 2}

# A noise in the next room. The guard walks there through the door, looks round, and takes up its patrol where it left it.
wary: 1
duration: 40
profiles:
  guard:
    senses: {eyes: {type: sight}, ears: {type: hearing, awareness_gain: 0.3}}
    awareness: {forget_delay: 20}
    search: {investigate: 0.1}
  watcher: {senses: {eyes: {type: sight, fov: 20}}}
level:
  boxes:
    - {min: [5, -30], max: [5.2, 3]}
    - {name: door, min: [5, 0, 3], max: [5.2, 2.5, 5], door: true}
    - {min: [5, 5], max: [5.2, 30]}
actors:
  guard: {profile: guard, team: guards, path: {points: [[0, -4], [-3, -4]], speed: 1}, reacts: {walk: 2}}
  watcher: {profile: watcher, team: guards, position: [-8, 4.8]}
  statue: {team: others, position: [8, 4.8]}
relations: [{from: guard, to: statue, is: friendly}]
script:
  - {at: 1, noise: {position: [10, 0], radius: 60}}
expect:
  - {at: 3, observer: guard, fact: search.position, is: [10, 0]}
  - {at: 3, observer: watcher, target: statue, known: false}
  - {at: 4.4, actor: guard, position: [4.7, 3], within: 1}
  - {at: 6, observer: watcher, fact: focus.visible, is: true}
  - {at: 7.2, actor: guard, position: [8.7, 1], within: 1}
  - {event: search_ended, observer: guard, count: 1}
  - {at: 40, actor: guard, position: [-3, -4], facing: [-1, 0]}

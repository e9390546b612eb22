# A file as release 1.0 wrote them. Never edit it.
wary: 1
senses:
  plain_eyes: {type: sight, range: 20, fov: 90}
profiles:
  guard:
    senses: {eyes: {extends: plain_eyes, range: 25}, ears: {type: hearing}}
    awareness: {gain: 0.5}
    selectors:
      enemy: {relations: [hostile], tests: [{test: distance, factor: -1}], switch: {cooldown: 2}}
  veteran: {extends: stealth_guard}

duration: 3
rate: 10
level:
  meshes: [{name: door, file: sail.obj}]
  boxes: [{min: [50, 0, -1], max: [52, 3, 1]}]
actors:
  guard: {profile: guard, team: guards}
  thief: {team: thieves, position: [10, 0, 0]}
script:
  - {at: 0.5, noise: {source: thief, radius: 25}}
  - {at: 1, occluder: {name: door, enabled: false}}
expect:
  - {at: 1, observer: guard, target: thief, awareness: 0.3}
  - {at: 3, observer: guard, fact: enemy.target, is: thief}
  - {event: stage, to: aware, times: [2.3]}

# Awkward decimals, paths, a turning door, searches, places and actors that react, so that the file reader and the player
# are held to the same bits too.
wary: 1
duration: 19.1
rate: 47
seed: 12345
level:
  boxes: [{name: door, min: [5.05, 0, -1.3], max: [5.2, 3, 1.7], door: true}, {min: [2.7, 0, -3.9], max: [3.3, 1.43, -1.1], yaw: 23.7}]
  spheres: [{center: [8.1, 1, 4.3], radius: 2.000000000000001, passes_sight: 0.3}, {center: [6.9, 1, -1.7], radius: 1.9, passes_sight_per_meter: 0.73}]
  walls: [{from: [0, 6.1], to: [12.7, 6.3]}]
  lights: [{center: [9, 0, 0], radius: 3.3, light: 2.2250738585072e-1}]
  ground: {cell_size: 0.37, max_slope: 41.3, budget: 23456.7}
  links: [{from: [3.1, 0.9, 5.3], to: [9.7, 1.3, 7.1], passes_sound: 0.93}]
  ambient: 0.37
  lamps:
    - {name: porch, position: [7.3, 2.9, -0.7], range: 9.7, intensity: 0.83}
    - {name: torch, carrier: ann, offset: [0.3, 1.27, 0.19], range: 13.1, fov: 47.3}
    - {name: moon, direction: [0.31, -0.9, 0.17], intensity: 0.11}
profiles:
  guard:
    senses:
      eyes: {type: sight, range: 17.3, fov: 133.7, distance_curve: {keys: [[0, 1], [17, 0.1]], interpolation: smooth}}
      ears: {type: hearing, error: 0.17, paths: true, detour: 0.31, remember_via: true}
    awareness: {gain: 0.7071067811865476, decay: 0.3333333333333333}
    relay: {stage: alerted, delay: 0.37, shout: true, radius: 19.3}
    wariness: {fade: 7.3, acuity: 1.7}
    selectors:
      enemy: {max_engaged: 1, pick: any, keep: false, interval: 0.7, tests: [{test: angle, shape: sqrt}, {test: facing}]}
  watch: {extends: stealth_guard, senses: {eyes: {extends: hard_eyes}, ears: {tag_weights: {gunshot: 1.7, other: 0.9}}}}
  soldier:
    extends: shooter_bot
    places: {side: flank, shelter: {extends: cover, radius: 23.7}, high: vantage, away: {extends: flee, pick: any}, dark: hide}
actors:
  eve: {profile: soldier, team: bots, position: [15.3, 0, -6.7], facing: [-1, 0, 0.7], reacts: {run: 3.3, turn: 213.7}}
  fay: {profile: watch, team: guards, position: [-1.7, 0, 8.3], reacts: {walk: 1.13, reach: 0.77}}
  cal: {profile: watch, team: guards, position: [2.3, 0, -4.1], facing: [1, 0, 0.3], eye: [0.17, 1.63, 0.05], radius: 0.37}
  bot: {profile: shooter_bot, team: bots, position: [-3.1, 0, 0.3], points: [0.3, 1.1, [0.4, 1.7, -0.2]], radius: 0.41}
  dog: {profile: guard_dog, team: guards, position: [6.1, 0, -2.3], eye: 0.47, reacts: true}
  lens: {profile: security_camera, team: guards, position: [1.3, 4.7, 0.9], facing: [1, -0.43, -0.1], eye: 0}
  body: {item: true, evidence: body, tampered: true, alarm: 0.73, position: [8.3, 0, -2.9], light: 0.61}
  ann: {profile: guard, team: guards, position: [0.1, 0, 0.2], path: {points: [[3, 0, 2.9], [1, 0, -2]], speed: 0.9, loop: true}}
  bob: {profile: guard, team: guards, position: [14.3, 0, 1e-3], facing: [-3, 0, 0.7]}
  cat: {position: [7.7, 0, -3.1], path: {points: [[2, 0, 4], [13, 0, 5]], speed: 2.3, route: true}}
  thief: {team: thieves, position: [11.9, 0, 5.1], path: {points: [[10, 0, -0.3], [4, 0, -3.3]], speed: 1.37, loop: true}}
script:
  - {at: 0.3, every: 0.9, scent: {source: thief, radius: 1.3, growth: 0.7}}
  - {at: 1.9, noise: {source: ann, radius: 41.3, tag: gunshot}}
  - {at: 3.7, damage: {source: bot, target: cal, amount: 7.3}}
  - {at: 8.3, set: {actor: thief, perceivable: false}}
  - {at: 8.9, set: {actor: eve, position: [60.3, 0, 70.1]}}
  - {at: 16.3, stop_search: {observer: dog}}
  - {at: 7.9, set: {actor: bot, perceivable: false}}
  - {at: 0.7, every: 1.3, until: 8, noise: {source: thief, radius: 23.9}}
  - {at: 2.1, occluder: {name: door, yaw: 37.3}}
  - {at: 5.3, occluder: {name: door, yaw: -101.9, offset: [0.3, 0, 0.1]}}
  - {at: 4.3, lamp: {name: porch, intensity: 0.29}}
  - {at: 6.1, lamp: {name: torch, carrier: null}}
  - {at: 0.9, set_wariness: {team: guards, amount: 0.43, floor: 0.07}}

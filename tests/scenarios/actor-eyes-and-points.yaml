# Eye and points place the rays, turning with the actor, and leave ranges alone. Right is facing x up: +z here.
wary: 1
duration: 3
level:
  boxes: [{min: [8, 0, -1], max: [9, 1, 1]}]
  walls: [{from: [5, 99], to: [5, 100.5]}, {from: [5, 199], to: [5, 200.2]}]
profiles:
  guard:
    senses: {eyes: {type: sight, range: 10, memory: 0}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0], points: [0.3, 0.6, 1.2, 1.7]}
  leaner: {profile: guard, position: [0, 100]}
  lurker: {position: [10, 100]}
  sentry: {profile: guard, position: [0, 200]}
  spearman: {position: [10, 200], points: [[0, 1, 1]]}
script:
  - {at: 1, set: {actor: thief, points: [0.3, 0.6]}}
  - {at: 1, set: {actor: leaner, eye: [0, 1.6, 2]}}
  - {at: 1, set: {actor: spearman, facing: [-1, 0]}}
  - {at: 2, set: {actor: guard, eye: 9}}
  - {at: 2, set: {actor: leaner, eye: [0, 1.6, -1]}}
expect:
  - {at: 1, observer: guard, target: thief, score: 0.5}
  - {event: lost, observer: guard, reason: occluded, times: [1]}
  - {at: 3, observer: guard, target: thief, score: 1}
  - {event: sensed, observer: leaner, times: [1]}
  - {event: lost, observer: leaner, times: [2]}
  - {event: sensed, observer: sentry, times: [0]}
  - {event: lost, observer: sentry, times: [1]}

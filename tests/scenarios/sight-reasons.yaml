# When several tests fail at once, the reason is the first of range, angle, dark and occluded.
wary: 1
duration: 2
level:
  walls: [{from: [-50, 5], to: [50, 5]}]
profiles:
  guard:
    senses: {eyes: {type: sight}}
actors:
  guard: {profile: guard, position: [0, 0]}
  a: {position: [10, 0]}
  b: {position: [11, 0]}
  c: {position: [12, 0]}
  d: {position: [13, 0]}
script:
  - {at: 1, set: {actor: a, position: [-40, 6], light: 0}}
  - {at: 1, set: {actor: b, position: [-10, 6], light: 0}}
  - {at: 1, set: {actor: c, position: [10, 6], light: 0}}
  - {at: 1, set: {actor: d, position: [10, 6]}}
expect:
  - {event: lost, target: a, reason: range, times: [1]}
  - {event: lost, target: b, reason: angle, times: [1]}
  - {event: lost, target: c, reason: dark, times: [1]}
  - {event: lost, target: d, reason: occluded, times: [1]}

# Range, cone, reaction time, speed near and far, the light that it needs at 8 m, and the margin that keeps a target at the edge.
wary: 1
duration: 5
profiles:
  guard: {senses: {eyes: easy_eyes}, awareness: {gain: 0.5}}
actors:
  guard: {profile: guard, position: [0, 0]}
  near: {position: [3, 0], velocity: &walking [0, 1.5]}
  far: {position: [18, 0], velocity: *walking}
  still: {position: [18, 0]}
  too_far: {position: [18.5, 0]}
  aside: {position: [7.193, 6.947]}       # 44 degrees off
  outside: {position: [6.947, 7.193]}     # 46 degrees off
  dim: {position: [8, 0], light: 0.32}
  dark: {position: [8, 0], light: 0.3}
  body: {item: true, evidence: corpse, tampered: true, alarm: 0.9, position: [6, 0]}
script:
  - {at: 1, set: {actor: far, position: [20, 0]}}
  - {at: 1, set: {actor: aside, position: [6.561, 7.547]}}
  - {at: 2, set: {actor: far, position: [21, 0]}}
  - {at: 2.5, set: {actor: far, position: [60, 0]}}
  - {at: 3.5, set: {actor: far, position: [70, 0]}}
expect:
  - {at: 0.6, observer: guard, target: near, known: true, awareness: 0}
  - {at: 1, observer: guard, target: near, awareness: 0.14}    # 0.5 x 0.7 x (1 - 0.6)
  - {at: 1, observer: guard, target: far, awareness: 0.035}     # 0.5 x 0.175 x (1 - 0.6)
  - {at: 1, observer: guard, target: still, awareness: 0.014}     # 0.4 of that
  - {at: 1, observer: guard, target: body, awareness: 0.9}
  - {event: sensed, target: too_far, count: 0}
  - {event: sensed, target: aside, count: 1}
  - {event: lost, target: aside, count: 0}
  - {event: sensed, target: outside, count: 0}
  - {event: sensed, target: dim, count: 1}
  - {event: sensed, target: dark, count: 0}
  - {event: lost, target: far, reason: range, times: [2]}
  - {at: 4, observer: guard, target: far, position: [20, 0]}

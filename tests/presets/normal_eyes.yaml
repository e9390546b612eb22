# Range, cone, reaction time, speed near and far, the light that it needs at 8 m, and the margin that keeps a target at the edge.
wary: 1
duration: 5
profiles:
  guard: {senses: {eyes: normal_eyes}, awareness: {gain: 0.5}}
actors:
  guard: {profile: guard, position: [0, 0]}
  near: {position: [5, 0], velocity: &walking [0, 1.5]}
  far: {position: [30, 0], velocity: *walking}
  still: {position: [30, 0]}
  too_far: {position: [30.5, 0]}
  aside: {position: [5.150, 8.572]}       # 59 degrees off
  outside: {position: [4.848, 8.746]}     # 61 degrees off
  dim: {position: [8, 0], light: 0.14}
  dark: {position: [8, 0], light: 0.13}
  body: {item: true, evidence: corpse, tampered: true, alarm: 0.9, position: [6, 0]}
script:
  - {at: 1, set: {actor: far, position: [33, 0]}}
  - {at: 1, set: {actor: aside, position: [4.384, 8.988]}}
  - {at: 2, set: {actor: far, position: [34, 0]}}
  - {at: 2.5, set: {actor: far, position: [60, 0]}}
  - {at: 3.5, set: {actor: far, position: [70, 0]}}
expect:
  - {at: 0.3, observer: guard, target: near, known: true, awareness: 0}
  - {at: 1, observer: guard, target: near, awareness: 0.35}    # 0.5 x 1 x (1 - 0.3)
  - {at: 1, observer: guard, target: far, awareness: 0.0875}     # 0.5 x 0.25 x (1 - 0.3)
  - {at: 1, observer: guard, target: still, awareness: 0.035}     # 0.4 of that
  - {at: 1, observer: guard, target: body, awareness: 0.9}
  - {event: sensed, target: too_far, count: 0}
  - {event: sensed, target: aside, count: 1}
  - {event: lost, target: aside, count: 0}
  - {event: sensed, target: outside, count: 0}
  - {event: sensed, target: dim, count: 1}
  - {event: sensed, target: dark, count: 0}
  - {event: lost, target: far, reason: range, times: [2]}
  - {at: 4, observer: guard, target: far, position: [33, 0]}

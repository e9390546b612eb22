# Range, cone, reaction time, speed near and far, the light that it needs at 8 m, and the margin that keeps a target at the edge.
wary: 1
duration: 5
profiles:
  guard: {senses: {eyes: hard_eyes}, awareness: {gain: 0.5}}
actors:
  guard: {profile: guard, position: [0, 0]}
  near: {position: [10, 0], velocity: &walking [0, 1.5]}
  far: {position: [45, 0], velocity: *walking}
  still: {position: [45, 0]}
  too_far: {position: [45.5, 0]}
  aside: {position: [2.756, 9.613]}       # 74 degrees off
  outside: {position: [2.419, 9.703]}     # 76 degrees off
  dim: {position: [8, 0], light: 0.06}
  dark: {position: [8, 0], light: 0.05}
  body: {item: true, evidence: corpse, tampered: true, alarm: 0.9, position: [6, 0]}
script:
  - {at: 1, set: {actor: far, position: [50, 0]}}
  - {at: 1, set: {actor: aside, position: [1.908, 9.816]}}
  - {at: 2, set: {actor: far, position: [51, 0]}}
  - {at: 2.5, set: {actor: far, position: [53, 0]}}
  - {at: 3.5, set: {actor: far, position: [55, 0]}}
expect:
  - {at: 0.1, observer: guard, target: near, known: true, awareness: 0}
  - {at: 1, observer: guard, target: near, awareness: 0.6375}    # 0.5 x 1.5 x (1 - 0.15)
  - {at: 1, observer: guard, target: far, awareness: 0.255}     # 0.5 x 0.6 x (1 - 0.15)
  - {at: 1, observer: guard, target: still, awareness: 0.102}     # 0.4 of that
  - {at: 1, observer: guard, target: body, awareness: 0.9}
  - {event: sensed, target: too_far, count: 0}
  - {event: sensed, target: aside, count: 1}
  - {event: lost, target: aside, count: 0}
  - {event: sensed, target: outside, count: 0}
  - {event: sensed, target: dim, count: 1}
  - {event: sensed, target: dark, count: 0}
  - {event: lost, target: far, reason: range, times: [2]}
  # It follows the target for a second, and no longer.
  - {at: 4, observer: guard, target: far, position: [53, 0]}

# With Z up, two numbers are x and y, heights run along z, and right (facing x up) is -y.
wary: 1
duration: 2
up: z
level:
  boxes: [{min: [8, -1, 0], max: [9, 1, 1]}]
  walls: [{from: [5, 99.5], to: [5, 101]}]
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 120, vertical_fov: 20}}
actors:
  guard: {profile: guard, position: [0, 0]}
  standing: {position: [10, 0]}
  crouching: {position: [10, 0.1], points: [0.5]}
  aside: {position: [10, 8]}
  overhead: {position: [10, 0, 8]}
  leaner: {profile: guard, position: [0, 100], eye: [0, 1.6, 2]}
  lurker: {position: [10, 100]}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {standing: 1, aside: 1}}
  - {at: 1, observer: guard, target: aside, position: [10, 8, 0]}
  - {at: 1, observer: leaner, target: lurker, score: 1}

# With from_eye, a point outside the cone is not visible, however the observer turns; and one inside is enough.
wary: 1
duration: 3
profiles:
  guard: {senses: {eyes: {type: sight, from_eye: true, fov: 60}}}
actors:
  guard: {profile: guard}
  bus: {position: [10, 0], facing: [0, 1], points: [[-9, 1.6, 0], [0, 1.6, 0], [3, 1.6, 0], [9, 1.6, 0]]}
script:
  - {at: 1, set: {actor: guard, facing: [1, -1]}}
  - {at: 2, set: {actor: guard, facing: [10, 3]}}
expect:
  - {at: 1, observer: guard, target: bus, score: 0.5}
  - {at: 2, observer: guard, target: bus, score: 0.25}
  - {at: 3, observer: guard, target: bus, score: 0.75}

# Every file in walls/ is this one wall: across x = 5, from 1 to 3 in y and from 1 to 4 in z.
# The tests put each file's name in place of this one's.
wary: 1
duration: 0.1
level: {meshes: [{file: walls/plain.obj}]}
actors:
  guard: {profile: {senses: {eyes: {type: sight, fov: 360}}}, team: guards, eye: 0}
  hidden_low_left: {position: [10, 2.1, 2.2], points: [0]}
  hidden_low_right: {position: [10, 2.2, 7.9], points: [0]}
  hidden_high_left: {position: [10, 5.8, 2.1], points: [0]}
  hidden_high_right: {position: [10, 5.9, 7.8], points: [0]}
  just_behind: {position: [5.05, 2, 2], points: [0]}
  just_before: {position: [4.95, 2, 2], points: [0]}
  below: {position: [10, 1.9, 5], points: [0]}
  above: {position: [10, 6.1, 5], points: [0]}
  left: {position: [10, 4, 1.9], points: [0]}
  right: {position: [10, 4, 8.1], points: [0]}
expect:
  - {at: 0.1, observer: guard, selector: focus, scores: {just_before: 1, below: 1, above: 1, left: 1, right: 1}}

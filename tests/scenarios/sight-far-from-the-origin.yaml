# Centimetres still count 100,000 km from the origin.
wary: 1
duration: 1
level:
  boxes: [{min: [100000004, 0.5], max: [100000005, 2]}]
profiles:
  guard:
    senses: {eyes: {type: sight, range: 10}}
actors:
  guard: {profile: guard, position: [100000000, 0]}
  at_range: {position: [100000010, 0]}
  past_range: {position: [100000010.01, 0]}
  beside_box: {position: [100000005.5, 0.54]}
  behind_box: {position: [100000005.5, 0.56]}
  at_the_origin: {position: [0, 0]}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {at_range: 1, beside_box: 1}}
  - {at: 1, observer: guard, target: beside_box, position: [100000005.5, 0.54]}

# Limits are inclusive and distance 0 is inside. With vertical_fov the two angles are separate limits, so a corner
# that a round cone misses is seen.
wary: 1
duration: 1
profiles:
  round:
    senses: {eyes: {type: sight, range: 10, fov: 90}}
  square:
    senses: {eyes: {type: sight, fov: 90, vertical_fov: 60}}
  wide:
    senses: {eyes: {type: sight, fov: 270}}
actors:
  round: {profile: round, position: [0, 0]}
  at_range: {position: [10, 0]}
  past_range: {position: [10.01, 0]}
  on_edge: {position: [5, 5]}
  past_edge: {position: [5, 5.01]}
  up_on_edge: {position: [5, 5, 0]}
  round_corner: {position: [5, 2.8, 4.9]}
  on_top: {position: [0, 0]}
  square: {profile: square, position: [0, 100]}
  corner: {position: [5, 2.8, 104.9]}
  too_high: {position: [5, 3, 100]}
  too_low: {position: [5, -3, 100]}
  too_wide: {position: [5, 105.1]}
  wide: {profile: wide, position: [0, 200]}
  over_shoulder: {position: [-5, 205]}
  behind: {position: [-5, 204.9]}
expect:
  - {at: 1, observer: round, selector: focus, scores: {at_range: 1, on_edge: 1, up_on_edge: 1, on_top: 1}}
  - {at: 1, observer: square, selector: focus, scores: {corner: 1}}
  - {at: 1, observer: wide, selector: focus, scores: {over_shoulder: 1}}

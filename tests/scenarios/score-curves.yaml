# At 12.5 m, a quarter of the way between the keys: linear 0.8, step 1, smooth 1 - 0.8 x 0.15625. Flat outside.
wary: 1
duration: 1
curves:
  falling: [[10, 1], [20, 0.2]]
profiles:
  linear: {senses: {eyes: {type: sight, distance_curve: falling}}}
  step: {senses: {eyes: {type: sight, distance_curve: {keys: [[10, 1], [20, 0.2]], interpolation: step}}}}
  smooth: {senses: {eyes: {type: sight, distance_curve: {keys: [[10, 1], [20, 0.2]], interpolation: smooth}}}}
actors:
  linear: {profile: linear, team: guards, position: [0, 0]}
  step: {profile: step, team: guards, position: [0, 0]}
  smooth: {profile: smooth, team: guards, position: [0, 0]}
  before: {position: [5, 0]}
  between: {position: [12.5, 0]}
  on_key: {position: [20, 0]}
  after: {position: [25, 0]}
expect:
  - {at: 1, observer: linear, selector: focus, scores: {before: 1, between: 0.8, on_key: 0.2, after: 0.2}}
  - {at: 1, observer: step, selector: focus, scores: {before: 1, between: 1, on_key: 0.2, after: 0.2}}
  - {at: 1, observer: smooth, selector: focus, scores: {before: 1, between: 0.875, on_key: 0.2, after: 0.2}}

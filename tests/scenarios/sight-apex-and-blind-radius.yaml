# back_offset moves the apex for the angle alone, and `near` is a blind radius. Cones inherit both from their sense.
wary: 1
duration: 1
profiles:
  guard:
    senses: {eyes: {type: sight, range: 10, fov: 90, back_offset: 2}}
  tower:
    senses:
      eyes: {type: sight, near: 3, fov: 60, cones: [{range: 10}, {range: 20, fov: 180, strength: 0.5}]}
actors:
  guard: {profile: guard, position: [0, 0]}
  beside: {position: [0, 1.9]}
  further_aside: {position: [0, 2.1]}
  at_heel: {position: [-1, 0]}
  behind_apex: {position: [-3, 0]}
  at_range: {position: [10, 0]}
  tower: {profile: tower, position: [0, 100]}
  at_foot: {position: [2.9, 100]}
  at_near: {position: [3, 100]}
  aside: {position: [4, 104]}
  far: {position: [15, 100]}
  too_far: {position: [21, 100]}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {beside: 1, at_heel: 1, at_range: 1}}
  - {at: 1, observer: tower, selector: focus, scores: {at_near: 1, aside: 0.5, far: 0.5}}

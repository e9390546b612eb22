# Two seconds in view raise the alarm, near or far, bright or dim. Everyone else gets away.
wary: 1
duration: 8
actors:
  camera: {profile: security_camera, team: guards, position: [0, 0]}
  guard: {profile: stealth_guard, team: guards, position: [-500, 0]}
  near: {team: thieves, position: [2, 0]}
  far: {team: thieves, position: [20, 0], light: 0.5}
  dim: {team: thieves, position: [12, 0], light: 0.3}
  dim_and_far: {team: thieves, position: [13, 0], light: 0.3}
  dasher: {team: thieves, position: [10, 0]}
  too_far: {team: thieves, position: [20.5, 0]}
  underneath: {team: thieves, position: [1.4, 0]}
  aside: {team: thieves, position: [10, 4.9]}
  in_the_dark: {team: thieves, position: [10, 0], light: 0.29}
script:
  - {at: 0.8, set: {actor: dasher, position: [10, 10]}}
  - {at: 1, noise: {source: underneath}}
expect:
  - {event: sensed, observer: camera, count: 4}
  - {event: stage, observer: camera, to: aware, times: [2, 2, 2]}
  - {event: stage, observer: guard, to: aware, times: [2, 2, 2]}
  - {event: forgotten, target: dasher, times: [3.4]}
  - {event: relayed, target: dasher, count: 0}
  - {event: target, observer: camera, count: 1}

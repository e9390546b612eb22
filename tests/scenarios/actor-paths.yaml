# A path starts from the actor's position, turns it, and loops to the first point: 2 s to it, then 8 s a lap.
wary: 1
duration: 13
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 20}}
  camera:
    senses: {eyes: {type: sight, fov: 360}}
actors:
  camera: {profile: camera, team: guards, position: [0, 9]}
  walker: {profile: guard, team: thieves, position: [0, 0], path: {points: [[2, 0], [2, 4]], speed: 1, loop: true}}
  statue: {team: guards, position: [2, 20]}
expect:
  - {at: 1, observer: camera, target: walker, position: [1, 0], within: 0.101}
  - {at: 7, observer: camera, target: walker, position: [2, 3], within: 0.101}
  - {at: 12, observer: camera, target: walker, position: [2, 2], within: 0.101}
  - {event: sensed, observer: walker, target: statue, times: [2, 10]}
  - {event: lost, observer: walker, target: statue, reason: angle, times: [6]}

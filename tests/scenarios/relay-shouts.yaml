# A shout of 15 m. It goes 7.5 m through a wall that passes half, and round a corner while the way counts as 15 m or
# less. The nearest two who hear it are told, though a deaf spot lies nearer. A radio reaches everyone.
wary: 1
duration: 4
profiles:
  guard:
    senses: {eyes: {type: sight, range: 1}}
    relay: {shout: true, radius: 15, repeat: 0}
level:
  walls:
    - {from: [-2, -90], to: [-2, 90]}
    - {from: [2, -90], to: [2, 2], passes_sound: 0}
    - {from: [2, 3], to: [2, 90], passes_sound: 0}
    - {name: door, from: [2, 2], to: [2, 3], passes_sound: 0.3, door: true, enabled: false}
actors:
  caller: {profile: guard, team: guards, facing: [0, 1]}
  near_wall: {profile: guard, team: guards, position: [-7, 0]}
  far_wall: {profile: guard, team: guards, position: [-9, 0]}
  round_corner: {profile: guard, team: guards, position: [10, 0]}
  deaf_spot: {profile: guard, team: guards, position: [2.5, -9]}
  open_air: {profile: guard, team: guards, position: [0, -14.9]}
  thief: {team: thieves, position: [0, 0.5]}
script:
  - {at: 1, relay: {from: caller, radius: 15, shout: true, max_recipients: 2}}
  - {at: 2, occluder: {name: door, enabled: true}}
  - {at: 2, relay: {from: caller, radius: 15, shout: true}}
  - {at: 3, relay: {from: caller, radius: 15}}
expect:
  - {event: relayed, observer: near_wall, times: [0, 1, 2, 3]}
  - {event: relayed, observer: far_wall, times: [3]}
  - {event: relayed, observer: round_corner, times: [0, 1, 3]}
  - {event: relayed, observer: deaf_spot, times: [3]}
  - {event: relayed, observer: open_air, times: [0, 2, 3]}

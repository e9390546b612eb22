# What each listener makes of one shot behind a wall's end, and then of one in a sealed cell with a vent.
wary: 1
duration: 6
up: z
profiles:
  plain: {senses: {ears: {type: hearing}}}
  keen: {senses: {ears: {type: hearing, paths: true, detour: 0}}}
  fair: {extends: keen, senses: {ears: {remember_via: true}}}
level:
  ground: {plane: 10, cell_size: 0.25}
  walls:
    - {from: [3, -90], to: [3, 4], passes_sound: 0}
    - {from: [-3, -90], to: [-3, 90], passes_sound: 0}
  links:
    - {name: vent, from: [-4, 0, 11.2], to: [-2, 0, 11.2], extra_length: 4, passes_sound: 0.5, walkable: false}
actors:
  plain: {profile: plain, position: [0, 0, 10], eye: 1.2, team: guards}
  keen: {profile: keen, position: [0, 0, 10], eye: 1.2, team: guards}
  fair: {profile: fair, position: [0, 0, 10], eye: 1.2, team: guards}
  thief: {position: [6, 0, 10]}
script:
  - {at: 1, every: 1, noise: {source: thief}}
  - {at: 1.5, set: {actor: thief, position: [0, 5, 10]}}
  - {at: 2.5, set: {actor: thief, position: [-6, 0, 10]}}
  - {at: 3.5, link: {name: vent, enabled: false}}
expect:
  - {event: sensed, observer: plain, times: [2]}
  - {at: 1.2, observer: keen, fact: ears.strength, is: 0.5, within: 0.01}
  - {at: 1.2, observer: keen, fact: ears.via, is: [3, 4, 11.2], within: 0.1}
  - {at: 1.2, observer: keen, target: thief, position: [6, 0, 10]}
  - {at: 1.2, observer: fair, target: thief, position: [3, 4, 11.2], within: 0.1}
  - {at: 1.2, observer: fair, fact: ears.via, is: [3, 4, 11.2], within: 0.1}
  # In the open, it comes from the source itself.
  - {at: 2.2, observer: keen, fact: ears.via, is: [0, 5, 10]}
  - {at: 2.2, observer: fair, target: thief, position: [0, 5, 10]}
  - {at: 3.2, observer: keen, fact: ears.strength, is: 0.25}
  - {at: 3.2, observer: keen, fact: ears.via, is: [-2, 0, 11.2]}
  - {event: sensed, observer: keen, times: [1, 2, 3]}

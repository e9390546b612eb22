# For `grace` seconds after contact ends the remembered position follows the target, and then it stops.
wary: 1
duration: 4
profiles:
  guard:
    senses: {eyes: {type: sight, grace: 1}}
    awareness: {gain: 0.4}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 1, set: {actor: thief, position: [-10, 0]}}
  - {at: 1.8, set: {actor: thief, position: [-50, 5]}}
  - {at: 2, set: {actor: thief, position: [-10, 9]}}
expect:
  - {event: lost, times: [1]}
  - {at: 1.5, observer: guard, target: thief, position: [-10, 0], awareness: 0.4}
  - {at: 1.5, observer: guard, fact: focus.visible, is: false}
  - {at: 4, observer: guard, target: thief, position: [-50, 5]}

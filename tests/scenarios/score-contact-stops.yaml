# The contact time stops when the contact ends and restarts with the next; the distance stays that of the stimulus.
wary: 1
duration: 4
profiles:
  guard:
    senses:
      eyes:
        type: sight
        memory: forever
        contact_curve: [[0, 0], [2, 1]]
        age_curve: [[0, 1], [4, 0]]
        distance_curve: [[0, 1], [20, 0]]
    awareness: {decay: 0}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 0]}
script:
  - {at: 1, set: {actor: thief, light: 0}}
  - {at: 1.5, set: {actor: guard, position: [8, 0]}}
  - {at: 3, set: {actor: thief, light: 1}}
expect:
  - {at: 1, observer: guard, target: thief, score: 0.25, awareness: 0.125}
  - {at: 3, observer: guard, target: thief, score: 0.125}
  - {at: 4, observer: guard, target: thief, score: 0.45, awareness: 0.35}
  - {event: expired, count: 0}

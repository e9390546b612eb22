# Tracking makes a record that outlives its entries and a `forget`. Untracking ends it.
wary: 1
duration: 5
profiles:
  guard:
    senses: {eyes: {type: sight, memory: 0.5}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [-10, 0]}
script:
  - {at: 0, track: {observer: guard, target: thief}}
  - {at: 1, set: {actor: thief, position: [10, 0]}}
  - {at: 1.5, set: {actor: thief, position: [-10, 0]}}
  - {at: 3, forget: {observer: guard, target: thief}}
  - {at: 4, untrack: {observer: guard, target: thief}}
expect:
  - {at: 0.5, observer: guard, target: thief, known: true, position: null, awareness: 0}
  - {at: 3, observer: guard, target: thief, known: true, position: [10, 0], awareness: 0}
  - {at: 3.5, observer: guard, target: thief, known: true, position: null}
  - {at: 4.5, observer: guard, target: thief, known: false}

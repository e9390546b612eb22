# A newcomer displaces the lowest meter out of contact, never a tracked record, and one in contact only by being the
# nearest or by a hit.
wary: 1
duration: 6
profiles:
  guard:
    max_records: 3
    senses: {eyes: {type: sight}, pain: {type: damage}}
    awareness: {gain: 0.1, decay: 0}
actors:
  guard: {profile: guard, position: [0, 0]}
  tracked: {position: [-50, 0]}
  high: {position: [-50, 1]}
  low: {position: [-50, 2]}
  sniper: {position: [-50, 3]}
script:
  - {at: 0, track: {observer: guard, target: tracked}}
  - {at: 0, increase: {observer: guard, target: high, amount: 0.6}}
  - {at: 0, increase: {observer: guard, target: low, amount: 0.2}}
  - {at: 1, spawn: {actor: first, position: [10, 0]}}
  - {at: 2, spawn: {actor: second, position: [12, 0]}}
  - {at: 3, spawn: {actor: between, position: [11, 0]}}
  - {at: 4, spawn: {actor: nearest, position: [5, 0]}}
  - {at: 5, damage: {target: guard, source: sniper, amount: 1}}
expect:
  - {event: forgotten, target: low, times: [1]}
  - {event: forgotten, target: high, times: [2]}
  - {event: sensed, target: between, count: 0}
  - {event: forgotten, target: second, times: [4]}
  - {event: forgotten, target: first, times: [5]}
  - {event: forgotten, count: 4}
  - {at: 6, observer: guard, target: nearest, awareness: 0.2}
  - {at: 6, observer: guard, target: sniper, awareness: 1}

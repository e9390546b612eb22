# With two stages caps do not apply, any increase lasts 5 s, only a full decrease clears it, and an entry that never
# counted does not prolong it.
wary: 1
duration: 7
profiles:
  guard:
    senses:
      ears: {type: hearing, max_awareness: 0.2, memory: 1}
      radar: {type: proximity, range: 12, mode: none}
actors:
  guard: {profile: guard, position: [0, 0]}
  heard: {position: [10, 0]}
  told: {position: [50, 0]}
  cleared: {position: [60, 0]}
script:
  - {at: 0, noise: {source: heard, max_awareness: 0.1}}
  - {at: 1, increase: {observer: guard, target: told, amount: 0.01, max: 0.02}}
  - {at: 2, decrease: {observer: guard, target: told, amount: 0.9}}
  - {at: 1, set_awareness: {observer: guard, target: cleared, amount: 0.3}}
  - {at: 2, decrease: {observer: guard, target: cleared, amount: 1}}
expect:
  - {at: 1, observer: guard, target: heard, awareness: 1}
  - {event: stage, target: heard, times: [0, 1.5]}
  - {at: 3, observer: guard, target: told, awareness: 1}
  - {event: stage, target: told, from: aware, to: unaware, times: [6]}
  - {event: stage, target: cleared, times: [1, 2]}

# An increase or a set is evidence, and restarts the delay; a decrease is not. A set may lower the meter.
wary: 1
duration: 6
profiles:
  guard:
    senses: {eyes: {type: sight}}
    awareness: {forget_delay: 1}
actors:
  guard: {profile: guard, position: [0, 0]}
  a: {position: [-10, 0]}
  b: {position: [-10, 1]}
  c: {position: [-10, 2]}
  seen: {position: [10, 0]}
script:
  - {at: 0, increase: {observer: guard, target: a, amount: 0.6, position: [3, 4]}}
  - {at: 0.5, decrease: {observer: guard, target: a, amount: 0.2}}
  - {at: 0, increase: {observer: guard, target: b, amount: 0.6}}
  - {at: 2, increase: {observer: guard, target: b, amount: 0.5, max: 0.2}}
  - {at: 0, set_awareness: {observer: guard, target: c, amount: 1}}
  - {at: 2, set_awareness: {observer: guard, target: c, amount: 0.5}}
  - {at: 2, forget: {observer: guard, target: seen}}
expect:
  - {at: 2, observer: guard, target: a, awareness: 0.3, position: [3, 4]}
  - {at: 3, observer: guard, target: b, awareness: 0.5}
  - {at: 4, observer: guard, target: b, awareness: 0.4}
  - {at: 4, observer: guard, target: c, awareness: 0.4}
  - {event: lost, target: seen, times: [2]}
  - {event: forgotten, target: seen, times: [2]}
  - {event: sensed, target: seen, times: [0, 2]}
  - {at: 2.5, observer: guard, target: seen, awareness: 0.5}

# A noise will do until someone is seen. Then light and the middle of the view decide.
wary: 1
duration: 12
profiles:
  guard: {senses: {eyes: {type: sight}, ears: {type: hearing}}, selectors: {enemy: best_in_view}}
actors:
  guard: {profile: guard, position: [0, 0]}
  heard: {position: [-1, 0]}
  a: {position: [10, 10], light: 0.2, perceivable: false}
  b: {position: [10, -10], light: 0.2, perceivable: false}
script:
  - {at: 0, every: 0.2, noise: {source: heard}}
  - {at: 2, set: {actor: a, perceivable: true}}
  - {at: 2, set: {actor: b, perceivable: true}}
  - {at: 4, set: {actor: b, light: 0.3}}
  - {at: 5, set: {actor: b, light: 1}}
  - {at: 7, set: {actor: a, light: 1, position: [10, 0]}}
  - {at: 9, every: 1.2, set: {actor: b, position: [10, -1]}}
  - {at: 9, set: {actor: a, position: [10, 2]}}
  - {at: 9.6, every: 1.2, set: {actor: b, position: [10, -3]}}
expect:
  - {event: target, target: heard, times: [0]}
  - {event: target, target: a, times: [2, 7]}
  - {event: target, target: b, times: [5]}

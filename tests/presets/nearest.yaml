# At each distance, a rival that is nearer by less than the margin is ignored, and one nearer by more takes over.
wary: 1
duration: 14
profiles:
  guard: {senses: {eyes: {type: sight, range: 40}}, selectors: {enemy: nearest}}
actors:
  guard: {profile: guard, team: red, position: [0, 0]}
  friend: {team: red, position: [1, 0]}
  a: {team: blue, position: [30, 0]}
  b: {team: blue, position: [31, 0]}
script:
  - {at: 0.5, set: {actor: b, position: [5, 0]}}      # inside the first second
  - {at: 0.8, set: {actor: b, position: [27.7, 0]}}
  - {at: 2, set: {actor: b, position: [27.5, 0]}}
  - {at: 4, set: {actor: b, position: [10, 0]}}
  - {at: 4, set: {actor: a, position: [8.7, 0]}}
  - {at: 5, set: {actor: a, position: [8.6, 0]}}
  - {at: 7, set: {actor: a, position: [2, 0]}}
  - {at: 7, set: {actor: b, position: [1.5, 0]}}
  - {at: 8, set: {actor: b, position: [1.4, 0]}}
  # They jostle, each the nearer by turns.
  - {at: 9, set: {actor: b, position: [10, 0]}}
  - {at: 9, every: 1.2, set: {actor: a, position: [10.5, 0]}}
  - {at: 9.6, every: 1.2, set: {actor: a, position: [9.5, 0]}}
expect:
  - {event: target, target: a, times: [0, 5]}
  - {event: target, target: b, times: [2, 8]}
  - {event: target, count: 4}
  - {at: 14, observer: guard, fact: enemy.engage, is: true}

# Only the same sense and tag join a record without an actor. It passes `detects`, its number is never used twice,
# and manual tracking ignores it.
wary: 1
duration: 5
profiles:
  guard:
    senses:
      ears: {type: hearing, detects: [hostile], memory: 0.5}
      sixth: {type: custom, memory: 0.5}
  tracker: {extends: guard, tracking: manual}
actors:
  guard: {profile: guard, position: [0, 0]}
  tracker: {profile: tracker, position: [0, 0]}
script:
  - {at: 0, noise: {position: [5, 0], tag: glass}}
  - {at: 0.1, noise: {position: [5, 0], tag: wood}}
  - {at: 0.2, noise: {position: [7, 0], tag: glass}}
  - {at: 0.3, stimulus: {sense: sixth, observer: guard, position: [7, 0], strength: 0.1}}
  - {at: 3, noise: {position: [7, 0], tag: glass}}
expect:
  - {at: 0.5, observer: guard, selector: focus, scores: {"?1": 0.65, "?2": 0.75, "?3": 0.1}}
  - {at: 0.5, observer: guard, fact: ears.relation, is: neutral}
  - {at: 3.5, observer: guard, selector: focus, scores: {"?4": 0.65}}
  - {event: sensed, observer: tracker, count: 0}

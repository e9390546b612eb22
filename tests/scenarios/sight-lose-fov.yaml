# A target at 40 degrees is kept but not gained by a cone of 60 that widens to 100.
wary: 1
duration: 4
profiles:
  guard:
    senses: {eyes: {type: sight, fov: 60, lose_fov: 100}}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [10, 8.4]}
script:
  - {at: 1, set: {actor: thief, position: [10, 0]}}
  - {at: 2, set: {actor: thief, position: [10, 8.4]}}
  - {at: 3, set: {actor: thief, position: [10, 12]}}
  - {at: 3.5, set: {actor: thief, position: [10, 8.4]}}
expect:
  - {event: sensed, times: [1]}
  - {event: lost, reason: angle, times: [3]}

# A removed target is replaced at once, though the selector is not due, with one event for the net change.
wary: 1
duration: 2
profiles:
  guard:
    senses: {eyes: {type: sight}}
    selectors: {enemy: {interval: 60, switch: {cooldown: 60}}}
actors:
  guard: {profile: guard, position: [0, 0]}
  first: {position: [10, 0]}
  second: {position: [11, 0]}
script:
  - {at: 1, remove: {actor: first}}
expect:
  - {event: target, times: [0, 1]}
  - {event: target, previous: first, target: second, times: [1]}
  - {event: engage, value: false, count: 0}

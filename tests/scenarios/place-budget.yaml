# With next to no budget, the first query runs and the second must wait for that to be paid off.
wary: 1
duration: 3
profiles:
  guard: {senses: {eyes: {type: sight}}, places: {spot: {generator: ring, radius: 5}}}
level: {ground: {budget: 1}}
actors:
  first: {profile: guard, team: guards, position: [0, 0]}
  second: {profile: guard, team: guards, position: [0, 50]}
expect:
  - {event: place, count: 1}

# It notices pickups all around, and nothing else.
wary: 1
duration: 1
profiles:
  bot: {senses: {loot: pickup_sensor}, awareness: {}}
level:
  walls: [{from: [3, -5], to: [3, 5]}]
actors:
  bot: {profile: bot, position: [0, 0]}
  behind: {item: true, tags: [pickup.health], position: [-20, 0]}
  too_far: {item: true, tags: [pickup.health], position: [-21, 0]}
  walled_off: {item: true, tags: [pickup.ammo], position: [6, 0]}
  crate: {item: true, tags: [cover], position: [1, 0]}
  person: {position: [1, 1]}
expect:
  - {event: sensed, count: 1}
  - {at: 1, observer: bot, target: behind, known: true, awareness: 0}

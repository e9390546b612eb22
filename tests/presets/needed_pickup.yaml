# Need outweighs distance, the nearer of two alike wins, and a bot that lacks nothing wants nothing.
wary: 1
duration: 8
profiles:
  bot: {senses: {eyes: normal_eyes, loot: pickup_sensor}, selectors: {pickup: needed_pickup}}
actors:
  bot: {profile: bot, position: [0, 0], attributes: {health: 97, max_health: 100, ammo: 30, max_ammo: 30}}
  person: {position: [2, 0]}
  far_shells: {item: true, tags: [pickup.ammo], gives: ammo, position: [-9, 0]}
  shells: {item: true, tags: [pickup.ammo], gives: ammo, position: [4, 0]}
  medkit: {item: true, tags: [pickup.health], gives: health, position: [0, 16]}
script:
  - {at: 1, set: {actor: bot, attributes: {ammo: 15}}}
  - {at: 2.5, set: {actor: bot, position: [-3.5, 0]}}      # far_shells are now a little nearer
  - {at: 4, set: {actor: bot, attributes: {health: 20}}}
  - {at: 6, set: {actor: bot, attributes: {health: 100, ammo: 30}}}
expect:
  - {event: target, target: shells, times: [1]}
  - {event: target, target: medkit, times: [4]}
  - {event: target, target: null, times: [6]}
  - {event: target, count: 3}
  - {at: 5, observer: bot, fact: pickup.engage, is: true}

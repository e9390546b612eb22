# One bot fights and loses its enemy; the other hears gunfire, is shot, and looks for health.
wary: 1
duration: 10
actors:
  bot: {profile: shooter_bot, team: red, position: [0, 0]}
  enemy: {team: blue, position: [10, 0]}

  listener: {profile: shooter_bot, team: red, position: [0, 100], attributes: {health: 100, max_health: 100}}
  gunner: {team: blue, position: [-10, 100]}
  medkit: {item: true, tags: [pickup.health], gives: health, position: [0, 105]}
script:
  - {at: 2, set: {actor: enemy, camouflage: 1}}
  - {at: 0, every: 0.5, noise: {source: gunner, radius: 100, tag: shot}}
  - {at: 5, damage: {source: gunner, target: listener, amount: 40}}
  - {at: 5, set: {actor: listener, attributes: {health: 60}}}
expect:
  - {event: engage, observer: bot, selector: enemy, times: [0.524, 7.35]}
  - {at: 5, observer: listener, target: gunner, stage: alerted}
  - {at: 5, observer: listener, fact: enemy.target, is: gunner}
  - {event: engage, observer: listener, selector: enemy, times: [5]}
  - {event: target, observer: listener, selector: pickup, target: medkit, times: [5]}

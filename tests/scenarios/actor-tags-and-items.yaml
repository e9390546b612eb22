# Dotted tags match their parents, queries nest, and items need an `items` query. An item's noise is like any other.
wary: 1
duration: 1
profiles:
  guard:
    senses:
      eyes: {type: sight, tags: {all: [human, {none: [human.child]}, {any: [armed, masked]}]}, items: pickup}
      feel: {type: proximity, range: 20, tags: false, items: pickup.ammo, mode: none}
      ears: {type: hearing}
    selectors: {people: {}, loot: {tags: false, items: pickup}}
actors:
  guard: {profile: guard, position: [0, 0]}
  robber: {tags: [human.adult, masked], position: [5, 0]}
  child: {tags: [human.child, armed], position: [6, 0]}
  baker: {tags: [human.adult], position: [7, 0]}
  robot: {tags: [humanoid, armed], position: [8, 0]}
  medkit: {item: true, tags: [pickup.health], position: [9, 0]}
  shells: {item: true, tags: [pickup.ammo.shells], position: [9, 1]}
  radio: {item: true, tags: [human, armed], position: [10, 0]}
script:
  - {at: 0.5, noise: {source: radio}}
expect:
  - {at: 0.5, observer: guard, selector: people, scores: {robber: 1}}
  - {at: 0.5, observer: guard, selector: loot, scores: {medkit: 1, shells: 2}}
  - {event: sensed, sense: feel, count: 1}
  - {event: sensed, target: radio, times: [0.5]}
  - {at: 1, observer: guard, target: radio, score: 0.5}
  - {at: 1, observer: guard, selector: people, scores: {robber: 1}}

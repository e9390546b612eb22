# In a fight, an actor goes to the first of its places that has a position, and faces its target. Here z is up.
wary: 1
duration: 12
up: z
profiles:
  soldier:
    senses: {eyes: {type: sight, fov: 360}}
    awareness: {gain: 100}
    places:
      best: {generator: points, items: turret}
      next: {generator: points, items: trench}
actors:
  soldier: {profile: soldier, team: blue, reacts: true}
  turret: {item: true, tags: [turret], position: [0, 4]}
  trench: {item: true, tags: [trench], position: [0, -4]}
script:
  - {at: 2, spawn: {actor: enemy, team: red, position: [8, -4]}}
  - {at: 6, remove: {actor: turret}}
expect:
  - {at: 2, observer: soldier, fact: best.position, is: [0, 4]}
  - {at: 2, actor: soldier, position: [0, 0]}
  - {at: 6, actor: soldier, position: [0, 4], facing: [0.707, -0.707]}
  - {at: 12, actor: soldier, position: [0, -4], facing: [1, 0]}

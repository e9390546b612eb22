# A night at the museum. The thief slips past the dog, forces the side door, draws the watchman off with a stone,
# puts out the chandelier and takes the jewel. Then the bell rings.
#
# The thief and the dog follow the script. The three guards have `reacts`, so where they go is up to what they perceive.
#
#      x 0                16              30        38
#   z  0 +----------------+---------------+---------+
#        | kennel     sentry  stone          captain|
#        |      fountain  |  o    o       | office  |
#        |  dog           |  o lamp o     +---------+
#        |     hedge      |  o    o                 |
#        |                |  showcases    |  jewel  |
#     24   thief         door    gallery     vault  |
#        +----------------+---------------+---------+
wary: 1
duration: 90

senses:
  eyes:
    description: Sharp straight ahead, vague at the edges, and of little use in the dark.
    type: sight
    cones:
      - {range: 16, fov: 70}
      - {range: 7, fov: 150, strength: 0.5}
    min_light: 0.1
    distance_curve: [[3, 1], [16, 0.3]]
  ears:
    description: Each noise makes him more uneasy, but only his eyes can make him sure.
    type: hearing
    detects: [hostile, neutral]
    min_loudness: 0.1
    awareness_gain: 0.25
    max_awareness: 0.7
    repeat_window: 1

profiles:
  guard:
    description: Looks, listens, looks into what he hears, and shouts to the others once he is sure.
    senses:
      eyes: eyes
      ears: ears
      touch: {type: proximity, range: 1.2, awareness_weight: 3}
      pain: {type: damage}
    awareness: {gain: 1, decay: 0.15, forget_delay: 3, aware_duration: 6, hysteresis: 0.03}
    relay: {stage: aware, radius: 25, delay: 0.6, fidelity: 0.8}
    search: {duration: 15, investigate: 4}
    selectors:
      quarry:
        min_stage: suspicious
        tests: [{test: awareness}, {test: age, factor: -0.5}]
        switch: {cooldown: 1, delta: 0.1}
  captain:
    description: A guard whose office has the alarm bell.
    extends: guard
    senses:
      bell: {type: custom, mode: instant, awareness_gain: 0.6}
  dog:
    description: Follows its nose, and can be bribed.
    senses:
      nose: {type: smell, range: 1.5, awareness_weight: 0.5, max_awareness: 0.8}
      snout: {type: proximity, range: 6, items: food, tags: false, mode: none}
      pain: {type: damage}
    awareness: {gain: 0.6, decay: 0.2, forget_delay: 1}
    selectors:
      snack: {items: food, tags: false}

level:
  meshes: [{file: museum.obj, name: museum, passes_sound: 0.3}]
  boxes:
    - {name: side_door, min: [16.1, 0, 19], max: [16.3, 2.5, 21], pivot: [16.2, 0, 21], door: true}
    - {name: hedge, min: [2, 0, 14], max: [9, 2, 15], passes_sight: 0.25, passes_sound: 0.9, solid: true}
  spheres:
    - {name: smoke, center: [11, 1, 21], radius: 3.5, passes_sight: 0, passes_sound: 1, solid: false, enabled: false}
  ambient: 0.05
  lights: [{min: [-2, 0], max: [16, 24], light: 0.35}]        # moonlight in the garden
  lamps:
    - {name: porch, position: [15.5, 2.8, 5.5], range: 7, intensity: 1.5}
    - {name: chandelier, position: [23.5, 3, 12], range: 14, intensity: 1.2}
    - {name: spotlight, position: [35, 4, 17.5], direction: [0, -1, 0], fov: 70, range: 12, intensity: 1.2}
    - {name: desk_lamp, position: [34, 2.8, 5.5], range: 9, intensity: 1.5}
    - {name: torch, carrier: watchman, offset: [0.3, 1.2, 0.2], fov: 50, range: 14, enabled: false}
  din:
    - {center: [10.5, 9.5], radius: 6, level: 0.4}            # the fountain deafens the sentry
    - {min: [30.5, 0.5], max: [37.5, 11], level: 0.6}         # the captain's radio

actors:
  thief:
    team: thieves
    position: [0, 22]
    points: [0.6, 1.2, 1.7]
    path: {points: [[9, 22], [15.2, 20]], speed: 1.5}
  sentry: {profile: guard, team: museum, position: [14, 5.5], facing: [-1, 0.3], reacts: true}
  watchman:
    profile: guard
    team: museum
    position: [28.5, 4]
    path: {points: [[28.5, 17.5], [18, 17.5], [18, 4], [28.5, 4]], speed: 1.1, loop: true}
    reacts: true
  captain: {profile: captain, team: museum, position: [35, 4.5], facing: [-1, 0], reacts: {run: 2.5}}
  dog:
    profile: dog
    team: museum
    position: [1, 12]
    eye: 0.5
    path: &prowl {points: [[1, 21.5], [10, 21.5], [10.5, 12.5], [1, 12]], speed: 1.6, loop: true}
  plinth: {item: true, evidence: theft, alarm: 0.9, position: [35, 17.5], points: [1.1]}

script:
  # The thief leaves a scent across the garden.
  - {at: 0, every: 1, until: 10, scent: {source: thief, lifetime: 8, radius: 0.5}}

  # The dog is on his trail, so he throws it a sausage.
  - {at: 8, spawn: {actor: sausage, item: true, tags: [food.meat], position: [4, 17.5]}}
  - {at: 8.5, set: {actor: dog, path: {points: [[4, 18]], speed: 3}}}
  - {at: 30, remove: {actor: sausage}}
  - {at: 30, set: {actor: dog, path: *prowl}}

  # He forces the side door. The fountain drowns it for the sentry, and the watchman catches only a glimpse.
  - {at: 11, noise: {source: thief, tag: crowbar, radius: 24, loudness: 0.9}}
  - {at: 12, occluder: {name: side_door, yaw: -90}}
  - {at: 12.5, set: {actor: thief, points: [0.5, 0.9], path: {points: [[17.5, 20.3], [20.5, 20.3]], speed: 1.2}}}

  # Crouched behind a showcase, he throws a stone to the far end of the gallery.
  - {at: 17, noise: {position: [24, 2], tag: stone, radius: 24}}
  - {at: 18.2, noise: {position: [23.5, 1.5], tag: stone, radius: 24}}

  # He pulls the chandelier's fuse, and crosses in the dark. The watchman gets out his torch.
  - {at: 19.5, lamp: {name: chandelier, enabled: false}}
  - {at: 22, lamp: {name: torch, enabled: true}}
  - {at: 20, set: {actor: thief, points: [0.6, 1.2, 1.7], path: {points: [[31.5, 20.5], [34.5, 18.6]], speed: 2}}}

  # The jewel sat on a pressure plate.
  - {at: 28, set: {actor: plinth, tampered: true}}
  - {at: 28, stimulus: {sense: bell, observer: captain, position: [35, 17.5], tag: plate}}

  # He runs for it, flings his crowbar at the watchman.
  - {at: 30, set: {actor: thief, path: {points: [[31.5, 20.5], [16, 20]], speed: 3}}}
  - {at: 30.3, every: 0.35, until: 37, noise: {source: thief, tag: running, radius: 9}}
  - {at: 35.7, damage: {source: thief, target: watchman, amount: 20}}

  # He slams the door, drops a smoke bomb, and sprints out of the gate. They are left to guess which way he went.
  - {at: 36.2, set: {actor: thief, path: {points: [[15.5, 20], [9, 22], [-1.5, 22]], speed: 6}}}
  - {at: 36.5, occluder: {name: side_door, yaw: 0}}
  - {at: 36.5, occluder: {name: smoke, enabled: true}}
  - {at: 39.5, set: {actor: thief, perceivable: false}}
  - {at: 42, occluder: {name: smoke, enabled: false}}

expect:
  # The dog finds the trail, never sees the man, and prefers the sausage.
  - {event: sensed, observer: dog, sense: nose, count: 1}
  - {at: 10, observer: dog, fact: snack.target, is: sausage}
  # Nobody hears the crowbar, and one glimpse is not enough.
  - {at: 11.2, observer: sentry, target: thief, known: false}
  - {at: 13, observer: watchman, target: thief, known: true, stage: unaware}
  # The stone draws off both the sentry and the watchman.
  - {at: 19, observer: watchman, fact: quarry.position, is: [23.5, 1.5]}
  - {at: 19, observer: watchman, fact: quarry.engage, is: false}
  - {at: 19.5, observer: watchman, fact: search.target, is: "?1"}
  - {at: 19.5, observer: sentry, fact: search.target, is: "?1"}
  # With the chandelier out, nobody notices him cross the gallery.
  - {at: 28, observer: watchman, target: thief, stage: unaware}
  - {at: 28, observer: sentry, target: thief, stage: unaware}
  # The bell alerts the captain, who makes for the vault.
  - {at: 28.5, observer: captain, fact: stage, is: alerted}
  - {at: 30, observer: captain, fact: search.position, is: [35, 17.5], within: 1.5}
  # The crowbar makes the watchman sure. The others take his word, and all three hunt the thief.
  - {at: 36, observer: watchman, fact: pain.source, is: thief}
  - {at: 36, observer: watchman, target: thief, stage: aware}
  - {at: 38, observer: sentry, target: thief, known: true}
  - {at: 40, observer: sentry, fact: search.target, is: thief}
  - {at: 40, observer: watchman, fact: search.target, is: thief}
  - {at: 40, observer: captain, fact: search.target, is: thief}
  # They give up, go back to their posts, and calm down.
  - {at: 90, actor: sentry, position: [14, 5.5]}
  - {at: 90, actor: captain, position: [35, 4.5], facing: [-1, 0]}
  - {at: 90, observer: watchman, fact: stage, is: unaware}
  - {at: 90, observer: captain, fact: stage, is: unaware}

# A raider fires on two soldiers as they cross a yard. One takes cover and keeps him busy, while the other runs round
# behind the containers and shoots him from the side.
#
#      x 0        9                27         36
#   z  0 +------------------------------------+
#        | flanker                            |
#        |        ##################          |
#        |              =                     |
#        | gunner                    = raider |
#        |         =       ###                |
#        |              =                     |
#     24 +------------------------------------+      = waist high   # above head height
#
# wary chooses the targets and the spots, and `reacts` takes the soldiers there. Shooting is the game's business, so
# here the script does it.
wary: 1
duration: 30

profiles:
  gunner:
    description: Fires from behind the nearest thing that hides him when he ducks, and calls out what he sees.
    extends: shooter_bot
    relay: {stage: aware, radius: 40, delay: 0.3, repeat: 1}
    places: {shelter: {extends: cover, selector: enemy}}
  flanker:
    description: Goes round the side, and keeps his enemy in mind for long enough to get there.
    extends: shooter_bot
    awareness: {aware_duration: 10}
    places: {side: {extends: flank, selector: enemy}}

level:
  boxes:
    - {name: north_wall, min: [0, 0, -0.5], max: [36, 3, 0]}
    - {name: south_wall, min: [0, 0, 24], max: [36, 3, 24.5]}
    - {name: west_wall, min: [-0.5, 0, 0], max: [0, 3, 24]}
    - {name: east_wall, min: [36, 0, 0], max: [36.5, 3, 24]}
    - {name: containers, min: [9, 0, 5], max: [27, 2.6, 7.5]}
    - {name: hut, min: [19, 0, 16.5], max: [22, 2.6, 19.5]}
    - {name: sandbags, min: [15, 0, 9], max: [15.7, 1.1, 11]}
    - {name: barrels, min: [10, 0, 15], max: [11, 1.1, 16.5]}
    - {name: pallets, min: [15, 0, 20], max: [16.5, 1.1, 22]}
    - {name: crate, min: [28, 0, 11], max: [29, 1.1, 13]}

actors:
  gunner:
    profile: gunner
    team: soldiers
    position: [3, 13]
    path: {points: [[12, 12], [26, 14]]}
    reacts: {run: 4}
  flanker:
    profile: flanker
    team: soldiers
    position: [1, 1]
    path: {points: [[7, 4], [7, 10], [12, 12.5], [24, 12.5]]}
    reacts: {run: 4}
  raider: {team: raiders, position: [29.6, 12], facing: [-1, 0], points: &ducked [0.5, 0.9]}

script:
  # The raider stands up and opens fire. The gunner answers from cover, and makes him duck for a while.
  - {at: 4, set: {actor: raider, points: &standing [0.6, 1.2, 1.7]}}
  - {at: 4.2, damage: {source: raider, target: gunner, amount: 15}}
  - {at: 4.2, every: 0.8, until: 6.6, noise: {source: raider, tag: gunshot, radius: 60}}
  - {at: 6, every: 1, until: 12, noise: {source: gunner, tag: gunshot, radius: 60}}
  - {at: 7, set: {actor: raider, points: *ducked}}
  - {at: 8.5, set: {actor: raider, points: *standing}}
  - {at: 8.7, every: 0.8, until: 12, noise: {source: raider, tag: gunshot, radius: 60}}

  # He never looks to his right.
  - {at: 12.5, noise: {source: flanker, tag: gunshot, radius: 60}}
  - {at: 12.6, remove: {actor: raider}}
  - {at: 12.6, set: {actor: flanker, path: {points: [[30, 11]]}}}

expect:
  # The hit sends the gunner behind the barrels, where he stays, and from where he can see to fire.
  - {event: engage, observer: gunner, value: true, times: [4.2]}
  - {at: 6.5, actor: gunner, position: [9.5, 15.7], within: 1}
  - {at: 12, actor: gunner, position: [9.5, 15.7], within: 1}
  - {at: 12, observer: gunner, fact: enemy.visible, is: true}
  # The flanker goes on the gunner's word, with the containers between him and the raider.
  - {at: 5, observer: flanker, fact: enemy.target, is: raider}
  - {at: 7.5, actor: flanker, position: [18, 4.5], within: 2}
  - {at: 8, observer: flanker, fact: enemy.visible, is: false}
  # He comes out level with the raider, or behind him.
  - {at: 12.4, actor: flanker, position: [32, 6], within: 3.5}
  - {at: 12.4, observer: flanker, fact: enemy.visible, is: true}
  # Both give up their spots, and meet at the crate.
  - {at: 13.5, observer: gunner, fact: shelter.position, is: null}
  - {at: 13.5, observer: flanker, fact: side.position, is: null}
  - {at: 30, actor: gunner, position: [26, 14]}
  - {at: 30, actor: flanker, position: [30, 11]}

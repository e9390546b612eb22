# Each guard is told where its thief is, and has no search, so it goes there by whatever way there is.
wary: 1
duration: 14
profiles:
  guard: {senses: {ears: {type: hearing}}, awareness: {aware_duration: forever}}
level:
  boxes:
    - {name: cage_west, min: [8, -2], max: [8.2, 2]}
    - {name: cage_east, min: [12, -2], max: [12.2, 2]}
    - {name: cage_north, min: [8, -2], max: [12.2, -1.8]}
    - {name: cage_south, min: [8, 1.8], max: [12.2, 2]}
    - {name: shutter, min: [7, 95], max: [7.2, 105], enabled: false}
    - {name: roof, min: [5, 0, 197], max: [12, 4, 203]}
    - {name: block, min: [9, 299], max: [11, 301]}
  links: [{name: ladder, from: [4.6, 0, 200], to: [5.4, 4, 200]}]
actors:
  shut_out: {profile: guard, team: guards, position: [0, 0], facing: [0, 1], reacts: true}
  cut_off: {profile: guard, team: guards, position: [0, 100], reacts: true}
  climber: {profile: guard, team: guards, position: [0, 200], reacts: true}
  misled: {profile: guard, team: guards, position: [0, 300], reacts: {reach: 0}}
  thief: {team: thieves, position: [0, 900]}
script:
  - {at: 0, set_awareness: {observer: shut_out, target: thief, amount: 1, position: [10, 0]}}
  - {at: 0, set_awareness: {observer: cut_off, target: thief, amount: 1, position: [12, 100.5]}}
  - {at: 0, set_awareness: {observer: climber, target: thief, amount: 1, position: [10, 4, 200]}}
  - {at: 0, set_awareness: {observer: misled, target: thief, amount: 1, position: [10, 300]}}
  - {at: 1, occluder: {name: shutter, enabled: true}}
  - {at: 7, occluder: {name: cage_west, enabled: false}}
expect:
  # With no way there, it stands and watches, until one opens.
  - {at: 7, actor: shut_out, position: [0, 0], facing: [1, 0]}
  - {at: 14, actor: shut_out, position: [9, 0]}
  # A wall that comes down across its route is walked round.
  - {at: 3.4, actor: cut_off, position: [7, 105.4], within: 0.8}
  - {at: 14, actor: cut_off, position: [12, 100.5], within: 1}
  - {at: 14, actor: climber, position: [9, 4, 200], within: 0.05}
  # A place inside a wall is approached as nearly as it can be.
  - {at: 14, actor: misled, position: [8.6, 300], within: 0.45}

# Yours to play: get to the study unseen. E opens doors and puts out lamps, and a stone draws a guard off.
# The guards are the preset. They hear round corners, search together, and stay wary after a scare.
wary: 1
duration: 60

profiles:
  guard: {extends: stealth_guard}

level:
  ambient: 0.12
  boxes:
    - &wall {name: north, min: [0, 0, 0], max: [30, 3, 0.3], passes_sound: 0.05}
    - {<<: *wall, name: south, min: [0, 0, 15.7], max: [30, 3, 16]}
    - {<<: *wall, name: west, min: [0, 0, 0], max: [0.3, 3, 16]}
    - {<<: *wall, name: east, min: [29.7, 0, 0], max: [30, 3, 16]}
    - {<<: *wall, name: cellar_side, min: [7, 0, 0], max: [7.3, 3, 11.5]}
    - {<<: *wall, name: cellar_end, min: [7, 0, 13], max: [7.3, 3, 16]}
    - {<<: *wall, name: hall_west, min: [7, 0, 7], max: [13, 3, 7.3]}
    - {<<: *wall, name: hall_east, min: [15, 0, 7], max: [25, 3, 7.3]}
    - {<<: *wall, name: study_end, min: [26.5, 0, 7], max: [30, 3, 7.3]}
    - {<<: *wall, name: study_side, min: [21, 0, 0], max: [21.3, 3, 7]}
    - {name: cellar_door, min: [7, 0, 11.5], max: [7.3, 3, 13], door: true}
    - {name: study_door, min: [25, 0, 7], max: [26.5, 3, 7.3], door: true}
    - {name: pillar, min: [13, 0, 11], max: [14, 3, 12]}
    - {name: clock, min: [21, 0, 11], max: [22, 3, 12]}
    - {name: sofa, min: [16, 0, 13.5], max: [19, 1.1, 14.3]}
    - {name: table, min: [11, 0, 2.5], max: [17, 1, 4]}
  lamps:
    - {name: candle, position: [3, 1.5, 8], range: 5}
    - {name: hall_lamp, position: [17.5, 2.5, 10], range: 10, intensity: 1.3}
    - {name: dining_lamp, position: [14, 2.5, 5], range: 8}
    - {name: desk_lamp, position: [26, 1.5, 3], range: 6, intensity: 1.3}
    - {name: torch, carrier: butler, fov: 50, range: 10}

actors:
  thief: {team: thieves, position: [3, 12], points: [0.6, 1.2, 1.7]}
  butler:
    profile: guard
    team: house
    reacts: true
    position: [27, 13]
    path: {route: true, loop: true, speed: 1.2, points: [[10, 9], [9, 1.5], [19, 1.5], [27, 13]]}
  porter: {profile: guard, team: house, reacts: true, position: [28, 9], facing: [-1, 0.3]}

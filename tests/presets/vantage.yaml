# Stairs lead up to a platform that overlooks the target. The soldier climbs them, and keeps him in view.
wary: 1
duration: 12
profiles:
  soldier: {extends: shooter_bot, places: {spot: vantage}}
level:
  boxes:
    - {min: [0, 0, 3], max: [2, 0.35, 4]}
    - {min: [0, 0, 4], max: [2, 0.7, 5]}
    - {min: [0, 0, 5], max: [2, 1.05, 6]}
    - {min: [0, 0, 6], max: [2, 1.4, 7]}
    - {min: [0, 0, 7], max: [2, 1.75, 8]}
    - {name: platform, min: [-1, 0, 8], max: [3, 2.1, 12]}
actors:
  soldier: {profile: soldier, team: blue, position: [0, 0], reacts: true}
  target: {team: red, position: [16, 0]}
expect:
  - {at: 12, observer: soldier, fact: spot.position, is: [1, 2.1, 10], within: 2}
  - {at: 12, actor: soldier, position: [1, 2.1, 10], within: 2}
  - {at: 12, observer: soldier, fact: enemy.visible, is: true}
  - {event: place, observer: soldier, count: 1}

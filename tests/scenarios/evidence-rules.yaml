# Seen evidence ignores tags, items and detects, is neutral whatever its team, and lasts the sense's duration.
# Each observer notices a name once, by whichever sense; noises and scents can carry one.
wary: 1
duration: 4
profiles:
  guard:
    senses:
      eyes: {type: sight, detects: [hostile], tags: human, duration: 0.7}
      touch: {type: proximity, range: 9, items: door, mode: none}
      ears: {type: hearing}
      nose: {type: smell}
    awareness: {forget_delay: 0}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  mate: {profile: guard, team: guards, position: [0, 1], acuity: 0.5}
  door: {item: true, team: guards, tags: [door], evidence: burglary, position: [5, 0]}
script:
  - {at: 1, set: {actor: door, tampered: true}}
  - {at: 2, every: 0.5, until: 3, noise: {position: [-5, 0], evidence: gunshot}}
  - {at: 3, scent: {position: [0, 0], radius: 0.5, evidence: smoke}}
expect:
  - {at: 1, observer: guard, target: door, known: false}
  - {event: evidence, name: burglary, times: [1, 1]}
  - {event: lost, observer: guard, target: door, sense: eyes, times: [1.7]}
  - {event: sensed, observer: guard, target: door, sense: eyes, count: 1}
  - {at: 1.7, observer: guard, target: door, awareness: 0.3}
  - {at: 1.7, observer: mate, target: door, awareness: 0.15}
  - {at: 1.7, observer: guard, fact: awareness, is: 0.3}
  - {at: 2.7, observer: guard, target: door, awareness: 0.2}
  - {event: evidence, observer: guard, name: gunshot, times: [2]}
  - {event: evidence, name: smoke, times: [3]}

# The strongest scent of a source counts, through walls, within its radius plus the sense's range.
# 1 - t / 4 falls under 0.6 (1 - t / 100) at 1.64 s, and the second never under min_intensity.
wary: 1
duration: 4
level:
  walls: [{from: [1, -9], to: [1, 9]}]
profiles:
  dog:
    senses: {nose: {type: smell, range: 2, min_intensity: 0.25}}
actors:
  dog: {profile: dog, position: [0, 0]}
  thief: {position: [50, 0]}
  cook: {position: [0, 1]}
script:
  - {at: 0, scent: {source: thief, position: [3, 0], lifetime: 4, tag: sweat}}
  - {at: 0, scent: {source: thief, position: [0, -2], intensity: 0.6, lifetime: 100, tag: blood}}
  - {at: 0, scent: {source: thief, position: [3.1, 0], intensity: 9}}
  - {at: 0, scent: {source: cook, lifetime: 4}}
expect:
  - {at: 1, observer: dog, target: thief, position: [3, 0]}
  - {at: 1, observer: dog, target: thief, score: 0.75, within: 0.026}
  - {at: 2, observer: dog, target: thief, position: [0, -2], score: 0.588}
  - {at: 2, observer: dog, fact: nose.tag, is: blood}
  - {event: sensed, target: thief, count: 1}
  - {event: lost, target: cook, times: [3]}

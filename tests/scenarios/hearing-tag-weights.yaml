# A weight goes by the nearest name that the stimulus's tag lies under, and 0 ignores it.
wary: 1
duration: 2
senses:
  picky: {type: hearing, tag_weights: {gunshot: 2, gunshot.silenced: 0.5, music: 0, step: 0.1}}
profiles:
  guard:
    senses:
      ears: {extends: picky, tag_weights: {step: null}}
      pain: {type: damage, normalize: binary, tag_weights: {poison: 0}}
      nose: {type: smell, tag_weights: {blood: 1, other: 0}}
actors:
  guard: {profile: guard}
  rifle: {position: [10, 0]}
  pistol: {position: [10, 0]}
  radio: {position: [10, 0]}
  walker: {position: [10, 0]}
script:
  - {at: 1, noise: {source: rifle, tag: gunshot.rifle}}
  - {at: 1, noise: {source: pistol, tag: gunshot.silenced}}
  - {at: 1, noise: {source: radio, tag: music}}
  - {at: 1, noise: {source: walker, tag: step}}
  - {at: 1, damage: {target: guard, source: radio, tag: poison}}
  - {at: 1, scent: {source: radio, position: [0, 0]}}
  - {at: 1, scent: {position: [0, 0], tag: blood}}
expect:
  - {at: 1.2, observer: guard, target: rifle, score: 1}
  - {at: 1.2, observer: guard, target: pistol, score: 0.25}
  - {at: 1.2, observer: guard, target: walker, score: 0.5}
  - {at: 1.2, observer: guard, target: radio, known: false}
  - {event: sensed, sense: nose, tag: blood, count: 1}

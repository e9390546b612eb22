# A glimpse leaks away. A thief who then bobs in and out of view keeps the meter crossing 0.6, yet the alert stays on.
wary: 1
duration: 30
actors:
  guard: {profile: suspicion_bucket, position: [0, 0]}
  passer: {position: [5, 0], velocity: &walking [0, 1.5]}
  thief: {position: [5, 0], velocity: *walking}
  noisy: {position: [-10, 0]}
script:
  - {at: 0.6, set: {actor: passer, camouflage: 1}}
  - {at: 1.4, every: 2.1, set: {actor: thief, camouflage: 1}}
  - {at: 2.9, every: 2.1, until: 20, set: {actor: thief, camouflage: 0}}
  - {at: 0, every: 1, until: 2, noise: {source: noisy}}
expect:
  - {at: 0.6, observer: guard, target: passer, awareness: 0.18}
  - {at: 3, observer: guard, target: passer, awareness: 0}
  - {event: stage, target: passer, count: 0}

  - {at: 1.4, observer: guard, target: thief, awareness: 0.66}
  - {at: 3.2, observer: guard, target: thief, awareness: 0.48, stage: alerted}
  - {at: 20, observer: guard, target: thief, awareness: 0.48, stage: alerted}
  - {at: 20.3, observer: guard, target: thief, awareness: 0.66, stage: alerted}
  - {event: stage, target: thief, to: alerted, times: [1.3]}
  - {event: stage, target: thief, from: alerted, times: [22.9]}

  - {event: stage, target: noisy, to: alerted, times: [2]}

# Only the lookout ever sees the thief. The word goes down the line, a little weaker at each post.
wary: 1
duration: 30

profiles:
  sentry:
    senses:
      eyes: {type: sight, range: 9, fov: 80}
      ears: {type: hearing}
    awareness: {gain: 0.8, decay: 0.12, forget_delay: 4, aware_duration: 6}
    relay:
      stage: alerted                      # a second-hand alarm is enough to pass on
      radius: 13
      delay: 1                            # a sentry silenced in this time tells nobody
      fidelity: 0.9
      hops: 3

level:
  walls:
    - {from: [5, -4], to: [5, 9]}
    - {from: [15, -9], to: [15, 4]}
    - {from: [25, -4], to: [25, 9]}

actors:
  lookout: {profile: sentry, team: fort, position: [0, 0], facing: [-1, 0], reacts: true}
  gate: {profile: sentry, team: fort, position: [10, -2], facing: [0, 1]}   # he must not leave the gate
  yard: {profile: sentry, team: fort, position: [20, 2], facing: [0, -1], reacts: true}
  keep: {profile: sentry, team: fort, position: [30, 0], facing: [1, 0], reacts: true}
  thief:
    team: thieves
    position: [-6, 10]
    path: {points: [[-6, -10]], speed: 1.5}

script:
  # The lookout's own second call, now that he is sure. It is louder, as he has left his post.
  - {at: 8, relay: {from: lookout, radius: 18, delay: 1, fidelity: 0.9}}

# Noise adds by its loudness, footsteps count once a second, and the meter stops short of aware.
wary: 1
duration: 8
profiles:
  guard: {senses: {eyes: normal_eyes, ears: ears}, awareness: {}}
actors:
  guard: {profile: guard, position: [0, 0]}
  walker: {position: [-10, 0]}
  loud: {position: [-2, 0]}
  faint: {position: [-19.5, 0]}
script:
  - {at: 0, every: 0.2, until: 6, noise: {source: walker, tag: step}}
  - {at: 0, noise: {source: loud}}
  - {at: 0, noise: {source: faint}}
expect:
  - {at: 0.5, observer: guard, target: loud, awareness: 0.54}      # 0.6 x (1 - 2 / 20)
  - {at: 0.9, observer: guard, target: walker, awareness: 0.3}     # five steps, counted once
  - {at: 1.5, observer: guard, target: walker, awareness: 0.6}
  - {at: 6, observer: guard, target: walker, awareness: 0.8, stage: alerted}
  - {at: 6, observer: guard, target: walker, position: [-10, 0], within: 1}
  - {event: stage, to: aware, count: 0}
  - {event: sensed, target: faint, count: 0}

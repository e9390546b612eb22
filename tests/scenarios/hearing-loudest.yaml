# Within repeat_window, noises of one source and tag add up to what the loudest would alone.
wary: 1
duration: 3
profiles:
  guard:
    senses: {ears: {type: hearing, awareness_gain: 0.5, scale_gain: true, repeat_window: 1, loudest: true}}
    awareness: {}
actors:
  guard: {profile: guard}
  thief: {position: [10, 0]}
script:
  - {at: 0, noise: {source: thief, loudness: 0.2}}
  - {at: 0.2, noise: {source: thief, loudness: 0.8}}
  - {at: 0.4, noise: {source: thief, loudness: 0.6}}
  - {at: 0.6, noise: {source: thief, loudness: 1}}
  - {at: 2, noise: {source: thief, loudness: 0.4}}
expect:
  - {at: 0.2, observer: guard, target: thief, awareness: 0.05}
  - {at: 0.6, observer: guard, target: thief, awareness: 0.2, score: 0.4}
  - {at: 2, observer: guard, target: thief, awareness: 0.25, score: 0.5}
  - {at: 3, observer: guard, target: thief, awareness: 0.35, score: 0.2}
  - {event: sensed, times: [0, 2]}

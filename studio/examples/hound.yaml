# The thief is long gone behind the wall, but his trail crosses the hound's round. It stops where the scent is,
# and runs him down when a twig snaps.
wary: 1
duration: 35

profiles:
  hound:
    senses:
      nose: {type: smell, range: 1, memory: 8}
      eyes: {type: sight, range: 6, fov: 140}
      ears: {type: hearing, error: 0.2}   # it knows roughly where a noise came from
    dominant: nose
    awareness: {gain: 0.7, decay: 0.1}

level:
  walls: [{from: [14, -7], to: [14, 3]}]
  spheres: [{name: bush, center: [6, 0.5, -4], radius: 1.6, passes_sight: 0.3, passes_sound: 0.9}]

actors:
  thief:
    team: thieves
    position: [0, 0]
    path: {points: [[8, 1], [12, 6], [17, 6], [19, -5]], speed: 2}
  hound:
    profile: hound
    team: keepers
    position: [-3, -10]
    eye: 0.5
    path: {points: [[-3, -3], [3, 0], [8, 1], [10, 4], [4, 9], [-4, 6]], speed: 1.3, loop: true}
    reacts: {run: 4}                      # faster than a walk, slower than a run

script:
  - {at: 0, every: 0.6, until: 15, scent: {source: thief, lifetime: 20, radius: 0.3, growth: 0.04}}
  - {at: 24, noise: {source: thief, tag: twig, radius: 45}}

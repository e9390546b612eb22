# One guard for each way that a search ends. None of them moves, and each loses its thief at 1 s.
wary: 1
duration: 12
profiles:
  guard:
    senses: {eyes: {type: sight, range: 10, fov: 60}, ears: {type: hearing, awareness_gain: 0.6}}
    awareness: {gain: 10, aware_duration: 30}
    search: {duration: 8}
  dull: {extends: guard, search: null}
actors:
  patient: {profile: guard, team: guards, position: [0, 0]}
  gone: {team: thieves, position: [8, 0]}
  lucky: {profile: guard, team: guards, position: [0, 200]}
  back: {team: thieves, position: [8, 200]}
  obedient: {profile: guard, team: guards, position: [0, 400]}
  noisy: {team: thieves, position: [8, 400]}
  bereft: {profile: guard, team: guards, position: [0, 600]}
  removed: {team: thieves, position: [8, 600]}
  demoted: {profile: guard, team: guards, position: [0, 800]}
  ignored: {team: thieves, position: [8, 800]}
script:
  - {at: 1, set: {actor: gone, perceivable: false}}
  - {at: 1, set: {actor: back, perceivable: false}}
  - {at: 1, set: {actor: noisy, position: [-8, 400]}}
  - {at: 1, set: {actor: removed, perceivable: false}}
  - {at: 1, set: {actor: ignored, perceivable: false}}
  - {at: 4, set: {actor: back, perceivable: true}}
  - {at: 4, stop_search: {observer: obedient}}
  - {at: 4, remove: {actor: removed}}
  - {at: 4, set: {actor: demoted, profile: dull}}
  - {at: 7, noise: {source: noisy}}
expect:
  - {at: 0.9, observer: patient, fact: search.active, is: false}
  - {at: 0.9, observer: patient, fact: search.position, is: null}
  - {at: 0.9, observer: patient, fact: search.look, is: null}
  - {event: search_began, observer: patient, target: gone, position: [8, 0], times: [1.3], within: 0.35}
  - {at: 2, observer: patient, fact: search.target, is: gone}
  - {event: search_ended, observer: patient, reason: timeout, times: [9.25], within: 0.4}
  - {at: 10, observer: patient, fact: search.target, is: null}
  - {event: search_ended, observer: lucky, target: back, reason: found, times: [4.3], within: 0.35}
  - {event: search_ended, observer: bereft, reason: removed, count: 1}
  - {event: search_ended, observer: demoted, reason: profile, count: 1}
  # Once called off, it starts again only for fresh news.
  - {event: search_ended, observer: obedient, reason: stopped, times: [4]}
  - {at: 6.9, observer: obedient, fact: search.active, is: false}
  - {event: search_began, observer: obedient, position: [-8, 400], count: 1}

# What raises wariness, what it does to a meter, and how it fades.
wary: 1
duration: 40
profiles:
  guard:
    senses: {eyes: {type: sight}, ears: {type: hearing, awareness_gain: 0.1, repeat_window: 1}}
    awareness: {gain: 0.2, thresholds: {suspicious: 0.2, alerted: 0.5, aware: 0.9}, aware_duration: 5, decay: 0.5, max_neutral: 0.4}
    wariness: {disturbance: 0.2, alarm: 0.3, evidence: 0.5, floor: 0.4, fade: 20, acuity: 3}
  steady: {extends: guard, wariness: {fade: forever}}
actors:
  fighter: {profile: steady, team: guards}
  thief: {team: thieves, position: [10, 0]}
  pestered: {profile: steady, team: guards, position: [0, 100]}
  cat: {position: [10, 100]}
  finder: {profile: guard, team: guards, position: [0, 200]}
  body: {item: true, evidence: body, tampered: true, alarm: 0.15, position: [10, 200]}
  held: {profile: guard, team: police, position: [0, 300]}
  far: {profile: guard, team: police, position: [0, 400]}
script:
  - {at: 1, noise: {position: [-5, 100]}}
  - {at: 1.5, noise: {position: [-5, 100]}}
  - {at: 3, noise: {position: [-5, 110]}}
  - {at: 0, set_awareness: {observer: held, target: thief, amount: 1}}
  - {at: 20, set_wariness: {team: police, amount: 1, floor: 0.5}}
  - {at: 35, set_wariness: {observer: far, floor: 0}}
expect:
  # 0.2 a second, then 1.4 times that, then twice.
  - {event: stage, observer: fighter, times: [1, 2.0714, 3.0714]}
  - {at: 4, observer: fighter, fact: wariness, is: 0.8}
  # Neither the repeat nor the cat counts, and the second bottle raises 1.4 times as much as the first.
  - {at: 1.1, observer: pestered, target: "?1", awareness: 0.1}
  - {at: 3.1, observer: pestered, target: "?2", awareness: 0.14}
  - {at: 40, observer: pestered, fact: wariness, is: 0.4}
  - {at: 0.1, observer: finder, fact: wariness, is: 0.07}      # 0.5 x 0.15, less a tenth of a second's fading
  - {at: 19, observer: finder, fact: wariness, is: 0.06}
  - {at: 19, observer: finder, fact: wariness_floor, is: 0.06}
  # It holds until he is no longer alerted, at 6 s.
  - {at: 6, observer: held, fact: wariness, is: 0.8}
  - {at: 16, observer: held, fact: wariness, is: 0.3}
  - {at: 25, observer: far, fact: wariness, is: 0.75}
  - {at: 40, observer: held, fact: wariness, is: 0.5}
  - {at: 40, observer: far, fact: wariness, is: 0.25}

# Two senses drive 0.4 a second until the first's cap at 0.75 s, one drives 0.2 until its cap at 2.25 s. The meter
# holds while a contact counts, even above the cap.
wary: 1
duration: 9
profiles:
  guard:
    senses:
      eyes: {type: sight, max_awareness: 0.3}
      touch: {type: proximity, range: 9, max_awareness: 0.6}
    awareness: {gain: 0.2, forget_delay: 0}
actors:
  guard: {profile: guard, position: [0, 0]}
  thief: {position: [5, 0]}
script:
  - {at: 4, increase: {observer: guard, target: thief, amount: 0.2}}
  - {at: 7, decrease: {observer: guard, target: thief, amount: 0.4}}
expect:
  - {at: 1, observer: guard, target: thief, awareness: 0.35}
  - {at: 3, observer: guard, target: thief, awareness: 0.6}
  - {at: 7, observer: guard, target: thief, awareness: 0.8}
  - {at: 7.5, observer: guard, target: thief, awareness: 0.5}

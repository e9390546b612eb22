# Two bodies come into two cones in the same step, and the name is still noticed once. A sense that raises no
# awareness of people raises the alarm all the same, and forgetting does not make it news again.
wary: 1
duration: 3
profiles:
  guard:
    senses: {eyes: {type: sight}, corner: {type: sight, fov: 200}}
    awareness: {}
  camera:
    senses: {lens: {type: sight, mode: none}}
    awareness: {}
actors:
  guard: {profile: guard, team: guards, position: [0, 0]}
  camera: {profile: camera, team: guards, position: [0, 1]}
  far: {item: true, evidence: murder, tampered: true, alarm: 0.4, position: [9, 0]}
  near: {item: true, evidence: murder, tampered: true, alarm: 0.4, position: [5, 0]}
script:
  - {at: 2, forget: {observer: guard, target: near}}
expect:
  - {event: evidence, observer: guard, times: [0]}
  - {event: sensed, observer: guard, count: 1}
  - {at: 1, observer: guard, fact: awareness, is: 0.4}
  - {at: 1, observer: camera, fact: awareness, is: 0.4}

# The keys that release 1.1 added to meshes. Never edit it.
wary: 1
duration: 0.1
level:
  meshes:
    - file: parts-1.1.obj
      solid: true
      door: false
      parts:
        - {nodes: Tree, leave_out: true}
        - {nodes: Door, door: true, passes_sound: 0.25}
        - {materials: "Gl*", passes_sight: 0.5, solid: false}
actors:
  guard:
    profile: {senses: {eyes: {type: sight}, ears: {type: hearing}, touch: {type: proximity, range: 20, solids: true}}}
  behind_wall: {position: [10, -6]}
  behind_tree: {position: [10, -2]}
  behind_door: {position: [10, 2]}
  behind_window: {position: [10, 6]}
script:
  - {at: 0, noise: {source: behind_door, radius: 100000}}
expect:
  - {at: 0.1, observer: guard, target: behind_wall, known: false}
  - {event: sensed, sense: eyes, target: behind_tree, strength: 1, count: 1}
  - {event: sensed, sense: eyes, target: behind_window, strength: 0.5, count: 1}
  - {event: sensed, sense: ears, target: behind_door, strength: 0.25, count: 1}
  - {event: sensed, sense: touch, target: behind_window, count: 1}
  - {event: sensed, sense: touch, count: 2}

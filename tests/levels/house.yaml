# Every file in houses/ has three panes across x = 5, side by side along z: Stone in House/Wall, Old Glass in
# House/Window.001, and Leaves in Tree. Glass and leaves are transparent.
wary: 1
duration: 0.1
level:
  meshes:
    - file: houses/house.obj
      parts:
        - {nodes: House, leave_out: true}
        - {nodes: "W*l", leave_out: false}
        - {nodes: Window.001, materials: Old Glass, passes_sight: 0.5}
actors:
  guard: {profile: {senses: {eyes: {type: sight, fov: 360}}}, team: guards, eye: 0}
  behind_wall: {position: [10, 4, 3], points: [0]}
  behind_window: {position: [10, 4, 5], points: [0]}
  behind_tree: {position: [10, 4, 7], points: [0]}
expect:
  - {at: 0.1, observer: guard, target: behind_wall, known: false}
  - {at: 0.1, observer: guard, target: behind_window, score: 0.5}
  - {at: 0.1, observer: guard, target: behind_tree, known: false}

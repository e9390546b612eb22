# The last zone that holds an actor lights it, unless it has its own light. A zone of two numbers is endless in height.
wary: 1
duration: 1
level:
  lights:
    - {min: [4, -9], max: [20, 9], light: 0.5}
    - {center: [10, 0, 0], radius: 2, light: 0.2}
    - {center: [15, 0, 0], radius: 1, light: 0}
profiles:
  guard:
    senses: {eyes: {type: sight}}
actors:
  guard: {profile: guard, position: [0, 0]}
  outside: {position: [3, 0]}
  dim: {position: [6, 0], camouflage: 0.5}
  darker: {position: [10, 0]}
  torch: {position: [10, 1], light: 0.9}
  above: {position: [10, 5, 0]}
  unlit: {position: [15, 0]}
expect:
  - {at: 1, observer: guard, selector: focus, scores: {outside: 1, dim: 0.25, darker: 0.2, torch: 0.9, above: 0.5}}

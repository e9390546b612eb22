# The level's own points: allies never share one, and a point that is removed is given up.
wary: 1
duration: 6
places:
  post: {generator: points, items: post, radius: 30, tests: [{test: walk, factor: -1}]}
profiles:
  guard: {senses: {eyes: {type: sight}}, places: {post: post}}
actors:
  first: {profile: guard, team: guards, position: [0, 0]}
  near: {item: true, tags: [post], position: [4, 0]}
  far: {item: true, tags: [post], position: [-9, 0]}
  untagged: {item: true, position: [1, 0]}
script:
  - {at: 1, spawn: {actor: second, profile: guard, team: guards, position: [2, 0]}}
  - {at: 3, remove: {actor: far}}
expect:
  - {event: place, observer: first, name: post, position: [4, 0], count: 1}
  - {event: place, observer: first, count: 1}
  - {at: 2.5, observer: second, fact: post.position, is: [-9, 0]}
  - {event: place, observer: second, name: post, position: null, count: 1}
  - {at: 6, observer: second, fact: post.position, is: null}
  - {at: 6, observer: second, fact: post.score, is: 0}

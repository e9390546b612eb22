# A guard runs at what it sees, turns at its own rate, and stops short. One without `reacts` stays where it is.
wary: 1
duration: 8
profiles:
  guard: {senses: {eyes: {type: sight, fov: 360}}, awareness: {gain: 100}}
  two_minds: {extends: guard, selectors: {anyone: nearest, armed: {tags: armed}}}
actors:
  guard: {profile: guard, team: guards, reacts: true}
  thief: {team: thieves, position: [10, 0]}
  slow: {profile: guard, team: guards, position: [0, 100], reacts: {run: 1, turn: 45, reach: 4}}
  behind: {team: thieves, position: [0, 110]}
  idle: {profile: guard, team: guards, position: [0, 200], reacts: false}
  safe: {team: thieves, position: [10, 200]}
  picky: {profile: two_minds, team: guards, position: [0, 300], reacts: {selector: armed}}
  close: {team: thieves, position: [3, 300]}
  distant: {team: thieves, position: [-9, 300], tags: [armed]}
expect:
  # Each decides at 0.1 s, and the pose of a step is that of its start.
  - {at: 2.1, actor: guard, position: [5.85, 0], within: 0.16}
  - {at: 8, actor: guard, position: [9, 0], facing: [1, 0]}
  - {at: 1.1, actor: slow, facing: [0.73, 0.68], within: 0.04}
  - {at: 8, actor: slow, position: [0, 106], facing: [0, 1]}
  - {at: 8, actor: idle, position: [0, 200]}
  - {at: 8, actor: picky, position: [-8, 300], facing: [-1, 0]}

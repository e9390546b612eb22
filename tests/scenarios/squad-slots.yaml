# Who keeps a slot, who gets a freed one, and who shares slots with whom.
wary: 1
duration: 10
profiles:
  bot:
    senses: {eyes: {type: sight, memory: 20}}
    selectors: {enemy: {max_engaged: 1, relations: [hostile], tags: prey}}
  archer: {extends: bot, selectors: {enemy: null, mark: {max_engaged: 1, tags: prey}}}
relations:
  - {from: green, to: red, is: friendly}
actors:
  first: {profile: bot, team: red, position: [5, 0]}
  second: {profile: bot, team: red, position: [0, 0]}
  third: {profile: bot, team: red, position: [2, 0]}
  ally: {profile: bot, team: green, position: [-5, 0]}
  rival: {profile: bot, team: yellow, position: [-6, 0]}
  archer: {profile: archer, team: red, position: [-7, 0]}
  player: {team: blue, tags: [prey], position: [10, 0]}
script:
  - {at: 1, set: {actor: second, position: [8, 0]}}
  - {at: 2, set: {actor: first, perceiving: false}}
  - {at: 3, set: {actor: first, perceiving: true}}
  - {at: 4, set: {actor: second, facing: [-1, 0]}}
  - {at: 5, set: {actor: second, facing: [1, 0]}}
  - {at: 6, set: {actor: second, facing: [-1, 0]}}
  - {at: 9, set: {actor: second, facing: [1, 0]}}
expect:
  # Coming nearer wins no slot, but a stunned holder's goes to the nearest. A glance away does not lose it; 2 s do.
  - {event: engage, observer: first, value: true, times: [0, 8]}
  - {event: engage, observer: first, value: false, times: [2]}
  - {event: engage, observer: second, times: [2, 8]}
  - {event: engage, observer: third, count: 0}
  - {event: engage, observer: ally, count: 0}
  - {at: 10, observer: third, fact: enemy.waiting, is: true}
  - {at: 10, observer: first, fact: enemy.waiting, is: false}
  - {at: 1, observer: rival, fact: enemy.engage, is: true}
  - {at: 1, observer: archer, fact: mark.engage, is: true}

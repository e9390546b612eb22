# more_tests adds to the inherited tests, at each step of a chain. A preset's sense may also change its type.
wary: 1
duration: 1
selectors:
  near: {tests: [{test: distance, normalize: [0, 10], factor: -1}]}
  near_and_rich: {extends: near, more_tests: [{test: attribute, name: gold, normalize: [0, 100]}]}
profiles:
  base:
    senses: {eyes: {type: sight}}
    selectors: {plain: near, greedy: near_and_rich, fresh: {more_tests: [{test: awareness, factor: 3}]}}
  robber:
    extends: base
    selectors:
      greedy: {more_tests: [{test: distance, mode: filter, max: 5}]}
  numb: {extends: stealth_guard, senses: {pain: {type: custom}, touch: {type: sight}}}
actors:
  robber: {profile: robber}
  merchant: {position: [4, 0], attributes: {gold: 50}}
  king: {position: [8, 0], attributes: {gold: 100}}
expect:
  - {at: 1, observer: robber, selector: plain, scores: {merchant: 0.6, king: 0.2}}
  - {at: 1, observer: robber, selector: greedy, scores: {merchant: 1.1}}
  - {at: 1, observer: robber, selector: fresh, scores: {merchant: 3, king: 3}}

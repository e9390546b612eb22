wary: 1
profiles:
  agent:
    senses:
      eyes: {type: sight, range: 20, fov: 120, detects: [hostile]}
    awareness: {gain: 0.5}
    max_records: 64
    selectors:
      focus: {tests: [{test: awareness}]}

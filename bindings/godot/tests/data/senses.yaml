wary: 1
senses:
  plain_eyes: {type: sight, range: 20, fov: 90}

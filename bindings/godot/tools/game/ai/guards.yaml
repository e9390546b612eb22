wary: 1
include: [../ignored/senses.txt]
profiles:
  sentry: {senses: {eyes: keen_eyes}, awareness: {gain: 2}}

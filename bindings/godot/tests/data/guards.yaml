wary: 1
include: [../data/senses.yaml]
profiles:
  plain:
    senses:
      eyes: plain_eyes
      ears: {type: hearing}
      pain: {type: damage}
      nose: {type: smell}
      hunch: {type: custom}
    awareness: {gain: 0.5}

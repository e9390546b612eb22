wary: 1
profiles:
  hound: {senses: {nose: {type: smell}}}

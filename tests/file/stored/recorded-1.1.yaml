# A scenario that takes its world from a recording, as release 1.1 allowed. Never edit it.
wary: 1
recording: ../../robust/version1.waryrec
expect:
  - {at: 1, observer: actor@1, target: thief@6, stage: aware}

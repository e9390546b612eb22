# The spotter is alerted at 1.25 s, and tells its two nearest friends every second. They hear of it again only when it
# is news: the thief has moved, or their stage rises. The repeats between still top up their meters.
wary: 1
duration: 5
profiles:
  guard:
    senses: {eyes: {type: sight, range: 5}}
    awareness: {gain: 0.4, forget_delay: 9, thresholds: {suspicious: 0.1, alerted: 0.5, aware: 0.95}}
    relay: {stage: alerted, delay: 0.3, repeat: 1, max_recipients: 2, news_only: true}
actors:
  spotter: {profile: guard, team: guards, position: [0, 0]}
  far: {profile: guard, team: guards, position: [-12, 0]}
  near: {profile: guard, team: guards, position: [-10, 0]}
  middle: {profile: guard, team: guards, position: [0, 11]}
  thief: {team: thieves, position: [4, 0]}
script:
  - {at: 4, set: {actor: thief, position: [4, 1]}}
expect:
  - {event: relayed, observer: near, times: [1.55, 3.55, 4.55]}
  - {event: relayed, observer: middle, times: [1.55, 3.55, 4.55]}
  - {event: relayed, observer: far, times: []}
  - {at: 3, observer: near, target: thief, awareness: 0.9, within: 0.000001}
  - {at: 5, observer: near, target: thief, position: [4, 1]}

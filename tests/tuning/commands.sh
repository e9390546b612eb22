# `wary check` and `wary init`, as a user meets them.
. tests/cli/support.sh

exits 0 check --quiet presets examples tests/presets
[ ! -s "$scratch/output" ] || fail "it should be silent"

exits 0 check presets/profiles.yaml
prints "ok    profile 'security_camera'" '20 m        0.20        1.00        2.00' 'unaware after 11.8 s' '0 warnings'
exits 0 check --json --acuity 2 tests/presets/security_camera.yaml
prints '{"distance":20,"light":0.5,"suspicious":0.1,"alerted":0.5,"aware":1}' '"forgotten":12}}'
exits 0 check --speed 6 tests/presets/stealth_guard.yaml
prints 'who keeps still' 'moves at 6 m/s'
exits 0 check --json tests/presets/stealth_guard.yaml
prints '"moving":{"speed":1.5,"timings":[{'

cat > "$scratch/common.yaml" <<'END'
wary: 1
senses:
  eyes:
    type: sight
    lose_range: 10
  "unused\e[31m": {type: sight, near: 50}
selectors:
  unused: {sensed_by: nose, tests: [{test: angle, mode: filter, min: 270}]}
  fine: {engage_above: 40, tests: [{test: score, mode: filter, min: 7}, {test: damage, sense: skin, mode: filter}]}
END
cat > "$scratch/guards.yaml" <<'END'
wary: 1
include: common.yaml
profiles:
  a: {senses: {left: eyes}}
  b: {senses: {right: eyes}}
  hawk: {senses: {eyes: {extends: normal_eyes, range: 60, fov: 160}}}
  special: {senses: {eyes: {type: sight, normalize: mine}}}
  listener: {senses: {ears: ears}}
END
exits 1 check "$scratch/guards.yaml"
prints "common.yaml:5:17: in profile 'a', senses.left.lose_range is 10 m" 'remedy: raise it above the range' \
  "common.yaml:6:39: in sense 'unused\\u001b[31m', near is 50 m" "in selector 'unused', tests[0].min is 270" \
  "guards.yaml:6:25: in profile 'hawk', senses.eyes.lose_range is 33 m" 'senses.eyes.lose_fov is 140' \
  'a normalizer that only the game has' 'there is no table by distance' '5 profiles, 5 warnings'
never_prints "profile 'b'"
never_prints "'fine'"
exits 1 check --json "$scratch/guards.yaml"
prints '"line":5,"column":17,"kind":"profile","name":"a","path":"senses.left.lose_range"' '{"warning":"blind"'

# One unreadable file does not hide the others' warnings.
exits 2 check "$scratch/missing.yaml" "$scratch/guards.yaml"
prints missing.yaml '[lose_range]'
exits 2 check
exits 2 check --acuity -1 presets

cd "$scratch"
exits 0 init
for rate in 10 60 240; do
  exits 0 test --rate $rate scenario.yaml
  prints '(4 held)'
done
exits 0 check scenario.yaml
echo mine > scenario.yaml
exits 2 init
prints 'never overwrites'
[ "$(cat scenario.yaml)" = mine ] || fail "the file changed"
exits 2 init no/such/folder.yaml
exits 0 init -
prints 'extends: stealth_guard'

exits 0 schema common.yaml
prints '"unused"' '"normal_eyes"'
exits 2 schema missing.yaml

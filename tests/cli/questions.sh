# Questioning recordings: explain, whatif and clip. The arguments are those of recordings.sh.
# shellcheck shell=sh source=tests/cli/support.sh
. tests/cli/support.sh
heist=$PWD/examples/heist/heist.yaml
escape=$(printf '\033')
cp examples/recorded_game.yaml "$scratch/guards.yaml"
cd "$scratch"
"$2" guards.yaml game.waryrec > /dev/null
for kind in late rollback reload physics retuned empty; do
  "$3" $kind $kind.waryrec
done

# tuned FILE RANGE GAIN edits the guard of awkward_game, whose own are 10 and 0.5.
tuned() {
  printf 'wary: 1\nprofiles: {guard: {senses: {eyes: {type: sight, range: %s}}, awareness: {gain: %s}}}\n' "$2" "$3" > "$1"
}
tuned same.yaml 10 0.5
tuned slow.yaml 10 0.25
tuned far.yaml 12 0.5

# ---- explain

exits 0 run "$heist" --record heist.waryrec
exits 0 explain "$heist" --at 29 --observer captain --target '?1'
sed 1d output > live
exits 0 explain heist.waryrec --at 29 --observer captain --target '?1'
prints 'at 29 s (step 1740)'
sed 1d output | cmp - live

exits 0 explain game.waryrec --at 96.85 --observer guard --target player --json
prints '"reason":"unanswered"' '"last_answered":{"sense":"eyes","type":"sight","reason":"occluded"' '"host_blocker":"7"'
prints '"t":96.816667,"step":5809}' '"diverged":null'
exits 0 explain game.waryrec --step 5809 --observer guard --target player
prints "eyes  blocked by the host's physics"
never_prints 'last answered'
exits 0 explain reload.waryrec --step 90 --observer guard --target thief
prints 'at 3 s (step 90)' '0.25 (suspicious)'
exits 0 explain reload.waryrec --at 3 --observer guard --target thief --profiles slow.yaml
prints 'at 3 s (step 30)' "slow.yaml replaces 'guard'." '0.125 (suspicious)'
exits 2 explain physics.waryrec --at 0.8 --observer guard --target thief --profiles far.yaml
prints 'cannot reach that moment' 'a sight ray from guard to thief'
exits 0 explain physics.waryrec --at 0.8 --observer guard --target thief --profiles far.yaml --occluders
prints 'blocked by' "The level's occluders answered"
exits 2 explain late.waryrec --at 5 --observer guard --target thief
prints 'the recording runs from 570 s to 576 s'
exits 2 explain late.waryrec --step 121 --observer guard --target thief
prints 'from 1 to 120'
exits 2 explain late.waryrec --at 575 --observer guard --target actor@2
prints 'has been removed'
exits 2 explain empty.waryrec --at 0 --observer guard --target thief
prints 'holds no step'
exits 2 explain "$heist" --step 3 --observer dog --target thief
prints '--step is for recordings'

# ---- whatif

exits 0 whatif rollback.waryrec --profiles slow.yaml
prints '3.50 s      4.50 s  guard > thief  alerted 1 s later' '3 changes from 0.00 s to 7.90 s.'
exits 0 whatif physics.waryrec --profiles slow.yaml --from 4 --to 6 --json
prints '"stage":"aware","before":4.4,"after":4.8,"text":"aware 0.4 s later"'
prints '{"event":"end","changes":1,"from":4,"to":6,"profiles":["guard"]'
exits 0 whatif retuned.waryrec --profiles slow.yaml
prints "replaces 'guard'." 'alerted 1 s later'
exits 0 whatif physics.waryrec --profiles same.yaml
prints "'guard' (unchanged)" 'No stage rises at another time'
exits 0 whatif physics.waryrec --profiles far.yaml
prints 'from 0.00 s to 0.50 s.' 'It stops before step 6' 'Record the game again' '--occluders lets'
exits 0 whatif physics.waryrec --profiles far.yaml --occluders
prints 'aware 1.5 s sooner' "The level's occluders answered"
exits 0 whatif late.waryrec --profiles slow.yaml
prints '#\u001b[2J' 'guard ' 'later'
never_prints "$escape"
exits 0 run physics.waryrec --profiles slow.yaml
prints '4.50 s  guard  ! is alerted to thief'
exits 0 run physics.waryrec --profiles far.yaml --json
prints '"event":"unanswered","step":6'
never_prints '"event":"end"'
exits 2 run physics.waryrec --profiles far.yaml --record guessed.waryrec
[ ! -e guessed.waryrec ] || fail 'it recorded a guess as an answer'

printf "wary: 1\ninclude: '%s'\nprofiles: {guard: {extends: guard, senses: {ears: {awareness_gain: 0.15}}}}\n" "$heist" \
  > deaf.yaml
exits 0 whatif "$heist" --profiles deaf.yaml --to 20 --observer sentry
prints 'sentry > ?1  never alerted' '1 change from'
never_prints watchman
echo 'wary: 1
profiles: {gaurd: {}}' > misspelt.yaml
exits 2 whatif heist.waryrec --profiles misspelt.yaml
prints "no profile called 'gaurd'" 'guard, captain, dog'
exits 2 whatif heist.waryrec
prints 'needs --profiles'
exits 2 run "$heist" --profiles deaf.yaml
prints "'wary whatif' takes both"

# ---- clip

mkdir clips
exits 0 clip "$heist" --from 30 --to 40 --out clips/heist.yaml
exits 0 clip game.waryrec --from 95 --to 100 --profiles guards.yaml --out clips/wall.yaml
exits 0 clip game.waryrec --from 5 --to 6 --observer guard --target player --out clips/quiet.yml
exits 0 clip heist.waryrec --from 16 --to 19 --observer sentry --out clips/sentry.yaml
for kind in late rollback reload retuned; do
  exits 0 clip $kind.waryrec --out clips/$kind.yaml
done
exits 0 test clips
prints '8 scenarios'
never_prints 'expects nothing'
cat clips/*.y*ml > output
prints 'include: "../guards.yaml"' 'to: aware, count: 0}' 'target: "?1"' 'observer: "no: \"one\" #\u001b[2J"'
prints 'the game retunes it during the clip' '{at: 100, observer: guard, target: player, stage: aware}'
never_prints "$escape"
cp clips/sentry.yaml output
never_prints watchman

# The profiles that it writes out are the ones that the test plays with.
sed 's/gain: 0.5/gain: 0.25/' clips/late.yaml > clips/edited.yaml
exits 1 test clips/edited.yaml
prints 'expected 1, at 571.5 s' 'actual   1, at 572.5 s'

cp clips/wall.yaml kept
exits 2 clip game.waryrec --out clips/wall.yaml
prints 'never overwrites'
cmp clips/wall.yaml kept
exits 2 clip game.waryrec --out game.yaml
prints "'game.waryrec' exists"
mkdir failed
exits 2 clip game.waryrec --from 5 --to 6 --out failed/quiet.yaml
prints 'no stage rises'
exits 2 clip late.waryrec --profiles misspelt.yaml --out failed/misspelt.yaml
prints 'nothing is written'
exits 2 clip late.waryrec --from 575 --target actor@2 --out failed/gone.yaml
prints 'not in that part'
{
  printf 'wary: 1\nduration: 0.1\nprofiles: {p: {senses: {eyes: {type: sight, fov: 360}}, max_records: 64}}\nactors:\n'
  seq 40 | awk '{ print "  a" $1 ": {profile: p, position: [" $1 / 2 ", 0]}" }'
} > crowd.yaml
exits 2 clip crowd.yaml --out failed/crowd.yaml
prints '1560 rises of stage' 'narrow it with --observer'
exits 2 clip late.waryrec --out failed/late.txt
prints 'must name a .yaml file'
[ -z "$(ls failed)" ] || fail 'a clip that failed left a file behind'

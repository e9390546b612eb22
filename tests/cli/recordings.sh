# Writing recordings, playing them, and files that are damaged. After the wary to test come the example recorded_game
# and awkward_game.
# shellcheck shell=sh source=tests/cli/support.sh
. tests/cli/support.sh
heist=$PWD/examples/heist/heist.yaml
escape=$(printf '\033')

for example in heist firefight; do
  "$program" run examples/$example/$example.yaml --json --sample 2.5 --record "$scratch/$example.waryrec" > "$scratch/live"
  for threads in 1 3; do
    exits 0 run "$scratch/$example.waryrec" --json --sample 2.5 --threads $threads
    cmp "$scratch/live" "$scratch/output"
  done
  prints '"event":"state"' '"event":"end"'
done

# A game with its own rays and functions replays to its own hash, whatever its file is called.
hash=$("$2" examples/recorded_game.yaml "$scratch/game" | sed -n 's/.*hash \(.*\)\./\1/p')
cd "$scratch"
for kind in late rollback reload retuned empty; do
  "$3" $kind $kind.waryrec
done
exits 0 run game --json
prints "\"event\":\"end\",\"steps\":7200,\"hash\":\"$hash\""
exits 0 run game --from 95 --to 98 --record part.waryrec
prints 'game: 95.00 s to 98.00 s at 60 Hz' '96.83 s' '|95       |95.5     |96 ' 'Recorded to part.waryrec'
never_prints '40.68 s'
exits 0 test part.waryrec empty.waryrec
prints 'ok    part.waryrec (180 steps, as played)' '2 of 2 recordings replayed as played'
exits 0 check part.waryrec
prints "ok    profile 'guard' (part.waryrec)" '1 profile, 0 warnings'
exits 1 check retuned.waryrec
prints "ok    profile 'guard'" "retuned.waryrec: in profile 'guard', awareness.gain is 0" '[no_gain]'

exits 0 run late.waryrec
prints '570.00 s to 576.00 s in uneven steps, 4 actors, 2 observers' '!! is already aware of thief' 'forgets actor@2'
prints '|570      |571      |572' '#\u001b[2J'
never_prints "$escape"
exits 0 run rollback.waryrec
[ "$(grep -c 'is aware of thief' output)" = 1 ] || fail 'a step that was rolled back should be told once'
exits 0 run reload.waryrec
prints "the game's clock goes back to 2.10 s, in step 81"
[ "$(grep -c 'is aware of thief' output)" = 2 ] || fail 'both lives should be told'
exits 0 run empty.waryrec
prints '0 steps'

exits 2 run part.waryrec --rate 10
prints '--rate is for scenarios'
exits 2 test part.waryrec --seed 1
prints '--seed is for scenarios'
exits 2 run part.waryrec --from 99
prints 'the recording runs from 95 s to 98 s'
exits 2 run part.waryrec --from 97 --to 96
prints 'no step from 97 to 96'
exits 2 run "$heist" --to 5
prints '--to is for recordings'

# A run that fails leaves whatever was there, and nothing else.
cp part.waryrec kept
printf 'wary: 1\nduration: 2\nactors: {a: {}}\nscript: [{at: 0, remove: {actor: a}}, {at: 1, noise: {source: a}}]\n' > fails.yaml
exits 2 run fails.yaml --record part.waryrec
prints "at 1 s, 'a' has been removed"
exits 2 run part.waryrec --record ./part.waryrec
prints 'it is the file being played'
printf 'wary: 1\nrecording: part.waryrec\n' > plays.yaml
exits 2 run plays.yaml --record part.waryrec
prints '--record would write over it'
exits 2 run part.waryrec --record plays.yaml
prints 'it exists, and is not a recording'
exits 2 run part.waryrec --record missing/x.waryrec
prints "cannot create 'missing/x.waryrec'"
(
  trap '' XFSZ
  ulimit -f 40
  exits 2 run game --record part.waryrec
  prints "cannot write 'part.waryrec'"
)
cmp part.waryrec kept
[ -z "$(find . -name '*.part')" ] || fail 'a draft was left behind'

head -c 6000 kept > cut.waryrec
exits 0 test cut.waryrec
prints 'as played' 'was cut short'
"$program" run cut.waryrec --json > lines 2> output
prints 'was cut short'
[ "$(grep -cv '^{' lines)" = 0 ] || fail 'a note is among the JSON lines'
{ head -c 6000 kept && printf 'damage' && tail -c +6007 kept; } > corrupt.waryrec
exits 2 run corrupt.waryrec
prints "cannot play 'corrupt.waryrec'" 'checksum'
{ head -c 8 kept && printf '\143' && tail -c +10 kept; } > newer.waryrec
exits 2 check newer.waryrec
prints 'version 99'
: > nothing.waryrec
exits 2 test nothing.waryrec
prints 'only 0 bytes' 'ERROR nothing.waryrec'
exits 2 run missing.waryrec
prints "cannot read 'missing.waryrec'"

# Two games that differ only in a gain, and not before the thief shows himself: the start of one with the rest of the
# other is a sound recording that no longer replays.
for gain in 0.3 0.7; do
  cat > gain.yaml <<END
wary: 1
duration: 6
actors:
  guard: {profile: {senses: {eyes: {type: sight}}, awareness: {gain: $gain}}}
  thief: {position: [5, 0], perceivable: false}
script: [{at: 4, set: {actor: thief, perceivable: true}}]
END
  exits 0 run gain.yaml --record $gain.waryrec
done
half=$(($(wc -c < 0.3.waryrec) / 2))
{ head -c $half 0.3.waryrec && tail -c +$((half + 1)) 0.7.waryrec; } > spliced.waryrec
exits 1 test spliced.waryrec
prints 'FAIL  spliced.waryrec (it diverges in step 241 of 360)' 'in step 241 (4.02 s): an awareness meter differs'
exits 0 run spliced.waryrec --json
prints '"event":"diverged","step":241' '"event":"end"' 'The replay diverges'

# The commands as a user meets them: what they print, and their exit statuses.
. tests/cli/support.sh
heist=examples/heist/heist.yaml
escape=$(printf '\033')

exits 0 --version
prints 'wary 1.'
exits 0 --help
prints 'explain' 'Examples:'
exits 0 run --help
prints '--sample SECONDS' 'wary run heist.yaml'
exits 2
exits 2 rnu
prints "did you mean 'run'?"
exits 2 run
prints 'run needs FILE'
exits 2 run $heist --jsn
prints "did you mean '--json'?"
exits 2 run $heist --rate 0,5
prints "--rate is '0,5'"
exits 2 run $heist --seed -1
exits 2 run $heist --rate
exits 2 run $heist --sample 1
prints 'needs --json'
exits 2 run "$scratch/missing.yaml"
prints 'missing.yaml: cannot read it'

exits 0 run $heist
prints 'smells thief (nose)' 'finds evidence of theft' 'is told of thief by watchman' '1.00 aware' 'ms a step on the'
prints 'starts searching for ?1, from (2' 'stops searching for thief: '
exits 0 run examples/firefight/firefight.yaml
prints 'gunner     picks the spot (' 'has no spot now (side)'
never_prints "$escape"
exits 0 run $heist --observer dog
never_prints 'captain'

exits 0 run $heist --json --rate=30 --sample 20
prints '{"t":40,"event":"state","observer":"dog"' '{"t":90,"event":"end","steps":2700,"hash":"'
prints '"event":"search_began","observer":"captain","target":"?1","position":[35,0,17.5]' '"reason":"timeout"'
prints '"search.active":true' '"position":[14,0,5.5],"facing":['
never_prints '{"t":0,"event":"state"'
cp "$scratch/output" "$scratch/one thread"
exits 0 run $heist --json --rate=30 --sample 20 --threads 3
cmp "$scratch/output" "$scratch/one thread"

exits 0 run tests/cases/select-random-is-stable.yaml --json
cp "$scratch/output" "$scratch/seed 1"
exits 0 run tests/cases/select-random-is-stable.yaml --json --seed 1
cmp "$scratch/output" "$scratch/seed 1"
for seed in 2 3 4 5 6 7 8 9; do
  "$program" run tests/cases/select-random-is-stable.yaml --json --seed $seed
done > "$scratch/output"
prints '"target":"a","selector"' '"target":"b","selector"'

mkdir -p "$scratch/my tuning/deeper" "$scratch/empty"
sed 's/awareness: 0.6, stage/awareness: 0.7, stage/' tests/cases/awareness-rise-and-fall.yaml \
  > "$scratch/my tuning/deeper/miss.yml"
exits 1 test "$scratch/my tuning"
prints "miss.yml:14:5: guard's record of thief at 1.2 s" 'expected awareness 0.7' 'actual   awareness 0.6'
exits 0 run "$scratch/my tuning/deeper/miss.yml"
prints '8 of 9 expectations held'
printf 'wary: 1\nsenses: {eyes: {type: sight, rang: 3}}\n' > "$scratch/my tuning/bad.yaml"
exits 2 test "$scratch/my tuning"
prints "bad.yaml:2:30: unknown key 'rang'" 'miss.yml:14:5'
exits 2 test "$scratch/empty"

exits 0 explain tests/cases/sight-door.yaml --at 0.5 --observer guard --target thief
prints 'door' 'Meter'
exits 0 explain tests/cases/sight-door.yaml --at 0.5 --observer guard --target thief --json
prints '"reason":"occluded"' '"blocker":"door"'
exits 0 explain tests/cases/select-filters.yaml --at 1 --observer guard --target a
prints 'rejected by threat' 'rejected by distance' '10: +1.000'
exits 0 explain $heist --at 19 --observer watchman --target '?1'
exits 0 explain $heist --at 19 --observer captain --target '?'
prints '`stone`'
exits 0 explain $heist --at 19 --observer captain --target thief
prints 'stone, 0.80 s ago, to ears: missed' 'crowbar by thief, 8.00 s ago, to ears: missed'
exits 0 explain $heist --at 19 --observer watchman --target thief --json
prints '"noises":[{"sense":"ears","source":null,"tag":"stone","time":18.2,' '"text":"heard from '
exits 0 explain $heist --at 37.3 --observer captain --target thief --json
prints '"lit":null' '"search":{"stage":"' '"suspect_area":' '"places":[]'
exits 0 explain $heist --at 20 --observer watchman --target thief
prints 'search: looking into ?1 with sentry'
exits 0 explain examples/firefight/firefight.yaml --at 7 --observer gunner --target raider
prints 'Places' 'shelter: chose (' 'rejected by hidden'
exits 0 explain examples/firefight/firefight.yaml --at 7 --observer gunner --target raider --json
prints '"search":null' '"places":[{"place":"shelter","candidates":[{"chosen":true' '"rejection":"' '"plans":"shelter: '
exits 2 explain $heist --at 19 --observer wachman --target thief
prints "did you mean 'watchman'?"
exits 2 explain $heist --at 31 --observer dog --target sausage
prints 'has been removed'
exits 2 explain $heist --at 91 --observer dog --target thief

cat > "$scratch/cellar.yaml" <<'END'
wary: 1
duration: 1
level: {boxes: [{name: ceiling, min: [-9, 3, -9], max: [9, 3.2, 9]}, {min: [-9, -1, -9], max: [9, 0, 9]}]}
actors:
  guard: {profile: stealth_guard}
  camera: {profile: security_camera, position: [2, 2.8, 0]}
END
exits 1 check "$scratch/cellar.yaml"
prints 'cellar.yaml:6:' 'actors.camera.eye' '`ceiling`' '[buried_eye]' '1 warning'
sed 's/2.8, 0]/&, eye: 0/' "$scratch/cellar.yaml" > "$scratch/lowered.yaml"
exits 0 check "$scratch/lowered.yaml"

cat > "$scratch/lamps.yaml" <<'END'
wary: 1
duration: 1
level:
  boxes: [{name: crate, min: [4, 0, -1], max: [6, 3, 1]}]
  lamps:
    - {name: buried, position: [5, 1, 0]}
    - {name: bulb, position: [0, 1.7, 5]}
actors:
  guard: {profile: stealth_guard, facing: [0, 1]}
  thief: {position: [0, 10]}
END
exits 1 check "$scratch/lamps.yaml"
prints 'lamps.yaml:6:' 'level.lamps[0] is inside a wall' 'set level.ambient' '[useless_lamp]' '2 warnings'
sed '/buried/d; s/^level:/&\n  ambient: 0/' "$scratch/lamps.yaml" > "$scratch/night.yaml"
exits 0 check "$scratch/night.yaml"
exits 0 explain "$scratch/night.yaml" --at 1 --observer guard --target thief
prints '`bulb`'
exits 0 explain "$scratch/night.yaml" --at 1 --observer guard --target thief --json
prints '"lamps":[{"lamp":"bulb","light":0.49' '"blocker":null}]' '"motion_factor":0.7' '"wariness":0'

cat > "$scratch/cellar.yaml" <<'END'
wary: 1
duration: 2
level:
  boxes: [{min: [4, -3, -1], max: [6, 0, 1]}]
  links: [{from: [0, -3, 0], to: [5, -3, 0]}]
actors:
  guard: {profile: stealth_guard, position: [0, -3, 0]}
END
exits 1 check "$scratch/cellar.yaml"
prints "level.ground.plane is above 'guard'" 'level.links[0] ends where there is no floor' '[off_the_ground]'
sed 's/^level:/&\n  ground: {plane: -3}/; s/to: .5/to: [7/' "$scratch/cellar.yaml" > "$scratch/lowered.yaml"
exits 0 check "$scratch/lowered.yaml"
sed 's/0, -3, 0]}$/0, -3, 0], path: {route: true, points: [[8, -3, 0], [5, 0, 0]]}}/; /links/d' "$scratch/lowered.yaml" > "$scratch/climb.yaml"
exits 1 check "$scratch/climb.yaml"
prints 'path has no way to its point 2'
exits 0 explain tests/cases/sound-round-a-corner.yaml --at 3.2 --observer guard --target thief --json
prints '"came_round":true,"way_length":4.' '"via":[2.0' 'through `door`'

exits 0 presets
prints 'normal_eyes'
exits 0 presets normal_eyes
cp "$scratch/output" "$scratch/eyes.yaml"
exits 0 test "$scratch/eyes.yaml"
exits 2 run "$scratch/eyes.yaml"
prints 'no scenario'
exits 0 presets cover
cp "$scratch/output" "$scratch/cover.yaml"
exits 0 check "$scratch/cover.yaml"
sed 's/generator: cover/generator: points/' "$scratch/cover.yaml" > "$scratch/points.yaml"
exits 1 check "$scratch/points.yaml"
prints "in place 'cover'" '[no_candidate]'
exits 2 presets normal_eys
prints "did you mean 'normal_eyes'?"

cat > "$scratch/names.yaml" <<'END'
wary: 1
duration: 1
actors:
  "\e[2Jguard": {profile: {senses: {"\e[1m": {type: sight}}}}
  "\e]0;x\a": {position: [5, 0]}
expect: [{at: 1, observer: "\e[2Jguard", fact: focus.target, is: null}]
END
exits 0 run "$scratch/names.yaml"
prints '\u001b[2Jguard'
never_prints "$escape"
exits 1 test "$scratch/names.yaml"
never_prints "$escape"
for format in --json --seed=1; do
  exits 0 explain "$scratch/names.yaml" --at 1 --observer "${escape}[2Jguard" --target "$(printf '\033]0;x\007')" $format
  never_prints "$escape"
done

{
  printf 'wary: 1\nduration: 2\nprofiles: {p: {senses: {eyes: {type: sight}}, awareness: {}}}\nactors:\n'
  seq 1000 | awk '{ print "  a" $1 ": {profile: p, position: [" $1 % 40 * 9 ", " int($1 / 40) * 9 "]}" }'
} > "$scratch/crowd.yaml"
exits 0 run "$scratch/crowd.yaml" --rate 10
prints '1000 observers' 'up to 975'
[ "$(wc -l < "$scratch/output")" -lt 50 ] || fail "a crowd's timeline should fit on a screen"

# A triangle that hides the thief only where its node and that node's parent put it.
cat > "$scratch/a level.gltf" <<'END'
{"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": [0]}],
 "nodes": [{"translation": [5, 0, 5], "rotation": [0, 0.70710678, 0, 0.70710678], "children": [1]},
           {"mesh": 0, "scale": [20, 20, 20]}],
 "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
 "accessors": [{"bufferView": 0, "componentType": 5126, "count": 3, "type": "VEC3", "min": [0, 0, 0], "max": [1, 1, 0]}],
 "bufferViews": [{"buffer": 0, "byteLength": 36}],
 "buffers": [{"byteLength": 36,
              "uri": "data:application/octet-stream;base64,AAAAAAAAAAAAAAAAAACAPwAAAAAAAAAAAAAAAAAAgD8AAAAA"}]}
END
cat > "$scratch/level.yaml" <<'END'
wary: 1
duration: 1
level: {meshes: [{file: .\a level.gltf}]}
actors: {guard: {profile: {senses: {eyes: {type: sight}}}}, hidden: {position: [6, 0]}, seen: {position: [4, 0]}}
expect: [{at: 1, observer: guard, selector: focus, scores: {seen: 1}}]
END
exits 0 test "$scratch/level.yaml"
echo 'not glTF' > "$scratch/a level.gltf"
exits 2 test "$scratch/level.yaml"
prints 'level.yaml:3:25: cannot read the mesh'

# The manual's own example.
sed -n '/^```yaml$/,/^```$/p; /^```$/q' docs/files.md | grep -v '```' > "$scratch/manual.yaml"
exits 0 test "$scratch/manual.yaml"
prints '2 of 2 expectations held'

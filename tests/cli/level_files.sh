# Each kind of level file in tests/levels, the parts of a mesh, and what `wary check` says of them.
. tests/cli/support.sh
cp -R tests/levels/walls tests/levels/houses tests/levels/refused "$scratch"
mkdir "$scratch/all"

# scenario NAME LEVEL [SED SCRIPT] prints wall.yaml or house.yaml with another level in it.
scenario() {
  sed -e "s|file: [a-z/]*\.obj|file: $2|" -e "${3:-}" "tests/levels/$1.yaml"
}

count=0
for level in "$scratch"/walls/* "$scratch"/houses/*.gltf "$scratch"/houses/house.*; do
  folder=$(basename "$(dirname "$level")")
  name=$(basename "$level")
  scenario "${folder%s}" "../$folder/$name" > "$scratch/all/$name.yaml"
  count=$((count + 1))
done
exits 0 test "$scratch/all"
[ "$count" -ge 32 ] || fail "only $count levels were found"

while read -r name message; do
  scenario wall "refused/$name" > "$scratch/level.yaml"
  exits 2 test "$scratch/level.yaml"
  prints 'level.yaml:5:25: cannot read the mesh' "$message"
done < tests/levels/refusals.txt

# Damage is refused with its place.
while IFS='|' read -r name edit message; do
  sed "$edit" "$scratch/walls/$name" > "$scratch/damaged.gltf"
  scenario wall damaged.gltf > "$scratch/level.yaml"
  exits 2 test "$scratch/level.yaml"
  prints "$message"
done <<'END'
fan.gltf|s/"count": 4/"count": 5/|accessors[0] runs past the end
fan.gltf|s/"bufferView": 0, //|accessors[0] has no data
fan.gltf|s/{"mesh": 0}/{"mesh": 1}/|refers to meshes[1]
fan.gltf|s/{"mesh": 0}/{"children": [0]}/|nodes form a circle
fan.gltf|s/{"mesh": 0}/{"mesh": 0, "scale": [2]}/|must be a list of 3 numbers
fan.gltf|s/"uri": "[^"]*"/"uri": "no%20such.bin"/|its buffer 'no such.bin' cannot be read
fan.gltf|s/"meshes":/meshes/|line 4: it is neither GLB nor JSON
sparse.gltf|s/"count": 4/"count": 2/|sparse index past its end
skin.gltf|s/"joints": .3, 4./"joints": [3]/|names joint 1, but its skin has only 1
END

# An FBX file stands upright whichever axis the scenario has up, and `scale` applies on top of its own unit.
for name in text-cm-y text-m-z; do
  scenario wall "walls/$name.fbx" 's/^wary: 1/&\nup: z/; s/\[\([0-9.]*\), \([0-9.]*\), \([0-9.]*\)\]/[\1, -\3, \2]/' \
    > "$scratch/level.yaml"
  exits 0 test "$scratch/level.yaml"
done
scenario wall 'walls/text-m-z.fbx, scale: 2, position: [-5, -1, -1]' > "$scratch/level.yaml"
exits 1 test "$scratch/level.yaml"
prints 'actual   {just_before: 1, below: 1, left: 1}'

for name in blend.gltf transmission.gltf house.obj house.fbx; do
  scenario wall "houses/$name" > "$scratch/level.yaml"
  exits 1 check "$scratch/level.yaml"
  prints "level.yaml:5:18: level.meshes[0] has the transparent material 'Old Glass'" "material 'Leaves'" '2 warnings'
  exits 1 check --json "$scratch/all/$name.yaml"
  prints '"warning":"transparent_material"' '"name":"Leaves"'
  never_prints Glass
done
scenario house houses/house.obj 's/^actors:/        - {materials: Leaves, passes_sight: 0}\n&/' > "$scratch/level.yaml"
exits 0 check "$scratch/level.yaml"
exits 0 explain "$scratch/level.yaml" --at 0.1 --observer guard --target behind_tree
prints '`houses/house.obj: Leaves`'

scenario house houses/house.fbx 's/Old Glass, /Old Glas, /' > "$scratch/level.yaml"
exits 2 run "$scratch/level.yaml"
prints "level.yaml:11:42: 'houses/house.fbx' has no triangles of a material called 'Old Glas'" \
  "did you mean 'Old Glass'?"
exits 1 check "$scratch/level.yaml"
prints "did you mean 'Old Glass'?" '[unreadable_level]'

# A name from a level stays text.
sed 's/"Leaves"/"\\u001b[2J\\"<b>"/' "$scratch/houses/blend.gltf" > "$scratch/odd.gltf"
scenario wall odd.gltf > "$scratch/level.yaml"
exits 1 check "$scratch/level.yaml"
never_prints "$(printf '\033')"
exits 1 check --json "$scratch/level.yaml"
prints '"name":"\u001b[2J\"<b>"'

# The manual's example.
mv "$scratch/houses/house.fbx" "$scratch/manor.fbx"
{
  printf 'wary: 1\nduration: 1\n'
  sed -n '/^```yaml$/,/^```$/p' docs/levels.md | grep -v '```'
} > "$scratch/level.yaml"
exits 0 check "$scratch/level.yaml"

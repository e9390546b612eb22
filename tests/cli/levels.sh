# Other people's levels, which are kept beside the checkout and not in it.
. tests/cli/support.sh
if [ ! -d ../shared/levels ]; then
  echo 'SKIPPED: there is no ../shared/levels'
  exit 0
fi

while read -r level triangles; do
  printf "wary: 1\nduration: 0.1\nlevel: {meshes: [{file: '%s'}]}\n" "$(cd ../shared/levels && pwd)/$level" \
    > "$scratch/level.yaml"
  exits 0 run "$scratch/level.yaml"
  prints " $triangles triangles"
done <<'END'
recast/dungeon.obj 10133
recast/nav_test.obj 1612
recast/undulating.obj 5202
truck-town/town_model.gltf 30477
zdm2/zdm2.glb 58772
END

for rate in 10 60 240; do
  exits 0 test --rate $rate ../shared/cases/level-dungeon.yaml
done

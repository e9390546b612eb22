# Follows the guides as a reader would. A yaml block that starts with "# FILE" is that file, or replaces its top-level
# key. In a console block, each "$ " line is run and must print what follows it; a line of "..." skips any lines.
# The arguments are the wary to test, and the example recorded_game.
set -eu
PATH=$(dirname "$1"):$(dirname "$2"):$PATH
top=$PWD
scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT

# Writes each step to a numbered file: N.yaml, or N.command with N.expected.
split_guide() {
  awk -v steps="$2" '
    function start(kind) { close(out); out = sprintf("%s/%03d.%s", steps, step, kind); printf "" > out }
    /^```/ { block = block ? "" : substr($0, 4) " "; first = 1; next }
    block == "yaml " && first { first = 0; if (/^# [a-z_]+\.yaml$/) { step++; start("yaml") } else block = "other" }
    block == "console " && /^\$ / { step++; start("command"); print substr($0, 3) > out; start("expected"); next }
    block == "yaml " || block == "console " { print > out }' "$1"
}

edit() {
  name=$(sed -n '1s/^# //p' "$1")
  key=$(sed -n '2s/:.*//p' "$1")
  [ "$key" != wary ] || { cp "$1" "$name"; return; }
  awk -v key="$key:" -v new="$1" '
    /^[a-z]/ { skipping = $1 == key; if (skipping) { while ((getline line < new) > 0) if (n++) print line; print "" } }
    !skipping' "$name" > edited
  mv edited "$name"
}

matches() {
  awk 'FILENAME == ARGV[1] { wanted[++count] = $0; next }
    wanted[at + 1] == "..." { skipping = 1; at++ }
    at < count && $0 == wanted[at + 1] { at++; skipping = 0; next }
    !skipping { wrong = 1 }
    END { exit wrong || at < count }' "$1" "$2"
}

for guide in concepts light ground search places recipes tuning targets presets cli; do
  mkdir "$scratch/$guide" "$scratch/$guide.steps"
  cd "$scratch/$guide"
  [ "$guide" != cli ] || ln -s "$top/examples" .
  split_guide "$top/docs/$guide.md" "$scratch/$guide.steps"
  ls "$scratch/$guide.steps"/*.command > /dev/null
  for step in "$scratch/$guide.steps"/*; do
    case $step in
      *.yaml) edit "$step" ;;
      *.command)
        sh "$step" > "$scratch/output" 2>&1 || true
        if ! matches "${step%.command}.expected" "$scratch/output"; then
          echo "docs/$guide.md is out of date at: $(cat "$step")"
          diff "${step%.command}.expected" "$scratch/output"
          exit 1
        fi ;;
    esac
  done
done

# The tuning guide starts its bug from the example's own profile.
sed 1d "$top/examples/recorded_game.yaml" > "$scratch/example.yaml"
sed 1d "$(grep -lx '# guards.yaml' "$scratch/tuning.steps"/*.yaml | head -n 1)" | diff "$scratch/example.yaml" -

# The one recipe in C is part of an example, and shows what that prints.
block() { sed -n "/^\`\`\`$1\$/,/^\`\`\`\$/p" "$top/docs/recipes.md" | sed '1d;$d'; }
block text | diff - "$top/examples/expected/hud_meter.txt"
block c > "$scratch/recipe.c"
sed -n '/^.. The record of/,/^}/p' "$top/examples/hud_meter.c" | diff "$scratch/recipe.c" -

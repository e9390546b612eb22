# What package, check and measure share. They set `here` to bindings/godot, and `godot` to the program.
# shellcheck shell=sh disable=SC2154
top=$(cd "$here/../.." && pwd)
out=$top/build/godot
version=$(sed -n 's/^#define WARY_VERSION_[A-Z]* //p' "$top/include/wary/base.h" | paste -sd.)
addon_zip=$out/wary-godot-$version.zip
demo_zip=$out/wary-godot-demo-$version.zip
examples=$([ ! -d "$here/examples" ] || echo "$here/examples")

# Runs Godot with no window, and with settings and saves of its own. A script that is stuck does not hang the build.
headless() {
    XDG_CONFIG_HOME=$out/home XDG_DATA_HOME=$out/home XDG_CACHE_HOME=$out/home GODOT_SILENCE_ROOT_WARNING=1 \
        timeout 600 "$godot" --headless --no-header "$@"
}

# Godot exits with 0 after most errors, so this reads what it says, and shows it only if something is wrong.
quietly() {
    if ! headless "$@" >"$out/godot.log" 2>&1 || grep -qE '(ERROR|WARNING):' "$out/godot.log"; then
        grep -vE '^\[ *[0-9]+% \]' "$out/godot.log" >&2
        return 1
    fi
}

# The editor writes this list by itself, but a first import without a window aborts if it has to.
list_extension() {
    mkdir -p "$1/.godot"
    echo res://addons/wary/wary.gdextension >"$1/.godot/extension_list.cfg"
}

# new_project FOLDER [FILE...] unpacks the addon into an empty folder, adds the files and imports it all.
new_project() {
    project=$1
    shift
    rm -rf "$project"
    unzip -q "$addon_zip" -d "$project"
    echo config_version=5 >"$project/project.godot"
    [ $# = 0 ] || cp -R "$@" "$project"
    list_extension "$project"
    quietly --path "$project" --import
}

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

# run_tests [WORD]
run_tests() {
    export WARY_CLI="${WARY_CLI:-$top/build/wary}"
    new_project "$out/project" "$here/demo/." ${examples:+"$examples"} "$here/tests" "$here/bench"
    cp "$here/tests/strict.cfg" "$out/project/override.cfg"
    # The errors that tests provoke go to the log. The runner prints those that it did not expect.
    if ! headless --path "$out/project" --fixed-fps 60 --script res://tests/run.gd -- "$@" 2>"$out/tests.log"; then
        fail "see $out/tests.log"
    fi
    ! grep -E 'leaked|still in use' "$out/tests.log" || fail "something was not freed"
}

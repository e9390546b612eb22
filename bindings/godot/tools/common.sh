# What the scripts of bindings/godot share. They set `here` to bindings/godot, and `godot` to the program.
# shellcheck shell=sh disable=SC2154,SC2034
top=$(cd "$here/../.." && pwd)
out=$top/build/godot
version=$(sed -n 's/^#define WARY_VERSION_[A-Z]* //p' "$top/include/wary/base.h" | paste -sd. -)
addon_zip=$out/wary-godot-$version.zip
demo_zip=$out/wary-godot-demo-$version.zip
examples=$([ ! -d "$here/examples" ] || echo "$here/examples")
# shellcheck source=scripts/targets.sh
. "$top/scripts/targets.sh"

# The file that wary.gdextension names for a target.
library_of() {
    sed 's/\.single//' "$here/addon/wary.gdextension" | sed -n "s|^$1 = \"bin/\(.*\)\"|\1|p"
}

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

# unpack_project FOLDER [FILE...] unpacks the addon into an empty folder, and adds the files.
unpack_project() {
    project=$1
    shift
    rm -rf "$project"
    unzip -q "$addon_zip" -d "$project"
    echo config_version=5 >"$project/project.godot"
    [ $# = 0 ] || cp -R "$@" "$project"
}

# The same, imported. It is a user's first import, which aborts unless the addon's editor/plugin.gd prevents it.
new_project() {
    unpack_project "$@"
    quietly --path "$1" --import || fail "the first import of $1"
}

# Godot's header goes to $out/interface, unless one is there.
dump_interface() {
    [ ! -f "$out/interface/gdextension_interface.h" ] || return 0
    godot=${godot:-$("$here/find-godot")}
    mkdir -p "$out/interface"
    (cd "$out/interface" && quietly --dump-gdextension-interface)
}

skip() {
    echo "SKIPPED: $1"
    exit 0
}

# Sets $godot, or ends a check that cannot run here.
find_godot_or_skip() {
    [ "$(uname -sm)" = "Linux x86_64" ] || skip "the Godot tests need x86-64 Linux"
    "$top/scripts/have" unzip=unzip || skip "the Godot tests need unzip (install with apt-get)"
    if ! godot=$("$here/find-godot"); then
        # A GODOT that is wrong is a mistake, not a missing tool.
        [ -z "${GODOT:-}" ] || exit 1
        grep -qsx ID=debian /etc/os-release || skip "the Godot tests need Godot, which is fetched only on Debian"
        skip "the Godot tests need Godot (install with apt-get)"
    fi
    "$top/scripts/libyaml-source" >/dev/null || skip "the Godot tests need libyaml's source (install with apt-get)"
}

# build_stand_in OUTPUT COMPILER [FLAG...]
build_stand_in() {
    output=$1 compiler=$2
    shift 2
    "$compiler" -std=c17 -Wall -Wextra -Werror -isystem "$out/interface" "$@" "$here/tools/stand_in.c" -o "$output"
}

fail() {
    echo "FAILED: $1" >&2
    exit 1
}

import_tests() {
    new_project "$out/project" "$here/demo/." ${examples:+"$examples"} "$here/tests" "$here/bench"
    cp "$here/tests/strict.cfg" "$out/project/override.cfg"
}

# run_imported_tests [WORD]
run_imported_tests() {
    export WARY_CLI="${WARY_CLI:-$top/build/wary}"
    # The errors that tests provoke go to the log. The runner prints those that it did not expect.
    if ! headless --path "$out/project" --fixed-fps 60 --script res://tests/run.gd -- "$@" 2>"$out/tests.log"; then
        fail "see $out/tests.log"
    fi
    ! grep -E 'leaked|still in use' "$out/tests.log" || fail "something was not freed"
}

# run_tests [WORD]
run_tests() {
    import_tests
    run_imported_tests "$@"
}

# export_game PRESET exports tools/game, never imported, as $out/exported/game.pck, with the preset's library beside it.
export_game() {
    rm -rf "$out/exported"
    mkdir "$out/exported"
    unpack_project "$out/game" "$here/tools/game/."
    headless --path "$out/game" --export-pack "$1" "$out/exported/game.pck" >"$out/export.log" 2>&1 ||
        fail "the export; see $out/export.log"
    grep -q 'WARNING: wary: .*broken.yaml:3.*nobody' "$out/export.log" || fail "the export does not warn of a broken file"
    ! grep -E '(ERROR|WARNING):' "$out/export.log" | grep -vE 'broken.yaml|completed with warnings' ||
        fail "the export printed more; see $out/export.log"
    mkdir -p "$out/exported/addons/wary/bin"
    cp "$out/game/addons/wary/bin/$(library_of "$1")" "$out/exported/addons/wary/bin"
}

# play_exported_game [GODOT ARGUMENT...]
play_exported_game() (
    cd "$out/exported" || exit
    quietly "$@" --fixed-fps 60 --quit-after 600 || fail "the exported game"
    diff "$here/tools/game/expected.log" "$out/godot.log" || fail "the exported game does not print what it should"
)

#!/bin/sh
# Usage: try.sh WARY
# Plays each scene of this folder with each preset that its "Presets:" line names, at three tick rates. In a scene,
# PRESET stands for the profile, and CHOICE for the selector by which it picks an enemy.
set -eu
scenes=$(mktemp -d)
trap 'rm -rf "$scenes"' EXIT
for scene in "$(dirname "$0")"/*.scene; do
    presets=$(sed -n 's/^# Presets: //p' "$scene")
    [ -n "$presets" ] || { echo "$scene names no presets" >&2 && exit 1; }
    [ "$presets" != all ] || presets='stealth_guard shooter_bot guard_dog security_camera suspicion_bucket'
    for preset in $presets; do
        choice=$([ "$preset" = shooter_bot ] && echo enemy || echo focus)
        sed "s/PRESET/$preset/g; s/CHOICE/$choice/g" "$scene" >"$scenes/$(basename "$scene" .scene)-$preset.yaml"
    done
done
for rate in 10 60 240; do
    "$1" test --rate $rate "$scenes"
done

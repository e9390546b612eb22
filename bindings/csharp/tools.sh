# What generate, pack and check share. They set $here, their own folder, before reading it.
# shellcheck shell=sh
# shellcheck disable=SC2154,SC2034
top=$(cd "$here/../.." && pwd)
out=$top/build/csharp
version=$(sed -n 's/^#define WARY_VERSION_[A-Z]* //p' "$top/include/wary/base.h" | paste -sd. -)

export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_NOLOGO=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1
# No build server outlives the script.
export MSBUILDDISABLENODEREUSE=1 DOTNET_CLI_USE_MSBUILD_SERVER=0 UseSharedCompilation=false
export PYTHONDONTWRITEBYTECODE=1

has_sdk() {
    dotnet --list-sdks 2>/dev/null | awk -F. '$1 >= 8 { found = 1 } END { exit !found }'
}

# Puts the .NET SDK on the PATH, from conda-forge if there is none. Fails if it cannot.
find_dotnet() {
    has_sdk && return
    cache=${XDG_CACHE_HOME:-$HOME/.cache}/wary/dotnet
    if [ ! -x "$cache/lib/dotnet/dotnet" ]; then
        command -v micromamba >/dev/null || return
        echo "Installing the .NET SDK in $cache" >&2
        micromamba create -q -y -p "$cache" -c conda-forge dotnet-sdk=8 >/dev/null || return
    fi
    export DOTNET_ROOT="$cache/lib/dotnet" PATH="$cache/lib/dotnet:$PATH"
    has_sdk
}

# Runs a command, and shows its output only if it fails.
quietly() {
    said=$("$@" 2>&1) || { echo "$said" >&2 && return 1; }
}

# shellcheck source=scripts/targets.sh
. "$top/scripts/targets.sh"

# .NET's name for a target, or nothing if the package has no use for it.
runtime_of() {
    case $1 in
    macos) echo osx ;;
    web.wasm32.nothreads) echo browser-wasm ;;
    web.*) ;;
    *) echo "$1" | sed 's/^windows/win/; s/x86_64$/x64/; s/x86_32$/x86/; s/arm32$/arm/; s/\./-/' ;;
    esac
}

linux=$(runtime_of "$this_machine")

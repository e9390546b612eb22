# The targets that wary's bindings are built for, and how. Their names are Godot's feature tags. Set $top before reading.
# shellcheck shell=sh disable=SC2154,SC2034
targets="linux.x86_64 linux.arm64 windows.x86_64 windows.arm64 macos ios.arm64
    android.arm64 android.arm32 android.x86_64 android.x86_32 web.wasm32.threads web.wasm32.nothreads"

case $(uname -sm) in
"Linux aarch64") this_machine=linux.arm64 ;;
Darwin*) this_machine=macos ;;
MINGW* | MSYS*) this_machine=windows.x86_64 ;;
*) this_machine=linux.x86_64 ;;
esac

# Godot 4.5 and 4.6 are built with Emscripten 4.0, and a side module of another major version does not load in them.
has_emscripten() {
    emcc --version 2>/dev/null | grep -q '^emcc .* 4\.'
}

# Puts Emscripten on the PATH, from conda-forge if there is none. Fails if it cannot.
find_emscripten() {
    has_emscripten && return
    cache=${XDG_CACHE_HOME:-$HOME/.cache}/wary/emscripten
    if [ ! -x "$cache/bin/emcc" ]; then
        command -v micromamba >/dev/null || return
        echo "Installing Emscripten in $cache" >&2
        micromamba create -q -y -p "$cache" -c conda-forge emscripten=4.0 >/dev/null || return
    fi
    export PATH="$cache/bin:$PATH"
    has_emscripten
}

# Installs what it can for a target, and prints what this machine still lacks for it.
lacking_for() (
    case $1:$this_machine in
    windows.*:windows.* | macos:macos | ios.*:macos) ;;
    "$this_machine":*) "$top/scripts/have" cc=gcc libc6-dev make=make || echo "a C compiler (install with apt-get)" ;;
    linux.arm64:linux.*)
        "$top/scripts/have" aarch64-linux-gnu-gcc=gcc-aarch64-linux-gnu libc6-dev-arm64-cross ||
            echo "GCC for ARM64 (install with apt-get)"
        ;;
    windows.x86_64:*)
        "$top/scripts/have" x86_64-w64-mingw32-gcc=gcc-mingw-w64-x86-64-win32 || echo "MinGW (install with apt-get)"
        ;;
    linux.*) echo "a Linux machine with that processor" ;;
    windows.*) echo "Visual Studio, on Windows" ;;
    macos:* | ios.*) echo "Xcode, on a Mac" ;;
    android.*) [ -d "${ANDROID_NDK_HOME:-}" ] || echo "Android's NDK, in ANDROID_NDK_HOME" ;;
    web.*) find_emscripten || echo "Emscripten 4 (install with micromamba)" ;;
    esac
)

android_abi() {
    case $1 in
    *.arm64) echo arm64-v8a ;;
    *.arm32) echo armeabi-v7a ;;
    *.x86_64) echo x86_64 ;;
    *.x86_32) echo x86 ;;
    esac
}

# configure_for TARGET [CMAKE ARGUMENT...]. Each system's oldest version is no newer than Godot's.
configure_for() {
    chosen=$1
    shift
    case $chosen:$this_machine in
    windows.x86_64:windows.*) cmake "$@" -A x64 -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded ;;
    windows.arm64:*) cmake "$@" -A ARM64 -DCMAKE_MSVC_RUNTIME_LIBRARY=MultiThreaded ;;
    macos:*) cmake "$@" "-DCMAKE_OSX_ARCHITECTURES=arm64;x86_64" -DCMAKE_OSX_DEPLOYMENT_TARGET=10.13 ;;
    "$this_machine":*) cmake "$@" ;;
    linux.arm64:*) cmake "$@" --toolchain "$top/cmake/toolchains/aarch64.cmake" ;;
    windows.x86_64:*) cmake "$@" --toolchain "$top/cmake/toolchains/mingw.cmake" ;;
    ios.*) cmake "$@" -DCMAKE_SYSTEM_NAME=iOS -DCMAKE_OSX_ARCHITECTURES=arm64 -DCMAKE_OSX_DEPLOYMENT_TARGET=14.0 ;;
    android.*)
        cmake "$@" --toolchain "$ANDROID_NDK_HOME/build/cmake/android.toolchain.cmake" -DANDROID_STL=none \
            -DANDROID_ABI="$(android_abi "$chosen")" -DANDROID_PLATFORM=24 -DANDROID_SUPPORT_FLEXIBLE_PAGE_SIZES=ON
        ;;
    web.*)
        flags=-msimd128
        [ "$chosen" = web.wasm32.nothreads ] || flags="$flags -pthread"
        # Emscripten's C library always has pthread's functions, and looking for them would build all of it.
        emcmake cmake "$@" -DCMAKE_C_FLAGS="$flags" -DCMAKE_HAVE_LIBC_PTHREAD=ON
        ;;
    esac
}

# build_for TARGET SOURCE FOLDER [CMAKE FLAG...] builds a CMake project in FOLDER, and installs it in FOLDER/installed.
build_for() (
    target=$1 source=$2 folder=$3
    shift 3
    # shellcheck disable=SC2086
    printf '%s\n' $targets | grep -qxF -- "$target" || { echo "$target is none of:" $targets >&2 && exit 2; }
    lacking=$(lacking_for "$target")
    [ -z "$lacking" ] || { echo "$target needs $lacking" >&2 && exit 1; }
    "$top/scripts/need" cmake=cmake
    libyaml=$("$top/scripts/libyaml-source")
    case $target in web.*) find_emscripten ;; esac
    rm -rf "$folder/installed"
    said=$(configure_for "$target" -S "$source" -B "$folder" -DCMAKE_BUILD_TYPE=Release \
        -DWARY_LIBYAML_SOURCE_DIR="$libyaml" "$@" 2>&1) || { echo "$said" >&2 && exit 1; }
    # Visual Studio prints its errors among its progress.
    cmake --build "$folder" --config Release --parallel "$(getconf _NPROCESSORS_ONLN || echo 2)" >"$folder/build.log" ||
        { tail -n 50 "$folder/build.log" >&2 && exit 1; }
    cmake --install "$folder" --config Release --prefix "$folder/installed" >/dev/null
)

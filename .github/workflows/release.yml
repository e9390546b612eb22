# A tag such as v1.1.0 builds everything and attaches it to that tag's release. Run by hand, it only builds.
# .github/check checks this file.
name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

env:
  # Git for Windows would change the line ends of the scripts, and of the presets that are compiled in.
  GIT_CONFIG_COUNT: 1
  GIT_CONFIG_KEY_0: core.autocrlf
  GIT_CONFIG_VALUE_0: "false"

jobs:
  sources:
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - if: github.ref_type == 'tag'
        run: .github/release/check-tag "$GITHUB_REF_NAME"
      - run: .github/release/fetch-godot build/oldest-godot
        env:
          GH_TOKEN: ${{ github.token }}
      - run: GODOT=build/oldest-godot/godot .github/release/pack-sources sources.tar
      - uses: actions/upload-artifact@v7
        with:
          name: sources
          path: sources.tar

  libraries:
    needs: sources
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {target: linux.x86_64, runner: ubuntu-24.04}
          - {target: linux.arm64, runner: ubuntu-24.04-arm}
          - {target: windows.x86_64, runner: windows-2025}
          - {target: windows.arm64, runner: windows-11-arm}
          - {target: macos, runner: macos-15}
          - {target: ios.arm64, runner: macos-15}
          - {target: android.arm64, runner: ubuntu-24.04}
          - {target: android.arm32, runner: ubuntu-24.04}
          - {target: android.x86_64, runner: ubuntu-24.04}
          - {target: android.x86_32, runner: ubuntu-24.04}
          - {target: web.wasm32.threads, runner: ubuntu-24.04}
          - {target: web.wasm32.nothreads, runner: ubuntu-24.04}
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: sources
      - run: tar -xf sources.tar
      # The one SDK that no runner has. Godot's own workflow installs this version with this action.
      - if: startsWith(matrix.target, 'web.')
        uses: emscripten-core/setup-emsdk@v16
        with:
          version: 4.0.11
      - run: bindings/godot/build-library ${{ matrix.target }} libraries/godot
      - run: bindings/csharp/build-library ${{ matrix.target }} libraries/runtimes
      - uses: actions/upload-artifact@v7
        with:
          name: libraries-${{ matrix.target }}
          path: libraries
          if-no-files-found: error

  command:
    needs: sources
    runs-on: ${{ matrix.runner }}
    strategy:
      fail-fast: false
      matrix:
        include:
          - {name: linux-x86_64, triplet: x64-linux, runner: ubuntu-24.04}
          - {name: linux-arm64, triplet: arm64-linux, runner: ubuntu-24.04-arm}
          - {name: windows-x86_64, triplet: x64-windows-static, runner: windows-2025}
          - {name: windows-arm64, triplet: arm64-windows-static, runner: windows-11-arm}
          - {name: macos-x86_64, triplet: x64-osx, runner: macos-15-intel}
          - {name: macos-arm64, triplet: arm64-osx, runner: macos-15}
    env:
      MACOSX_DEPLOYMENT_TARGET: "12.0"
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: sources
      - run: tar -xf sources.tar
      # It builds assimp and json-c as static libraries, and not every runner has it.
      - uses: actions/checkout@v6
        with:
          repository: microsoft/vcpkg
          ref: "2025.12.12"
          path: build/vcpkg
      - run: .github/release/build-command ${{ matrix.name }} release build/vcpkg ${{ matrix.triplet }}
      - uses: actions/upload-artifact@v7
        with:
          name: release-command-${{ matrix.name }}
          path: release
          if-no-files-found: error

  packages:
    needs: libraries
    runs-on: ubuntu-24.04
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          name: sources
      - run: tar -xf sources.tar
      - uses: actions/download-artifact@v8
        with:
          pattern: libraries-*
          merge-multiple: true
          path: libraries
      - run: .github/release/fetch-godot build/oldest-godot
        env:
          GH_TOKEN: ${{ github.token }}
      # The package is built offline, with the SDK that its tests use, not with the runner's latest.
      - uses: actions/setup-dotnet@v5
        with:
          dotnet-version: 8.0.x
      - run: dotnet new globaljson --sdk-version 8.0.100 --roll-forward latestFeature
      - run: GODOT=build/oldest-godot/godot .github/release/pack-bindings libraries release
      - uses: actions/upload-artifact@v7
        with:
          name: release-packages
          path: release
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: [command, packages]
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/checkout@v6
      - uses: actions/download-artifact@v8
        with:
          pattern: release-*
          merge-multiple: true
          path: release
      - run: .github/release/publish "$GITHUB_REF_NAME" release
        env:
          GH_TOKEN: ${{ github.token }}

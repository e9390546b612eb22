# Short names for the CMake build and the scripts. On Debian and Ubuntu each target installs what it lacks.
BUILD ?= build
PREFIX ?= /usr/local
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)
CMAKE_FLAGS ?=
FUZZ_SECONDS ?= 600

PACKAGES = cc=gcc libc6-dev cmake=cmake pkg-config=pkg-config libyaml-dev libassimp-dev libjson-c-dev
CONFIGURE = cmake -S . -B $(BUILD) --log-level=WARNING $(CMAKE_FLAGS)
COMPILE = cmake --build $(BUILD) --parallel $(JOBS)
MAKEFLAGS += --no-print-directory

.NOTPARALLEL:
.PHONY: all demo test install package clean format lint test-package test-cross goldens fuzz bench studio test-web \
	godot test-godot test-godot-platforms test-csharp test-abi test-release test-reach

all:
	@scripts/need $(PACKAGES)
	@$(CONFIGURE) -DWARY_BUILD_TESTS=OFF
	@$(COMPILE)

demo: all
	$(BUILD)/wary run examples/heist/heist.yaml

test:
	@scripts/need $(PACKAGES) libcmocka-dev c++=g++ librecast-dev
	@$(CONFIGURE) -DWARY_BUILD_TESTS=ON
	@$(COMPILE)
	@scripts/run-ctest $(BUILD) --parallel $(JOBS)
	@[ -e $(BUILD)/wary ] || [ -e $(BUILD)/wary.exe ] || \
		echo "SKIPPED: the tests of the wary command, which needs libyaml, assimp and json-c (install with apt-get)"

install: all
	cmake --install $(BUILD) --prefix "$(PREFIX)"

package: all
	cd $(BUILD) && cpack

clean:
	rm -rf $(BUILD)

format:
	scripts/format

lint:
	scripts/lint

test-package: all
	tests/package/check $(BUILD)

test-cross:
	tests/cross/check

goldens:
	tests/cross/check --regenerate

fuzz:
	tests/fuzz/run $(FUZZ_SECONDS)

bench:
	bench/run

studio:
	studio/serve

test-web:
	bindings/js/check

godot:
	bindings/godot/package

test-godot:
	.github/check
	bindings/godot/check

test-godot-platforms:
	bindings/godot/check-platforms

test-csharp:
	bindings/csharp/check

test-reach:
	bindings/reach/check

test-abi:
	tests/abi/check

test-release:
	tests/release/check

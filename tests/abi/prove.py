"""Usage: prove.py HEADERS LIBRARIES. Edits copies of both, to show that breaks fail and additions pass."""

import shutil
import struct
import sys
import tempfile
from pathlib import Path

import surface
from compare import broken
from wary_headers import HeaderError

STEP = "WARY_API wary_status wary_step(wary_world *world, double dt);"
ALLOWED = None

# The file, the text to replace, its replacement, and what the check must say.
HEADER_EDITS = [
    ("world.h", STEP, "", "removed: function wary_step"),
    ("world.h", "double dt);", "float dt);", "changed: function wary_step"),
    ("world.h", "void *job_context, uint32_t index", "uint32_t index", "changed: callback wary_job_fn"),
    ("base.h", "WARY_REASON_DARK = 3", "WARY_REASON_DARK = 99", "changed: constant WARY_REASON_DARK"),
    ("base.h", "(-1.0e300)", "(-1.0e200)", "changed: constant WARY_UNSET"),
    ("base.h", "typedef uint32_t wary_name", "typedef int32_t wary_name", "changed: type wary_name"),
    ("events.h", "double time;", "double when;", "removed: member wary_event.time"),
    ("events.h", "double time;", "double early; double time;", "changed: member wary_event.time"),
    ("events.h", "double score;", "uint64_t score;", "changed: member wary_event.score"),
    ("events.h", "} wary_event;", "int32_t odd; } wary_event;", "padding"),
    ("events.h", "} wary_event;", "void *odd; } wary_event;", "padding"),
    ("events.h", "} wary_event;", "long wide; } wary_event;", "does not allow"),
    ("events.h", "} wary_event;", "double late;\n} wary_event;", ALLOWED),
    ("actor.h", "} wary_offset;", "double late;\n} wary_offset;", "changed: struct wary_offset"),
    ("draw.h", "int32_t reserved;", "int32_t thickness;", ALLOWED),
    ("world.h", STEP, STEP + "\nWARY_API void wary_rest(wary_world *world);", ALLOWED),
    ("base.h", "WARY_REASON_NONE = 0,", "WARY_REASON_NONE = 0, WARY_REASON_NEW = 99,", ALLOWED),
]

# The same for the bytes of the core library.
LIBRARY_EDITS = [
    (b"wary_trail_next\0", b"wary_trail_last\0", "wary_trail_next"),
    (b"forget_delay\0", b"forget_pause\0", "removed: field awareness.forget_delay"),
    (b"smooth\0", b"gentle\0", "removed: choice curve.interpolation"),
    (b"occluded\0", b"obscured\0", "changed: word WARY_REASON_OCCLUDED"),
    (struct.pack("d", 0.95), struct.pack("d", 0.9), "changed: field awareness.thresholds.aware"),
    (struct.pack("d", 360), struct.pack("d", 180), "changed: field sense.fov"),
    (struct.pack("d", 1e9), struct.pack("d", 2e9), ALLOWED),
]


def edit(path, old, new):
    before = path.read_bytes()
    if old not in before:
        sys.exit(f"FAILED: {path.name} no longer holds {old}")
    path.write_bytes(before.replace(old, new))


def expect(verdict, before, describe, change):
    try:
        said = "\n".join(broken(before, describe()))
    except HeaderError as error:
        said = str(error)
    if not (said == "" if verdict is ALLOWED else verdict in said):
        sys.exit(f"FAILED: after {change}, expected {verdict or 'no complaint'}, but got: {said or 'none'}")


def main(headers, libraries, scratch):
    declared, built = surface.of_headers(headers), surface.of_libraries(headers, libraries)
    for number, (name, old, new, verdict) in enumerate(HEADER_EDITS):
        copy = shutil.copytree(headers, scratch / f"headers{number}" / "wary")
        edit(copy / name, old.encode(), new.encode())
        expect(verdict, declared, lambda: surface.of_headers(copy), f"'{old}' became '{new}'")
    for number, (old, new, verdict) in enumerate(LIBRARY_EDITS):
        copy = scratch / f"libraries{number}"
        copy.mkdir()
        for library in surface.LIBRARIES:
            shutil.copy(libraries / f"lib{library}.so", copy)
        edit(copy / "libwary.so", old, new)
        expect(verdict, built, lambda: surface.of_libraries(headers, copy), f"{old} became {new}")
    verdicts = [row[-1] for row in HEADER_EDITS + LIBRARY_EDITS]
    allowed = verdicts.count(ALLOWED)
    print(f"The check refuses {len(verdicts) - allowed} trial breaks, and allows {allowed} trial additions")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(Path(sys.argv[1]), Path(sys.argv[2]), Path(folder))

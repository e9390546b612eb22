"""Usage: compare.py HEADERS LIBRARIES LIST MODE. Compares what the libraries offer with what the list promises."""

import re
import sys
from pathlib import Path

import surface
from wary_headers import HeaderError

HEADING = """\
# What wary has promised; see docs/compatibility.md. Do not edit it: `tests/abi/check --record` adds to it.
# x>=N may rise and x<=N may fall. All else stays.
"""


def keeps(promised, actual):
    """Whether one word of a value is as good as was promised."""
    before, now = (re.fullmatch(r"(\w+[<>]=)(\S+)", word) for word in (promised, actual))
    if not (before and now and before[1] == now[1]):
        return promised == actual
    return float(now[2]) >= float(before[2]) if ">" in now[1] else float(now[2]) <= float(before[2])


def broken(promised, actual):
    """Describes each promise that is not kept."""
    for key, value in promised.items():
        if key not in actual:
            yield f"removed: {key} = {value}"
        elif len(value.split()) != len(actual[key].split()) or not all(map(keeps, value.split(), actual[key].split())):
            yield f"changed: {key} = {value}, now {actual[key]}"


def read(path):
    lines = path.read_text(encoding="utf-8").splitlines()
    return dict(line.split(" = ", 1) for line in lines if not line.startswith("#"))


def main(headers, libraries, path, mode):
    actual = surface.of_headers(headers) | surface.of_libraries(headers, libraries)
    promised = read(path)
    if faults := list(broken(promised, actual)):
        sys.exit("\n".join([*faults, "FAILED: only additions are allowed; see docs/compatibility.md"]))
    print(f"All {len(promised)} promises are kept")
    if mode:
        path.write_text(HEADING + "".join(f"{key} = {actual[key]}\n" for key in sorted(actual)), encoding="utf-8")
    elif news := [key for key in actual if promised.get(key) != actual[key]]:
        print(*(f"new: {key}" for key in news), "Before a release, run tests/abi/check --record", sep="\n")


if __name__ == "__main__":
    try:
        main(*map(Path, sys.argv[1:4]), sys.argv[4])
    except HeaderError as error:
        sys.exit(f"FAILED: {error}")

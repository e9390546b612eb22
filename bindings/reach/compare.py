"""Usage: compare.py CHECKOUT. Prints what is wrong between the headers, the bindings and exceptions.txt."""

import sys
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fnmatch import filter as matching
from pathlib import Path

from sources import READERS, Definition
from wary_headers import Api

EXCEPTIONS = "bindings/reach/exceptions.txt"


@dataclass
class Excuse:
    place: str
    binding: str
    pattern: str


def read_excuses(checkout: Path) -> Iterator[Excuse]:
    has_reason = False
    for number, line in enumerate((checkout / EXCEPTIONS).read_text(encoding="utf-8").splitlines(), 1):
        place = f"{EXCEPTIONS}:{number}"
        if not line.startswith(" "):
            has_reason = bool(line) and not line.startswith("#")
            continue
        bindings, _, patterns = line.partition(":")
        if not has_reason:
            sys.exit(f"{place}: write the reason on the line above")
        if not patterns.split() or not bindings.split() or not set(bindings.split()) <= set(READERS):
            sys.exit(f"{place}: expected some of {', '.join(READERS)}, then a colon and the functions")
        yield from (Excuse(place, binding, pattern) for binding in bindings.split() for pattern in patterns.split())


def reachable_names(definitions: Iterable[Definition]) -> set[str]:
    uses: dict[str, set[str]] = defaultdict(set)
    found: set[str] = set()
    for definition in definitions:
        uses[definition.name] |= definition.uses
        if definition.is_public:
            found |= definition.uses
    newest = found
    while newest:
        newest = set().union(*(uses[name] for name in newest)) - found
        found |= newest
    return found


def faults_of(binding: str, missing: set[str], excuses: list[Excuse]) -> Iterator[str]:
    excused: set[str] = set()
    for excuse in excuses:
        matches = matching(missing, excuse.pattern)
        excused.update(matches)
        if not matches:
            yield f"{excuse.place}: {excuse.pattern} is stale for {binding}: it is reachable, or no such function exists"
    for function in sorted(missing - excused):
        yield f"{function} cannot be reached from {binding}: add it to that binding, or with a reason to {EXCEPTIONS}"


def main(checkout: Path) -> int:
    functions = {function.name for function in Api(checkout / "include/wary").all("function")}
    excuses = list(read_excuses(checkout))
    status = 0
    for binding, read in READERS.items():
        missing = functions - reachable_names(read(checkout / "bindings"))
        for fault in faults_of(binding, missing, [excuse for excuse in excuses if excuse.binding == binding]):
            print(fault, file=sys.stderr)
            status = 1
        print(f"{binding} reaches {len(functions) - len(missing)} of the {len(functions)} public functions")
    return status


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1])))

"""Usage: lines.py OLD_WARY NEW_WARY OLD_PRESETS_FOLDER SCENARIO...

Compares the JSON lines that two releases print for each scenario, at three tick rates.
"""

import itertools
import json
import math
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any, Optional

RATES = (10, 60, 240)
SAMPLE_SECONDS = 0.5
# Later releases may add kinds of line, and fields to any line.
KINDS = {"sensed", "lost", "expired", "stage", "forgotten", "target", "engage", "relayed", "evidence", "state", "end"}
# Here a threshold is reached just as a step ends. Release 1.0 gathered enough rounding to fall a last bit short, which
# put one observer's event before another's of the same printed time.
TIED = {("relay-without-delay.yaml", 60)}


def pin_presets(scenario: Path, presets: list[Path], folder: Path) -> Path:
    """Copies a scenario so that it includes the old presets, which then hide the built-in ones."""
    text = re.sub(r"(\bfile: *)([^\s,}]+\.(?:obj|glb))", lambda m: m[1] + json.dumps(str(scenario.parent / m[2])),
                  scenario.read_text())
    copy = folder / scenario.name
    copy.write_text(f"{text}\ninclude: {json.dumps([str(path) for path in presets])}\n")
    return copy


def play(wary: str, scenario: Path, rate: int) -> list[str]:
    command = [wary, "run", str(scenario), "--json", "--rate", str(rate), "--sample", str(SAMPLE_SECONDS)]
    result = subprocess.run(command, capture_output=True, text=True, check=False)
    if '"event":"end"' not in result.stdout:
        raise RuntimeError(f"{wary} stopped early, with status {result.returncode}: {result.stderr.strip()}")
    return result.stdout.splitlines()


def parse(lines: list[str]) -> list[dict[str, Any]]:
    return [line for line in map(json.loads, lines) if line["event"] in KINDS]


def difference(old: Any, new: Any, path: str) -> Optional[str]:
    if isinstance(old, dict) and isinstance(new, dict):
        # A selector's candidates are keyed by actor, so there a new key is a difference.
        if re.fullmatch(r"\.candidates\.[^.]+", path) and list(old) != list(new):
            return f"{path} were {list(old)}, and are {list(new)}"
        parts = [(old[key], new.get(key, "(missing)"), f"{path}.{key}") for key in old if path + key != "hash"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        parts = [(a, b, f"{path}[{i}]") for i, (a, b) in enumerate(zip(old, new))]
    elif type(old) in (int, float) and type(new) in (int, float) and math.isclose(old, new, rel_tol=1e-9):
        return None
    else:
        same = type(old) is type(new) and old == new
        return None if same else f"{path or 'the line'} was {json.dumps(old)}, and is {json.dumps(new)}"
    return next(filter(None, itertools.starmap(difference, parts)), None)


def by_time_and_observer(lines: list[str]) -> list[str]:
    return sorted(lines, key=lambda text: (json.loads(text)["t"], json.loads(text).get("observer", "")))


def compare(old: list[str], new: list[str]) -> Optional[str]:
    # Most lines are the same to the byte, and need no parsing.
    same = sum(1 for _ in itertools.takewhile(lambda pair: pair[0] == pair[1], zip(old, new)))
    for then, now in itertools.zip_longest(parse(old[same:]), parse(new[same:])):
        if found := difference(then, now, ""):
            return f"{found}\n  1.0:   {json.dumps(then)[:400]}\n  today: {json.dumps(now)[:400]}"
    return None


def main(old_wary: str, new_wary: str, presets_folder: str, *scenarios: str) -> int:
    presets = sorted(Path(presets_folder).resolve().glob("*.yaml"))
    failures = lines = 0
    with tempfile.TemporaryDirectory() as folder:
        for scenario in scenarios:
            pinned = pin_presets(Path(scenario).resolve(), presets, Path(folder))
            for rate in RATES:
                try:
                    old = play(old_wary, Path(scenario), rate)
                    new = play(new_wary, pinned, rate)
                    if (Path(scenario).name, rate) in TIED:
                        old, new = by_time_and_observer(old), by_time_and_observer(new)
                    found = compare(old, new)
                    lines += len(old)
                except RuntimeError as error:
                    found = str(error)
                if found:
                    print(f"{scenario} at {rate} Hz: {found}", file=sys.stderr)
                    failures += 1
                    break
    print(f"JSON lines: {len(scenarios) - failures} of {len(scenarios)} scenarios agree, in {lines} lines")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]) if len(sys.argv) > 4 else __doc__)

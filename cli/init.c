// `wary init`: writes a starter scenario.
#include "cli.h"

#include <errno.h>
#include <string.h>

static const char STARTER[] =
    "# A guard, a thief and a wall. Units are metres, seconds and degrees; y is up.\n"
    "#   wary run FILE     tells the story        wary check FILE   times the guard, and finds faults\n"
    "#   wary test FILE    checks `expect`        wary explain FILE --at 2 --observer guard --target thief\n"
    "wary: 1\n"
    "\n"
    "profiles:\n"
    "  guard:\n"
    "    extends: stealth_guard    # `wary presets stealth_guard` shows all of it\n"
    "    awareness:\n"
    "      gain: 0.6               # how fast the meter fills, per second, at a score of 1\n"
    "\n"
    "duration: 12                  # from here on, the file is a scenario\n"
    "\n"
    "level:\n"
    "  walls:                      # two numbers are [x, z] on the ground\n"
    "    - {name: wall, from: [6, -8], to: [6, -1]}\n"
    "\n"
    "actors:\n"
    "  guard: {profile: guard, team: guards, position: [0, 0], facing: [1, 0]}\n"
    "  thief:                      # another team, so the guard finds him hostile\n"
    "    team: thieves\n"
    "    position: [10, -8]\n"
    "    path: {points: [[10, 0]], speed: 1.5}\n"
    "\n"
    "script:\n"
    "  - {at: 1, noise: {source: thief, radius: 40, tag: dropped_key}}\n"
    "\n"
    "expect:\n"
    "  # The noise makes the guard suspicious, but the wall hides the thief.\n"
    "  - {at: 2, observer: guard, target: thief, stage: suspicious}\n"
    "  - {at: 2, observer: guard, fact: focus.visible, is: false}\n"
    "  # Once the thief is in the open, the guard soon knows.\n"
    "  - {at: 7, observer: guard, target: thief, stage: aware}\n"
    "  - {at: 7, observer: guard, fact: focus.target, is: thief}\n";

static int init(const Arguments *arguments) {
    const char *path = arguments->operand_count ? arguments->operands[0] : "scenario.yaml";
    if (strcmp(path, "-") == 0) {
        fputs(STARTER, stdout);
        return 0;
    }
    // With "x", opening fails if anything is there already.
    FILE *file = fopen(path, "wx");
    if (!file) {
        cli_complain(NULL, "cannot create '%s': %s", path,
                     errno == EEXIST ? "it exists, and init never overwrites; give another name" : strerror(errno));
        return EXIT_BAD_INPUT;
    }
    bool written = fputs(STARTER, file) >= 0;
    if (fclose(file) != 0 || !written) {
        cli_complain(NULL, "cannot write '%s': %s", path, strerror(errno));
        remove(path);
        return EXIT_BAD_INPUT;
    }
    Shown shown = cli_shown(path);
    printf("Wrote %s. Next: wary run %s\n", shown.text, shown.text);
    return 0;
}

const Command init_command = {
    .name = "init",
    .operands = "[FILE]",
    .most_operands = 1,
    .summary = "Write a commented starter scenario, by default to scenario.yaml",
    .examples = "  wary init\n"
                "  wary init gate.yaml\n"
                "  wary init -    # prints it\n",
    .run = init,
};

// Each kind of mistake, with the place and the cause that it must give. A ^ marks the place, and is taken out.
#include "support.h"

#define V "wary: 1\n"
#define SENSE(fields) V "senses: {s: {" fields "}}"
#define SIGHT(fields) SENSE("type: sight, " fields)
#define SCENE V "duration: 5\nactors: {guard: {profile: {senses: {eyes: {type: sight}}}}, thief: {}}\n"
#define SCRIPT(entry) SCENE "script: [" entry "]"
#define LAMPS(entries) SCENE "level: {lamps: [" entries "]}"
#define EXPECT(entry) SCENE "expect: [" entry "]"

static const char *const MISTAKES[][2] = {
    {"^", "the file is empty"},
    {"^- 1", "a wary file is a map"},
    {"^senses: {}", "start it with 'wary: 1'"},
    {"wary: ^2\nfuture: 1", "reads only version 1"},
    {V "^profile: {}", "did you mean 'profiles'?"},
    {V "senses: {}\n^senses: {}", "duplicate key 'senses': it is already on line 2"},
    {V "---\n^wary: 1", "a second YAML document"},
    {V "senses:\n^\ts: {}", "indented with a tab"},
    {"^```yaml\nwary: 1", "Markdown fence"},
    {"^// exported\n\n{\n  \"wary\": 1\n}", "JSON has none"},
    {V "^duration:\xc2\xa0"
       "1\nrate: 10",
     "no-break space"},
    {"{\n^// note\n\"wary\": 1}", "JSON has none"},
    {V "include: \"C:^\\games\"", "a backslash in double quotes"},
    {V "description: caf^\xe9", "save the file as UTF-8"},
    {V "description: ^\x1b", "control character U+001B"},
    {V "description: ^\"a\\0b\"", "U+0000"},
    {V "senses: ^!python {}", "YAML tag"},
    {V "senses: ^*x", "has no anchor"},
    {V "senses: &x {a: ^*x}", "has no anchor"},
    {V "senses: {^[a]: 1}", "a key must be a name"},
    {V "^actors: {}", "needs a duration"},
    {SIGHT("^rnage: 3"), "unknown key 'rnage' in a sense; did you mean 'range'? Allowed: type, range, fov"},
    {SIGHT("^rnage: null"), "did you mean 'range'?"},
    {SIGHT("^\"\\e[31m\": 1"), "'\\u001b[31m'"},
    {SIGHT("^name: x"), "unknown key 'name'"},
    {SIGHT("^window: 3"), "does not apply where type is sight"},
    {SENSE("type: hearing, tag_weights: {step: ^-1}"), "step is -1, but must be at least 0"},
    {SENSE("type: hearing, tag_weights: ^[step]"), "must be a map from names to numbers"},
    {V "selectors: {s: {more_tests: ^{test: age}}}", "more_tests is a map, but must be a list"},
    {V "selectors: {s: {extends: nearest, more_tests: [{test: age, factor: ^x}]}}", "factor is 'x'"},
    {SIGHT("range: ^-3"), "range is -3, but must be at least 0"},
    {SIGHT("range: ^30m"), "without a unit; it is always in m"},
    {SIGHT("range: ^0,5"), "'0,5' has a comma"},
    {V "senses:\n s:\n  type: sight\n  range: ^0,5", "has a comma"},
    {SIGHT("range: ^.nan"), "must be a number"},
    {SIGHT("range: ^1e999"), "at most"},
    {SIGHT("fov: ^.inf"), "must be a number"},
    {SIGHT("every: ^1.5"), "a whole number"},
    {SIGHT("scale_gain: ^maybe"), "true or false"},
    {SIGHT("detects: [^hostil]"), "did you mean 'hostile'? Allowed: hostile, neutral, friendly"},
    {SIGHT("tags: ^[a, b]"), "could mean {any: [...]} or {all: [...]}"},
    {SIGHT("tags: {^al: [a]}"), "did you mean 'all'?"},
    {SIGHT("age_curve: ^[[1, 1], [0, 0]]"), "in sense 's', age_curve.keys must rise in x"},
    {SIGHT("age_curve: [^[1, 0,5]]"), "not a comma"},
    {SIGHT("interval: 1, every: ^2"), "cannot be used with interval"},
    {SENSE("type: ^sigth"), "did you mean 'sight'?"},
    {SENSE("^tpye: sight"), "did you mean 'type'?"},
    {V "senses: {s: ^{range: 3}}", "a sense needs 'type', one of: sight, hearing"},
    {SENSE("extends: ^normal_eys"), "did you mean 'normal_eyes'?"},
    {SENSE("extends: ^s"), "cycle"},
    {V "senses: {a: {extends: b}, b: {extends: ^a}}", "cycle"},
    {V "awareness: {a: {thresholds: ^{aware: 0.1}}}", "must rise"},
    {V "awareness: {a: {thresholds: {^awake: 0.1}}}", "in thresholds; did you mean 'aware'?"},
    {V "selectors: {a: {switch: ^2}}", "a map with any of: cooldown, delta, ratio"},
    {V "selectors: {a: {tests: [{test: age, shape: ^sqare}]}}", "did you mean 'square'?"},
    {V "profiles: {a: {senses: {eyes: normal_eyes}}, b: {extends: a, senses: {^eys: null}}}", "did you mean 'eyes'?"},
    {V "profiles: {a: {senses: {eyes: normal_eyes}, dominant: ^ears}}", "the profile's senses are: eyes"},
    {V "duration: ^0", "above 0"},
    {V "duration: 1\nseed: ^-1", "a whole number from 0"},
    {V "duration: 1\nactors: {^'?1': {}}", "a record without an actor"},
    {V "duration: 1\nactors: {a: {position: ^[0,5, 0, 0]}}", "not a comma"},
    {V "duration: 1\nactors: {a: {position: [^1e10, 0]}}", "at most 1000000000"},
    {V "duration: 1\nactors: {a: {facing: ^[0, 0]}}", "must point somewhere"},
    {V "duration: 1\nactors: {a: {attributes: {x: ^1,5}}}", "has a comma"},
    {V "duration: 1\nactors: {a: {}, b: {team: a}}\nrelations: [{from: ^a, to: c}]", "both an actor and a team"},
    {SCENE "level: {boxes: [{min: [0, 0], max: ^[1, 1, 1]}]}", "both have two numbers"},
    {SCENE "level: {boxes: [{min: [2, 0], max: ^[1, 1]}]}", "less than min"},
    {SCENE "level: {lights: [^{center: [0, 0], light: 1}]}", "center and radius, or min and max"},
    {SCENE "level: {walls: [&w {name: ^w, from: [0, 0], to: [1, 1]}, *w]}", "duplicate name"},
    {SCRIPT("^{at: 1}"), "needs an action"},
    {SCENE "level: {links: [^{from: [0, 0]}]}", "to"},
    {SCENE "level: {links: [{name: a, from: [0, 0], to: [1, 0]}, {name: ^a, from: [0, 0], to: [2, 0]}]}",
     "duplicate name 'a'"},
    {SCENE
     "level: {links: [{name: vent, from: [0, 0], to: [1, 0]}]}\nscript: [{at: 1, link: {name: ^vnt, enabled: false}}]",
     "did you mean 'vent'?"},
    {SCENE "level: {ground: {cell_size: ^0.01}}", "0.1"},
    {SCRIPT("{at: 1, relay: {from: guard, ^to: [guard], shout: true}}"), "to or shout, not both"},
    {EXPECT("{at: 1, observer: guard, fact: ^eyes.via, is: [0, 0]}"), "has no key 'eyes.via'"},
    {LAMPS("^{range: 5}"), "needs a position, a carrier, or for a sun a direction"},
    {LAMPS("{carrier: guard, ^position: [0, 0]}"), "give it an offset"},
    {LAMPS("{carrier: guard, ^direction: [1, 0]}"), "the way that its carrier faces"},
    {LAMPS("{carrier: ^gaurd}"), "did you mean 'guard'?"},
    {LAMPS("{position: [0, 0], ^offset: 1}"), "this lamp has none"},
    {LAMPS("{position: [0, 0], ^fov: 30}"), "both a direction and an fov"},
    {LAMPS("{position: [0, 0], ^direction: [1, 0]}"), "both a direction and an fov"},
    {LAMPS("{direction: [1, 0], ^fov: 30}"), "a sun has no fov"},
    {LAMPS("{direction: ^[0, 0, 0]}"), "points nowhere"},
    {LAMPS("{position: [0, 0], intensity: ^-1}"), "intensity"},
    {LAMPS("{name: a, position: [0, 0]}, {name: ^a, position: [1, 0]}"), "duplicate name 'a'"},
    {LAMPS("{name: torch, carrier: guard}") "\nscript: [{at: 1, lamp: {name: ^trch}}]", "did you mean 'torch'?"},
    {SCENE "level: {walls: [{from: [0, 0], to: [1, 1], ^passes_sight_per_meter: 0.5}]}", "passes_sight_per_meter"},
    {SCRIPT("{at: 1, set_wariness: ^{amount: 1}}"), "either an observer or a team"},
    {SCRIPT("{at: 1, set_wariness: ^{observer: guard}}"), "an amount, a floor, or both"},
    {SCRIPT("{at: 1, set_wariness: {team: ^guards, amount: 1}}"), "no actor has the team 'guards'"},
    {SCRIPT("{at: 1, set: {actor: thief, reacts: ^true}}"), "'thief' has no profile, so it perceives nothing"},
    {SCRIPT("{at: 1, set: {actor: guard, reacts: ^quickly}}"), "true or false"},
    {SCRIPT("{at: 1, set: {actor: guard, reacts: {^speed: 2}}}"), "in a reacts block. Allowed: walk, run, turn"},
    {SCRIPT("{at: 1, set: {actor: guard, reacts: {run: ^0}}}"), "run is 0, but must be above 0"},
    {SCRIPT("{at: 1, set: {actor: guard, reacts: {selector: ^focsu}}}"), "did you mean 'focus'?"},
    {SCRIPT("{at: 1, stop_search: {observer: ^guard}}"), "its profile has no search block"},
    {EXPECT("{event: search_began, observer: ^guard, count: 0}"), "its profile has no search block"},
    {EXPECT("{event: place, name: ^spot, count: 0}"), "has no place called 'spot'"},
    {EXPECT("{event: search_began, ^reason: found, count: 0}"), "does not apply where event is search_began"},
    {EXPECT("{at: 1, observer: guard, fact: ^search.active, is: false}"), "has no key 'search.active'"},
    {EXPECT("^{at: 1, actor: thief}"), "add position or facing"},
    {SCRIPT("^{din: {level: 1}}"), "needs 'at'"},
    {SCRIPT("{at: 1, noise: {source: thief}, ^din: {level: 1}}"), "has one action"},
    {SCRIPT("{at: 1, ^until: 2, din: {level: 1}}"), "until needs every"},
    {SCRIPT("{at: 99, noise: {source: ^theif}}"), "did you mean 'thief'?"},
    {SCRIPT("{at: 1, noise: ^{}}"), "a source or a position"},
    {SCRIPT("{at: 1, forget: {observer: ^thief}}"), "no observer"},
    {SCRIPT("{at: 1, sense: {observer: guard, name: ^eye, enabled: false}}"), "did you mean 'eyes'?"},
    {SCRIPT("{at: 1, stimulus: {observer: guard, sense: ^eyes}}"), "not a custom sense"},
    {SCRIPT("{at: 1, occluder: {name: ^door}}"), "no shape called 'door'"},
    {EXPECT("^{at: 1, observer: guard, target: thief}"), "expects nothing"},
    {EXPECT("^{event: lost}"), "expects nothing"},
    {EXPECT("{at: ^6, observer: guard, target: thief, known: true}"), "after the scenario ends"},
    {EXPECT("{at: 1, observer: guard, ^fcat: stage, is: aware}"), "did you mean 'fact'?"},
    {EXPECT("{at: 1, observer: guard, fact: ^focus.targt, is: null}"), "did you mean 'focus.target'?"},
    {EXPECT("{at: 1, observer: guard, fact: stage, is: ^awake}"), "did you mean 'aware'?"},
    {EXPECT("{event: sensed, sense: ^ears, count: 0}"), "no sense called 'ears'"},
    {EXPECT("{event: lost, reason: ^ocluded, count: 0}"), "did you mean 'occluded'?"},
    {EXPECT("{event: sensed, ^to: aware, count: 0}"), "does not apply where event is sensed"},
};

TEST(each_mistake_gives_its_place_and_cause) {
    for (size_t i = 0; i < COUNT(MISTAKES); i++) {
        const char *marked = MISTAKES[i][0];
        int before = (int)strcspn(marked, "^");
        char text[512];
        snprintf(text, sizeof text, "%.*s%s", before, marked, marked + before + 1);
        uint32_t line = 1;
        uint32_t column = 1;
        for (int at = 0; at < before; at++) {
            line += marked[at] == '\n';
            column = marked[at] == '\n' ? 1 : column + 1;
        }
        wary_file *file;
        wary_file_error error = {0};
        wary_status status = wary_file_parse(text, &file, &error, sizeof error);
        if (status != WARY_BAD_DATA || file || error.line != line || error.column != column ||
            !strstr(error.message, MISTAKES[i][1])) {
            fail_msg("%s\nshould give %u:%u: %s\nbut gives %s", text, line, column, MISTAKES[i][1], error.text);
        }
    }
}

TEST(bad_arguments_are_errors) {
    wary_file *file;
    wary_file_error error;
    assert_int_equal(wary_file_load("no/such file.yaml", &file, &error, sizeof error), WARY_NOT_FOUND);
    assert_contains(error.text, "no/such file.yaml: cannot read it");
    assert_int_equal(wary_file_load(".", &file, NULL, 0), WARY_NOT_FOUND);
    assert_int_equal(wary_file_create(&(wary_file_def){0}, &file, &error, sizeof error), WARY_INVALID);
    assert_contains(error.text, "wary_file_def_init");
    assert_int_equal(wary_file_parse("wary: 1", NULL, NULL, 0), WARY_INVALID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_mistake_gives_its_place_and_cause),
        cmocka_unit_test(bad_arguments_are_errors),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

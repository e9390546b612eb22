// `wary check`: finds profiles that cannot work, times those that can, and looks for faults in levels.
#include "recording.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_TIMINGS = 16, USUAL_LEVEL_WARNINGS = 64, COLUMN = 12 };

// Where a warning was given. A faulty sense that several profiles share is reported once.
typedef struct Said {
    char text[2200];
} Said;

typedef struct Inspection {
    const wary_file *file; // NULL for a recording, whose profiles have no lines
    wary_check_def def;
    double speed; // of the intruder who moves
    bool json, quiet;
    Said *said;
    size_t said_count;
    unsigned profiles, unreadable;
} Inspection;

static bool is_news(Inspection *inspection, const Said *said) {
    for (size_t i = 0; i < inspection->said_count; i++) {
        if (strcmp(inspection->said[i].text, said->text) == 0) {
            return false;
        }
    }
    inspection->said = cli_resize(inspection->said, inspection->said_count + 1, sizeof *said);
    inspection->said[inspection->said_count++] = *said;
    return true;
}

// A warning about an asset or a level, as it is printed.
typedef struct Finding {
    const char *warning;
    const char *file;
    uint32_t line, column;
    const char *kind, *name, *path, *message, *remedy;
} Finding;

static void print_json_finding(const Finding *finding) {
    printf("{\"warning\":\"%s\"", finding->warning);
    cli_print_json_field("file", finding->file);
    printf(",\"line\":%u,\"column\":%u", (unsigned)finding->line, (unsigned)finding->column);
    cli_print_json_field("kind", finding->kind);
    cli_print_json_field("name", finding->name);
    cli_print_json_field("path", finding->path);
    cli_print_json_field("message", finding->message);
    cli_print_json_field("remedy", finding->remedy);
    puts("}");
}

static void print_finding(Inspection *inspection, const Finding *finding, bool of_asset) {
    // What comes from a preset has no line of its own, so several faults can share one.
    Said said;
    snprintf(said.text, sizeof said.text, "%s %s:%u:%u %s %s", finding->warning, finding->file, (unsigned)finding->line,
             (unsigned)finding->column, inspection->file ? "" : finding->name, finding->message);
    if (!is_news(inspection, &said)) {
        return;
    }
    if (inspection->json) {
        print_json_finding(finding);
        return;
    }
    printf("%s%s:", cli_colour(BOLD), cli_shown(finding->file).text);
    if (inspection->file) {
        printf("%u:%u:", (unsigned)finding->line, (unsigned)finding->column);
    }
    printf("%s ", cli_colour(PLAIN));
    if (of_asset) {
        printf("in %s '%s', ", finding->kind, cli_shown(finding->name).text);
    }
    printf("%s%s%s %s[%s]%s\n", cli_shown(finding->path).text, *finding->path ? " " : "",
           cli_shown(finding->message).text, cli_colour(YELLOW), finding->warning, cli_colour(PLAIN));
    printf("    remedy: %s\n\n", cli_shown(finding->remedy).text);
}

static void print_warning(Inspection *inspection, const wary_asset *asset, const wary_warning *warning,
                          const char *path) {
    wary_file_error place = {0};
    wary_file_locate(inspection->file, asset->kind, asset->name, path, &place, sizeof place);
    print_finding(inspection,
                  &(Finding){wary_warning_name(warning->code), inspection->file ? place.file : asset->file, place.line,
                             place.column, wary_def_name(asset->kind), asset->name, path, warning->message,
                             warning->remedy},
                  true);
}

static void print_level_warning(Inspection *inspection, const wary_level_warning *found) {
    Finding finding = {"transparent_material", found->file, found->line,    found->column, "material",
                       found->material,        found->path, found->message, found->remedy};
    if (*found->actor) {
        finding.warning = wary_warning_name(WARY_WARNING_BURIED_EYE);
        finding.kind = "actor";
        finding.name = found->actor;
    } else if (strncmp(found->path, "level.lamps", strlen("level.lamps")) == 0) {
        finding.warning = "useless_lamp";
        finding.kind = "lamp";
    } else if (strncmp(found->path, "level.meshes", strlen("level.meshes")) != 0) {
        finding.warning = "off_the_ground";
        finding.kind = "ground";
    }
    print_finding(inspection, &finding, false);
}

// A level that cannot be read is only a warning, since the file itself is sound and its profiles can be used.
static void check_level(Inspection *inspection) {
    wary_level_warning *warnings = NULL;
    wary_file_error error;
    wary_status status;
    uint32_t count = USUAL_LEVEL_WARNINGS;
    uint32_t capacity;
    do {
        capacity = count;
        warnings = cli_resize(warnings, capacity, sizeof *warnings);
        status = wary_file_check_level(inspection->file, cli_read_mesh, NULL, warnings, sizeof *warnings, capacity,
                                       &count, &error, sizeof error);
    } while (count > capacity);
    for (const wary_level_warning *found = warnings; found < warnings + count; found++) {
        print_level_warning(inspection, found);
    }
    if (status != WARY_OK) {
        print_finding(inspection,
                      &(Finding){"unreadable_level", error.file, error.line, error.column, "level", "", "",
                                 error.message, "mend the entry or its file; the scenario cannot be played as it is"},
                      false);
    }
    free(warnings);
}

// Prints the warnings whose paths begin with `start`, which is not part of the asset; returns how many there are.
static uint32_t report(Inspection *inspection, const wary_asset *asset, const wary_profile_def *profile,
                       const char *start) {
    uint32_t count = 0;
    wary_status status = wary_check(profile, &inspection->def, NULL, 0, 0, &count);
    wary_warning *warnings = cli_resize(NULL, count, sizeof *warnings);
    status = status ? status : wary_check(profile, &inspection->def, warnings, sizeof *warnings, count, &count);
    for (uint32_t i = 0; status == WARY_OK && i < count; i++) {
        if (strncmp(warnings[i].path, start, strlen(start)) == 0) {
            print_warning(inspection, asset, &warnings[i], warnings[i].path + strlen(start));
        }
    }
    free(warnings);
    inspection->unreadable +=
        status && !cli_complain(NULL, "cannot check '%s': %s", asset->name, wary_status_name(status));
    return count;
}

static void add_sense(wary_profile_def *profile, wary_sense_def *senses, const char *name) {
    for (uint32_t i = 0; name && i < profile->sense_count; i++) {
        name = strcmp(senses[i].name, name) == 0 ? NULL : name;
    }
    if (name && profile->sense_count < WARY_MAX_SENSES) {
        wary_sense_def *sense = &senses[profile->sense_count++];
        wary_sense_def_init(sense, sizeof *sense, WARY_SENSE_DAMAGE);
        sense->name = name;
        sense->items = "all()";
        sense->max_strength = 1e9;
        sense->memory = WARY_UNLIMITED;
    }
}

static void check_place(Inspection *inspection, const wary_asset *asset, wary_profile_def profile) {
    wary_place_def place = *(const wary_place_def *)asset->def;
    wary_selector_def selector;
    wary_selector_def_init(&selector, sizeof selector);
    place.name = "\xff";
    selector.name = place.selector ? place.selector : "\xfe";
    profile.selectors = &selector;
    profile.selector_count = 1;
    profile.places = &place;
    profile.place_count = 1;
    report(inspection, asset, &profile, "places.\xff.");
}

// A part on its own is tried in a profile that grants whatever it might need. No file can hold the names.
static void check_part(Inspection *inspection, const wary_asset *asset) {
    wary_profile_def profile;
    wary_sense_def senses[WARY_MAX_SENSES];
    wary_profile_def_init(&profile, sizeof profile);
    profile.senses = senses;
    profile.sense_count = 0;
    if (asset->kind == WARY_DEF_SENSE) {
        senses[profile.sense_count++] = *(const wary_sense_def *)asset->def;
        senses[0].name = "\xff";
        report(inspection, asset, &profile, "senses.\xff.");
        return;
    }
    wary_awareness_def awareness;
    wary_awareness_def_init(&awareness, sizeof awareness);
    awareness.hysteresis = 1;
    profile.awareness = &awareness;
    if (asset->kind == WARY_DEF_PLACE) {
        add_sense(&profile, senses, "\xfd");
        check_place(inspection, asset, profile);
        return;
    }
    wary_selector_def selector = *(const wary_selector_def *)asset->def;
    selector.name = "\xff";
    profile.selectors = &selector;
    profile.selector_count = 1;
    for (uint32_t i = 0; i < selector.sensed_by_count + selector.sensed_by_all_count; i++) {
        bool any = i < selector.sensed_by_count;
        add_sense(&profile, senses, any ? selector.sensed_by[i] : selector.sensed_by_all[i - selector.sensed_by_count]);
    }
    for (uint32_t i = 0; i < selector.test_count; i++) {
        add_sense(&profile, senses, selector.tests[i].sense);
    }
    add_sense(&profile, senses, "\xfe");
    report(inspection, asset, &profile, "selectors.\xff.");
}

static void print_json_stages(const double seconds[4], int32_t first) {
    for (int32_t stage = first; stage < first + WARY_AWARE; stage++) {
        printf("%s\"%s\":", stage > first ? "," : "", wary_stage_name(stage));
        cli_print_json_number(seconds[stage]);
    }
}

typedef struct Table {
    wary_timing rows[MOST_TIMINGS];
    uint32_t count;
    double speed;
} Table;

static void print_json_table(const Table *table) {
    fputs(",\"timings\":[", stdout);
    for (uint32_t i = 0; i < table->count; i++) {
        printf("%s{\"distance\":%.15g,\"light\":%g,", i ? "," : "", table->rows[i].distance, table->rows[i].light);
        print_json_stages(table->rows[i].seconds, WARY_SUSPICIOUS);
        putchar('}');
    }
    putchar(']');
}

static void print_json_timings(const wary_asset *asset, const Table *still, const Table *moving,
                               const wary_calming *calming) {
    fputs("{\"profile\":", stdout);
    cli_print_json_text(asset->name);
    cli_print_json_field("file", asset->file);
    print_json_table(still);
    if (moving->count > 0) {
        printf(",\"moving\":{\"speed\":%.15g", moving->speed);
        print_json_table(moving);
        putchar('}');
    }
    fputs(",\"calming\":{", stdout);
    print_json_stages(calming->seconds, WARY_UNAWARE);
    fputs(",\"forgotten\":", stdout);
    cli_print_json_number(calming->forgotten);
    puts("}}");
}

static void print_table(const Table *table, int32_t first_stage) {
    const wary_timing *timings = table->rows;
    int half = COLUMN * (WARY_AWARE + 1 - first_stage);
    printf("%*s%*s%*s\n%*s", COLUMN, "", half, "full light", half + 4, "half light", COLUMN, "distance");
    for (uint32_t i = 0; i < table->count + 2; i++) {
        if (i >= 2 && i % 2 == 0) {
            printf("%*g m", COLUMN - 2, timings[i - 2].distance);
        }
        for (int32_t stage = first_stage; stage <= WARY_AWARE; stage++) {
            if (i >= 2 && isfinite(timings[i - 2].seconds[stage])) {
                printf("%*.2f", COLUMN, timings[i - 2].seconds[stage]);
            } else {
                printf("%*s", COLUMN, i < 2 ? wary_stage_name(stage) : "never");
            }
        }
        fputs(i % 2 ? "\n" : "    ", stdout);
    }
}

static void print_calming(const wary_calming *calming, bool two_stage) {
    fputs("  Calming down from a full meter:", stdout);
    for (int32_t stage = two_stage ? WARY_UNAWARE : WARY_ALERTED; stage >= WARY_UNAWARE - 1; stage--) {
        const char *word = stage < WARY_UNAWARE ? "forgotten" : wary_stage_name(stage);
        double seconds = stage < WARY_UNAWARE ? calming->forgotten : calming->seconds[stage];
        if (isinf(seconds)) {
            printf(" never %s.\n", word);
            return;
        }
        printf(" %s after %.1f s%s", word, seconds, stage < WARY_UNAWARE ? ".\n" : ",");
    }
}

static bool heeds_motion(const wary_profile_def *profile) {
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        if (profile->senses[i].motion_curve) {
            return true;
        }
    }
    return false;
}

static wary_status fill_table(const Inspection *inspection, const wary_profile_def *profile, Table *table) {
    wary_check_def def = inspection->def;
    def.speed = table->speed;
    return wary_check_timings(profile, &def, table->rows, sizeof *table->rows, MOST_TIMINGS, &table->count);
}

static void print_timings(const Inspection *inspection, const wary_asset *asset) {
    const wary_profile_def *profile = asset->def;
    Table still = {.speed = 0};
    Table moving = {.speed = inspection->speed};
    wary_calming calming;
    wary_status status = fill_table(inspection, profile, &still);
    status = status || !heeds_motion(profile) ? status : fill_table(inspection, profile, &moving);
    status = status ? status : wary_check_calming(profile, &inspection->def, &calming, sizeof calming);
    if (inspection->json) {
        if (status == WARY_OK) {
            print_json_timings(asset, &still, &moving, &calming);
        }
        return;
    }
    printf("%sok%s    profile '%s' ", cli_colour(GREEN), cli_colour(PLAIN), cli_shown(asset->name).text);
    if (asset->preset) {
        puts("(a preset)");
    } else {
        printf(asset->line ? "(%s:%u)\n" : "(%s)\n", cli_shown(asset->file).text, (unsigned)asset->line);
    }
    if (status != WARY_OK) {
        printf("  It cannot be timed: %s.\n\n",
               status == WARY_NOT_FOUND ? "it needs a normalizer that only the game has" : wary_status_name(status));
        return;
    }
    int32_t first_stage = profile->awareness ? WARY_SUSPICIOUS : WARY_AWARE;
    if (still.count > 0) {
        printf("  Seconds to notice an intruder straight ahead%s:\n", moving.count > 0 ? ", who keeps still" : "");
        print_table(&still, first_stage);
    } else {
        puts("  No sight or proximity sense raises awareness, so there is no table by distance.");
    }
    if (moving.count > 0) {
        printf("  And one who moves at %g m/s:\n", moving.speed);
        print_table(&moving, first_stage);
    }
    print_calming(&calming, !profile->awareness);
    putchar('\n');
}

static void check_profile(Inspection *inspection, const wary_asset *asset) {
    if (report(inspection, asset, asset->def, "") == 0 && !inspection->quiet) {
        print_timings(inspection, asset);
    }
}

// Returns how many there are, of the presets that the file uses or of its own.
static unsigned check_profiles(Inspection *inspection, int32_t presets) {
    unsigned count = 0;
    const wary_asset *asset;
    for (uint32_t i = 0; (asset = wary_file_asset_at(inspection->file, i)) != NULL; i++) {
        if (asset->kind != WARY_DEF_PROFILE || asset->preset != presets) {
            continue;
        }
        count++;
        check_profile(inspection, asset);
    }
    return count;
}

// Profiles go first, since a fault says more in its setting. The presets that they extend would only be noise.
static void check_file(Inspection *inspection, const char *path) {
    wary_file *file = cli_load(path);
    inspection->file = file;
    inspection->unreadable += !file;
    unsigned own = check_profiles(inspection, 0);
    inspection->profiles += own ? own : check_profiles(inspection, 1);
    const wary_asset *asset;
    for (uint32_t i = 0; (asset = wary_file_asset_at(file, i)) != NULL; i++) {
        if (asset->kind == WARY_DEF_SENSE || asset->kind == WARY_DEF_SELECTOR || asset->kind == WARY_DEF_PLACE) {
            check_part(inspection, asset);
        }
    }
    if (file) {
        check_level(inspection);
    }
    wary_file_destroy(file);
}

// A game may make or retune a profile at any time, so it plays the whole recording.
static void check_recording(Inspection *inspection, const char *path, const Arguments *arguments) {
    Session session;
    Profiles profiles = {0};
    inspection->file = NULL;
    bool playing = cli_open(&session, path, arguments);
    while (playing) {
        cli_watch_profiles(&profiles, session.world);
        for (size_t i = 0; i < profiles.count; i++) {
            const SeenProfile *seen = &profiles.items[i];
            if (seen->is_news) {
                cli_clear_progress(&session);
                check_profile(inspection, &(wary_asset){.name = *seen->name ? seen->name : "(no name)",
                                                        .file = path,
                                                        .def = seen->def,
                                                        .kind = WARY_DEF_PROFILE});
                inspection->profiles++;
            }
        }
        if (!cli_has_more(&session)) {
            break;
        }
        playing = cli_step(&session);
    }
    inspection->unreadable += !playing;
    cli_print_notes(&session, inspection->json ? stderr : stdout);
    cli_free_profiles(&profiles);
    cli_finish(&session);
}

static void check_folder(Inspection *inspection, const char *folder) {
    Paths paths = {0};
    inspection->unreadable +=
        !cli_find_files(folder, &paths) ||
        (paths.count == 0 && !cli_complain(NULL, "there is no YAML or JSON file in '%s'", folder));
    for (size_t i = 0; i < paths.count; i++) {
        check_file(inspection, paths.items[i]);
    }
    cli_free_paths(&paths);
}

static int check(const Arguments *arguments) {
    Inspection inspection = {.json = cli_option(arguments, "--json"), .quiet = cli_option(arguments, "--quiet")};
    wary_check_def_init(&inspection.def, sizeof inspection.def);
    inspection.speed = 1.5;
    if (!cli_number(arguments, "--acuity", 1e-6, 1e6, &inspection.def.acuity) ||
        !cli_number(arguments, "--speed", 0, 100, &inspection.speed)) {
        return EXIT_BAD_INPUT;
    }
    for (int i = 0; i < arguments->operand_count; i++) {
        const char *path = arguments->operands[i];
        if (cli_is_recording(path)) {
            check_recording(&inspection, path, arguments);
        } else {
            (cli_is_folder(path) ? check_folder : check_file)(&inspection, path);
        }
    }
    unsigned warnings = (unsigned)inspection.said_count;
    free(inspection.said);
    if (!inspection.json && !inspection.quiet) {
        printf("%u profile%s, %u warning%s", inspection.profiles, inspection.profiles == 1 ? "" : "s", warnings,
               warnings == 1 ? "" : "s");
        printf(inspection.unreadable ? "; %u could not be read\n" : "\n", inspection.unreadable);
    }
    return inspection.unreadable ? EXIT_BAD_INPUT : warnings ? EXIT_MISSED : 0;
}

const Command check_command = {
    .name = "check",
    .operands = "FILE_OR_FOLDER...",
    .least_operands = 1,
    .most_operands = -1,
    .summary = "Find profiles that cannot work, and time those that can",
    .examples = "  wary check guards.yaml\n"
                "  wary check --quiet tuning/\n"
                "  wary check bug.waryrec\n",
    .options = {{"--acuity", "N", "the observers' acuity, 1 by default"},
                {"--speed", "N", "the moving intruder's, in metres a second; 1.5 by default, a walk"},
                {"--quiet", NULL, "print warnings only"},
                {"--json", NULL, "print one JSON object a line"}},
    .run = check,
};

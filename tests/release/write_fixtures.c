// Usage: tests/release/check --write-fixtures, which links this with release 1.0 and runs: write_fixtures FOLDER
//
// For each fixture it searches the seeds for a moment that has all that is wanted, and writes NAME.save, and NAME.trace
// with what release 1.0 then reads and does. All but the quiet one also have what leave_work_pending() leaves: noises,
// hits and scents yet to land, a message in flight, the events of direct calls, a new profile, and a destroyed actor.
#include "story.h"

#include <inttypes.h>
#include <stdlib.h>

enum { SEEDS_TO_TRY = 100000, STEPS_BEFORE_SAVING = 120, MOST_RECORDS = 64 };

typedef enum Feature {
    RISING = 1 << 0,
    FALLING = 1 << 1,
    WAITING_TO_FALL = 1 << 2,
    MID_CONTACT_CURVE = 1 << 3,
    WITHOUT_ACTOR = 1 << 4,
    TOLD_POSITION = 1 << 5,
    TRACKED = 1 << 6,
    FULL_MEMORY = 1 << 7,
    SMELLING = 1 << 8,
    HURT = 1 << 9,
    DEFERRED_PAIRS = 1 << 10,
    COOLDOWN = 1 << 11,
    RANDOM_PICK = 1 << 12,
    LEAKING = 1 << 13,
    TWO_STAGES = 1 << 14,
    EVERY_PROFILE = 1 << 15
} Feature;

static const struct {
    const char *name;
    Kind kind;
    uint32_t features;
} FIXTURES[] = {{"quiet", KIND_CALM, RISING},
                {"meters", KIND_CHAOS, RISING | FALLING | WAITING_TO_FALL | MID_CONTACT_CURVE | LEAKING | HURT},
                {"memories", KIND_CHAOS, FULL_MEMORY | WITHOUT_ACTOR | TOLD_POSITION | TRACKED | TWO_STAGES | SMELLING},
                {"budget", KIND_CHAOS, DEFERRED_PAIRS | RISING | RANDOM_PICK | COOLDOWN},
                {"presets", KIND_MIXED,
                 EVERY_PROFILE | RISING | FALLING | MID_CONTACT_CURVE | TOLD_POSITION | SMELLING | COOLDOWN}};

static uint32_t features_of_entries(Story *story, const wary_profile_def *profile, const wary_record *record) {
    uint32_t features = 0;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const wary_sense_def *sense = sense_at(profile, i);
        wary_entry entry = {0};
        MUST(story, wary_entry_get(story->world, record->observer, record->target, story_name(story, sense->name),
                                   &entry, sizeof entry));
        const wary_curve_def *curve = entry.in_contact ? sense->contact_curve : NULL;
        features |= curve && entry.contact_seconds < curve->keys[2 * curve->key_count - 2] ? MID_CONTACT_CURVE : 0;
        features |= entry.in_contact && sense->type == WARY_SENSE_SMELL ? SMELLING : 0;
        features |= entry.known && sense->type == WARY_SENSE_DAMAGE ? HURT : 0;
    }
    return features;
}

static uint32_t features_of_record(Story *story, const wary_profile_def *profile, const wary_record *record) {
    wary_meter_report meter = {0};
    MUST(story, wary_explain_meter(story->world, record->observer, record->target, &meter, sizeof meter));
    bool leaks = profile->awareness && profile->awareness->drain == WARY_DRAIN_ALWAYS;
    return features_of_entries(story, profile, record) | (meter.trend == WARY_TREND_RISING ? RISING : 0) |
           (meter.trend == WARY_TREND_FALLING ? FALLING : 0) |
           (meter.trend == WARY_TREND_DELAYED ? WAITING_TO_FALL : 0) | (leaks && meter.rate != 0 ? LEAKING : 0) |
           (!profile->awareness && record->awareness > 0 ? TWO_STAGES : 0) |
           (wary_unknown_number(record->target) ? WITHOUT_ACTOR : 0) |
           (record->told_by && record->has_position ? TOLD_POSITION : 0) | (record->tracked ? TRACKED : 0);
}

static uint32_t features_of_observer(Story *story, const wary_profile_def *profile, wary_id observer) {
    wary_record records[MOST_RECORDS];
    uint32_t count = 0;
    MUST(story, wary_records_of(story->world, observer, records, sizeof *records, COUNT(records), &count));
    uint32_t features = count > 1 && count == (uint32_t)profile->max_records ? FULL_MEMORY : 0;
    for (uint32_t i = 0; i < count && i < COUNT(records); i++) {
        features |= features_of_record(story, profile, &records[i]);
    }
    wary_selector_report reports[WARY_MAX_SELECTORS];
    MUST(story, wary_explain_selectors(story->world, observer, reports, sizeof *reports, COUNT(reports), &count));
    for (uint32_t i = 0; i < count; i++) {
        features |= reports[i].verdict == WARY_VERDICT_COOLDOWN ? COOLDOWN : 0;
        features |= reports[i].verdict == WARY_VERDICT_POOL ? RANDOM_PICK : 0;
    }
    return features;
}

static uint32_t features_of(Story *story) {
    wary_counters counters = {0};
    MUST(story, wary_world_counters(story->world, &counters, sizeof counters));
    uint32_t features = counters.deferred > 0 ? DEFERRED_PAIRS : 0, profiles_in_use = 0;
    for (uint32_t i = 0; i < story->setting.actors; i++) {
        const wary_profile_def *profile = profile_of(story, story->plot.cast[i]);
        features |= profile ? features_of_observer(story, profile, story->plot.cast[i]) : 0;
        for (uint32_t p = 0; p < PROFILES; p++) {
            profiles_in_use |= (uint32_t)(profile == wary_profile_get(story->world, story->profiles[p])) << p;
        }
    }
    return features | (profiles_in_use == (1 << PROFILES) - 1 ? EVERY_PROFILE : 0);
}

static FILE *create_file(const char *folder, const char *name, const char *ending) {
    char path[1024];
    snprintf(path, sizeof path, "%s/%s.%s", folder, name, ending);
    FILE *file = fopen(path, "wb");
    if (!file) {
        perror(path);
        exit(1);
    }
    return file;
}

static void write_fixture(const char *folder, const char *name, Story *story) {
    Save save = story_save(story);
    FILE *file = create_file(folder, name, "save");
    bool written = fwrite(save.bytes, 1, save.length, file) == save.length;
    written &= fclose(file) == 0;

    Trace trace = {.mode = TRACE_WRITE, .file = create_file(folder, name, "trace")};
    play_fixture(story->setting.kind, story->setting.seed, &story->plot, story->presets, &trace, save);
    written &= fclose(trace.file) == 0;
    free(save.bytes);
    if (!written || trace_failed(&trace)) {
        fprintf(stderr, "Cannot write %s in %s. %s\n", name, folder, trace.failure);
        exit(1);
    }
    printf("%s: %s, seed %" PRIu64 ", with %" PRIu64 " events to follow\n", name, KIND_NAMES[story->setting.kind],
           story->setting.seed, trace.events);
}

// Amid other pending work an observer thinks anyway, which would hide a load that forgot these two changes.
static void change_quietly(Story *story) {
    MUST(story, wary_actor_destroy(story->world, story->plot.cast[0]));
    spawn(story, 0);
    for (uint32_t i = 1; i < story->setting.actors; i++) {
        MUST(story, wary_actor_set(story->world, story->plot.cast[i], WARY_PROPERTY_ACUITY, 1.7));
    }
}

static bool try_seed(const char *folder, const wary_file *presets, uint32_t fixture, uint64_t seed) {
    Setting setting = setting_of(FIXTURES[fixture].kind, seed);
    // Short steps and a small cast keep the files small, and the host's rays would leave the saved level untested.
    if (setting.dt > 0.04 || setting.actors > 8 || setting.host_rays) {
        return false;
    }
    Trace silent = {.mode = TRACE_SILENT};
    Story story;
    story_begin(&story, &setting, presets, &silent);
    for (uint32_t step = 0; step < STEPS_BEFORE_SAVING; step++) {
        story_step(&story, 0);
    }
    if (setting.kind == KIND_CALM) {
        change_quietly(&story);
    } else {
        leave_work_pending(&story);
    }
    bool found = (FIXTURES[fixture].features & ~features_of(&story)) == 0 && !trace_failed(&silent);
    if (found) {
        write_fixture(folder, FIXTURES[fixture].name, &story);
    }
    story_end(&story);
    return found;
}

int main(int count, char **arguments) {
    if (count != 2 || WARY_SAVE_VERSION != 1) {
        fputs("Usage: tests/release/check --write-fixtures\n", stderr);
        return 2;
    }
    wary_file *presets = load_presets();
    uint64_t seed = 0;
    for (uint32_t i = 0; i < COUNT(FIXTURES) && seed < SEEDS_TO_TRY; i++) {
        while (++seed < SEEDS_TO_TRY && !try_seed(arguments[1], presets, i, seed)) {
        }
    }
    wary_file_destroy(presets);
    if (seed == SEEDS_TO_TRY) {
        fputs("No seed has all that the next fixture wants\n", stderr);
    }
    return seed == SEEDS_TO_TRY;
}

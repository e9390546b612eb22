// Running the checks in order, and handing their warnings to the caller.
#include "check/checker.h"
#include "profile/def.h"

static const char *const WARNING_WORDS[] = {"invalid",      "stage_capped",    "stage_drained",  "no_gain",
                                            "lose_range",   "lose_fov",        "hidden_cone",    "blind",
                                            "zero_curve",   "never_counts",    "no_candidate",   "dead_test",
                                            "engage_score", "engage_relative", "never_switches", "silent_relay",
                                            "no_effect",    "noise_tag",       "buried_eye",     NULL};

const char *wary_warning_name(int32_t code) {
    return wy_word_at(WARNING_WORDS, code);
}

void wary_check_def_init(wary_check_def *def, uint32_t size) {
    if (def) {
        wy_export_def(def, size, &(wary_check_def){.size = sizeof *def, .acuity = 1});
    }
}

static bool take_def(wary_check_def *full, const wary_check_def *def) {
    wary_check_def_init(full, sizeof *full);
    if (def && (def->size < sizeof def->size || def->size > sizeof *full)) {
        return false;
    }
    if (def) {
        memcpy(full, def, def->size);
    }
    bool sound = full->speed >= 0 && full->speed <= 1e6 && full->acuity >= 0 && full->acuity <= BIG &&
                 !full->allocate == !full->free && (full->distances || full->distance_count == 0);
    for (uint32_t i = 0; sound && i < full->distance_count; i++) {
        sound = full->distances[i] >= 0 && full->distances[i] <= WARY_MAX_COORDINATE;
    }
    return sound;
}

wary_status wy_checker_open(Checker *checker, const wary_profile_def *profile, const wary_check_def *def) {
    memset(checker, 0, sizeof *checker);
    if (!profile || !take_def(&checker->def, def) || !wy_profile_validate(NULL, profile, &checker->problem)) {
        return WARY_INVALID;
    }
    checker->registry.allocator = (Allocator){checker->def.allocate, checker->def.free, checker->def.allocator_context};
    checker->profile = wy_profile_create(&checker->registry, profile, "checked");
    return checker->profile ? WARY_OK : WARY_OUT_OF_MEMORY;
}

void wy_checker_close(Checker *checker) {
    wy_profile_destroy(&checker->registry.allocator, checker->profile);
    wy_registry_free(&checker->registry);
}

#define WRITE_ARGUMENTS(buffer, format)                                                                                \
    do {                                                                                                               \
        Text text = wy_text(buffer, sizeof(buffer));                                                                   \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        wy_write_list(&text, format, arguments);                                                                       \
        va_end(arguments);                                                                                             \
    } while (0)

Where wy_where(const char *format, ...) {
    Where where;
    WRITE_ARGUMENTS(where.path, format);
    return where;
}

void wy_warn(Checker *checker, int32_t code, const Where *where, const char *field, const char *format, ...) {
    checker->warning = (wary_warning){.code = code};
    Text path = wy_text(checker->warning.path, sizeof checker->warning.path);
    wy_write(&path, "%s%s%s", where->path, *field ? "." : "", field);
    WRITE_ARGUMENTS(checker->warning.message, format);
}

void wy_remedy(Checker *checker, const char *format, ...) {
    WRITE_ARGUMENTS(checker->warning.remedy, format);
    if (checker->count < checker->capacity) {
        wy_export(checker->warnings + (size_t)checker->count * checker->stride, checker->stride, &checker->warning,
                  sizeof checker->warning);
    }
    checker->count++;
}

static void check_profile(Checker *checker) {
    const Profile *profile = checker->profile;
    bool senses_work = true;
    for (uint32_t i = 0; i < profile->sense_count; i++) {
        const Sense *sense = &profile->senses[i];
        senses_work &= wy_check_sense(checker, sense) || sense->def.mode == WARY_MODE_NONE;
    }
    // What a broken sense cannot reach would only repeat its warning.
    if (senses_work) {
        wy_check_stages(checker);
    }
    wy_check_relay(checker);
    if (profile->def.wariness && profile->def.wariness->acuity > 1 && profile->awareness.two_stage) {
        Where where = wy_where("wariness");
        wy_warn(checker, WARY_WARNING_NO_EFFECT, &where, "acuity",
                "has no effect, because a profile without an awareness block is aware at once");
        wy_remedy(checker, "add an awareness block; or set it to 1, if only the game reads the wariness");
    }
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        wy_check_selector(checker, &profile->selectors[i]);
    }
    wy_check_plans(checker);
}

wary_status wary_check(const wary_profile_def *profile, const wary_check_def *def, wary_warning *warnings,
                       uint32_t stride, uint32_t capacity, uint32_t *count) {
    if (!count || (capacity > 0 && (!warnings || stride == 0))) {
        return WARY_INVALID;
    }
    Checker checker;
    wary_status status = wy_checker_open(&checker, profile, def);
    checker.warnings = (char *)warnings;
    checker.stride = stride;
    checker.capacity = capacity;
    if (status == WARY_OK) {
        check_profile(&checker);
    } else if (*checker.problem.message) {
        Where where = wy_where("%s", checker.problem.path);
        wy_warn(&checker, WARY_WARNING_INVALID, &where, "", "%s", checker.problem.message);
        wy_remedy(&checker, "correct it, and check again");
        status = WARY_OK;
    }
    if (status == WARY_OK) {
        *count = checker.count;
    }
    wy_checker_close(&checker);
    return status;
}

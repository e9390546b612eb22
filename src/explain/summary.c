// The whole explanation of one pair as text.
#include "explain/explain.h"

static void write_candidate(Text *text, const wary_world *world, const Selector *selector,
                            const wary_candidate *candidate) {
    wy_write(text, "  %s ", candidate->chosen ? "*" : " ");
    wy_write_target(text, world, candidate->target);
    if (candidate->rejection == WARY_REJECTED_NONE) {
        wy_write(text, ": score %.3g%s", candidate->score, candidate->dominant ? ", dominant" : "");
        if (candidate->urgency) {
            wy_write(text, ", %s", wary_urgency_name(candidate->urgency));
        }
    } else {
        wy_write(text, ": rejected by %s",
                 candidate->failed_test >= 0 ? selector->tests[candidate->failed_test].def->test
                                             : wary_rejection_name(candidate->rejection));
    }
    for (uint32_t t = 0; t < candidate->test_count; t++) {
        const wary_test_def *test = selector->tests[t].def;
        if (candidate->values[t] != WARY_UNSET) {
            wy_write(text, "; %s %.4g", test->name ? test->name : test->test, candidate->values[t]);
        }
        if (candidate->values[t] != WARY_UNSET && candidate->rejection == WARY_REJECTED_NONE &&
            selector->tests[t].scores) {
            wy_write(text, " adds %.3g", candidate->contributions[t]);
        }
    }
    wy_write(text, "\n");
}

static wary_status write_selector(Text *text, wary_world *world, const Mind *mind, const Selector *selector) {
    wary_selector_report report;
    wary_status status = wy_explain_selector(world, mind, selector, &report);
    if (status != WARY_OK) {
        wy_write(text, "%s: %s\n", selector->def.name, WY_CANNOT_TELL);
        return wy_unless_unanswered(status);
    }
    wy_write(text, "%s: %s\n", selector->def.name, report.text);
    uint32_t count = mind->records->count;
    wary_candidate *candidates = wy_allocate(wy_allocator(&world->scene), count * sizeof *candidates);
    WY_TRY(wy_fits(world, candidates != NULL));
    status = wary_candidates(world, wy_actor_id(&world->scene, mind->slot), selector->name, candidates,
                             sizeof *candidates, count, &count);
    for (uint32_t i = 0; status == WARY_OK && i < count; i++) {
        write_candidate(text, world, selector, &candidates[i]);
    }
    wy_free(wy_allocator(&world->scene), candidates);
    return status;
}

wary_status wary_explain(wary_world *world, wary_id observer, wary_id target, char *text, uint32_t capacity,
                         uint32_t *length) {
    Mind mind;
    WY_TRY(wy_begin_question(world, observer, &target, &mind));
    Text lines = wy_text(text, text ? capacity : 0);
    for (uint32_t s = 0; s < mind.profile->sense_count; s++) {
        const Sense *sense = &mind.profile->senses[s];
        wary_sense_report report = wy_explain_sense(world, &mind, sense, target);
        wy_write(&lines, "%s: %s\n", sense->def.name, report.text);
    }
    wy_write_noises(&lines, world, &mind);
    wary_meter_report meter;
    wy_explain_meter(world, &mind, target, &meter);
    wy_write(&lines, "meter: %s\n", meter.text);
    for (uint32_t i = 0; i < mind.profile->selector_count; i++) {
        WY_TRY(write_selector(&lines, world, &mind, &mind.profile->selectors[i]));
    }
    WY_TRY(wy_write_plans(&lines, world, &mind));
    if (length) {
        *length = (uint32_t)lines.length;
    }
    return WARY_OK;
}

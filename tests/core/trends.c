// Every trend of a meter and every verdict of a selector, as data and as a sentence.
#include "groups.h"
#include "support.h"

#include <stdio.h>

static wary_meter_report says(const Duel *duel, const char *trend, double seconds_to_next, const char *text) {
    wary_meter_report report;
    OK(duel->world, wary_explain_meter(duel->world, duel->guard, duel->thief, &report, sizeof report));
    assert_string_equal(report.text, text);
    assert_string_equal(wary_trend_name(report.trend), trend);
    ASSERT_NEAR(report.seconds_to_next, seconds_to_next);
    ASSERT_NEAR(report.awareness, record_of(duel->world, duel->guard, duel->thief).awareness);
    return report;
}

static void a_meter_rises_holds_and_falls(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}}, awareness: {gain: 0.2, aware_duration: 3}");
    assert_true(says(&duel, "empty", WARY_UNLIMITED, "0 (unaware), nothing counts").evidence_time == WARY_UNSET);
    run(duel.world, 1);
    wary_meter_report report = says(&duel, "rising", 1.5, "0.2 (suspicious), rising by 0.2 a second; alerted in 1.5 s");
    assert_true(report.stage == WARY_SUSPICIOUS && report.next_stage == WARY_ALERTED);
    ASSERT_NEAR(report.rate, 0.2);
    run(duel.world, 5);
    says(&duel, "full", WARY_UNLIMITED, "1 (aware), full while a contact counts");
    move_to(duel.world, duel.thief, 90, 0);
    run(duel.world, 1);
    report =
        says(&duel, "delayed", 2.5, "1 (aware), holding for another 2 s after the last evidence; alerted in 2.5 s");
    ASSERT_NEAR(report.seconds_held, 2);
    ASSERT_NEAR(report.evidence_time, 6);
    run(duel.world, 4);
    ASSERT_NEAR(says(&duel, "falling", 3, "0.8 (alerted), falling by 0.1 a second; suspicious in 3 s").rate, -0.1);
    wary_world_destroy(duel.world);
}

static void a_new_acuity_shows_in_the_rate_at_once(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {eyes: {type: sight}}, awareness: {gain: 0.2}");
    run(duel.world, 1);
    OK(duel.world, wary_actor_set(duel.world, duel.guard, WARY_PROPERTY_ACUITY, 0.5));
    ASSERT_NEAR(says(&duel, "rising", 3, "0.2 (suspicious), rising by 0.1 a second; alerted in 3 s").rate, 0.1);
    run(duel.world, 1);
    ASSERT_NEAR(record_of(duel.world, duel.guard, duel.thief).awareness, 0.3);
    wary_world_destroy(duel.world);
}

static void a_meter_that_stands_still_says_why(void **state) {
    (void)state;
    static const struct {
        const char *profile, *trend, *text;
        double light_afterwards;
    } CASES[] = {{"senses: {eyes: {type: sight, max_awareness: 0.4}}, awareness: {}", "capped",
                  "0.4 (suspicious), holding: the contact's max_awareness stops the rise", 1},
                 {"senses: {eyes: {type: sight, mode: instant}}, awareness: {}", "held",
                  "0.3 (suspicious), holding: a contact counts, but adds nothing more", 1},
                 {"senses: {eyes: {type: sight}}, awareness: {gain: 0.2, drain: always}", "balanced",
                  "0.2 (suspicious), holding: the bucket drains as fast as it fills", 0.5},
                 {"senses: {eyes: {type: sight}}, awareness: {can_forget: false}", "locked",
                  "1 (aware), holding for good: can_forget is off", 0},
                 {"senses: {eyes: {type: sight}}, awareness: {decay: 0}", "locked",
                  "1 (aware), holding for good: its decay is 0", 0},
                 {"senses: {eyes: {type: sight, memory: forever}}", "delayed",
                  "1 (aware), holding for good: its delay or memory has no end", 0}};
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        Duel duel = new_duel(CASES[i].profile);
        run(duel.world, 2);
        OK(duel.world, wary_actor_set(duel.world, duel.thief, WARY_PROPERTY_LIGHT, CASES[i].light_afterwards));
        run(duel.world, 1);
        assert_true(says(&duel, CASES[i].trend, WARY_UNLIMITED, CASES[i].text).rate == 0);
        wary_world_destroy(duel.world);
    }
}

static void relayed_knowledge_names_its_source(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {ears: {type: hearing}}");
    wary_actor_def def = actor_at("lookout", 0, 5);
    def.profile = wary_profile_find(duel.world, "guard");
    wary_id lookout = add_actor(duel.world, &def);
    OK(duel.world, wary_awareness_increase(duel.world, lookout, duel.thief, 1, 1, NULL));
    tell(duel.world, lookout, duel.guard, 1);
    run(duel.world, 2);
    wary_meter_report report = says(&duel, "delayed", 3,
                                    "1 (aware), holding for another 3 s after the last evidence; unaware in 3 s;"
                                    " told by lookout (1 hop), of evidence 2 s old");
    assert_true(report.told_by == lookout && report.hops == 1);
    wary_world_destroy(duel.world);
}

static void a_selector_says_what_keeps_it_from_the_best(void **state) {
    (void)state;
    static const struct {
        const char *selector, *verdict;
        double value, limit;
        const char *text;
    } CASES[] = {
        {"pick: best", "best", 0, 0, "chose rival, the best candidate"},
        {"min_stage: aware", "empty", 0, 0, "chose nobody; there is no candidate"},
        {"switch: {cooldown: 2}", "cooldown", 1.3, 2, "chose thief; the best is rival, but cooldown: 1.3 s left"},
        {"switch: {delta: 0.3}", "delta", 0.2, 0.3,
         "chose thief; the best is rival, but delta: it leads by 0.2, and needs 0.3"},
        {"switch: {ratio: 2}", "ratio", 1.25, 2,
         "chose thief; the best is rival, but ratio: it scores 1.25 times as much, and needs 2"},
        {"switch: {delta: 0.2004}", "delta", 0.2, 0.2004,
         "chose thief; the best is rival, but delta: it leads by 0.2, and needs 0.2004"},
        {"switch: {ratio: 1.253}", "ratio", 1.25, 1.253,
         "chose thief; the best is rival, but ratio: it scores 1.25 times as much, and needs 1.253"},
        {"pick: best_25", "pool", 2, 0, "chose thief; the best is rival, but the pick is random among 2"},
        {"method: manual", "manual", 0, 0, "chose nobody; the best is rival, but the host chooses"},
        {"interval: 5", "waiting", 0, 0, "chose thief; the best is rival, but the selector has not run since"}};
    for (uint32_t i = 0; i < COUNT(CASES); i++) {
        char fields[256];
        snprintf(fields, sizeof fields, SLOW_GUARD ", selectors: {enemy: {%s}}", CASES[i].selector);
        Duel duel = new_duel(fields);
        OK(duel.world, wary_actor_set(duel.world, duel.thief, WARY_PROPERTY_LIGHT, 0.8));
        run(duel.world, 0.1);
        wary_actor_def def = actor_at("rival", 5, 0);
        wary_id rival = add_actor(duel.world, &def);
        run(duel.world, 0.7);

        wary_selector_report report;
        uint32_t count;
        OK(duel.world, wary_explain_selectors(duel.world, duel.guard, &report, sizeof report, 1, &count));
        assert_string_equal(report.text, CASES[i].text);
        assert_string_equal(wary_verdict_name(report.verdict), CASES[i].verdict);
        ASSERT_NEAR(report.value, CASES[i].value);
        ASSERT_NEAR(report.limit, CASES[i].limit);
        assert_int_equal(report.best, report.verdict == WARY_VERDICT_EMPTY ? 0 : rival);
        assert_int_equal(report.chosen, value_of(duel.world, duel.guard, "enemy.target").id);
        wary_world_destroy(duel.world);
    }
}

static void the_whole_explanation_is_text_that_can_be_cut(void **state) {
    (void)state;
    static const char TEXT[] = "eyes: in contact at 10 m: raw 1 = score 1\n"
                               "meter: 0.1 (suspicious), rising by 0.1 a second; alerted in 4 s\n"
                               "enemy: chose thief, the best candidate\n"
                               "  * thief: score 0.5; distance 10 adds 0.5\n"
                               "    rival: rejected by distance; distance 25\n";
    Duel duel = new_duel(SLOW_GUARD ", selectors: {enemy: {tests: [{test: distance, mode: both, max: 20,"
                                    "normalize: [0, 20]}]}}");
    wary_actor_def rival = actor_at("rival", 25, 0);
    add_actor(duel.world, &rival);
    run(duel.world, 1);
    char text[512];
    uint32_t length;
    OK(duel.world, wary_explain(duel.world, duel.guard, duel.thief, text, sizeof text, &length));
    assert_string_equal(text, TEXT);
    OK(duel.world, wary_explain(duel.world, duel.guard, duel.thief, text, 5, &length));
    assert_string_equal(text, "eyes");
    assert_int_equal(length, strlen(TEXT));
    wary_world_destroy(duel.world);
}

int test_trends(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_meter_rises_holds_and_falls),
        cmocka_unit_test(a_new_acuity_shows_in_the_rate_at_once),
        cmocka_unit_test(a_meter_that_stands_still_says_why),
        cmocka_unit_test(relayed_knowledge_names_its_source),
        cmocka_unit_test(a_selector_says_what_keeps_it_from_the_best),
        cmocka_unit_test(the_whole_explanation_is_text_that_can_be_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

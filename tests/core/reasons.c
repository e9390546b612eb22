// Every reason that a sense gives, as data and as a sentence.
#include "groups.h"
#include "support.h"

#define EYES(fields) "senses: {eyes: {type: sight, " fields "}}"
#define EARS(fields) "senses: {ears: {type: hearing, " fields "}}"

static wary_sense_report ask(const Duel *duel) {
    wary_sense_report report;
    uint32_t count;
    OK(duel->world, wary_explain_senses(duel->world, duel->guard, duel->thief, &report, sizeof report, 1, &count));
    return report;
}

static void says(const Duel *duel, int32_t reason, double value, double limit, const char *text) {
    wary_sense_report report = ask(duel);
    assert_string_equal(report.text, text);
    assert_string_equal(wary_reason_name(report.reason), wary_reason_name(reason));
    ASSERT_WITHIN(report.value, value, 1e-4);
    ASSERT_WITHIN(report.limit, limit, 1e-4);
}

static void retune(const Duel *duel, const char *fields) {
    define_profile(duel->world, "guard", fields);
}

static void set(const Duel *duel, wary_id actor, int32_t property, double value) {
    OK(duel->world, wary_actor_set(duel->world, actor, property, value));
}

static void sight_names_the_first_test_that_fails(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("near: 2, vertical_fov: 40, min_light: 0.3"));
    wary_id door = add_door(duel.world, 5, 0, 0);
    set(&duel, duel.thief, WARY_PROPERTY_LIGHT, 0.25);
    move_to(duel.world, duel.thief, -40, 0);
    says(&duel, WARY_REASON_RANGE, 40, 30, "out of range: 40 m away, limit 30");
    move_to(duel.world, duel.thief, 1.5, 0);
    says(&duel, WARY_REASON_RANGE, 1.5, 2, "inside the blind radius: 1.5 m away, limit 2");
    move_to(duel.world, duel.thief, 0, -10);
    says(&duel, WARY_REASON_ANGLE, 90, 60, "outside the cone: 90 degrees off, limit 60");
    OK(duel.world, wary_actor_move(duel.world, duel.thief, XYZ(10, 10, 0), NULL, NULL));
    says(&duel, WARY_REASON_ANGLE, 45, 20, "outside the cone: 45 degrees off, limit 20");
    move_to(duel.world, duel.thief, 10, 0);
    says(&duel, WARY_REASON_DARK, 0.25, 0.3, "too dark: lit 0.25, needs 0.3");
    set(&duel, duel.thief, WARY_PROPERTY_LIGHT, 1);
    says(&duel, WARY_REASON_OCCLUDED, 0, 0, "blocked by `door` at (5, 1.4, 0)");
    assert_int_equal(ask(&duel).blocker, door);
    ASSERT_AT(ask(&duel).blocked_at, 5, 1.4, 0);

    OK(duel.world, wary_occluder_destroy(duel.world, door));
    says(&duel, WARY_REASON_WAITING, 0, 0, "nothing is in the way: it will perceive the target at its next check");
    add_door(duel.world, 2.5, 0.2, 0);
    retune(&duel, EYES("min_visible: 0.5"));
    says(&duel, WARY_REASON_OCCLUDED, 0.2, 0.5, "only 0.2 visible, needs 0.5; blocked by `door` at (2.5, 1.5, 0)");
    set(&duel, duel.thief, WARY_PROPERTY_CAMOUFLAGE, 1);
    says(&duel, WARY_REASON_DARK, 0, 0, "too dark: lit 0, needs more than 0");
    wary_world_destroy(duel.world);
}

static void a_near_miss_never_reads_the_same_as_its_limit(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("range: 16, near: 2, min_light: 0.3"));
    move_to(duel.world, duel.thief, 16.0123, 0);
    says(&duel, WARY_REASON_RANGE, 16.0123, 16, "out of range: 16.012 m away, limit 16");
    move_to(duel.world, duel.thief, 1.9991, 0);
    says(&duel, WARY_REASON_RANGE, 1.9991, 2, "inside the blind radius: 1.9991 m away, limit 2");
    move_to(duel.world, duel.thief, 10, 0);
    set(&duel, duel.thief, WARY_PROPERTY_LIGHT, 0.2998);
    says(&duel, WARY_REASON_DARK, 0.2998, 0.3, "too dark: lit 0.2998, needs 0.3");
    retune(&duel, EYES("range: 12000"));
    move_to(duel.world, duel.thief, 12000.25, 0);
    says(&duel, WARY_REASON_RANGE, 12000.25, 12000, "out of range: 12000.2 m away, limit 12000");
    move_to(duel.world, duel.thief, 12050, 0);
    says(&duel, WARY_REASON_RANGE, 12050, 12000, "out of range: 12050 m away, limit 12000");
    wary_world_destroy(duel.world);
}

static void a_contact_gives_every_factor_of_its_score(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("cones: [{strength: 0.8}], normalize: [0, 0.2], weight: 2, strength_curve: [[0, 0.9]],"
                              "distance_curve: [[0, 1], [20, 0]], contact_curve: [[0, 0], [4, 1]],"
                              "age_curve: [[0, 1], [2, 0]]"));
    add_door(duel.world, 5, 0.5, 0);
    set(&duel, duel.thief, WARY_PROPERTY_LIGHT, 0.25);
    run(duel.world, 1);
    says(&duel, WARY_REASON_NONE, 0, 0,
         "in contact at 10 m: raw 0.1 (cone 0.8 x visible 0.5 x lit 0.25), normalised 0.5 x strength curve 0.9"
         " x weight 2 x distance curve 0.5 x contact curve 0.25 = score 0.113");
    wary_sense_report report = ask(&duel);
    assert_true(report.in_contact && report.remembered && report.counts && report.type == WARY_SENSE_SIGHT);
    ASSERT_AT(XYZ(report.cone_strength, report.visible, report.lit), 0.8, 0.5, 0.25);
    ASSERT_AT(XYZ(report.raw, report.normalized, report.strength_factor), 0.1, 0.5, 0.9);
    ASSERT_AT(XYZ(report.weight, report.distance_factor, report.contact_factor), 2, 0.5, 0.25);

    move_to(duel.world, duel.thief, 35, 0);
    ASSERT_HAS(ask(&duel).text, "out of range: 35 m away, limit 30; in contact until its next check: raw 0.1");
    run(duel.world, 0.4);
    ASSERT_HAS(ask(&duel).text, "; remembered: raw 0.1");
    ASSERT_HAS(ask(&duel).text, " x age curve 0.8 = score 0.09");
    wary_world_destroy(duel.world);
}

static void a_contact_that_does_not_count_says_why(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("mode: none"));
    run(duel.world, 0.1);
    ASSERT_HAS(ask(&duel).text, "; its mode is none, so it raises no awareness");
    retune(&duel, EYES("min_score: 1.5"));
    ASSERT_HAS(ask(&duel).text, "; not above min_score 1.5, so it raises no awareness");
    retune(&duel, EYES("detects: [friendly]"));
    duel.thief = add_observer(duel.world, 0, 5, 0);
    run(duel.world, 0.1);
    ASSERT_HAS(ask(&duel).text, "; the relation's gain is 0, so it raises no awareness");
    assert_false(ask(&duel).counts);
    wary_world_destroy(duel.world);
}

static void a_target_that_is_not_admitted_says_why(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("detects: [neutral]"));
    says(&duel, WARY_REASON_RELATION, 0, 0, "the target is hostile, which `detects` leaves out");
    retune(&duel, EYES("tags: human"));
    says(&duel, WARY_REASON_TAGS, 0, 0, "the target does not match `tags`, or is an item that `items` does not admit");
    retune(&duel, EYES("fov: 90") ", tracking: manual");
    says(&duel, WARY_REASON_UNTRACKED, 0, 0, "tracking is manual, and the target is not tracked");
    retune(&duel, EYES("fov: 90") ", max_records: 1");
    add_thief(duel.world, 5, 0);
    run(duel.world, 0.1);
    says(&duel, WARY_REASON_FULL, 0, 0, "its memory is full of targets that matter more; raise max_records");
    set(&duel, duel.thief, WARY_PROPERTY_PERCEIVABLE, 0);
    says(&duel, WARY_REASON_HIDDEN, 0, 0, "the target is not perceivable");
    duel.thief = duel.guard;
    says(&duel, WARY_REASON_SELF, 0, 0, "an observer never senses itself");
    duel.thief = add_thief(duel.world, 1, 0);
    set(&duel, duel.guard, WARY_PROPERTY_PERCEIVING, 0);
    says(&duel, WARY_REASON_DISABLED, 0, 0, "the observer is not perceiving, or this sense is switched off");
    wary_world_destroy(duel.world);
}

static void evidence_is_untampered_or_already_noticed(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("memory: 0"));
    wary_actor_def chest = actor_at("chest", 5, 0);
    chest.item = 1;
    chest.evidence = "theft";
    duel.thief = add_actor(duel.world, &chest);
    says(&duel, WARY_REASON_UNTAMPERED, 0, 0, "the evidence has not been tampered with");
    set(&duel, duel.thief, WARY_PROPERTY_TAMPERED, 1);
    run(duel.world, 0.1);
    says(&duel, WARY_REASON_NONE, 0, 0, "in contact at 5 m: raw 1 = score 1");
    run(duel.world, 1);
    says(&duel, WARY_REASON_NOTICED, 0, 0, "it has already noticed evidence of this name");
    wary_world_destroy(duel.world);
}

static void hear(const Duel *duel, const char *fields) {
    retune(duel, fields);
    make_noise(duel->world, duel->thief);
    run(duel->world, 0.1);
}

static void hearing_judges_the_latest_noise(void **state) {
    (void)state;
    Duel duel = new_duel(EARS("memory: 0"));
    says(&duel, WARY_REASON_NOTHING, 0, 0, "the target has made no noise");
    hear(&duel, EARS("range: 8"));
    says(&duel, WARY_REASON_RANGE, 10, 8, "missed: out of range: 10 m away, limit 8 (0.1 s ago)");
    hear(&duel, EARS("max_loudness: 0.4"));
    says(&duel, WARY_REASON_LOUD, 0.5, 0.4, "missed from 10 m: too loud at 0.5, over max_loudness 0.4 (0.1 s ago)");
    hear(&duel, EARS("min_loudness: 0.6"));
    says(&duel, WARY_REASON_WEAK, 0.5, 0.6,
         "missed from 10 m: too faint at 0.5, not above min_loudness 0.6 (0.1 s ago)");
    add_door(duel.world, 5, 0, 0.3);
    OK(duel.world, wary_world_set_din(duel.world, 0.4));
    hear(&duel, EARS("memory: 0"));
    says(&duel, WARY_REASON_DIN, 0.15, 0.4,
         "missed from 10 m: drowned out at 0.15, under the din of 0.4, muffled by `door` at (5, 1.4, 0) (0.1 s ago)");
    OK(duel.world, wary_world_set_din(duel.world, 0));
    hear(&duel, EARS("memory: 0"));
    says(&duel, WARY_REASON_NONE, 0, 0, "in contact at 10 m: raw 0.15 = score 0.15");
    run(duel.world, 1);
    says(&duel, WARY_REASON_ENDED, 0, 0, "the latest stimulus is over: heard at 0.15 (1.1 s ago)");
    wary_world_destroy(duel.world);
}

static void the_other_senses_give_their_own_numbers(void **state) {
    (void)state;
    Duel duel = new_duel("senses: {pain: {type: damage, threshold: 25}}");
    says(&duel, WARY_REASON_NOTHING, 0, 0, "the target has not hit it within the window");
    hit(duel.world, duel.guard, duel.thief, 10);
    run(duel.world, 0.1);
    says(&duel, WARY_REASON_WEAK, 10, 25, "its hits add up to 10, under the threshold of 25");

    retune(&duel, "senses: {nose: {type: smell, range: 2, min_intensity: 0.95}}");
    says(&duel, WARY_REASON_NOTHING, 0, 0, "the target has no scent about");
    leave_scent(duel.world, duel.thief, 4, 0);
    run(duel.world, 1);
    says(&duel, WARY_REASON_RANGE, 4, 3, "out of range: 4 m away, limit 3");
    move_to(duel.world, duel.guard, 2, 0);
    says(&duel, WARY_REASON_WEAK, 0.9, 0.95, "too faint to smell at 0.9, not above min_intensity 0.95");

    retune(&duel, "senses: {touch: {type: proximity}}");
    says(&duel, WARY_REASON_RANGE, 8, 1, "out of range: 8 m away, limit 1");
    retune(&duel, "senses: {sixth: {type: custom}}");
    says(&duel, WARY_REASON_NOTHING, 0, 0, "no stimulus has been reported");
    wary_world_destroy(duel.world);
}

static void is_forgotten_for(const Duel *duel, const char *reason) {
    OK(duel->world, wary_step(duel->world, 1));
    assert_string_equal(wary_reason_name(only_event(duel->world, WARY_EVENT_FORGOTTEN).reason), reason);
}

static void a_forgotten_record_has_its_reason(void **state) {
    (void)state;
    Duel duel = new_duel(EYES("memory: 0.5"));
    wary_world *world = duel.world;
    run(world, 0.1);
    OK(world, wary_forget(world, duel.guard, duel.thief));
    is_forgotten_for(&duel, "forget");
    OK(world, wary_untrack(world, duel.guard, duel.thief));
    is_forgotten_for(&duel, "untracked");
    set(&duel, duel.thief, WARY_PROPERTY_LIGHT, 0);
    is_forgotten_for(&duel, "faded");
    OK(world, wary_track(world, duel.guard, duel.thief));
    OK(world, wary_actor_destroy(world, duel.thief));
    is_forgotten_for(&duel, "removed");
    OK(world, wary_track(world, duel.guard, add_thief(world, 5, 0)));
    OK(world, wary_actor_set_profile(world, duel.guard, 0));
    is_forgotten_for(&duel, "profile");
    wary_world_destroy(world);
}

int test_reasons(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sight_names_the_first_test_that_fails),
        cmocka_unit_test(a_near_miss_never_reads_the_same_as_its_limit),
        cmocka_unit_test(a_contact_gives_every_factor_of_its_score),
        cmocka_unit_test(a_contact_that_does_not_count_says_why),
        cmocka_unit_test(a_target_that_is_not_admitted_says_why),
        cmocka_unit_test(evidence_is_untampered_or_already_noticed),
        cmocka_unit_test(hearing_judges_the_latest_noise),
        cmocka_unit_test(the_other_senses_give_their_own_numbers),
        cmocka_unit_test(a_forgotten_record_has_its_reason),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

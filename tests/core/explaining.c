// In random worlds, explanations and the danger map foretell what the step then does, and change nothing.
#include "groups.h"
#include "story.h"

enum { PAIRS = STORY_OBSERVERS * STORY_CAST };

static uint32_t explain_senses(const Story *story, uint32_t pair, wary_sense_report reports[DESIGN_SENSES]) {
    uint32_t count;
    OK(story->world, wary_explain_senses(story->world, story->cast[pair / STORY_CAST], story->cast[pair % STORY_CAST],
                                         reports, sizeof *reports, DESIGN_SENSES, &count));
    return count;
}

static wary_record record_of_pair(const Story *story, uint32_t pair) {
    return record_of(story->world, story->cast[pair / STORY_CAST], story->cast[pair % STORY_CAST]);
}

static bool is_checked(int32_t type) {
    return type == WARY_SENSE_SIGHT || type == WARY_SENSE_PROXIMITY || type == WARY_SENSE_SMELL;
}

static void check_factors(const Story *story, uint32_t pair, const wary_sense_report *report) {
    wary_entry entry;
    OK(story->world, wary_entry_get(story->world, story->cast[pair / STORY_CAST], story->cast[pair % STORY_CAST],
                                    report->sense, &entry, sizeof entry));
    assert_int_equal(report->remembered, entry.known);
    assert_int_equal(report->in_contact, entry.in_contact);
    ASSERT_NEAR(report->raw, entry.strength);
    ASSERT_NEAR(report->normalized * report->strength_factor * report->weight * report->distance_factor *
                    report->contact_factor * report->age_factor,
                entry.score);
}

static void check_sighting(const Story *story, uint32_t pair, const wary_sense_report *report) {
    wary_pose pose = {.actor = story->cast[pair % STORY_CAST]};
    wary_entry entry;
    OK(story->world, wary_poses_get(story->world, &pose, sizeof pose, 1));
    OK(story->world,
       wary_entry_get(story->world, story->cast[pair / STORY_CAST], pose.actor, report->sense, &entry, sizeof entry));
    ASSERT_NEAR(entry.strength, report->cone_strength * report->visible * report->lit);
    ASSERT_NEAR(entry.distance, report->distance);
    ASSERT_NEAR(entry.time, wary_world_time(story->world) - 0.1);
    ASSERT_AT(entry.position, pose.position[0], pose.position[1], pose.position[2]);
    // With `max_speed`, one of zero is derived from the moves.
    if (pose.velocity[0] != 0 || pose.velocity[2] != 0) {
        ASSERT_AT(record_of_pair(story, pair).velocity, pose.velocity[0], pose.velocity[1], pose.velocity[2]);
    }
}

// Returns how many contacts were foretold.
static uint32_t check_foretold(const Story *story, uint32_t pair, const wary_sense_report *reports, uint32_t count) {
    uint32_t foretold = 0;
    for (uint32_t s = 0; s < count; s++) {
        bool perceives = reports[s].reason == WARY_REASON_NONE || reports[s].reason == WARY_REASON_WAITING;
        const wary_sense_def *sense = &profile_def_of(story->world, story->cast[pair / STORY_CAST])->senses[s];
        bool may_be_in_gap = sense->max_gap > 0 && reports[s].in_contact &&
                             (reports[s].reason == WARY_REASON_OCCLUDED || reports[s].reason == WARY_REASON_DARK);
        if (is_checked(reports[s].type) && !may_be_in_gap &&
            perceives != (record_of_pair(story, pair).contacts >> s & 1)) {
            fail_msg("at %g s the step belied \"%s\"", wary_world_time(story->world), reports[s].text);
        }
        if (perceives && reports[s].type == WARY_SENSE_SIGHT) {
            check_sighting(story, pair, &reports[s]);
        }
        foretold += is_checked(reports[s].type) && perceives;
    }
    return foretold;
}

static void a_senses_explanation_foretells_its_next_check(void **state) {
    (void)state;
    uint32_t foretold = 0;
    for (uint64_t seed = 0; seed < seed_count(60); seed++) {
        Story story = story_begin(new_world(), seed, UPHEAVAL | RELOADING | CHEATING | RELAYING);
        for (int beat = 0; beat < 60; beat++) {
            story_act(&story);
            // Evidence is left out, being noticed only once.
            uint32_t pair = roll_below(&story.dice, STORY_OBSERVERS) * STORY_CAST;
            pair += roll_below(&story.dice, STORY_CAST - 1);
            wary_sense_report reports[DESIGN_SENSES];
            uint32_t count = explain_senses(&story, pair, reports);
            for (uint32_t s = 0; s < count; s++) {
                check_factors(&story, pair, &reports[s]);
            }
            run(story.world, 0.1);
            foretold += check_foretold(&story, pair, reports, count);
        }
        wary_world_destroy(story.world);
    }
    assert_true(foretold > 500);
}

// Runs on with nothing happening. Returns whether a change of stage was foretold.
static bool check_meter(const Story *story, uint32_t pair) {
    wary_meter_report report;
    wary_id observer = story->cast[pair / STORY_CAST], target = story->cast[pair % STORY_CAST];
    OK(story->world, wary_explain_meter(story->world, observer, target, &report, sizeof report));
    double start = wary_world_time(story->world);
    OK(story->world, wary_step(story->world, 1e-5));
    ASSERT_WITHIN(record_of_pair(story, pair).awareness, report.awareness + report.rate * 1e-5, 1e-6);
    OK(story->world, wary_step(story->world, 60));
    for (uint32_t i = 0; wary_event_at(story->world, i); i++) {
        const wary_event *event = wary_event_at(story->world, i);
        if (event->type == WARY_EVENT_STAGE && event->observer == observer && event->target == target) {
            ASSERT_WITHIN(event->time - start, report.seconds_to_next, 0.01);
            assert_int_equal(event->to_stage, report.next_stage);
            return true;
        }
    }
    assert_true(report.seconds_to_next > 60);
    return false;
}

static void a_meters_explanation_foretells_its_next_stage(void **state) {
    (void)state;
    uint32_t foretold = 0;
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        Story story = story_begin(new_world(), seed, UPHEAVAL | STUBBORN | NEVER_WARY);
        for (int beat = 0; beat < 20; beat++) {
            story_act(&story);
            OK(story.world, wary_step(story.world, 0.0317));
        }
        wary_checkpoint *checkpoint;
        OK(story.world, wary_checkpoint_create(story.world, &checkpoint));
        OK(story.world, wary_checkpoint_take(story.world, checkpoint));
        for (uint32_t pair = 0; pair < PAIRS; pair++) {
            if (record_of_pair(&story, pair).known) {
                foretold += check_meter(&story, pair);
                OK(story.world, wary_checkpoint_restore(story.world, checkpoint));
            }
        }
        wary_checkpoint_destroy(checkpoint);
        wary_world_destroy(story.world);
    }
    assert_true(foretold > 200);
}

static void check_choice(wary_world *world, wary_id observer, wary_name selector, const wary_choice *choice) {
    static wary_candidate candidates[MOST_RECORDS];
    uint32_t count, chosen = 0;
    OK(world, wary_candidates(world, observer, selector, candidates, sizeof *candidates, MOST_RECORDS, &count));
    for (const wary_candidate *candidate = candidates; candidate < candidates + count; candidate++) {
        if (candidate->chosen) {
            assert_true(candidate->target == choice->target && candidate->rejection == WARY_REJECTED_NONE);
            ASSERT_NEAR(choice->score, candidate->score);
            const wary_profile_def *profile = profile_def_of(world, observer);
            const wary_selector_def *def = &profile->selectors[strcmp(wary_name_text(world, selector), "focus") != 0];
            bool has_more_rules = def->threats_first || def->engage_within != WARY_UNLIMITED || choice->waiting;
            assert_true(choice->stage != WARY_AWARE || fabs(choice->score) < 1e-6 ||
                        (has_more_rules && !choice->engage) || choice->engage == (choice->score > 0));
            chosen++;
        }
    }
    assert_int_equal(chosen, choice->target != 0);
}

// Returns a bit for each verdict given.
static uint32_t check_selectors(wary_world *world, wary_id observer) {
    wary_selector_report reports[DESIGN_SELECTORS];
    uint32_t count, verdicts = 0;
    OK(world, wary_explain_selectors(world, observer, reports, sizeof *reports, COUNT(reports), &count));
    for (const wary_selector_report *report = reports; report < reports + count; report++) {
        wary_choice choice;
        OK(world, wary_choices_read(world, &observer, 1, report->selector, &choice, sizeof choice));
        assert_int_equal(report->chosen, choice.target);
        assert_int_equal(report->verdict == WARY_VERDICT_EMPTY, choice.target == 0);
        assert_int_equal(report->verdict == WARY_VERDICT_BEST, choice.target && choice.target == report->best);
        check_choice(world, observer, report->selector, &choice);
        verdicts |= 1U << report->verdict;
    }
    return verdicts;
}

static void a_selector_that_has_just_run_is_never_waiting(void **state) {
    (void)state;
    uint32_t verdicts = 0;
    for (uint64_t seed = 0; seed < seed_count(20); seed++) {
        Story story = story_begin(new_world(), seed, EVERYTHING & ~SAMPLING);
        for (int beat = 0; beat < 60; beat++) {
            story_act(&story);
            run(story.world, 0.1);
            for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
                verdicts |= check_selectors(story.world, story.cast[i]);
            }
        }
        wary_world_destroy(story.world);
    }
    assert_int_equal(verdicts, (1U << WARY_VERDICT_MANUAL) - 1);
}

static void ask_everything(const Story *story, uint32_t pair) {
    wary_world *world = story->world;
    char text[64];
    uint32_t count;
    double seconds;
    wary_id target = story->cast[pair % STORY_CAST];
    OK(world, wary_explain(world, story->cast[pair / STORY_CAST], target, text, sizeof text, NULL));
    OK(world, wary_exposure(world, target, WARY_ALERTED, XYZ(1, 0, 2), &seconds, 1));
    OK(world, wary_draw(world, NULL, NULL, sizeof(wary_drawing), 0, &count));
}

static void asking_changes_nothing(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < seed_count(10); seed++) {
        Story asked = story_begin(new_world(), seed, EVERYTHING),
              left_alone = story_begin(new_world(), seed, EVERYTHING);
        for (uint32_t beat = 0; beat < PAIRS; beat++) {
            story_act(&asked);
            story_act(&left_alone);
            ask_everything(&asked, beat);
            assert_int_equal(wary_world_hash(asked.world), wary_world_hash(left_alone.world));
            run(asked.world, 0.1);
            run(left_alone.world, 0.1);
            ask_everything(&asked, beat);
            assert_int_equal(digest_events(asked.world), digest_events(left_alone.world));
        }
        wary_world_destroy(asked.world);
        wary_world_destroy(left_alone.world);
    }
}

static double time_to_be_noticed(wary_world *world, wary_id intruder, int32_t stage) {
    double start = wary_world_time(world);
    OK(world, wary_step(world, 1e5));
    for (uint32_t i = 0; wary_event_at(world, i); i++) {
        const wary_event *event = wary_event_at(world, i);
        if (event->type == WARY_EVENT_STAGE && event->target == intruder && event->to_stage >= stage) {
            return event->time - start;
        }
    }
    return WARY_UNLIMITED;
}

static void exposure_is_the_time_that_standing_there_takes(void **state) {
    (void)state;
    uint32_t noticed = 0, safe = 0;
    for (uint64_t seed = 0; seed < seed_count(30); seed++) {
        Story story = story_begin(new_world(), seed, STUBBORN | NEVER_WARY);
        wary_id intruder = add_thief(story.world, 500, 0);
        for (int beat = 0; beat < 20; beat++) {
            story_act(&story);
        }
        for (int spot = 0; spot < 9; spot++) {
            int32_t stage = WARY_SUSPICIOUS + spot % 3;
            double position[3] = {0}, seconds;
            position[0] = roll(&story.dice, -20, 20);
            position[2] = roll(&story.dice, -20, 20);
            OK(story.world, wary_exposure(story.world, intruder, stage, position, &seconds, 1));
            OK(story.world, wary_actor_destroy(story.world, intruder));
            intruder = add_thief(story.world, position[0], position[2]);
            ASSERT_WITHIN(time_to_be_noticed(story.world, intruder, stage), seconds, 0.01);
            *(seconds == WARY_UNLIMITED ? &safe : &noticed) += 1;
        }
        wary_world_destroy(story.world);
    }
    assert_true(noticed > 50 && safe > 20);
}

int test_explaining(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_senses_explanation_foretells_its_next_check),
        cmocka_unit_test(a_meters_explanation_foretells_its_next_stage),
        cmocka_unit_test(a_selector_that_has_just_run_is_never_waiting),
        cmocka_unit_test(asking_changes_nothing),
        cmocka_unit_test(exposure_is_the_time_that_standing_there_takes),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

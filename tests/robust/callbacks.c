// Every call, from inside every kind of callback.
#include "robust/support.h"

typedef struct Meddler {
    Monkey *monkey;
    Callback callback;
    bool reports; // whether a custom sense also makes the calls that change the world
    uint32_t visits, busy;
} Meddler;

static bool is_allowed(Leave leave, Callback callback) {
    return leave == READS || (callback == CALLBACK_SENSE && (leave == ASKS || leave == REPORTS));
}

static void try_everything(void *context, Callback callback) {
    Meddler *meddler = context;
    Monkey *monkey = meddler->monkey;
    if (callback != meddler->callback || meddler->visits++ > 0) {
        return;
    }
    for (uint32_t i = 0; i < trick_count(); i++) {
        const Trick *trick = trick_at(i);
        bool allowed = is_allowed(trick->leave, callback);
        if (!allowed || trick->leave != REPORTS || meddler->reports) {
            bool busy = monkey_perform(monkey, trick) == WARY_BUSY;
            REQUIRE(busy != allowed, "%s from callback %d is %s", trick->name, callback, busy ? "busy" : "not busy");
            meddler->busy += busy;
        }
    }
    assert_int_equal(wary_world_destroy(monkey->world), WARY_BUSY);
}

// Jobs reach the scheduler only when there are a few hundred actors.
static Monkey *prepare(Callback callback) {
    Monkey *monkey = new_monkey(callback, false);
    Town *town = &monkey->town;
    MUST(&town->host, wary_world_set_rays(monkey->world, town_fog, town));
    MUST(&town->host, wary_world_set_scheduler(monkey->world, town_jobs_backwards, town, 2));
    while (callback == CALLBACK_SCHEDULER && town->citizen_count < 300) {
        town_add_citizen(town, town->citizen_count++);
    }
    return monkey;
}

static uint64_t play(Callback callback, Meddler *meddler) {
    Monkey *monkey = prepare(callback);
    if (meddler) {
        meddler->monkey = monkey;
        meddler->callback = callback;
        monkey->town.meddle = try_everything;
        monkey->town.meddler = meddler;
    }
    for (int step = 0; step < 10; step++) {
        town_step(&monkey->town);
    }
    uint64_t hash = wary_world_hash(monkey->world);
    delete_monkey(monkey);
    return hash;
}

static void a_callback_may_read_and_all_else_is_busy(void **state) {
    (void)state;
    for (Callback callback = 0; callback < CALLBACK_COUNT; callback++) {
        Meddler meddler = {0};
        assert_int_equal(play(callback, &meddler), play(callback, NULL));
        assert_true(meddler.busy > 40);
    }
}

static void a_custom_sense_may_also_report(void **state) {
    (void)state;
    Meddler meddler = {.reports = true};
    assert_int_not_equal(play(CALLBACK_SENSE, &meddler), play(CALLBACK_SENSE, NULL));
}

// Explaining, drawing and casting call the host too, outside any step.
static void the_rule_holds_outside_a_step(void **state) {
    (void)state;
    static const char *const askers[] = {
        "cast_ray", "list_candidates", "explain_senses", "explain_selectors", "explain", "draw", "measure_exposure"};
    for (uint32_t i = 0; i < COUNT(askers); i++) {
        Meddler meddler = {.monkey = prepare(CALLBACK_RAYS), .callback = CALLBACK_RAYS};
        meddler.monkey->town.meddle = try_everything;
        meddler.monkey->town.meddler = &meddler;
        for (int tries = 0; tries < 400 && meddler.visits == 0; tries++) {
            monkey_perform(meddler.monkey, trick_named(askers[i]));
        }
        REQUIRE(meddler.visits > 0, "%s never cast a ray", askers[i]);
        delete_monkey(meddler.monkey);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_callback_may_read_and_all_else_is_busy),
                                       cmocka_unit_test(a_custom_sense_may_also_report),
                                       cmocka_unit_test(the_rule_holds_outside_a_step)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

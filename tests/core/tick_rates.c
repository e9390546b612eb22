// The same story at any tick rate, or in a world that has run for a month, gives the same meters and events.
#include "groups.h"
#include "story.h"

static const double BEAT = 0.2, MONTH = 30 * 86400;
enum { MOST_EVENTS = 1 << 15 };

typedef struct Telling {
    Story story;
    double start;
    int rate; // 0 for uneven steps, with pauses among them
    uint32_t event_count;
    wary_event events[MOST_EVENTS];
} Telling;

// A selector's brief lead may go unsampled, so choices are left out.
static void keep_events(Telling *telling) {
    const wary_event *event;
    for (uint32_t i = 0; (event = wary_event_at(telling->story.world, i)); i++) {
        if (event->type != WARY_EVENT_TARGET && event->type != WARY_EVENT_ENGAGE) {
            assert_true(telling->event_count < MOST_EVENTS);
            telling->events[telling->event_count] = *event;
            // A scent fades between checks, so its strength is sampled; and so is which of two senses placed it last.
            memset(telling->events[telling->event_count].position, 0,
                   offsetof(wary_event, observer_data) - offsetof(wary_event, position));
            telling->events[telling->event_count++].time -= telling->start;
        }
    }
}

static void begin(Telling *telling, uint64_t seed, int rate, double start) {
    wary_world *world = new_world();
    OK(world, wary_step(world, start));
    telling->story = story_begin(world, seed, UPHEAVAL | RELOADING | STUBBORN | RELAYING | CHEATING);
    telling->rate = rate;
    telling->start = start;
    telling->event_count = 0;
}

static void play_beat(Telling *telling, Dice *dice) {
    story_act(&telling->story);
    double left = BEAT;
    while (left > 1e-9) {
        double dt = telling->rate ? 1.0 / telling->rate : one_in(dice, 5) ? 0 : roll(dice, 0.001, 0.15);
        dt = !telling->rate && dt > left - 1e-3 ? left : dt;
        OK(telling->story.world, wary_step(telling->story.world, dt));
        keep_events(telling);
        left -= dt;
    }
}

// Returns how many meters are on their way between 0 and 1.
static uint32_t compare_meters(const Story *a, const Story *b, uint64_t seed) {
    uint32_t moving = 0;
    for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
        double wary = value_of(a->world, a->cast[i], "wariness").number;
        double as_wary = value_of(b->world, b->cast[i], "wariness").number;
        if (fabs(wary - as_wary) > 0.002) {
            fail_msg("seed %d at %g s: %u has a wariness of %g and %g", (int)seed, wary_world_time(a->world), i, wary,
                     as_wary);
        }
        for (uint32_t j = 0; j < STORY_CAST; j++) {
            double one = record_of(a->world, a->cast[i], a->cast[j]).awareness;
            double other = record_of(b->world, b->cast[i], b->cast[j]).awareness;
            if (fabs(one - other) > 0.002) {
                fail_msg("seed %d at %g s: %u has %g and %g of %u", (int)seed, wary_world_time(a->world), i, one, other,
                         j);
            }
            moving += one > 0 && one < 1;
        }
    }
    return moving;
}

// By everything but the time, which comes first in the struct, and then by that.
static int compare_events(const void *a, const void *b) {
    const wary_event *one = a, *other = b;
    int order =
        memcmp((const char *)a + sizeof one->time, (const char *)b + sizeof one->time, sizeof *one - sizeof one->time);
    return order ? order : (one->time > other->time) - (one->time < other->time);
}

static void assert_same_events(Telling *a, Telling *b, uint64_t seed) {
    qsort(a->events, a->event_count, sizeof *a->events, compare_events);
    qsort(b->events, b->event_count, sizeof *b->events, compare_events);
    for (uint32_t i = 0; i < a->event_count && i < b->event_count; i++) {
        wary_event one = a->events[i], other = b->events[i];
        one.time = fabs(one.time - other.time) <= 1 / 60.0 ? other.time : one.time;
        if (compare_events(&one, &other) != 0) {
            const wary_event *odd = compare_events(&one, &other) < 0 ? &one : &other;
            fail_msg("seed %d at %d Hz: `%s` at %.9g s has no match", (int)seed, b->rate, wary_event_name(odd->type),
                     odd->time);
        }
    }
    assert_int_equal(a->event_count, b->event_count);
}

static void meters_and_events_agree_at_any_tick_rate(void **state) {
    (void)state;
    static const int RATES[] = {240, 60, 30, 10, 0};
    static Telling tellings[COUNT(RATES)];
    uint32_t moving = 0;
    for (uint64_t seed = 0; seed < seed_count(16); seed++) {
        Dice dice = {.state = seed};
        for (uint32_t r = 0; r < COUNT(RATES); r++) {
            begin(&tellings[r], seed, RATES[r], RATES[r] == 30 ? MONTH : 0);
        }
        for (int beat = 0; beat < 50; beat++) {
            for (uint32_t r = 0; r < COUNT(RATES); r++) {
                play_beat(&tellings[r], &dice);
                moving += r > 0 ? compare_meters(&tellings[0].story, &tellings[r].story, seed) : 0;
            }
        }
        for (uint32_t r = 0; r < COUNT(RATES); r++) {
            assert_same_events(&tellings[0], &tellings[r], seed);
            wary_world_destroy(tellings[r].story.world);
        }
    }
    assert_true(moving > 1000);
}

int test_tick_rates(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(meters_and_events_agree_at_any_tick_rate)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

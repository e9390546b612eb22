// Events tell the whole story: a host that only listens to them knows every contact, stage and choice.
#include "groups.h"
#include "story.h"

enum { MOST_BELIEFS = 2048 };

// What the events of one type have said so far: that a contact is open, or a stage, target or `engage`. Never 0.
typedef struct Belief {
    int32_t type;
    wary_name name;
    wary_id observer, target;
    uint64_t value;
} Belief;

typedef struct Listener {
    Belief beliefs[MOST_BELIEFS];
    uint32_t count;
    uint32_t reasons; // a bit for each that a contact has been lost for
} Listener;

static Belief *find_belief(Listener *listener, Belief key) {
    Belief *belief = listener->beliefs;
    while (belief < listener->beliefs + listener->count && memcmp(belief, &key, offsetof(Belief, value)) != 0) {
        belief++;
    }
    assert_true(listener->count < MOST_BELIEFS);
    if (belief == listener->beliefs + listener->count) {
        *belief = key;
    }
    return belief;
}

static void change_belief(Listener *listener, Belief key, uint64_t from, uint64_t to) {
    Belief *belief = find_belief(listener, key);
    assert_int_equal(belief->value, from);
    assert_int_not_equal(from, to);
    belief->value = to;
    listener->count += from == 0;
    if (to == 0) {
        *belief = listener->beliefs[--listener->count];
    }
}

static void assert_nothing_open(const Listener *listener, const wary_event *event) {
    for (uint32_t i = 0; i < listener->count; i++) {
        assert_false(listener->beliefs[i].observer == event->observer && listener->beliefs[i].target == event->target);
    }
}

static void hear(Listener *listener, const wary_event *event) {
    Belief contact = {WARY_EVENT_SENSED, event->name, event->observer, event->target, 0};
    Belief choice = {event->type, event->name, event->observer, 0, 0};
    switch (event->type) {
    case WARY_EVENT_SENSED:
        change_belief(listener, contact, 0, 1);
        break;
    case WARY_EVENT_LOST:
        change_belief(listener, contact, 1, 0);
        listener->reasons |= 1U << event->reason;
        break;
    case WARY_EVENT_EXPIRED:
        assert_int_equal(find_belief(listener, contact)->value, 0);
        break;
    case WARY_EVENT_STAGE:
        change_belief(listener, (Belief){WARY_EVENT_STAGE, 0, event->observer, event->target, 0},
                      (uint64_t)event->from_stage, (uint64_t)event->to_stage);
        break;
    case WARY_EVENT_FORGOTTEN:
        assert_nothing_open(listener, event);
        break;
    case WARY_EVENT_TARGET:
        change_belief(listener, choice, event->other, event->target);
        break;
    case WARY_EVENT_ENGAGE:
        change_belief(listener, choice, !event->engage, (uint64_t)event->engage);
        break;
    default:
        break;
    }
}

static void step_and_listen(wary_world *world, double dt, Listener *listener) {
    double time = wary_world_time(world);
    OK(world, wary_step(world, dt));
    for (uint32_t i = 0; wary_event_at(world, i); i++) {
        const wary_event *event = wary_event_at(world, i);
        assert_true(event->time >= time && event->time <= wary_world_time(world));
        time = event->time;
        hear(listener, event);
    }
}

static uint32_t confirm(Listener *listener, Belief key, uint64_t value) {
    assert_int_equal(find_belief(listener, key)->value, value);
    return value != 0;
}

// Returns how many beliefs the observer's state bears out.
static uint32_t confirm_observer(Listener *listener, wary_world *world, wary_id observer) {
    const wary_profile_def *profile = profile_def_of(world, observer);
    wary_record records[MOST_RECORDS];
    uint32_t count = list_records(world, observer, records), confirmed = 0;
    for (const wary_record *record = records; record < records + count; record++) {
        assert_true(count <= (uint32_t)profile->max_records || record->tracked);
        confirmed +=
            confirm(listener, (Belief){WARY_EVENT_STAGE, 0, observer, record->target, 0}, (uint64_t)record->stage);
        for (uint32_t s = 0; s < profile->sense_count; s++) {
            Belief contact = {WARY_EVENT_SENSED, name_of(world, profile->senses[s].name), observer, record->target, 0};
            confirmed += record->contacts >> s & 1 ? confirm(listener, contact, 1) : 0;
        }
    }
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        wary_name name = name_of(world, profile->selectors[i].name);
        wary_choice choice;
        OK(world, wary_choices_read(world, &observer, 1, name, &choice, sizeof choice));
        confirmed += confirm(listener, (Belief){WARY_EVENT_TARGET, name, observer, 0, 0}, choice.target);
        confirmed += confirm(listener, (Belief){WARY_EVENT_ENGAGE, name, observer, 0, 0}, (uint64_t)choice.engage);
    }
    return confirmed;
}

static void every_sensed_has_exactly_one_lost(void **state) {
    (void)state;
    static Listener listener;
    for (uint64_t seed = 0; seed < seed_count(40); seed++) {
        Story story = story_begin(new_world(), seed, EVERYTHING);
        for (int beat = 0; beat < 100; beat++) {
            story_act(&story);
            if (beat % 7 == 0) {
                step_and_listen(story.world, 0, &listener);
            }
            step_and_listen(story.world, 0.15, &listener);
            uint32_t confirmed = 0;
            for (uint32_t i = 0; i < STORY_OBSERVERS; i++) {
                confirmed += confirm_observer(&listener, story.world, story.cast[i]);
            }
            assert_int_equal(confirmed, listener.count);
        }
        for (uint32_t i = 0; i < STORY_CAST; i++) {
            OK(story.world, wary_actor_destroy(story.world, story.cast[i]));
        }
        step_and_listen(story.world, 0.15, &listener);
        assert_int_equal(listener.count, 0);
        wary_world_destroy(story.world);
    }
    for (int32_t reason = WARY_REASON_RANGE; reason <= WARY_REASON_PROFILE; reason++) {
        assert_true(reason == WARY_REASON_TAGS || listener.reasons >> reason & 1);
    }
}

static void removal_closes_in_order_at_the_time_of_the_call(void **state) {
    (void)state;
    static const int32_t ORDER[] = {WARY_EVENT_LOST, WARY_EVENT_STAGE, WARY_EVENT_STAGE, WARY_EVENT_FORGOTTEN};
    Duel duel = new_duel(SLOW_GUARD);
    run(duel.world, 6);
    OK(duel.world, wary_actor_destroy(duel.world, duel.thief));
    assert_int_equal(value_of(duel.world, duel.guard, "focus.target").type, WARY_VALUE_NULL);
    assert_int_equal(value_of(duel.world, duel.guard, "stage").number, WARY_UNAWARE);
    assert_null(wary_event_at(duel.world, 0));

    run(duel.world, 0.1);
    wary_event events[8];
    uint32_t count;
    OK(duel.world, wary_events_read(duel.world, events, sizeof *events, COUNT(events), &count));
    assert_int_equal(count, COUNT(ORDER) + 1);
    for (uint32_t i = 0; i < COUNT(ORDER); i++) {
        assert_int_equal(events[i].type, ORDER[i]);
        assert_int_equal(events[i].target, duel.thief);
        ASSERT_NEAR(events[i].time, 6);
    }
    assert_int_equal(only_event(duel.world, WARY_EVENT_TARGET).other, duel.thief);
    wary_world_destroy(duel.world);
}

int test_events(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_sensed_has_exactly_one_lost),
        cmocka_unit_test(removal_closes_in_order_at_the_time_of_the_call),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

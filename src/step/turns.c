// When searchers and places run.
//
// Twice a second each observer reads its records for news, and four times it sees whether a place is due; their slots
// spread those moments. What needs the ground or rays then queues for a turn, and the budget pays for turns in order.
#include "step/step.h"

enum { TICKS_A_SECOND = 64, SEARCH_TICKS = 32, PLACE_TICKS = 16 };

// A place whose interval ends this soon is due.
static const double BEAT_SLACK = 0.1;

static bool queue_turn(Stepper *stepper, uint32_t slot, wary_name place, uint32_t *flags, uint32_t waits) {
    Turn *turn = *flags & waits ? NULL : WY_PUSH(wy_allocator(stepper->scene), stepper->state->turns);
    if (turn) {
        *turn = (Turn){wy_actor_id(stepper->scene, slot), place, 0};
        *flags |= waits;
    }
    return (*flags & waits) != 0;
}

static bool check_search(Stepper *stepper, const Parties *parties, uint32_t slot) {
    bool fits = wy_heed_news(parties, slot);
    Searcher *searcher = wy_searcher_of(stepper->scene->actors, slot);
    return fits && (!searcher || !searcher->search || queue_turn(stepper, slot, 0, &searcher->flags, SEARCHER_WAITS));
}

// Those that its profile no longer has.
static void drop_stale_holds(const Mind *mind) {
    uint32_t count;
    Hold *holds = wy_actor_list(mind->scene->actors, mind->slot, LIST_HOLDS, &count);
    for (uint32_t i = count; i-- > 0;) {
        if (wy_place_named(mind->profile, holds[i].name) < 0) {
            wy_let_go(mind, &holds[i]);
            wy_list_remove(mind->shard, LIST_HOLDS, mind->slot, &holds[i], sizeof *holds);
        }
    }
}

// Without what it needs, a place stays due, so that it runs as soon as there is a threat.
static bool check_place(Stepper *stepper, const Mind *mind, const Place *place) {
    const Scene *scene = mind->scene;
    Hold *hold = wy_hold_of(scene->actors, mind->slot, place->name);
    Situation situation;
    if (!wy_is_perceiving(wy_body(scene, mind->slot)) || wy_size_up(mind, place, &situation) != LACKS_NOTHING) {
        if (hold) {
            wy_let_go(mind, hold);
            hold->due = 0;
        }
        return true;
    }
    hold = hold ? hold : wy_list_push(wy_allocator(scene), mind->shard, LIST_HOLDS, mind->slot, sizeof *hold);
    if (!hold || !wy_reached(hold->due - BEAT_SLACK, scene->span.end)) {
        return hold != NULL;
    }
    hold->name = place->name;
    hold->due = scene->span.end + place->def.interval;
    return queue_turn(stepper, mind->slot, place->name, &hold->flags, HOLD_WAITS);
}

static bool check_places(Stepper *stepper, const Parties *parties, uint32_t slot) {
    Mind mind = wy_party_mind(parties, slot);
    if (!WY_RESERVE_MORE(wy_allocator(mind.scene), *mind.outbox->events, WARY_MAX_PLACES)) {
        return false;
    }
    drop_stale_holds(&mind);
    bool fits = true;
    for (uint32_t i = 0; i < mind.profile->place_count; i++) {
        fits &= check_place(stepper, &mind, &mind.profile->places[i]);
    }
    return fits;
}

static bool check_observer(Stepper *stepper, const Parties *parties, uint32_t slot, bool for_search) {
    const Scene *scene = stepper->scene;
    const Profile *profile = wy_profile_of(scene, wy_body(scene, slot));
    Shard *shard = wy_shard_of(scene->actors, slot);
    bool may_search = (profile->def.search && wy_shard_list(shard, LIST_RECORDS, slot)->count > 0) ||
                      wy_search_of(parties->searches, scene->actors, slot);
    bool fits = !for_search || !may_search || check_search(stepper, parties, slot);
    bool has_places = profile->place_count > 0 || wy_shard_list(shard, LIST_HOLDS, slot)->count > 0;
    return (!has_places || check_places(stepper, parties, slot)) && fits;
}

// How many ticks lie between one observer's checks; 0 if nobody needs any.
static uint32_t ticks_between_checks(const Stepper *stepper) {
    const Scene *scene = stepper->scene;
    bool searches = stepper->state->searches.count > 0, places = scene->globals->has_had_places;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        searches |= slot->users > 0 && slot->profile->def.search;
        places |= slot->users > 0 && slot->profile->place_count > 0;
    }
    scene->globals->has_had_places = places;
    return places ? PLACE_TICKS : searches ? SEARCH_TICKS : 0;
}

static bool check_observers(Stepper *stepper, const Parties *parties, uint32_t stride) {
    const Scene *scene = stepper->scene;
    uint64_t last = (uint64_t)((scene->span.end + WY_INSTANT) * TICKS_A_SECOND);
    uint64_t tick = (uint64_t)((scene->span.start + WY_INSTANT) * TICKS_A_SECOND);
    bool fits = true;
    for (tick = last - tick > SEARCH_TICKS ? last - SEARCH_TICKS : tick; tick++ < last;) {
        for (uint32_t slot = (uint32_t)(tick % stride); slot < scene->actors->bodies.count; slot += stride) {
            fits &= !wy_body(scene, slot)->profile ||
                    check_observer(stepper, parties, slot, slot % SEARCH_TICKS == tick % SEARCH_TICKS);
        }
    }
    return fits;
}

static bool take_search_turn(Stepper *stepper, const Parties *parties, uint32_t slot) {
    Searcher *searcher = wy_searcher_of(stepper->scene->actors, slot);
    wary_counters *counters = &stepper->turn_counters;
    SearchWork work = {0};
    if (searcher) {
        searcher->flags &= ~(uint32_t)SEARCHER_WAITS;
    }
    bool fits = wy_take_search_turn(parties, slot, &stepper->search_scratch, &work);
    counters->spreads += work.spreads;
    counters->looks += work.looks;
    counters->goals += work.goals;
    counters->rays += work.rays;
    counters->work += work.rays + work.areas;
    return fits;
}

static bool take_place_turn(Stepper *stepper, const Parties *parties, uint32_t slot, wary_name name) {
    Mind mind = wy_party_mind(parties, slot);
    Hold *hold = wy_hold_of(mind.scene->actors, slot, name);
    int32_t index = wy_place_named(mind.profile, name);
    if (!hold) {
        return true;
    }
    hold->flags &= ~(uint32_t)HOLD_WAITS;
    if (index < 0 || !wy_is_perceiving(wy_body(mind.scene, slot))) {
        return true;
    }
    bool fits = wy_run_place(&mind, &mind.profile->places[index], &stepper->siting);
    stepper->turn_counters.place_queries++;
    stepper->turn_counters.rays += stepper->siting.ray_count;
    stepper->turn_counters.work += stepper->siting.ray_count + stepper->siting.work;
    return fits;
}

// A turn is never cut short: what it overspends is owed by the next steps.
static bool take_turns(Stepper *stepper, const Parties *parties) {
    const Scene *scene = stepper->scene;
    Turns *turns = &stepper->state->turns;
    double budget = wy_level_state(scene->level)->ground_rules.budget, dt = scene->span.end - scene->span.start;
    double credit = budget * dt - scene->globals->work_owed;
    uint32_t taken = 0;
    bool fits = true;
    for (; fits && taken < turns->count && (double)stepper->turn_counters.work < credit; taken++) {
        Turn turn = turns->items[taken];
        uint32_t slot = wy_id_slot(turn.actor);
        if (wy_actor_lives(scene, turn.actor) && wy_body(scene, slot)->profile) {
            fits = turn.place ? take_place_turn(stepper, parties, slot, turn.place)
                              : take_search_turn(stepper, parties, slot);
        }
    }
    if (taken > 0) {
        turns->count -= taken;
        memmove(turns->items, turns->items + taken, turns->count * sizeof *turns->items);
    }
    scene->globals->work_owed = wy_max((double)stepper->turn_counters.work - credit, 0);
    return fits;
}

bool wy_search_and_place(Stepper *stepper, OutboxFn *outbox_of) {
    const Scene *scene = stepper->scene;
    Parties parties = {scene, &stepper->state->searches, outbox_of, stepper};
    stepper->turn_counters = (wary_counters){0};
    uint32_t stride = scene->span.end > scene->span.start ? ticks_between_checks(stepper) : 0;
    bool fits = stride == 0 || check_observers(stepper, &parties, stride);
    return (stride == 0 || take_turns(stepper, &parties)) && fits;
}

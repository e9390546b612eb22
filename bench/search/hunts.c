#include "hunts.h"

#include "../measure.h"

#include <math.h>
#include <string.h>

static const double GUARD_SPEED = 2.5, THIEF_SPEED = 3, SIGHT_RANGE = 15, THIEF_REACH = 25;

enum { SECONDS = 60, HIDING_PLACES = 8, ESCAPES_TRIED = 16 };

typedef struct Track {
    double mark[3], direction[3]; // of its latest metre
} Track;

typedef struct Chase {
    Arena *arena;
    const Hunt *hunt;
    uint32_t origin, escape, guard_places[MOST_HUNTERS];
    uint64_t guard_seed, thief_seed;
    Runner guards[MOST_HUNTERS], thief;
    Track tracks[MOST_HUNTERS];
} Chase;

// The rivals have the same eyes, and no search.
static wary_id hunter_profile(const Arena *arena, bool searches) {
    const char *name = searches ? "searcher" : "rival";
    wary_id id = wary_profile_find(arena->world, name);
    wary_sense_def eyes;
    wary_sense_def_init(&eyes, sizeof eyes, WARY_SENSE_SIGHT);
    eyes.name = "eyes";
    eyes.range = SIGHT_RANGE;
    eyes.fov = 100;
    wary_search_def search;
    wary_search_def_init(&search, sizeof search);
    search.duration = SECONDS;
    search.speed = THIEF_SPEED;
    search.max_searchers = MOST_HUNTERS;
    wary_profile_def profile;
    wary_profile_def_init(&profile, sizeof profile);
    profile.name = name;
    profile.senses = &eyes;
    profile.sense_count = 1;
    profile.search = searches ? &search : NULL;
    arena_check(arena, id ? WARY_OK : wary_profile_create(arena->world, &profile, &id));
    return id;
}

static uint32_t exposure_of(const Arena *arena, uint32_t place) {
    uint32_t count = 0;
    for (uint32_t i = 0; i < ARENA_PLACES; i++) {
        count += distance_between(arena->places[i], arena->places[place]) <= SIGHT_RANGE &&
                 arena_is_clear(arena, arena->places[i], EYE_HEIGHT, arena->places[place], CHEST_HEIGHT);
    }
    return count;
}

static double nearest_guard(const Chase *chase, uint32_t place) {
    double nearest = INFINITY;
    for (uint32_t i = 0; i < chase->hunt->guards; i++) {
        nearest = fmin(nearest, arena_walk(chase->arena, chase->guard_places[i], place));
    }
    return nearest;
}

// Whether the thief can get there without giving up much of his lead, as he would by running towards a guard.
static bool leads_away(const Chase *chase, uint32_t own, uint32_t place) {
    return nearest_guard(chase, place) - arena_walk(chase->arena, own, place) >=
           0.75 * fmin(nearest_guard(chase, own), SIGHT_RANGE);
}

// False if he is cornered.
static bool hide(Chase *chase) {
    uint32_t least = UINT32_MAX, found = 0;
    for (uint32_t tries = 0; found < HIDING_PLACES && tries < 5 * HIDING_PLACES; tries++) {
        uint32_t place = arena_place_within(chase->arena, chase->origin, 5, THIEF_REACH, &chase->thief_seed);
        if (place != chase->origin && leads_away(chase, chase->origin, place)) {
            uint32_t exposure = exposure_of(chase->arena, place);
            chase->escape = exposure < least ? place : chase->escape;
            least = exposure < least ? exposure : least;
            found++;
        }
    }
    return found == HIDING_PLACES;
}

static void keep_away(Chase *chase) {
    uint32_t own = arena_place_near(chase->arena, chase->thief.position);
    for (uint32_t i = 0; i < chase->hunt->guards; i++) {
        chase->guard_places[i] = arena_place_near(chase->arena, chase->guards[i].position);
    }
    chase->escape = leads_away(chase, own, chase->escape) ? chase->escape : own;
    for (uint32_t i = 0; i < ESCAPES_TRIED; i++) {
        uint32_t place = arena_place_within(chase->arena, own, 0, THIEF_REACH, &chase->thief_seed);
        bool is_safer = nearest_guard(chase, place) > nearest_guard(chase, chase->escape);
        chase->escape = is_safer && leads_away(chase, own, place) ? place : chase->escape;
    }
}

// The guards come from one side, as after a chase: 15 to 25 m from the origin on foot, and out of sight of it.
static bool choose_start(Chase *chase, uint64_t *seed) {
    Arena *arena = chase->arena;
    chase->origin = (uint32_t)random_between(seed, 0, ARENA_PLACES);
    uint32_t side = arena_place_within(arena, chase->origin, 17, 22, seed);
    bool is_fair = true;
    for (uint32_t i = 0; i < MOST_HUNTERS; i++) {
        uint32_t place = chase->guard_places[i] = arena_place_within(arena, side, 0, 3, seed);
        is_fair &= arena_walk(arena, place, chase->origin) >= SIGHT_RANGE &&
                   !arena_is_clear(arena, arena->places[place], EYE_HEIGHT, arena->places[chase->origin], CHEST_HEIGHT);
    }
    return is_fair && hide(chase);
}

static void take_places(Chase *chase, uint64_t seed) {
    Arena *arena = chase->arena;
    for (bool is_ready = false; !is_ready;) {
        is_ready = choose_start(chase, &seed);
    }
    chase->thief = runner_enter(arena, 0, arena->places[chase->origin]);
    for (uint32_t i = 0; i < chase->hunt->guards; i++) {
        Runner *guard = &chase->guards[i];
        *guard = runner_enter(arena, hunter_profile(arena, chase->hunt->method >= METHOD_GOALS_ONLY),
                              arena->places[chase->guard_places[i]]);
        memcpy(chase->tracks[i].mark, guard->position, sizeof guard->position);
        arena_check(
            arena, wary_awareness_set(arena->world, guard->actor, chase->thief.actor, 1, arena->places[chase->origin]));
        runner_head_for(arena, guard, arena->places[chase->origin]);
    }
}

static const double *random_spot(Chase *chase, double time) {
    const Arena *arena = chase->arena;
    for (;;) {
        const double *place = arena->places[(uint32_t)random_between(&chase->guard_seed, 0, ARENA_PLACES)];
        if (distance_between(place, arena->places[chase->origin]) <= fmin(THIEF_SPEED * time, THIEF_REACH)) {
            return place;
        }
    }
}

static void move_guard(Chase *chase, Runner *guard, double time) {
    const Arena *arena = chase->arena;
    Method method = chase->hunt->method;
    wary_search search;
    arena_check(arena, wary_searches_read(arena->world, &guard->actor, 1, &search, sizeof search));
    if (search.active) {
        runner_head_for(arena, guard, search.position);
    } else if (method == METHOD_RANDOM_SPOTS && runner_has_arrived(guard)) {
        runner_head_for(arena, guard, random_spot(chase, time));
    }
    runner_advance(arena, guard, GUARD_SPEED, search.active && method == METHOD_SEARCH ? search.look : NULL,
                   1.0 / chase->hunt->steps_a_second);
}

static bool turns_back(Track *track, const double position[3]) {
    double distance = distance_between(track->mark, position), cosine = 0;
    for (int axis = 0; distance >= 1 && axis < 3; axis++) {
        double direction = (position[axis] - track->mark[axis]) / distance;
        cosine += direction * track->direction[axis];
        track->direction[axis] = direction;
        track->mark[axis] = position[axis];
    }
    return cosine < -0.5;
}

static bool is_seen(const wary_world *world) {
    const wary_event *event;
    bool seen = false;
    for (uint32_t i = 0; (event = wary_event_at(world, i)) != NULL; i++) {
        seen |= event->type == WARY_EVENT_SENSED;
    }
    return seen;
}

void play_hunt(Arena *arena, const Hunt *hunt, uint64_t seed, HuntScore *score) {
    seed = seed * 0x9e3779b97f4a7c15U + 7;
    Chase chase = {.arena = arena, .hunt = hunt, .guard_seed = ~seed, .thief_seed = seed * 3};
    take_places(&chase, seed);
    const double dt = 1.0 / hunt->steps_a_second;
    bool found = false;
    for (uint32_t step = 0; !found && step < SECONDS * hunt->steps_a_second; step++) {
        if (hunt->quarry == RUNNER && step % hunt->steps_a_second == 0) {
            keep_away(&chase);
        }
        runner_head_for(arena, &chase.thief, arena->places[chase.escape]);
        runner_advance(arena, &chase.thief, THIEF_SPEED, NULL, dt);
        for (uint32_t i = 0; i < hunt->guards; i++) {
            move_guard(&chase, &chase.guards[i], step * dt);
            score->turns_back += turns_back(&chase.tracks[i], chase.guards[i].position);
            score->guard_seconds += dt;
        }
        double start = thread_clock();
        arena_check(arena, wary_step(arena->world, dt));
        if (hunt->watch) {
            hunt->watch(hunt->context, arena, chase.guards, &chase.thief, thread_clock() - start);
        }
        found = is_seen(arena->world);
    }
    score->hunts++;
    score->found += found;
    for (uint32_t i = 0; i < hunt->guards; i++) {
        arena_check(arena, wary_actor_destroy(arena->world, chase.guards[i].actor));
    }
    arena_check(arena, wary_actor_destroy(arena->world, chase.thief.actor));
}

#include "step/state.h"

// The arrays of a State, but for the actors' ids and shards.
#define EACH_ARRAY(DO)                                                                                                 \
    DO(actors.bodies)                                                                                                  \
    DO(actors.looks)                                                                                                   \
    DO(actors.traits)                                                                                                  \
    DO(actors.observers)                                                                                               \
    DO(actors.relations)                                                                                               \
    DO(reported.noises)                                                                                                \
    DO(reported.reports)                                                                                               \
    DO(reported.scents.nodes)                                                                                          \
    DO(reported.scents.buckets)                                                                                        \
    DO(reported.scents.fading)                                                                                         \
    DO(mail.messages)                                                                                                  \
    DO(mail.recipients)                                                                                                \
    DO(mail.arrivals)                                                                                                  \
    DO(waiting)                                                                                                        \
    DO(pending)                                                                                                        \
    DO(turns)                                                                                                          \
    DO(departed)

#define RESERVE(array) fits = fits && WY_RESERVE(allocator, to->array, from->array.count);
#define COPY(array) WY_COPY(to->array, from->array);
#define RELEASE(array) WY_RELEASE(allocator, state->array);

bool wy_state_reserve(const Allocator *allocator, State *to, const State *from) {
    bool fits = wy_actors_reserve(allocator, &to->actors, from->actors.bodies.count) &&
                wy_searches_reserve(allocator, &to->searches, &from->searches);
    EACH_ARRAY(RESERVE)
    for (uint32_t i = 0; fits && i < wy_shards_for(from->actors.bodies.count); i++) {
        fits = wy_shard_reserve_copy(allocator, to->actors.shards.items[i], from->actors.shards.items[i]);
    }
    return fits;
}

void wy_state_copy(State *to, const State *from) {
    to->globals = from->globals;
    to->actors.digest = from->actors.digest;
    to->reported.scents.totals = from->reported.scents.totals;
    wy_ids_copy(&to->actors.ids, &from->actors.ids);
    wy_searches_copy(&to->searches, &from->searches);
    EACH_ARRAY(COPY)
    for (uint32_t i = 0; i < to->actors.shards.count; i++) {
        if (i < wy_shards_for(from->actors.bodies.count)) {
            wy_shard_copy(to->actors.shards.items[i], from->actors.shards.items[i]);
        } else {
            wy_shard_clear(to->actors.shards.items[i]);
        }
    }
}

void wy_state_free(const Allocator *allocator, State *state) {
    wy_actors_free(allocator, &state->actors);
    wy_searches_free(allocator, &state->searches);
    EACH_ARRAY(RELEASE)
}

bool wy_level_state_copy(const Allocator *allocator, LevelState *to, const LevelState *from) {
    bool fits = wy_ids_reserve(allocator, &to->occluder_ids, from->occluders.count) &&
                wy_ids_reserve(allocator, &to->zone_ids, from->zones.count) &&
                wy_ids_reserve(allocator, &to->lamp_ids, from->lamps.count) &&
                wy_ids_reserve(allocator, &to->link_ids, from->links.count);
    RESERVE(occluders)
    RESERVE(zones)
    RESERVE(lamps)
    RESERVE(links)
    if (fits) {
        wy_ids_copy(&to->occluder_ids, &from->occluder_ids);
        wy_ids_copy(&to->zone_ids, &from->zone_ids);
        wy_ids_copy(&to->lamp_ids, &from->lamp_ids);
        COPY(occluders)
        COPY(zones)
        COPY(lamps)
        wy_ids_copy(&to->link_ids, &from->link_ids);
        COPY(links)
        to->ground_rules = from->ground_rules;
    }
    return fits;
}

void wy_level_state_free(const Allocator *allocator, LevelState *level) {
    wy_ids_free(allocator, &level->occluder_ids);
    wy_ids_free(allocator, &level->zone_ids);
    wy_ids_free(allocator, &level->lamp_ids);
    wy_ids_free(allocator, &level->link_ids);
    WY_RELEASE(allocator, level->links);
    WY_RELEASE(allocator, level->lamps);
    WY_RELEASE(allocator, level->occluders);
    WY_RELEASE(allocator, level->zones);
}

#include "sense/look.h"

#include "sense/sight.h"

enum { TEAM_SAMPLES = 64, PREFETCH_AHEAD = 8 };

Layers wy_choose_layers(const Scene *scene) {
    uint32_t count = scene->actors->bodies.count;
    wary_name teams[TEAM_SAMPLES];
    Layers layers = {0};
    for (uint32_t i = 0; count >= TEAM_SAMPLES && i < TEAM_SAMPLES; i++) {
        teams[i] = wy_body(scene, (uint32_t)(wy_mix(i + 1) % count))->team;
        uint32_t members = 0;
        for (uint32_t earlier = 0; earlier <= i; earlier++) {
            members += teams[earlier] == teams[i];
        }
        if (members == TEAM_SAMPLES / WY_COUNT(layers.teams) && wy_team_is_united(scene, teams[i])) {
            layers.teams[layers.team_count++] = teams[i];
        }
    }
    return layers;
}

static GridQuery query_for(const Looker *looker, const Sense *sense, const Body *body) {
    GridQuery query = wy_grid_ball(body->position, sense->reach);
    query.facing = body->facing;
    query.cos_half_fov = sense->reach_cos;
    query.sin_half_fov = sense->reach_sin;
    uint32_t own_layer = wy_layer_of(looker->layers, body);
    if (own_layer >= FIRST_TEAM_LAYER && !(sense->def.detects & WARY_FRIENDLY)) {
        query.layers &= ~(1U << own_layer);
    }
    if (sense->def.type != WARY_SENSE_SIGHT && !sense->filter.items) {
        query.layers &= ~(1U << ITEM_LAYER);
    }
    return query;
}

static bool look_with(Looker *looker, uint32_t observer, const Profile *profile, const Sense *sense) {
    const Scene *scene = looker->scene;
    GridQuery query = query_for(looker, sense, wy_body(scene, observer));
    if (!wy_grid_query(scene->grid, &query, &looker->nearby) ||
        !WY_RESERVE_MORE(wy_allocator(scene), looker->sightings, looker->nearby.count)) {
        return false;
    }
    for (uint32_t i = 0; i < looker->nearby.count; i++) {
        uint32_t target = looker->nearby.items[i];
        Pairing pairing = {scene, sense, observer, target, wy_body(scene, target)};
        Verdict verdict;
        if (wy_admission_fault(scene, profile, sense, observer, target, true) == WARY_REASON_NONE &&
            wy_reaches(&pairing, &verdict)) {
            looker->sightings.items[looker->sightings.count++] =
                (Sighting){.observer = observer,
                           .target = target,
                           .distance = verdict.distance,
                           .raw = verdict.strength * verdict.lit,
                           .sense = (uint16_t)sense->index,
                           .ray_count = verdict.needs_rays ? pairing.target_body->point_count : 0};
        }
    }
    return true;
}

bool wy_find_pairs(Looker *looker, const uint32_t *observers, uint32_t count) {
    const Scene *scene = looker->scene;
    for (uint32_t i = 0; i < count; i++) {
        if (i + PREFETCH_AHEAD < count) {
            uint32_t later = observers[i + PREFETCH_AHEAD];
            WY_PREFETCH(wy_body(scene, later));
            WY_PREFETCH(wy_look(scene, later));
            WY_PREFETCH(&looker->hints[later]);
            WY_PREFETCH(&looker->inboxes[later]);
        }
        uint32_t observer = observers[i];
        const Profile *profile = wy_profile_of(scene, wy_body(scene, observer));
        for (uint32_t due = looker->inboxes[observer].due & wy_looking_senses(profile); due; due &= due - 1) {
            if (!look_with(looker, observer, profile, &profile->senses[wy_lowest_bit(due)])) {
                return false;
            }
        }
    }
    return true;
}

static const Sense *sense_of(const Scene *scene, const Sighting *pair) {
    return &wy_profile_of(scene, wy_body(scene, pair->observer))->senses[pair->sense];
}

static bool aim_rays(Looker *looker) {
    const Scene *scene = looker->scene;
    looker->rays.count = 0;
    for (uint32_t i = looker->resolved; i < looker->sightings.count; i++) {
        const Sighting *pair = &looker->sightings.items[i];
        if (pair->ray_count == 0) {
            continue;
        }
        if (!WY_RESERVE_MORE(wy_allocator(scene), looker->rays, pair->ray_count)) {
            return false;
        }
        Ray *rays = &looker->rays.items[looker->rays.count];
        wy_aim(scene, pair->observer, pair->target, wy_body(scene, pair->target), wy_ray_purpose(sense_of(scene, pair)),
               rays);
        for (uint32_t point = 0; point < pair->ray_count; point++) {
            rays[point].hint =
                &looker->hints[pair->observer].blockers[((pair->target * 2654435769U >> 16) + point) % HINTS];
        }
        looker->rays.count += pair->ray_count;
    }
    return true;
}

bool wy_resolve_pairs(Looker *looker) {
    if (!aim_rays(looker) || !wy_cast_all(looker->scene, &looker->rays, &looker->staging, &looker->cache_hits)) {
        return false;
    }
    looker->pair_count += looker->sightings.count - looker->resolved;
    looker->ray_count += looker->rays.count;
    uint32_t kept = looker->resolved;
    for (uint32_t i = looker->resolved, first_ray = 0; i < looker->sightings.count; i++) {
        Sighting pair = looker->sightings.items[i];
        if (pair.ray_count > 0) {
            double visible = wy_mean_transmission(&looker->rays.items[first_ray], pair.ray_count);
            first_ray += pair.ray_count;
            if (visible == 0 || !wy_shows_enough(sense_of(looker->scene, &pair), visible)) {
                continue;
            }
            pair.raw = wy_looked_raw(sense_of(looker->scene, &pair), pair.raw, visible);
        }
        Inbox *inbox = &looker->inboxes[pair.observer];
        inbox->first_sighting = inbox->sighting_count++ == 0 ? kept : inbox->first_sighting;
        inbox->looker = looker->index;
        looker->sightings.items[kept++] = pair;
    }
    looker->sightings.count = looker->resolved = kept;
    return true;
}

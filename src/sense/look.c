// Each stage is one flat loop over a batch. Loops within loops of one or two turns each would mispredict at every
// observer, which costs more than the work itself.
#include "sense/look.h"

#include "sense/refresh.h"
#include "sense/sight.h"

enum { TEAM_SAMPLES = 64 };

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

// Grid queries, and whose they are.
typedef struct Questions {
    GridBatch batch;
    const Sense *senses[GRID_BATCH];
    uint32_t observers[GRID_BATCH];
} Questions;

static void ask(const Looker *looker, Questions *questions, uint32_t observer, const Sense *sense) {
    const Body *body = wy_body(looker->scene, observer);
    uint32_t own_layer = wy_layer_of(looker->layers, body);
    bool skips_own = (own_layer >= FIRST_TEAM_LAYER) & !(sense->def.detects & WARY_FRIENDLY);
    bool skips_items = sense->def.type != WARY_SENSE_SIGHT && !sense->filter.items;
    GridQuery query = wy_grid_ball(body->position, sense->reach);
    query.facing = body->facing;
    query.cos_half_fov = sense->reach_cos;
    query.sin_half_fov = sense->reach_sin;
    query.layers &= ~((uint32_t)skips_own << own_layer | (uint32_t)skips_items << ITEM_LAYER);
    uint32_t i = questions->batch.count++;
    wy_grid_put(&questions->batch, i, &query);
    questions->senses[i] = sense;
    questions->observers[i] = observer;
}

static bool pair_up(Looker *looker, Questions *questions) {
    const Scene *scene = looker->scene;
    if (!wy_grid_query_batch(scene->grid, &questions->batch, &looker->nearby, &looker->askers) ||
        !WY_RESERVE_MORE(wy_allocator(scene), looker->sightings, looker->nearby.count)) {
        return false;
    }
    questions->batch.count = 0;
    const uint32_t *targets = looker->nearby.items;
    for (uint32_t i = 0; i < looker->nearby.count; i++) {
        WY_PREFETCH(wy_body(scene, targets[i]));
        WY_PREFETCH(wy_look(scene, targets[i]));
    }
    uint32_t count = looker->sightings.count;
    for (uint32_t i = 0; i < looker->nearby.count; i++) {
        uint32_t asker = looker->askers.items[i];
        const Sense *sense = questions->senses[asker];
        Pairing pairing = {scene, sense, questions->observers[asker], targets[i], wy_body(scene, targets[i])};
        Verdict verdict;
        if (wy_admission_fault(scene, sense, pairing.observer, pairing.target, true) == WARY_REASON_NONE &&
            wy_reaches(&pairing, &verdict)) {
            looker->sightings.items[count++] =
                (Sighting){.sense = sense,
                           .observer = pairing.observer,
                           .target = pairing.target,
                           .distance = verdict.distance,
                           .raw = verdict.strength * verdict.lit,
                           .ray_count = verdict.needs_rays ? pairing.target_body->point_count : 0};
        }
    }
    looker->sightings.count = count;
    return true;
}

bool wy_find_pairs(Looker *looker, const uint32_t *observers, uint32_t count) {
    const Scene *scene = looker->scene;
    for (uint32_t i = 0; i < count; i++) {
        WY_PREFETCH(wy_body(scene, observers[i]));
    }
    Questions questions;
    questions.batch.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t observer = observers[i];
        WY_PREFETCH(wy_look(scene, observer));
        WY_PREFETCH(&looker->hints[observer]);
        WY_PREFETCH(wy_shard_list(wy_shard_of(scene->actors, observer), LIST_RECORDS, observer));
        const Profile *profile = wy_profile_of(scene, wy_body(scene, observer));
        for (uint32_t due = looker->inboxes[observer].due & wy_looking_senses(profile); due; due &= due - 1) {
            ask(looker, &questions, observer, &profile->senses[wy_lowest_bit(due)]);
            if (questions.batch.count == GRID_BATCH && !pair_up(looker, &questions)) {
                return false;
            }
        }
    }
    return questions.batch.count == 0 || pair_up(looker, &questions);
}

static uint32_t hint_index(uint32_t target, uint32_t point, uint32_t hints) {
    return (uint32_t)((uint64_t)((target + 7 * point) * 2654435769U) * hints >> 32);
}

// The record that the pair had last time, if the hint is right; it may lie past the observer's last.
WY_INLINE Record *hinted_record(const Looker *looker, const Sighting *pair, bool *exists) {
    uint32_t count;
    char *records = wy_actor_list(looker->scene->actors, pair->observer, LIST_RECORDS, &count);
    uint32_t index = looker->hints[pair->observer].records[hint_index(pair->target, 0, RECORD_HINTS)];
    *exists = index < count;
    return (Record *)(records + (*exists ? index : 0) * wy_record_size(pair->sense->profile->sense_count));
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
        wy_aim(scene, pair->observer, pair->target, wy_body(scene, pair->target), wy_ray_purpose(pair->sense), rays);
        for (uint32_t point = 0; point < pair->ray_count; point++) {
            rays[point].hint = &looker->hints[pair->observer].blockers[hint_index(pair->target, point, BLOCKER_HINTS)];
        }
        looker->rays.count += pair->ray_count;
    }
    return true;
}

static void drop_blocked(Looker *looker) {
    const Ray *rays = looker->rays.items;
    Sighting *kept = looker->sightings.items + looker->resolved;
    for (const Sighting *pair = kept, *end = looker->sightings.items + looker->sightings.count; pair < end; pair++) {
        double visible = pair->ray_count > 0 ? wy_mean_transmission(rays, pair->ray_count) : 1;
        rays += pair->ray_count;
        *kept = *pair;
        kept->raw = wy_looked_raw(pair->sense, pair->raw, visible);
        kept += wy_shows_enough(pair->sense, visible);
    }
    looker->sightings.count = (uint32_t)(kept - looker->sightings.items);
}

static void prefetch_records(const Looker *looker) {
    for (uint32_t i = looker->resolved; i < looker->sightings.count; i++) {
        const Sighting *sighting = &looker->sightings.items[i];
        bool exists;
        const char *hot = (const char *)hinted_record(looker, sighting, &exists) + offsetof(Record, target);
        WY_PREFETCH(hot);
        WY_PREFETCH(hot + 52);
        WY_PREFETCH(hot + 103);
        WY_PREFETCH(&looker->scene->actors->observers.items[sighting->observer]);
    }
}

static Record *find_record(const Looker *looker, const Sighting *sighting) {
    wary_id target = wy_actor_id(looker->scene, sighting->target);
    bool exists;
    Record *record = hinted_record(looker, sighting, &exists);
    if (exists && record->target == target) {
        return record;
    }
    Mind mind = wy_mind_open(looker->scene, sighting->observer, NULL);
    for (uint32_t i = 0; i < mind.records->count; i++) {
        if (wy_record_at(&mind, i)->target == target) {
            looker->hints[mind.slot].records[hint_index(sighting->target, 0, RECORD_HINTS)] = (uint8_t)i;
            return wy_record_at(&mind, i);
        }
    }
    return NULL;
}

static void settle_or_post(Looker *looker) {
    uint32_t kept = looker->resolved;
    for (uint32_t i = looker->resolved; i < looker->sightings.count; i++) {
        const Sighting *sighting = &looker->sightings.items[i];
        Inbox *inbox = &looker->inboxes[sighting->observer];
        bool is_plain = !sighting->deferred && !(wy_body(looker->scene, sighting->target)->flags & BODY_EVIDENCE);
        Record *record = is_plain ? find_record(looker, sighting) : NULL;
        if (record && wy_refresh_steady(looker->scene, record, sighting)) {
            inbox->confirmed++;
        } else {
            inbox->first_sighting = inbox->sighting_count++ == 0 ? kept : inbox->first_sighting;
            inbox->looker = looker->index;
            looker->sightings.items[kept++] = *sighting;
        }
    }
    looker->sightings.count = looker->resolved = kept;
}

bool wy_resolve_pairs(Looker *looker) {
    if (looker->sightings.count == looker->resolved) {
        return true;
    }
    if (!aim_rays(looker) || !wy_cast_all(looker->scene, &looker->rays, &looker->staging, &looker->cache_hits)) {
        return false;
    }
    looker->pair_count += looker->sightings.count - looker->resolved;
    looker->ray_count += looker->rays.count;
    drop_blocked(looker);
    prefetch_records(looker);
    settle_or_post(looker);
    return true;
}

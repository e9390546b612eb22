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

// One sense of one observer, with what all of its pairs share.
typedef struct Viewer {
    const Sense *sense;
    Hints *hints;
    char *records;
    Vec3 eye;
    wary_id id;
    uint32_t slot, record_count, record_size;
} Viewer;

typedef struct Questions {
    GridBatch batch;
    Viewer viewers[GRID_BATCH];
} Questions;

WY_INLINE void ask(const Looker *looker, Questions *questions, uint32_t observer, const Sense *sense) {
    const Scene *scene = looker->scene;
    const Body *body = wy_body(scene, observer);
    uint32_t own_layer = looker->points[observer].layer;
    bool skips_own = own_layer >= FIRST_TEAM_LAYER && !(sense->def.detects & WARY_FRIENDLY);
    bool skips_items = sense->def.type != WARY_SENSE_SIGHT && !sense->filter.items;
    GridQuery query = wy_grid_ball(body->position, sense->reach);
    query.facing = body->facing;
    query.cos_half_fov = sense->reach_cos;
    query.sin_half_fov = sense->reach_sin;
    query.layers &= ~((uint32_t)skips_own << own_layer | (uint32_t)skips_items << ITEM_LAYER);
    wy_grid_put(&questions->batch, questions->batch.count, &query);

    Viewer *viewer = &questions->viewers[questions->batch.count++];
    viewer->sense = sense;
    viewer->hints = &looker->hints[observer];
    viewer->records = wy_actor_list(scene->actors, observer, LIST_RECORDS, &viewer->record_count);
    viewer->record_size = wy_record_size(sense->profile->sense_count);
    viewer->eye = wy_eye_of(scene, observer);
    viewer->id = wy_actor_id(scene, observer);
    viewer->slot = observer;
}

WY_INLINE uint32_t hint_index(uint32_t target, uint32_t point, uint32_t hints) {
    return (uint32_t)((uint64_t)((target + 7 * point) * 2654435769U) * hints >> 32);
}

WY_INLINE void aim(const Scene *scene, const Viewer *viewer, uint32_t target, uint32_t count, Ray *rays) {
    const wary_offset *points = wy_points_of(scene, target);
    for (uint32_t i = 0; i < count; i++) {
        rays[i].to = wy_place_on(scene, wy_body(scene, target), &points[i]);
        rays[i].from = viewer->eye;
        rays[i].observer = viewer->id;
        rays[i].target = wy_actor_id(scene, target);
        rays[i].hint = &viewer->hints->blockers[hint_index(target, i, BLOCKER_HINTS)];
        rays[i].purpose = wy_ray_purpose(viewer->sense);
    }
}

// Fetches the record that the pair had last time, which arrives while the rays are cast.
WY_INLINE Record *guess_record(const Viewer *viewer, uint32_t target) {
    uint32_t index = viewer->hints->records[hint_index(target, 0, RECORD_HINTS)];
    bool was_seen =
        (index < viewer->record_count) & (viewer->hints->blockers[hint_index(target, 0, BLOCKER_HINTS)] == 0);
    const char *const lines[2] = {(const char *)viewer, viewer->records +
                                                            (size_t)(index * was_seen) * viewer->record_size +
                                                            offsetof(Record, meter)};
    WY_PREFETCH(lines[was_seen]);
    WY_PREFETCH(lines[was_seen] + 64);
    WY_PREFETCH(lines[was_seen] + 128);
    Record *const guesses[2] = {NULL, (Record *)(viewer->records + (size_t)(index * was_seen) * viewer->record_size)};
    return guesses[was_seen];
}

static bool pair_up(Looker *looker, Questions *questions) {
    const Scene *scene = looker->scene;
    const Allocator *allocator = wy_allocator(scene);
    if (!wy_grid_query_batch(scene->grid, &questions->batch, &looker->nearby, &looker->askers) ||
        !WY_RESERVE_MORE(allocator, looker->sightings, looker->nearby.count)) {
        return false;
    }
    questions->batch.count = 0;
    const uint32_t *targets = looker->nearby.items;
    const uint32_t *askers = looker->askers.items;
    uint32_t count = looker->nearby.count;
    for (uint32_t i = 0; i < count; i++) {
        WY_PREFETCH(wy_body(scene, targets[i]));
        WY_PREFETCH(wy_look(scene, targets[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        const Viewer *viewer = &questions->viewers[askers[i]];
        uint32_t target = targets[i];
        Pairing pairing = {scene, viewer->sense, viewer->slot, target, wy_body(scene, target)};
        Verdict verdict;
        if (wy_admission_fault(scene, viewer->sense, viewer->slot, target, true) || !wy_reaches(&pairing, &verdict)) {
            continue;
        }
        uint16_t ray_count = verdict.needs_rays ? pairing.target_body->point_count : 0;
        if (!WY_RESERVE_MORE(allocator, looker->rays, ray_count)) {
            return false;
        }
        aim(scene, viewer, target, ray_count, looker->rays.items + looker->rays.count);
        looker->rays.count += ray_count;
        looker->sightings.items[looker->sightings.count++] = (Sighting){.sense = viewer->sense,
                                                                        .guess = guess_record(viewer, target),
                                                                        .observer = viewer->slot,
                                                                        .target = target,
                                                                        .distance = verdict.distance,
                                                                        .raw = verdict.strength * verdict.lit,
                                                                        .ray_count = ray_count};
    }
    return true;
}

bool wy_find_pairs(Looker *looker, const uint32_t *observers, uint32_t count) {
    const Scene *scene = looker->scene;
    Questions questions;
    questions.batch.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        WY_PREFETCH(wy_body(scene, observers[i]));
        WY_PREFETCH(wy_look(scene, observers[i]));
    }
    for (uint32_t i = 0; i < count; i++) {
        uint32_t observer = observers[i];
        WY_PREFETCH(&looker->hints[observer]);
        WY_PREFETCH(&scene->actors->observers.items[observer]);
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

static void drop_deferred_rays(Looker *looker) {
    uint32_t kept = 0;
    for (uint32_t i = looker->resolved, next = 0; i < looker->sightings.count; i++) {
        Sighting *pair = &looker->sightings.items[i];
        for (uint32_t ray = 0; !pair->deferred && ray < pair->ray_count; ray++) {
            looker->rays.items[kept++] = looker->rays.items[next + ray];
        }
        next += pair->ray_count;
        pair->ray_count = pair->deferred ? 0 : pair->ray_count;
    }
    looker->rays.count = kept;
}

// Lists the pairs that are perceived or deferred in `nearby`, which has room for them all.
static void list_unblocked(Looker *looker) {
    const Ray *rays = looker->rays.items;
    uint32_t *unblocked = looker->nearby.items;
    for (uint32_t i = looker->resolved, end = looker->sightings.count; i < end; i++) {
        Sighting *pair = &looker->sightings.items[i];
        double visible = 1;
        if (pair->ray_count > 0) {
            visible = wy_mean_transmission(rays, pair->ray_count);
            rays += pair->ray_count;
        }
        pair->raw = wy_looked_raw(pair->sense, pair->raw, visible);
        *unblocked = i;
        unblocked += wy_shows_enough(pair->sense, visible);
    }
    looker->nearby.count = (uint32_t)(unblocked - looker->nearby.items);
}

static Record *find_record(const Looker *looker, const Sighting *sighting, wary_id target) {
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
    const Scene *scene = looker->scene;
    uint32_t kept = looker->resolved;
    for (const uint32_t *index = looker->nearby.items, *end = index + looker->nearby.count; index < end; index++) {
        const Sighting *sighting = &looker->sightings.items[*index];
        Inbox *inbox = &looker->inboxes[sighting->observer];
        wary_id target = wy_actor_id(scene, sighting->target);
        Record *record = sighting->guess && sighting->guess->target == target ? sighting->guess
                                                                              : find_record(looker, sighting, target);
        if (record && !sighting->deferred && wy_refresh_steady(scene, record, sighting)) {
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
    const Scene *scene = looker->scene;
    uint32_t count = looker->sightings.count - looker->resolved;
    if (count == 0) {
        return true;
    }
    if (scene->globals->ray_budget > 0) {
        drop_deferred_rays(looker);
    }
    if (!WY_RESERVE(wy_allocator(scene), looker->nearby, count) ||
        !wy_cast_all(scene, &looker->rays, &looker->staging, &looker->cache_hits)) {
        return false;
    }
    looker->pair_count += count;
    looker->ray_count += looker->rays.count;
    list_unblocked(looker);
    looker->rays.count = 0;
    settle_or_post(looker);
    return true;
}

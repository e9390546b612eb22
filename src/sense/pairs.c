// From observers to pairs and their rays. The neighbours of a batch are tested in one flat loop: a loop of one or two
// turns for each observer would mispredict every time, which costs more than the work itself.
#include "sense/look.h"
#include "sense/sight.h"

// How many neighbours ahead their memory is fetched. A longer burst of fetches would be dropped.
enum { AHEAD = 10 };

// One sense of one observer, with what all of its pairs share.
typedef struct Viewer {
    const Sense *sense;
    Hints *hints;

    Vec3 position, facing, eye;
    wary_id id;
    uint32_t slot;
    wary_name team;
    uint32_t plain_flags; // what a target's must be for a plain pair; no body has them if the viewer is not plain
} Viewer;

typedef struct Questions {
    GridBatch batch;
    Viewer viewers[GRID_BATCH];
} Questions;

// Most pairs are plain: one round cone, no relations overridden, and an upright person with one point.
enum { PLAIN_MASK = BODY_PERCEIVABLE | BODY_ITEM | BODY_UPRIGHT, PLAIN_FLAGS = BODY_PERCEIVABLE | BODY_UPRIGHT };

WY_INLINE void ask(const Looker *looker, Questions *questions, uint32_t observer, const Sense *sense) {
    const Scene *scene = looker->scene;
    const Body *body = wy_body(scene, observer);
    uint32_t own_layer = wy_layer_of(looker->layers, body);
    bool skips_friends = !(sense->def.detects & WARY_FRIENDLY);
    bool skips_items = sense->def.type != WARY_SENSE_SIGHT && !sense->filter.items;
    GridQuery query = wy_grid_ball(body->position, sense->reach);
    query.facing = body->facing;
    query.cos_half_fov = sense->reach_cos;
    query.sin_half_fov = sense->reach_sin;
    query.layers &= ~((uint32_t)(skips_friends && own_layer >= FIRST_TEAM_LAYER) << own_layer | (uint32_t)skips_items
                                                                                                    << ITEM_LAYER);
    wy_grid_put(&questions->batch, questions->batch.count, &query);

    Viewer *viewer = &questions->viewers[questions->batch.count++];
    viewer->sense = sense;
    viewer->hints = &looker->hints[observer];
    viewer->position = body->position;
    viewer->facing = wy_widen(body->facing);
    viewer->eye = wy_eye_of(scene, observer);
    viewer->id = looker->names_actors ? wy_actor_id(scene, observer) : 0;
    viewer->slot = observer;
    viewer->team = body->team;
    bool is_plain = sense->is_plain && body->team && scene->actors->relations.count == 0;
    viewer->plain_flags = is_plain ? PLAIN_FLAGS : UINT32_MAX;
}

WY_INLINE void add_pair(Looker *looker, const Viewer *viewer, uint32_t target, const Verdict *verdict,
                        uint32_t ray_count) {
    Sighting *pair = &looker->sightings.items[looker->sightings.count++];
    pair->sense = viewer->sense;
    pair->record_hint = *wy_record_hint(viewer->hints, target);
    pair->observer = viewer->slot;
    pair->target = target;
    pair->distance = verdict->distance;
    pair->raw = verdict->strength * verdict->lit;
    pair->ray_count = (uint16_t)ray_count;
    pair->deferred = false;
}

// Any pair. It leaves room for a ray for each of the `later` neighbours. False if memory ran out.
WY_OUT_OF_LINE bool try_pair(Looker *looker, const Viewer *viewer, uint32_t target, uint32_t later) {
    const Scene *scene = looker->scene;
    Pairing pairing = {scene, viewer->sense, viewer->slot, target, wy_body(scene, target)};
    Verdict verdict;
    if (wy_admission_fault(scene, viewer->sense, viewer->slot, target, true) || !wy_reaches(&pairing, &verdict)) {
        return true;
    }
    uint32_t ray_count = verdict.needs_rays ? pairing.target_body->point_count : 0;
    if (ray_count > 0) {
        if (!WY_RESERVE_MORE(wy_allocator(scene), looker->rays, ray_count + later)) {
            return false;
        }
        Ray *rays = &looker->rays.items[looker->rays.count];
        wy_aim(scene, viewer->slot, target, pairing.target_body, wy_ray_purpose(viewer->sense), rays);
        for (uint32_t point = 0; point < ray_count; point++) {
            rays[point].hint = wy_blocker_hint(viewer->hints, target, point);
        }
        looker->rays.count += ray_count;
    }
    add_pair(looker, viewer, target, &verdict, ray_count);
    return true;
}

// What try_pair() comes to for a plain pair, in a third of the instructions.
WY_INLINE void try_plain_pair(Looker *looker, const Viewer *viewer, uint32_t target, const Body *body,
                              const Look *look) {
    const Scene *scene = looker->scene;
    const Cone *cone = viewer->sense->cones;
    Vec3 way = wy_sub(body->position, viewer->position);
    Verdict verdict = {.distance = wy_length(way), .strength = cone->strength, .lit = wy_lit(scene, body, look)};
    if (body->team == viewer->team || !wy_within_range(cone, verdict.distance) ||
        !wy_within_round_cone(cone, viewer->facing, way, verdict.distance) || verdict.lit < viewer->sense->least_lit) {
        return;
    }
    Ray *ray = &looker->rays.items[looker->rays.count++];
    ray->from = viewer->eye;
    ray->to = wy_add(body->position, wy_scale(scene->up, look->point.up));
    ray->observer = viewer->id;
    ray->target = looker->names_actors ? wy_actor_id(scene, target) : 0;
    ray->hint = wy_blocker_hint(viewer->hints, target, 0);
    ray->purpose = WARY_RAY_SIGHT;
    add_pair(looker, viewer, target, &verdict, 1);
}

static bool pair_up(Looker *looker, Questions *questions) {
    const Scene *scene = looker->scene;
    const Allocator *allocator = wy_allocator(scene);
    if (!wy_grid_query_batch(scene->grid, &questions->batch, &looker->nearby, &looker->askers) ||
        !WY_RESERVE_MORE(allocator, looker->sightings, looker->nearby.count) ||
        !WY_RESERVE_MORE(allocator, looker->rays, looker->nearby.count)) {
        return false;
    }
    questions->batch.count = 0;
    const Body *bodies = scene->actors->bodies.items;
    const Look *looks = scene->actors->looks.items;
    const uint32_t *targets = looker->nearby.items;
    const uint32_t *askers = looker->askers.items;
    uint32_t count = looker->nearby.count;
    for (uint32_t i = 0; i < count && i < AHEAD; i++) {
        WY_PREFETCH(&bodies[targets[i]]);
        WY_PREFETCH(&looks[targets[i]]);
    }
    for (uint32_t i = 0; i < count; i++) {
        if (i + AHEAD < count) {
            WY_PREFETCH(&bodies[targets[i + AHEAD]]);
            WY_PREFETCH(&looks[targets[i + AHEAD]]);
        }
        const Viewer *viewer = &questions->viewers[askers[i]];
        const Body *body = &bodies[targets[i]];
        if ((body->flags & PLAIN_MASK) == viewer->plain_flags && body->point_count == 1) {
            try_plain_pair(looker, viewer, targets[i], body, &looks[targets[i]]);
        } else if (!try_pair(looker, viewer, targets[i], count - i)) {
            return false;
        }
    }
    return true;
}

bool wy_find_pairs(Looker *looker, const Due *observers, uint32_t count) {
    const Scene *scene = looker->scene;
    Questions questions;
    questions.batch.count = 0;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t observer = observers[i].slot;
        // The next batch's, a few lines at a time, so that they arrive while this one is worked on.
        uint32_t later = observers[count + i].slot;
        WY_PREFETCH(wy_body(scene, later));
        WY_PREFETCH(wy_look(scene, later));
        WY_PREFETCH(&looker->hints[observer]);

        const Profile *profile = wy_profile_of(scene, wy_body(scene, observer));
        for (uint32_t due = observers[i].senses & wy_looking_senses(profile); due; due &= due - 1) {
            ask(looker, &questions, observer, &profile->senses[wy_lowest_bit(due)]);
            if (questions.batch.count == GRID_BATCH && !pair_up(looker, &questions)) {
                return false;
            }
        }
    }
    return questions.batch.count == 0 || pair_up(looker, &questions);
}

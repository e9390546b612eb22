#include "sense/absence.h"

#include "mind/prefetch.h"
#include "sense/places.h"

static const double SECONDS_BETWEEN_LOOKS = 0.25;

// How far above its position the ray to a stimulus without a source ends, so that the floor does not stop it.
static const double STRAY_HEIGHT = 0.3;

// A remembered place within a sense's reach, waiting for its ray.
typedef struct PlaceCheck {
    const Sense *sense;
    uint32_t observer;
    wary_id target;
    double least_visible; // 0 if it needs no ray
} PlaceCheck;

// A hit does not show where the attacker is, but any other contact does; and so does grace, or news of the last step.
static bool is_accounted_for(const Mind *mind, const Record *record) {
    Fix fix;
    return (record->marks & MARK_MISSING) ||
           (wy_senses_with(record, ENTRY_CONTACT) & ~mind->profile->senses_with[TRAIT_HURTS]) ||
           !wy_record_fix(mind->profile, record, &fix) || fix.time >= mind->scene->span.previous_start;
}

// Whether the target has hidden or died is just what the observer cannot know. Evidence is not looked for again.
static bool would_admit(const Mind *mind, const Sense *sense, const Record *record) {
    uint32_t slot = wy_id_slot(record->target);
    if (!wy_has_actor(record)) {
        return wy_may_admit_actors(sense);
    }
    return (record->relation & sense->def.detects) && wy_actor_lives(mind->scene, record->target) &&
           !(wy_body(mind->scene, slot)->flags & BODY_EVIDENCE) && wy_filter_admits(mind->scene, sense, slot, true) &&
           (mind->profile->def.tracking != WARY_TRACKING_MANUAL || (record->flags & RECORD_TRACKED));
}

static double light_at(Gatherer *gatherer, Vec3 place, double height, wary_id actor) {
    double light = gatherer->scene->ambient;
    if (gatherer->scene->light_varies) {
        LightBatch batch;
        wy_light_batch_begin(&batch, gatherer->scene);
        wy_light_batch_add_place(&batch, place, height, actor, &light);
        wy_light_batch_end(&batch);
        gatherer->ray_count += batch.rays_cast;
    }
    return light;
}

// The transmission that the ray needs for a target at `place` to be perceived; above 1 if none would do.
static double least_visible_at(Gatherer *gatherer, const Mind *mind, const Sense *sense, Vec3 place, double height,
                               const Ray *ray) {
    const Scene *scene = mind->scene;
    const Body *observer = wy_body(scene, mind->slot);
    if (!sense->sees) {
        bool is_near = wy_distance(place, observer->position) - wy_radius_of(scene, mind->slot) <= sense->farthest;
        return !is_near ? WY_NEVER : sense->def.occlusion ? sense->least_visible : 0;
    }
    PlaceInView view;
    return wy_frame_place(scene, sense, observer, place, ray, &view)
               ? wy_least_visible_in(sense, &view, light_at(gatherer, place, height, ray->target))
               : WY_NEVER;
}

static bool check_place(Gatherer *gatherer, const Mind *mind, const Sense *sense, const Record *record) {
    const Scene *scene = mind->scene;
    Fix fix;
    wy_record_fix(mind->profile, record, &fix);
    wary_id actor = wy_has_actor(record) ? record->target : 0;
    double height = actor ? wy_look(scene, wy_id_slot(actor))->point.up : STRAY_HEIGHT;
    Ray ray = {.from = wy_eye_of(scene, mind->slot),
               .to = wy_add(fix.position, wy_scale(scene->up, height)),
               .observer = wy_actor_id(scene, mind->slot),
               .target = actor,
               .purpose = sense->ray_purpose};
    // A misplaced noise may lie beyond the edge of the world, where no ray can go.
    if (wy_length(ray.to) > WARY_MAX_COORDINATE) {
        return true;
    }
    PlaceCheck check = {sense, mind->slot, record->target,
                        least_visible_at(gatherer, mind, sense, fix.position, height, &ray)};
    if (check.least_visible > 1) {
        return true;
    }
    if (!WY_RESERVE_MORE(wy_allocator(scene), gatherer->place_checks, 1) ||
        !WY_RESERVE_MORE(wy_allocator(scene), gatherer->rays, 1)) {
        return false;
    }
    gatherer->place_checks.items[gatherer->place_checks.count++] = check;
    if (check.least_visible > 0) {
        gatherer->rays.items[gatherer->rays.count++] = ray;
    }
    return true;
}

static bool check_places(Gatherer *gatherer, uint32_t observer) {
    Mind mind = wy_mind_open(gatherer->scene, observer, NULL);
    const Body *body = wy_body(mind.scene, observer);
    uint32_t senses = mind.profile->absence_senses & ~(uint32_t)body->senses_off;
    bool fits = true;
    wy_prefetch_records(&mind);
    for (uint32_t place = 0; senses && place < mind.records->count; place++) {
        const Record *record = wy_record_at(&mind, place);
        for (uint32_t left = is_accounted_for(&mind, record) ? 0 : senses; left; left &= left - 1) {
            const Sense *sense = &mind.profile->senses[wy_lowest_bit(left)];
            fits = fits && (!would_admit(&mind, sense, record) || check_place(gatherer, &mind, sense, record));
        }
    }
    return fits;
}

static bool any_notices_absence(const Scene *scene) {
    bool any = false;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        any |= scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->absence_senses;
    }
    return any;
}

// The time in 2^32ths of the period, which makes the test for each observer two subtractions.
static uint64_t ticks_at(double time) {
    return (uint64_t)((wy_max(time + WY_INSTANT, -SECONDS_BETWEEN_LOOKS) / SECONDS_BETWEEN_LOOKS + 2) * 0x1p32);
}

static bool list_checks(Gatherer *gatherer) {
    const Scene *scene = gatherer->scene;
    uint64_t before = ticks_at(scene->span.previous_start), now = ticks_at(scene->span.start);
    bool fits = true;
    for (SlotRun run = {0}; wy_ids_next_run(&scene->actors->ids, SHARD_SLOTS, &run);) {
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            const Body *body = wy_body(scene, slot);
            uint32_t phase = wy_phase_of(body->ordinal);
            if ((now - phase) >> 32 != (before - phase) >> 32 && wy_is_perceiving(body)) {
                fits = fits && check_places(gatherer, slot);
            }
        }
    }
    return fits;
}

bool wy_gather_absences(Gatherer *gatherer) {
    gatherer->place_checks.count = gatherer->rays.count = 0;
    uint64_t cache_hits = 0;
    bool fits =
        !any_notices_absence(gatherer->scene) ||
        (list_checks(gatherer) && wy_cast_all(gatherer->scene, &gatherer->rays, &gatherer->staging, &cache_hits));
    gatherer->ray_count += gatherer->rays.count;
    for (uint32_t i = 0, ray = 0; fits && i < gatherer->place_checks.count; i++) {
        const PlaceCheck *check = &gatherer->place_checks.items[i];
        if (check->least_visible == 0 || gatherer->rays.items[ray++].transmission >= check->least_visible) {
            fits = wy_add_stimulus(gatherer, check->observer, check->sense, check->target, NULL) != NULL;
        }
    }
    return fits;
}

// This step's sightings come first, and may have found the target after all.
void wy_land_absence(const Mind *mind, const Stimulus *stimulus, double now) {
    Record *record = wy_find_record(mind, stimulus->source);
    if (record && !is_accounted_for(mind, record)) {
        record->marks |= MARK_MISSING;
        wy_note_changes(mind->observer, wy_place_bit(wy_place_of(mind, record)));
        wy_emit_about(mind, WARY_EVENT_MISSING, now, record, NULL)->name = mind->profile->senses[stimulus->sense].name;
    }
}

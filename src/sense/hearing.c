// Hearing. Each noise asks the grid for the listeners in its radius, so it costs nothing for those out of earshot.
#include "sense/sense.h"

// A listener that a noise may reach, waiting for its ray.
typedef struct Listening {
    const Noise *noise;
    const Sense *sense;
    uint32_t observer;
    Finding finding;
} Listening;

void wy_noise_follow(const Scene *scene, Noise *noise) {
    if (noise->follows_source && wy_actor_lives(scene, noise->source)) {
        uint32_t slot = wy_id_slot(noise->source);
        noise->position = wy_body(scene, slot)->position;
        noise->aim = wy_place_on(scene, wy_body(scene, slot), &wy_look(scene, slot)->point);
    }
}

static bool is_loud_enough(const Scene *scene, const Listening *listening, double raw, Finding *finding) {
    double din = scene->globals->din;
    if (scene->has_zones) {
        din = wy_max(din, wy_level_din(scene->level, wy_body(scene, listening->observer)->position));
    }
    if (!wy_above(raw, listening->sense->def.min_loudness)) {
        return wy_fail(finding, WARY_REASON_WEAK, raw, listening->sense->def.min_loudness);
    }
    return wy_above(raw, din) || wy_fail(finding, WARY_REASON_DIN, raw, din);
}

// Everything short of a ray, which can only make the noise quieter.
static bool carries(const Scene *scene, Listening *listening) {
    const Noise *noise = listening->noise;
    const wary_sense_def *sense = &listening->sense->def;
    Finding *finding = &listening->finding;
    double distance = wy_distance(noise->position, wy_body(scene, listening->observer)->position);
    *finding = (Finding){.distance = distance, .lit = 1, .visible = 1, .needs_rays = sense->occlusion};
    if (distance >= noise->radius || wy_above(distance, sense->range)) {
        return wy_fail(finding, WARY_REASON_RANGE, distance, wy_min(noise->radius, sense->range));
    }
    finding->strength = noise->loudness * (1 - distance / noise->radius);
    return is_loud_enough(scene, listening, finding->strength, finding);
}

static Ray aim(const Scene *scene, const Listening *listening) {
    uint32_t slot = listening->observer;
    return (Ray){.from = wy_eye_of(scene, slot),
                 .to = listening->noise->aim,
                 .observer = wy_actor_id(scene, slot),
                 .target = wy_live_source(scene, listening->noise->source),
                 .purpose = WARY_RAY_SOUND};
}

static bool is_heard(const Scene *scene, Listening *listening, double transmission) {
    Finding *finding = &listening->finding;
    double raw = finding->strength * transmission;
    double loudest = listening->sense->def.max_loudness;
    finding->visible = transmission;
    if (transmission == 0) {
        return wy_fail(finding, WARY_REASON_OCCLUDED, 0, 0);
    }
    return is_loud_enough(scene, listening, raw, finding) &&
           (!wy_above(raw, loudest) || wy_fail(finding, WARY_REASON_LOUD, raw, loudest));
}

// A point of the unit disc on the ground, which keeps a 2D game in its plane.
static Vec3 random_offset(const Scene *scene, const Listening *listening) {
    uint64_t key =
        wy_hash(wy_hash(scene->globals->seed, listening->noise->serial), wy_traits(scene, listening->observer)->serial);
    Vec3 across = wy_cross(scene->up, (Vec3){1, 0, 0});
    for (uint64_t draw = 0;; draw += 2) {
        double x = 2 * wy_random(wy_hash(key, draw)) - 1;
        double y = 2 * wy_random(wy_hash(key, draw + 1)) - 1;
        if (x * x + y * y <= 1) {
            return wy_add((Vec3){x, 0, 0}, wy_scale(across, y));
        }
    }
}

static bool add_stimulus(Gatherer *gatherer, const Listening *listening) {
    const Scene *scene = gatherer->scene;
    const Noise *noise = listening->noise;
    Stimulus *stimulus = wy_add_stimulus(gatherer, listening->observer, listening->sense,
                                         wy_live_source(scene, noise->source), &noise->position);
    if (!stimulus) {
        return false;
    }
    double error = listening->sense->def.error * stimulus->distance;
    if (error > 0) {
        stimulus->position = wy_add(stimulus->position, wy_scale(random_offset(scene, listening), error));
    }
    stimulus->raw = listening->finding.strength * listening->finding.visible;
    stimulus->cap = noise->cap;
    stimulus->duration = noise->duration == WARY_UNSET ? stimulus->duration : noise->duration;
    stimulus->tag = noise->tag;
    stimulus->evidence = noise->evidence;
    stimulus->order = wy_reported_order(scene, noise->serial);
    return true;
}

static bool add_listenings(Gatherer *gatherer, const Noise *noise, uint32_t observer) {
    const Scene *scene = gatherer->scene;
    const Allocator *allocator = wy_allocator(scene);
    const Profile *profile = wy_profile_of(scene, wy_body(scene, observer));
    for (uint32_t ears = profile->senses_of_type[WARY_SENSE_HEARING]; ears; ears &= ears - 1) {
        Listening listening = {.noise = noise, .sense = &profile->senses[wy_lowest_bit(ears)], .observer = observer};
        if (!wy_takes_from(scene, observer, listening.sense, wy_live_source(scene, noise->source)) ||
            !carries(scene, &listening)) {
            continue;
        }
        if (!WY_RESERVE_MORE(allocator, gatherer->listenings, 1) || !WY_RESERVE_MORE(allocator, gatherer->rays, 1)) {
            return false;
        }
        gatherer->listenings.items[gatherer->listenings.count++] = listening;
        if (listening.finding.needs_rays) {
            gatherer->rays.items[gatherer->rays.count++] = aim(scene, &listening);
        }
    }
    return true;
}

static bool find_listeners(Gatherer *gatherer, const Noise *noises, uint32_t count) {
    GridBatch batch;
    for (batch.count = 0; batch.count < count; batch.count++) {
        GridQuery ball = wy_grid_ball(noises[batch.count].position, noises[batch.count].radius);
        wy_grid_put(&batch, batch.count, &ball);
    }
    bool fits = wy_grid_query_batch(gatherer->scene->grid, &batch, &gatherer->nearby, &gatherer->askers);
    for (uint32_t i = 0; fits && i < gatherer->nearby.count; i++) {
        WY_PREFETCH(wy_body(gatherer->scene, gatherer->nearby.items[i]));
        WY_PREFETCH(wy_look(gatherer->scene, gatherer->nearby.items[i]));
    }
    for (uint32_t i = 0; fits && i < gatherer->nearby.count; i++) {
        uint32_t slot = gatherer->nearby.items[i];
        fits = !wy_body(gatherer->scene, slot)->profile ||
               add_listenings(gatherer, &noises[gatherer->askers.items[i]], slot);
    }
    return fits;
}

static bool gather(Gatherer *gatherer) {
    gatherer->listenings.count = gatherer->rays.count = 0;
    bool fits = true;
    for (uint32_t done = 0, count = gatherer->reported->noises.count; fits && done < count; done += GRID_BATCH) {
        fits = find_listeners(gatherer, &gatherer->reported->noises.items[done],
                              count - done < GRID_BATCH ? count - done : GRID_BATCH);
    }
    uint64_t cache_hits = 0;
    fits = fits && wy_cast_all(gatherer->scene, &gatherer->rays, &gatherer->staging, &cache_hits);
    gatherer->ray_count += gatherer->rays.count;
    for (uint32_t i = 0, ray = 0; fits && i < gatherer->listenings.count; i++) {
        Listening *listening = &gatherer->listenings.items[i];
        double transmission = listening->finding.needs_rays ? gatherer->rays.items[ray++].transmission : 1;
        fits = !is_heard(gatherer->scene, listening, transmission) || add_stimulus(gatherer, listening);
    }
    return fits;
}

static void land(const Mind *mind, const Stimulus *stimulus, double now) {
    Record *record = wy_record_for(mind, stimulus, CLAIM_SENSED, now);
    if (!record) {
        return;
    }
    const Sense *sense = &mind->profile->senses[stimulus->sense];
    Note note = {.kind = NOTE_NOISE,
                 .sense = sense->name,
                 .source = record->target,
                 .tag = stimulus->tag,
                 .until = now + sense->def.repeat_window,
                 .amount = 1};
    Stimulus heard = *stimulus;
    heard.muted = wy_notes_sum(mind, note, now) > 0;
    if (wy_land(mind, record, &heard, now) && !heard.muted && sense->def.repeat_window > 0) {
        wy_note_add(mind, note, now);
    }
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)reported;
    const Scene *scene = pairing->scene;
    uint32_t count;
    const Noise *latest = wy_actor_list(scene->actors, pairing->target, LIST_NOISE, &count);
    if (count == 0) {
        finding->reason = WARY_REASON_NOTHING;
        return;
    }
    Listening listening = {.noise = latest, .sense = pairing->sense, .observer = pairing->observer};
    // A noise too quiet before any wall is still traced, so that the loudness reported is the one that arrives.
    bool in_range = carries(scene, &listening) || listening.finding.reason != WARY_REASON_RANGE;
    if (in_range && listening.finding.needs_rays) {
        wary_ray staging;
        *ray = aim(scene, &listening);
        wy_cast(scene, ray, 1, &staging);
    }
    if (in_range) {
        is_heard(scene, &listening, ray->transmission);
    }
    *finding = listening.finding;
}

const SenseType wy_hearing = {.gather = gather, .land = land, .judge = judge};

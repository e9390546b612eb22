// Hearing. Each noise asks the grid for the listeners in its radius, so it costs nothing for those out of earshot.
#include "sense/hearing.h"

void wy_noise_follow(const Scene *scene, Noise *noise) {
    if (noise->follows_source && wy_actor_lives(scene, noise->source)) {
        uint32_t slot = wy_id_slot(noise->source);
        noise->position = wy_body(scene, slot)->position;
        noise->aim = wy_place_on(scene, wy_body(scene, slot), &wy_look(scene, slot)->point);
    }
}

static double din_at(const Scene *scene, uint32_t observer) {
    double din = scene->globals->din;
    return scene->has_zones ? wy_max(din, wy_level_din(scene->level, wy_body(scene, observer)->position)) : din;
}

static bool is_loud_enough(const Scene *scene, const Listening *listening, double raw, Finding *finding) {
    double din = din_at(scene, listening->observer);
    if (!wy_above(raw, listening->sense->def.min_loudness)) {
        return wy_fail(finding, WARY_REASON_WEAK, raw, listening->sense->def.min_loudness);
    }
    return wy_above(raw, din) || wy_fail(finding, WARY_REASON_DIN, raw, din);
}

bool wy_is_alarm(const Scene *scene, uint32_t observer, const Sense *sense, wary_id source, wary_name tag) {
    if (!sense->alarms || wy_id_slot(source) == observer ||
        !wy_tags_match(&scene->registry.names, sense->alarms, &tag, tag != 0)) {
        return false;
    }
    Mind mind = wy_mind_open(scene, observer, NULL);
    Regard regard = wy_regard(scene, observer, wy_id_slot(source));
    return regard.gain == 0 || !(regard.relation & (uint32_t)sense->def.detects) ||
           wy_is_bystander(&mind, source, regard.relation);
}

// Leaves the fault, if there is one, in the finding.
static Listening start_listening(const Scene *scene, uint32_t observer, const Sense *sense, const Noise *noise) {
    wary_id source = wy_live_source(scene, noise->source);
    source = source && wy_is_alarm(scene, observer, sense, source, noise->tag) ? 0 : source;
    return (Listening){.noise = noise,
                       .sense = sense,
                       .observer = observer,
                       .source = source,
                       .finding = wy_untested(wy_stimulus_fault(scene, observer, sense, source, noise->tag)),
                       .roundabout = CAME_STRAIGHT};
}

// Everything short of a ray, which can only make the noise quieter.
static void carry(const Scene *scene, Listening *listening) {
    const Noise *noise = listening->noise;
    const wary_sense_def *sense = &listening->sense->def;
    Finding *finding = &listening->finding;
    finding->distance = wy_distance(noise->position, wy_body(scene, listening->observer)->position);
    if (finding->reason != WARY_REASON_NONE) {
        return;
    }
    if (finding->distance >= noise->radius || wy_above(finding->distance, sense->range)) {
        wy_fail(finding, WARY_REASON_RANGE, finding->distance, wy_min(noise->radius, sense->range));
        return;
    }
    finding->strength = wy_faded(noise, finding->distance);
    finding->needs_rays = is_loud_enough(scene, listening, finding->strength, finding) && sense->occlusion;
}

static Ray aim(const Scene *scene, const Listening *listening) {
    uint32_t slot = listening->observer;
    return (Ray){.from = wy_eye_of(scene, slot),
                 .to = listening->noise->aim,
                 .observer = wy_actor_id(scene, slot),
                 .target = wy_live_source(scene, listening->noise->source),
                 .purpose = WARY_RAY_SOUND};
}

// Takes the answer to a listening's ray. If a way round could be louder, and loud enough, it sets the question.
static bool wants_way(const Scene *scene, Listening *listening, const Ray *ray, Way *way) {
    Finding *finding = &listening->finding;
    const wary_sense_def *sense = &listening->sense->def;
    finding->visible = ray->transmission;
    if (!sense->paths || !wy_may_go_round(scene, ray) || wy_above(wy_arriving(finding), sense->max_loudness)) {
        return false;
    }
    double to_beat = wy_max(wy_arriving(finding), wy_max(sense->min_loudness, din_at(scene, listening->observer)));
    *way = wy_way_along(ray, WAY_NOISE, finding->distance, listening->noise->radius, sense->detour);
    way->least = to_beat / listening->noise->loudness;
    return true;
}

static void take_way(const Scene *scene, Listening *listening, const Way *way) {
    if (way->outcome != WARY_ROUTE_FOUND) {
        return;
    }
    // In floats, as the outcome keeps them.
    Roundabout roundabout = {(float)wy_extra_length(way), (float)wy_sound_length(0, wy_extra_length(way), way->detour)};
    double strength = wy_faded(listening->noise, way->distance + roundabout.cost), passes = (float)way->passes;
    if (wy_above(strength * passes, way->least * listening->noise->loudness)) {
        listening->finding.strength = strength;
        listening->finding.visible = passes;
        listening->roundabout = roundabout;
        listening->has_corner = way->point_count > 2;
        listening->via = wy_way_points(scene->ground, way)[1].position;
    }
}

// For a noise that carries, once its ray and its way, if it needed them, are known.
static bool is_heard(const Scene *scene, Listening *listening) {
    Finding *finding = &listening->finding;
    double raw = wy_arriving(finding);
    double loudest = listening->sense->def.max_loudness;
    if (finding->visible == 0) {
        return wy_fail(finding, WARY_REASON_OCCLUDED, 0, 0);
    }
    return is_loud_enough(scene, listening, raw, finding) &&
           (!wy_above(raw, loudest) || wy_fail(finding, WARY_REASON_LOUD, raw, loudest));
}

static bool add_stimulus(Gatherer *gatherer, const Listening *listening) {
    const Scene *scene = gatherer->scene;
    const Noise *noise = listening->noise;
    Stimulus *stimulus =
        wy_add_stimulus(gatherer, listening->observer, listening->sense, listening->source, &noise->position);
    if (!stimulus) {
        return false;
    }
    wy_misplace(scene, listening->sense, noise->serial, stimulus);
    if (listening->has_corner) {
        stimulus->position = listening->sense->def.remember_via ? listening->via : stimulus->position;
        stimulus->via = wy_narrow(wy_sub(listening->via, stimulus->position));
    }
    stimulus->raw = wy_arriving(&listening->finding);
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
        Listening listening = start_listening(scene, observer, &profile->senses[wy_lowest_bit(ears)], noise);
        // Most footsteps in earshot are a friend's or its own, and keeping their outcomes would cost more than hearing.
        if (listening.finding.reason == WARY_REASON_RELATION || listening.finding.reason == WARY_REASON_SELF) {
            continue;
        }
        carry(scene, &listening);
        if (listening.finding.distance >= noise->radius) {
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

static bool find_ways(Gatherer *gatherer) {
    const Scene *scene = gatherer->scene;
    Listening *listenings = gatherer->listenings.items;
    Ways *ways = &gatherer->ways;
    ways->count = 0;
    for (uint32_t i = 0, ray = 0; i < gatherer->listenings.count; i++) {
        Way way;
        listenings[i].seeks_way =
            listenings[i].finding.needs_rays && wants_way(scene, &listenings[i], &gatherer->rays.items[ray++], &way);
        if (listenings[i].seeks_way) {
            if (!WY_RESERVE_MORE(wy_allocator(scene), *ways, 1)) {
                return false;
            }
            ways->items[ways->count++] = way;
        }
    }
    if (!wy_find_sound_ways(scene, ways->items, ways->count)) {
        return false;
    }
    for (uint32_t i = 0, way = 0; way < ways->count; i++) {
        if (listenings[i].seeks_way) {
            take_way(scene, &listenings[i], &ways->items[way++]);
        }
    }
    return true;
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
    fits = fits && find_ways(gatherer);
    for (uint32_t i = 0; fits && i < gatherer->listenings.count; i++) {
        Listening *listening = &gatherer->listenings.items[i];
        bool carries = listening->finding.reason == WARY_REASON_NONE;
        fits = !carries || !is_heard(gatherer->scene, listening) || add_stimulus(gatherer, listening);
    }
    return fits && wy_keep_outcomes(gatherer);
}

Listening wy_judge_noise(const Scene *scene, uint32_t observer, const Sense *sense, const Noise *noise, Ray *ray) {
    Listening listening = start_listening(scene, observer, sense, noise);
    carry(scene, &listening);
    if (listening.finding.needs_rays) {
        wary_ray staging;
        Way way;
        *ray = aim(scene, &listening);
        wy_cast(scene, ray, 1, &staging);
        if (wants_way(scene, &listening, ray, &way) && wy_find_sound_ways(scene, &way, 1)) {
            take_way(scene, &listening, &way);
        }
    }
    if (listening.finding.reason == WARY_REASON_NONE) {
        is_heard(scene, &listening);
    }
    return listening;
}

// Explanations go by the outcomes, so there is no judge.
const SenseType wy_hearing = {.gather = gather, .land = wy_land_noise};

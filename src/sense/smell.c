// Smell. Each nose that is due looks for the scents that reach it, and takes the strongest of each source.
#include "sense/sense.h"

#include <string.h>

static bool smells(const Sense *sense, const Scent *scent, Vec3 nose, double now, Finding *finding) {
    double reach = wy_scent_radius(scent, now) + sense->def.range;
    *finding = wy_untested(WARY_REASON_NONE);
    finding->distance = wy_distance(scent->position, nose);
    finding->strength = wy_scent_intensity(scent, now);
    if (wy_above(finding->distance, reach)) {
        return wy_fail(finding, WARY_REASON_RANGE, finding->distance, reach);
    }
    return wy_above(finding->strength, sense->def.min_intensity) ||
           wy_fail(finding, WARY_REASON_WEAK, finding->strength, sense->def.min_intensity);
}

// A scent often lies on the floor, or just in it, so the ray ends this many metres above.
static const double SCENT_HEIGHT = 0.3;

static bool is_shut_off(const Scene *scene, uint32_t observer, const Scent *scent, Ray *ray) {
    wary_ray staging;
    *ray = (Ray){.from = wy_eye_of(scene, observer),
                 .to = wy_add(scent->position, wy_scale(scene->up, SCENT_HEIGHT)),
                 .observer = wy_actor_id(scene, observer),
                 .target = wy_live_source(scene, scent->source),
                 .purpose = WARY_RAY_SOLID};
    wy_cast(scene, ray, 1, &staging);
    return ray->transmission == 0;
}

// The strongest first, and all before any reported stimulus.
static uint32_t order_by_strength(double strength) {
    float rounded = (float)strength;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (uint32_t)INT32_MAX - bits;
}

// One check by one nose.
typedef struct Sniff {
    Gatherer *gatherer;
    const Sense *sense;
    uint32_t observer;
    bool fits;
} Sniff;

// The key puts the freshest first, so that it wins a tie.
static void list_if_smelled(void *context, const Scent *scent) {
    Sniff *sniff = context;
    const Scene *scene = sniff->gatherer->scene;
    Finding finding;
    if (smells(sniff->sense, scent, wy_body(scene, sniff->observer)->position, scene->span.start, &finding) &&
        !wy_stimulus_fault(scene, sniff->observer, sniff->sense, wy_live_source(scene, scent->source), scent->tag)) {
        SortKey *key = WY_PUSH(wy_allocator(scene), sniff->gatherer->keys);
        sniff->fits &= key != NULL;
        if (key) {
            *key = (SortKey){~wy_scent_serial(scent), 0, wy_scent_number(&sniff->gatherer->reported->scents, scent)};
        }
    }
}

// Whether one of this check's stimuli, which start at `first`, would land in place of the scent.
static bool is_outdone(const Gatherer *gatherer, uint32_t first, const Scent *scent) {
    uint32_t order = order_by_strength(wy_scent_intensity(scent, gatherer->scene->span.start));
    for (uint32_t i = first; scent->source && i < gatherer->stimuli.count; i++) {
        if (gatherer->stimuli.items[i].source == scent->source && gatherer->stimuli.items[i].order <= order) {
            return true;
        }
    }
    return false;
}

// A trail has many scents in reach, and as a rule only its freshest needs a ray.
static bool gets_through(Gatherer *gatherer, uint32_t observer, uint32_t first, const Scent *scent) {
    Ray ray;
    if (is_outdone(gatherer, first, scent)) {
        return false;
    }
    gatherer->ray_count++;
    return !is_shut_off(gatherer->scene, observer, scent, &ray);
}

static bool check_nose(Gatherer *gatherer, uint32_t observer, const Sense *sense) {
    const Scene *scene = gatherer->scene;
    const Scents *scents = &gatherer->reported->scents;
    Sniff sniff = {gatherer, sense, observer, true};
    gatherer->keys.count = 0;
    wy_scents_near(scene, scents, wy_body(scene, observer)->position, sense->def.range, list_if_smelled, &sniff);
    wy_sort(gatherer->keys.items, gatherer->keys.count);
    uint32_t first = gatherer->stimuli.count;
    for (uint32_t i = 0; sniff.fits && i < gatherer->keys.count; i++) {
        const Scent *scent = wy_scent_numbered(scents, gatherer->keys.items[i].index);
        if (sense->def.solids && !gets_through(gatherer, observer, first, scent)) {
            continue;
        }
        Stimulus *stimulus =
            wy_add_stimulus(gatherer, observer, sense, wy_live_source(scene, scent->source), &scent->position);
        if (!stimulus) {
            return false;
        }
        stimulus->raw = wy_scent_intensity(scent, scene->span.start);
        stimulus->duration = WY_NEVER;
        stimulus->detail = scent->time;
        stimulus->tag = scent->tag;
        stimulus->evidence = scent->evidence;
        stimulus->order = order_by_strength(stimulus->raw);
    }
    return sniff.fits;
}

static bool gather(Gatherer *gatherer) {
    const Scene *scene = gatherer->scene;
    bool any_nose = false;
    for (uint32_t i = 0; wy_scent_count(&gatherer->reported->scents) > 0 && i < scene->profiles.count; i++) {
        any_nose |=
            scene->profiles.items[i].users > 0 && scene->profiles.items[i].profile->senses_of_type[WARY_SENSE_SMELL];
    }
    bool fits = true;
    for (SlotRun run = {0}; any_nose && wy_ids_next_run(&scene->actors->ids, SHARD_SLOTS, &run);) {
        for (uint32_t slot = run.first; slot < run.end; slot++) {
            const Profile *profile = gatherer->due[slot] ? wy_profile_of(scene, wy_body(scene, slot)) : NULL;
            for (uint32_t noses = profile ? gatherer->due[slot] & profile->senses_of_type[WARY_SENSE_SMELL] : 0; noses;
                 noses &= noses - 1) {
                fits = fits && check_nose(gatherer, slot, &profile->senses[wy_lowest_bit(noses)]);
            }
        }
    }
    return fits;
}

static void land(const Mind *mind, const Stimulus *stimulus, double now) {
    Record *record = wy_record_for(mind, stimulus, CLAIM_SENSED, now);
    const Entry *entry = record ? wy_entry_with(record, stimulus->sense, ENTRY_CONTACT) : NULL;
    bool has_stronger = entry && entry->time == now;
    if (record && !has_stronger) {
        wy_land(mind, record, stimulus, now);
    }
}

static int nearness_to_smelled(int32_t reason) {
    return reason == WARY_REASON_NONE       ? 5
           : reason == WARY_REASON_OCCLUDED ? 4
           : reason == WARY_REASON_WEAK     ? 3
           : reason == WARY_REASON_RANGE    ? 2
                                            : reason == WARY_REASON_TAGS;
}

// Of two that fare alike, the stronger; or of two out of reach, the nearer.
static bool is_closer_to_smelled(const Finding *a, const Finding *b) {
    if (a->reason != b->reason) {
        return nearness_to_smelled(a->reason) > nearness_to_smelled(b->reason);
    }
    return a->reason == WARY_REASON_RANGE ? a->value - a->limit < b->value - b->limit : a->strength > b->strength;
}

static bool is_weighed(const Pairing *pairing, const Scent *scent) {
    return wy_tag_weight(&pairing->scene->registry.names, pairing->sense, scent->tag) > 0;
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    const Scene *scene = pairing->scene;
    wary_id source = wy_actor_id(scene, pairing->target);
    finding->reason = WARY_REASON_NOTHING;
    WY_EACH_SCENT(scent, &reported->scents) {
        if (scent->source != source || wy_scent_intensity(scent, scene->span.start) <= 0) {
            continue;
        }
        Finding own = wy_untested(WARY_REASON_TAGS);
        Ray own_ray = {.transmission = 1};
        if (is_weighed(pairing, scent) &&
            smells(pairing->sense, scent, pairing->observer_body->position, scene->span.start, &own) &&
            pairing->sense->def.solids) {
            own.reason = is_shut_off(scene, pairing->observer, scent, &own_ray) ? WARY_REASON_OCCLUDED : own.reason;
            own.visible = own_ray.transmission;
        }
        if (is_closer_to_smelled(&own, finding)) {
            *finding = own;
            *ray = own_ray;
        }
    }
}

// How near the target's scents come to being smelled.
typedef struct Trace {
    const Pairing *pairing;
    bool is_in_reach, is_smelled;
} Trace;

static void trace_scent(void *context, const Scent *scent) {
    Trace *trace = context;
    const Pairing *pairing = trace->pairing;
    double now = pairing->scene->span.start;
    if (scent->source == wy_actor_id(pairing->scene, pairing->target) && wy_scent_intensity(scent, now) > 0 &&
        is_weighed(pairing, scent)) {
        Finding finding;
        trace->is_smelled |= smells(pairing->sense, scent, pairing->observer_body->position, now, &finding);
        trace->is_in_reach |= finding.reason != WARY_REASON_RANGE;
    }
}

// The reason that judge() would give, without reading the scents that are far away, or casting rays.
static int32_t loss_reason(const Pairing *pairing, const Reported *reported) {
    const Scene *scene = pairing->scene;
    Trace trace = {.pairing = pairing};
    wy_scents_near(scene, &reported->scents, pairing->observer_body->position, pairing->sense->def.range, trace_scent,
                   &trace);
    if (trace.is_smelled && pairing->sense->def.solids) {
        return WARY_REASON_OCCLUDED;
    }
    if (trace.is_smelled || wy_reached(wy_traits(scene, pairing->target)->scents_until, scene->span.start)) {
        return WARY_REASON_ENDED;
    }
    return trace.is_in_reach ? WARY_REASON_WEAK : WARY_REASON_RANGE;
}

const SenseType wy_smell = {.gather = gather, .land = land, .judge = judge, .loss_reason = loss_reason};

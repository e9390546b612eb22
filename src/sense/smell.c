// Smell. Each scent asks the grid for the noses that it reaches; a nose takes the strongest of each source.
#include "sense/sense.h"

#include <string.h>

void wy_scents_prune(Reported *reported, double now) {
    uint32_t kept = 0;
    for (uint32_t i = 0; i < reported->scents.count; i++) {
        if (wy_scent_intensity(&reported->scents.items[i], now) > 0) {
            reported->scents.items[kept++] = reported->scents.items[i];
        }
    }
    reported->scents.count = kept;
}

static bool smells(const Sense *sense, const Scent *scent, Vec3 nose, double now, Finding *finding) {
    double reach = wy_scent_radius(scent, now) + sense->def.range;
    *finding = (Finding){.distance = wy_distance(scent->position, nose),
                         .strength = wy_scent_intensity(scent, now),
                         .lit = 1,
                         .visible = 1};
    if (wy_above(finding->distance, reach)) {
        return wy_fail(finding, WARY_REASON_RANGE, finding->distance, reach);
    }
    return wy_above(finding->strength, sense->def.min_intensity) ||
           wy_fail(finding, WARY_REASON_WEAK, finding->strength, sense->def.min_intensity);
}

// The strongest first, and all before any reported stimulus.
static uint32_t order_by_strength(double strength) {
    float rounded = (float)strength;
    uint32_t bits;
    memcpy(&bits, &rounded, sizeof bits);
    return (uint32_t)INT32_MAX - bits;
}

static bool sniff(Gatherer *gatherer, const Scent *scent, uint32_t observer) {
    const Scene *scene = gatherer->scene;
    const Body *body = wy_body(scene, observer);
    const Profile *profile = wy_profile_of(scene, body);
    wary_id source = wy_live_source(scene, scent->source);
    uint32_t noses = wy_senses_due(scene, profile, body, profile->senses_of_type[WARY_SENSE_SMELL]);
    for (; noses; noses &= noses - 1) {
        const Sense *sense = &profile->senses[wy_lowest_bit(noses)];
        Finding finding;
        if (!smells(sense, scent, body->position, scene->span.start, &finding) ||
            !wy_takes_from(scene, observer, sense, source)) {
            continue;
        }
        Stimulus *stimulus = wy_add_stimulus(gatherer, observer, sense, source, &scent->position);
        if (!stimulus) {
            return false;
        }
        stimulus->raw = finding.strength;
        stimulus->duration = WY_NEVER;
        stimulus->detail = scent->time;
        stimulus->tag = scent->tag;
        stimulus->evidence = scent->evidence;
        stimulus->order = order_by_strength(finding.strength);
    }
    return true;
}

// The longest range of any nose in use; negative if there is none.
static double keenest_range(const Scene *scene) {
    double range = -1;
    for (uint32_t i = 0; i < scene->profiles.count; i++) {
        const ProfileSlot *slot = &scene->profiles.items[i];
        for (uint32_t noses = slot->users ? slot->profile->senses_of_type[WARY_SENSE_SMELL] : 0; noses;
             noses &= noses - 1) {
            range = wy_max(range, slot->profile->senses[wy_lowest_bit(noses)].def.range);
        }
    }
    return range;
}

static bool gather(Gatherer *gatherer) {
    const Scene *scene = gatherer->scene;
    uint32_t count = gatherer->reported->scents.count;
    double range = count > 0 ? keenest_range(scene) : -1;
    bool fits = true;
    // The freshest first, so that it wins a tie.
    for (uint32_t i = count; fits && range >= 0 && i-- > 0;) {
        const Scent *scent = &gatherer->reported->scents.items[i];
        GridQuery ball = wy_grid_ball(scent->position, wy_scent_radius(scent, scene->span.start) + range);
        fits = wy_grid_query(scene->grid, &ball, &gatherer->nearby);
        for (uint32_t n = 0; fits && n < gatherer->nearby.count; n++) {
            uint32_t slot = gatherer->nearby.items[n];
            fits = !wy_body(scene, slot)->profile || sniff(gatherer, scent, slot);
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

// A scent that is smelled beats one that is too faint, which beats the nearest of those out of reach.
static bool is_closer_to_smelled(const Finding *a, const Finding *b) {
    if (a->reason != b->reason) {
        return b->reason == WARY_REASON_NOTHING || a->reason == WARY_REASON_NONE ||
               (a->reason == WARY_REASON_WEAK && b->reason == WARY_REASON_RANGE);
    }
    return a->reason == WARY_REASON_RANGE ? a->value - a->limit < b->value - b->limit : a->strength > b->strength;
}

static void judge(const Pairing *pairing, const Reported *reported, Finding *finding, Ray *ray) {
    (void)ray;
    const Scene *scene = pairing->scene;
    wary_id source = wy_actor_id(scene, pairing->target);
    finding->reason = WARY_REASON_NOTHING;
    for (uint32_t i = 0; i < reported->scents.count; i++) {
        const Scent *scent = &reported->scents.items[i];
        if (scent->source == source && wy_scent_intensity(scent, scene->span.start) > 0) {
            Finding own;
            smells(pairing->sense, scent, pairing->observer_body->position, scene->span.start, &own);
            *finding = is_closer_to_smelled(&own, finding) ? own : *finding;
        }
    }
}

const SenseType wy_smell = {.gather = gather, .land = land, .judge = judge};

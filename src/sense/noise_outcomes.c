// What each listener made of a noise, kept so that an explanation can say what was decided, wherever everyone has
// walked since. A listener without an outcome was beyond the noise's radius, or does not detect the source's relation.
#include "sense/hearing.h"

// The source's copy of a noise, if that is its latest; else NULL.
static Noise *kept_copy(const Scene *scene, const Noise *noise) {
    uint32_t count = 0;
    Noise *latest = wy_actor_lives(scene, noise->source)
                        ? wy_actor_list(scene->actors, wy_id_slot(noise->source), LIST_NOISE, &count)
                        : NULL;
    return count > 0 && latest->serial == noise->serial && latest->has_outcomes ? latest : NULL;
}

void wy_update_latest_noise(const Scene *scene, const Noise *noise) {
    Noise *latest = kept_copy(scene, noise);
    if (latest) {
        latest->aim = noise->aim;
    }
}

static NoiseOutcome outcome_of(const Scene *scene, const Listening *listening) {
    const Finding *finding = &listening->finding;
    return (NoiseOutcome){.listener = wy_actor_id(scene, listening->observer),
                          .distance = finding->distance,
                          .limit = finding->limit,
                          .ear = wy_narrow(wy_sub(wy_eye_of(scene, listening->observer), listening->noise->aim)),
                          .transmission = finding->needs_rays ? (float)finding->visible : -1,
                          .sense = listening->sense->name,
                          .reason = (uint32_t)finding->reason,
                          .roundabout = listening->roundabout};
}

const NoiseOutcome *wy_outcome_of(const Scene *scene, uint32_t source, uint32_t observer, const Sense *sense) {
    uint32_t count;
    const NoiseOutcome *outcomes = wy_actor_list(scene->actors, source, LIST_OUTCOMES, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (outcomes[i].listener == wy_actor_id(scene, observer) && outcomes[i].sense == sense->name) {
            return &outcomes[i];
        }
    }
    return NULL;
}

const StrayOutcome *wy_stray_outcome_of(const Scene *scene, uint32_t observer, const Sense *sense) {
    uint32_t count;
    const StrayOutcome *strays = wy_actor_list(scene->actors, observer, LIST_STRAY_OUTCOMES, &count);
    for (uint32_t i = 0; i < count; i++) {
        if (strays[i].outcome.sense == sense->name) {
            return &strays[i];
        }
    }
    return NULL;
}

static bool keep_stray(const Scene *scene, const Listening *listening) {
    const Noise *noise = listening->noise;
    uint32_t slot = listening->observer;
    StrayOutcome *kept = (StrayOutcome *)wy_stray_outcome_of(scene, slot, listening->sense);
    kept = kept ? kept
                : wy_list_push(wy_allocator(scene), wy_shard_of(scene->actors, slot), LIST_STRAY_OUTCOMES, slot,
                               sizeof *kept);
    if (kept) {
        *kept = (StrayOutcome){
            outcome_of(scene, listening), noise->aim, noise->time, noise->loudness, noise->radius, noise->tag, 0};
    }
    return kept != NULL;
}

// They are sorted, so that the grid's order does not show in saves or the hash.
static bool keep_with_source(Gatherer *gatherer, const Listening *listenings, uint32_t count) {
    const Scene *scene = gatherer->scene;
    uint32_t slot = wy_id_slot(listenings->noise->source);
    if (!kept_copy(scene, listenings->noise)) {
        return true;
    }
    Shard *shard = wy_shard_of(scene->actors, slot);
    if (!WY_RESERVE(wy_allocator(scene), gatherer->keys, count) ||
        !wy_list_resize(wy_allocator(scene), shard, LIST_OUTCOMES, slot, count, sizeof(NoiseOutcome))) {
        return false;
    }
    SortKey *keys = gatherer->keys.items;
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = (SortKey){listenings[i].observer, listenings[i].sense->index, i};
    }
    wy_sort(keys, count);
    NoiseOutcome *outcomes = wy_list_items(shard, LIST_OUTCOMES, slot);
    for (uint32_t i = 0; i < count; i++) {
        outcomes[i] = outcome_of(scene, &listenings[keys[i].index]);
    }
    return true;
}

bool wy_keep_outcomes(Gatherer *gatherer) {
    const Listening *listenings = gatherer->listenings.items;
    bool fits = true;
    for (uint32_t first = 0, end = 1; fits && first < gatherer->listenings.count; first = end++) {
        if (!wy_actor_lives(gatherer->scene, listenings[first].noise->source)) {
            fits = keep_stray(gatherer->scene, &listenings[first]);
            continue;
        }
        while (end < gatherer->listenings.count && listenings[end].noise == listenings[first].noise) {
            end++;
        }
        fits = keep_with_source(gatherer, &listenings[first], end - first);
    }
    return fits;
}

Finding wy_recall_finding(const NoiseOutcome *outcome, const Noise *noise, Ray *ray) {
    int32_t reason = (int32_t)outcome->reason;
    Finding finding = wy_untested(reason);
    finding.distance = outcome->distance;
    finding.limit = outcome->limit;
    bool is_too_faint = reason == WARY_REASON_WEAK || reason == WARY_REASON_DIN;
    if (reason == WARY_REASON_NONE || reason == WARY_REASON_OCCLUDED || reason == WARY_REASON_LOUD || is_too_faint) {
        finding.strength = wy_faded(noise, outcome->distance + outcome->roundabout.cost);
    } else if (reason == WARY_REASON_RANGE) {
        finding.value = outcome->distance;
    }
    if (outcome->transmission >= 0) {
        finding.visible = outcome->transmission;
        *ray = (Ray){.from = wy_add(noise->aim, wy_widen(outcome->ear)),
                     .to = noise->aim,
                     .observer = outcome->listener,
                     .target = noise->source,
                     .transmission = outcome->transmission,
                     .purpose = WARY_RAY_SOUND};
    }
    if (is_too_faint || reason == WARY_REASON_LOUD) {
        finding.value = wy_arriving(&finding);
    }
    return finding;
}

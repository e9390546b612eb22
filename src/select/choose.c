// Picking from the ranked candidates, the rules for switching, and when a selector runs.
#include "select/candidate.h"
#include "select/rivals.h"

static Choice *choice_of(const Ranking *ranking) {
    return &wy_choices(ranking->mind)[ranking->selector->index];
}

const Candidate *wy_find_candidate(const Ranker *ranker, wary_id target) {
    for (uint32_t i = 0; i < ranker->candidates.count; i++) {
        if (ranker->candidates.items[i].record->target == target) {
            return &ranker->candidates.items[i];
        }
    }
    return NULL;
}

static bool draws_afresh(const wary_selector_def *def) {
    return wy_draws_afresh(def->pick, def->keep);
}

// With `threats_first`, no cooldown holds an observer to a place that it can see is empty.
WY_INLINE double cooldown_end(const Ranking *ranking, const Candidate *current) {
    const wary_selector_def *def = &ranking->selector->def;
    bool is_void = ranking->selector->threats_first && (current->record->marks & MARK_MISSING);
    return choice_of(ranking)->chosen_at + (is_void ? 0 : def->switch_cooldown);
}

// Nor does a cooldown hold it to something harmless when a threat turns up.
WY_INLINE bool yields_to_threats(const Ranking *ranking, const Candidate *current) {
    return ranking->selector->threats_first && current->tier == WARY_URGENCY_HARMLESS;
}

WY_INLINE Obstacle switch_obstacle(const Ranking *ranking, const Candidate *current, const Candidate *challenger) {
    const wary_selector_def *def = &ranking->selector->def;
    double free_at = cooldown_end(ranking, current);
    if (!wy_reached(free_at, ranking->now) &&
        !(yields_to_threats(ranking, current) && challenger->tier > current->tier)) {
        return (Obstacle){WARY_VERDICT_COOLDOWN, free_at - ranking->now, def->switch_cooldown};
    }
    if (draws_afresh(def) || challenger->tier > current->tier) {
        return (Obstacle){WARY_VERDICT_BEST, 0, 0};
    }
    return wy_margin_obstacle(current->score, challenger->score, def->switch_delta, def->switch_ratio);
}

Obstacle wy_switch_obstacle(const Ranking *ranking, const Candidate *current, const Candidate *challenger) {
    return switch_obstacle(ranking, current, challenger);
}

WY_INLINE bool is_placed_well_enough(const Ranking *ranking, const Record *record) {
    double limit = ranking->selector->def.engage_within;
    Fix fix;
    return limit == WY_NEVER || !wy_record_fix(ranking->mind->profile, record, &fix) ||
           !wy_above(fix.uncertainty, limit);
}

WY_INLINE bool engages(const Ranking *ranking, const Candidate *chosen) {
    const wary_selector_def *def = &ranking->selector->def;
    const Record *record = chosen->record;
    if (chosen->score <= ranking->selector->most_idle_score) {
        return false;
    }
    bool is_item = (record->flags & RECORD_ITEM) && wy_has_actor(record);
    if (is_item && wy_is_plain_item(wy_body(ranking->mind->scene, wy_id_slot(record->target))->flags)) {
        return true;
    }
    return record->stage >= def->engage_stage && !(ranking->selector->threats_first && is_item) &&
           is_placed_well_enough(ranking, record);
}

// `chosen`, which may be NULL, is the choice's target.
WY_INLINE void update_choice(const Ranking *ranking, Choice *choice, const Candidate *chosen) {
    choice->score = chosen ? chosen->score : 0;
    bool was_engaging = choice->flags & CHOICE_ENGAGE, would_engage = chosen && engages(ranking, chosen);
    choice->flags &= (uint16_t) ~(CHOICE_ENGAGE | CHOICE_WAITING | CHOICE_FOLLOWS_PERCEPTION);
    if (ranking->selector->def.max_engaged > 0) {
        // At the end of the step, squad/slots.c settles who engages, and gives that event.
        choice->flags |= (uint16_t)(!would_engage ? 0 : was_engaging ? CHOICE_ENGAGE : CHOICE_WAITING);
        wy_announce_target(ranking->mind, ranking->selector->name, choice, ranking->now);
    } else {
        choice->flags |= would_engage ? CHOICE_ENGAGE : 0;
        wy_announce(ranking->mind, ranking->selector->name, choice, ranking->now);
    }
    if (ranking->selector->follows_perception) {
        choice->flags |= CHOICE_FOLLOWS_PERCEPTION;
        choice->score = 0;
    }
}

void wy_choose(const Ranking *ranking, const Candidate *chosen) {
    Choice *choice = choice_of(ranking);
    wary_id target = chosen ? chosen->record->target : 0;
    if (target != choice->target) {
        choice->target = target;
        choice->chosen_at = ranking->now;
        choice->flags &= (uint16_t)~CHOICE_ENGAGE;
        choice->rivals.until = 0;
    }
    update_choice(ranking, choice, chosen);
}

static const Candidate *draw(const Ranking *ranking, uint32_t pool) {
    const Scene *scene = ranking->mind->scene;
    uint64_t key = wy_hash(scene->globals->seed, wy_name(&scene->registry.names, ranking->selector->name)->hash);
    key = wy_hash(wy_hash(key, wy_traits(scene, ranking->mind->slot)->serial), choice_of(ranking)->draws++);
    return &ranking->ranker->candidates.items[(uint32_t)(wy_random(key) * pool)];
}

// What wy_sort_candidates() does for a pool of one, without ordering the rest.
static uint32_t bring_best_forward(const Ranking *ranking) {
    Candidate *candidates = ranking->ranker->candidates.items;
    uint32_t count = ranking->ranker->candidates.count;
    if (count < 2) {
        return count;
    }
    // Starting from the highest score, hardly a comparison goes the other way, and no tie among losers is broken.
    uint32_t highest = 0;
    for (uint32_t i = 1; i < count; i++) {
        highest = candidates[i].score > candidates[highest].score ? i : highest;
    }
    uint32_t best = highest;
    for (uint32_t i = 0; i < count; i++) {
        bool trails =
            candidates[i].tier <= candidates[best].tier && wy_leads(candidates[best].score, candidates[i].score);
        if (i != best && !trails && wy_outranks(ranking, &candidates[i], &candidates[best])) {
            best = i;
        }
    }
    Candidate first = candidates[0];
    candidates[0] = candidates[best];
    candidates[best] = first;
    return 1;
}

static const Candidate *decide(const Ranking *ranking) {
    const wary_selector_def *def = &ranking->selector->def;
    const Candidate *candidates = ranking->ranker->candidates.items;
    uint32_t pool = def->method == WARY_METHOD_MANUAL ? 0
                    : def->pick == WARY_PICK_BEST     ? bring_best_forward(ranking)
                                                      : wy_sort_candidates(ranking);
    const Candidate *current = wy_find_candidate(ranking->ranker, choice_of(ranking)->target);
    if (pool == 0 || (current && current < candidates + pool && !draws_afresh(def))) {
        return current;
    }
    const Candidate *challenger = pool > 1 ? draw(ranking, pool) : candidates;
    int32_t verdict = current ? wy_switch_obstacle(ranking, current, challenger).verdict : WARY_VERDICT_BEST;
    return verdict == WARY_VERDICT_BEST ? challenger : current;
}

// The current target's record, or NULL.
static const Record *find_chosen(const Mind *mind, Choice *choice) {
    if (choice->place >= mind->records->count || !wy_refers_to(mind, &wy_refs(mind)[choice->place], choice->target)) {
        choice->place = (uint16_t)wy_find_place(mind, choice->target);
    }
    return choice->place == NO_PLACE ? NULL : wy_record_at(mind, choice->place);
}

// The most that the rivals of this tier, or a higher one, can score.
WY_INLINE double most_from(const RivalBound *bound, uint32_t tier) {
    double most = -WY_NEVER;
    for (; tier < TIERS; tier++) {
        most = wy_max(most, bound->most[tier]);
    }
    return most;
}

// Whether a rival that scores as much as the bound allows could take over. `current` may be NULL.
WY_INLINE bool may_be_overtaken(const Ranking *ranking, const Candidate *current, const RivalBound *bound) {
    bool may_be_outranked = most_from(bound, current ? current->tier + 1 : 0) > -WY_NEVER;
    if (!current || may_be_outranked) {
        return may_be_outranked;
    }
    Candidate rival = {.score = bound->most[current->tier], .tier = current->tier};
    return switch_obstacle(ranking, current, &rival).verdict == WARY_VERDICT_BEST;
}

// How far the perception scores may drift, in all, before the target could be taken over or `engage` could flip.
static double slack_of(const Ranking *ranking, const Candidate *current, const RivalBound *bound) {
    const wary_selector_def *def = &ranking->selector->def;
    const Profile *profile = ranking->mind->profile;
    double ratio = wy_max(def->switch_ratio, 1);
    double needed = wy_max(current->score + def->switch_delta, current->score * ratio);
    double rival = most_from(bound, current->tier);
    double slack = wy_min(fabs(current->score - def->engage_above), (needed - rival) / ratio);
    slack -= 4 * WY_TOLERANCE * (needed + fabs(def->engage_above));
    return profile->score_normalization == SCORE_WEIGHTS ? slack * profile->score_divisor : slack;
}

// The slack of a selector that must run again in the next step.
static const double RESTLESS = -1;

// The short cut: where the choice surely stands, it scores only that, and says so. The selector may then rest while
// records only drift, by no more than `slack`.
static bool try_to_keep(const Ranking *ranking, Choice *choice, PlaceSet changed, double *slack) {
    const Mind *mind = ranking->mind;
    const Selector *selector = ranking->selector;
    RivalBound *bound = &choice->rivals;
    Candidate scored;
    const Candidate *current = choice->target ? &scored : NULL;
    const Record *record = current ? find_chosen(mind, choice) : NULL;
    // It was eligible when the bound was last brought up to date.
    bool is_unchanged = bound->until > 0 && !(changed & wy_place_bit(choice->place));
    if (current &&
        !(record && (is_unchanged || wy_is_eligible(ranking, record)) && wy_score_alone(ranking, record, &scored))) {
        bound->until = 0;
        return false;
    }
    bool is_cooling =
        current && !yields_to_threats(ranking, current) && !wy_reached(cooldown_end(ranking, current), ranking->now);
    if (is_cooling || selector->def.method == WARY_METHOD_MANUAL) {
        bound->until = 0;
    } else if (!wy_bound_rivals(ranking, choice, changed) || may_be_overtaken(ranking, current, bound)) {
        // A bound only ever rises, so one that never runs out is made afresh.
        bound->until = bound->until == WY_NEVER ? 0 : bound->until;
        return false;
    }
    update_choice(ranking, choice, current);
    if (bound->until != WY_NEVER) {
        return true;
    }
    if (!current) {
        *slack = WY_NEVER;
    } else if (selector->follows_perception && !wy_score_is_moving(mind->profile, record, ranking->now)) {
        *slack = slack_of(ranking, current, bound);
    }
    return true;
}

// Returns its slack.
static double run_selector(const Ranking *ranking, Choice *choice, PlaceSet changed) {
    const Mind *mind = ranking->mind;
    const Selector *selector = ranking->selector;
    // The host's functions may answer differently at any time.
    bool may_keep =
        mind->scene->shortcuts && selector->can_be_bounded && !(mind->profile->calls_host && selector->test_count > 0);
    choice->rivals.until = may_keep && changed != EVERY_PLACE ? choice->rivals.until : 0;
    double slack = RESTLESS;
    if (!may_keep || !try_to_keep(ranking, choice, changed, &slack)) {
        wy_score_candidates(ranking);
        wy_choose(ranking, decide(ranking));
    }
    choice->flags &= (uint16_t)~CHOICE_URGENT;
    return slack;
}

static bool is_due(const Span *span, const Selector *selector, Choice *choice) {
    const wary_selector_def *def = &selector->def;
    if (!(choice->flags & CHOICE_STARTED)) {
        choice->flags |= CHOICE_STARTED;
        choice->first_run = def->every > 1 ? (double)span->number : span->end;
        return true;
    }
    if (selector->runs_every_step) {
        return true;
    }
    if (def->every > 1) {
        return floor(((double)span->number - choice->first_run) / def->every) >
               floor(((double)span->number - 1 - choice->first_run) / def->every);
    }
    return floor((span->end + WY_INSTANT - choice->first_run) / def->interval) >
           floor((span->start + WY_INSTANT - choice->first_run) / def->interval);
}

void wy_run_selectors(const Mind *mind, Ranker *ranker) {
    const Span *span = &mind->scene->span;
    Observer *observer = mind->observer;
    bool paused = span->start == span->end;
    PlaceSet changed = mind->scene->globals->review & REVIEW_ATTRIBUTES ? EVERY_PLACE : observer->changed;
    double slack = WY_NEVER;
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        const Selector *selector = &mind->profile->selectors[i];
        Choice *choice = &wy_choices(mind)[i];
        if ((!paused && is_due(span, selector, choice)) || (choice->flags & CHOICE_URGENT)) {
            Ranking ranking = {.mind = mind, .selector = selector, .ranker = ranker, .now = span->end};
            slack = wy_min(slack, run_selector(&ranking, choice, changed));
        } else {
            choice->rivals.until = changed ? 0 : choice->rivals.until;
            slack = RESTLESS;
        }
    }
    observer->slack = mind->records->count > 0 ? slack : WY_NEVER;
    observer->changed = 0;
    observer->flags = (observer->flags & ~(uint32_t)OBSERVER_CHOOSING) | (paused ? OBSERVER_CHOOSING : 0U);
}

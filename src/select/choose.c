// Picking from the ranked candidates, the rules for switching, and when a selector runs.
#include "select/rank.h"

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
    return !def->keep && def->pick != WARY_PICK_BEST;
}

Obstacle wy_switch_obstacle(const Ranking *ranking, const Candidate *current, const Candidate *challenger) {
    const wary_selector_def *def = &ranking->selector->def;
    double free_at = choice_of(ranking)->chosen_at + def->switch_cooldown;
    if (!wy_reached(free_at, ranking->now)) {
        return (Obstacle){WARY_VERDICT_COOLDOWN, free_at - ranking->now, def->switch_cooldown};
    }
    if (draws_afresh(def) || (challenger->dominant && !current->dominant)) {
        return (Obstacle){WARY_VERDICT_BEST, 0, 0};
    }
    if (!wy_leads(challenger->score, current->score) ||
        !wy_at_least(challenger->score, current->score + def->switch_delta)) {
        return (Obstacle){WARY_VERDICT_DELTA, challenger->score - current->score, def->switch_delta};
    }
    if (current->score > 0 && !wy_at_least(challenger->score, current->score * def->switch_ratio)) {
        return (Obstacle){WARY_VERDICT_RATIO, challenger->score / current->score, def->switch_ratio};
    }
    return (Obstacle){WARY_VERDICT_BEST, 0, 0};
}

static bool engages(const Ranking *ranking, const Candidate *chosen) {
    const wary_selector_def *def = &ranking->selector->def;
    const Record *record = chosen->record;
    return wy_above(chosen->score, def->engage_above) &&
           (record->stage >= def->engage_stage ||
            ((record->flags & RECORD_ITEM) && wy_has_actor(record) &&
             wy_is_plain_item(wy_body(ranking->mind->scene, wy_id_slot(record->target))->flags)));
}

void wy_choose(const Ranking *ranking, const Candidate *chosen) {
    Choice *choice = choice_of(ranking);
    wary_id target = chosen ? chosen->record->target : 0;
    choice->chosen_at = target == choice->target ? choice->chosen_at : ranking->now;
    choice->target = target;
    choice->score = chosen ? chosen->score : 0;
    choice->flags =
        (choice->flags & ~(uint32_t)CHOICE_ENGAGE) | (chosen && engages(ranking, chosen) ? CHOICE_ENGAGE : 0U);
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
        bool trails = candidates[i].dominant <= candidates[best].dominant &&
                      wy_leads(candidates[best].score, candidates[i].score);
        if (i != best && !trails && wy_outranks(ranking, &candidates[i], &candidates[best])) {
            best = i;
        }
    }
    Candidate first = candidates[0];
    candidates[0] = candidates[best];
    candidates[best] = first;
    return 1;
}

// Returns the choice, and says whether a cooldown is all that keeps it.
static const Candidate *decide(const Ranking *ranking, bool *cooling) {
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
    *cooling |= verdict == WARY_VERDICT_COOLDOWN;
    return verdict == WARY_VERDICT_BEST ? challenger : current;
}

// How far the scores may drift before the target could be taken over, or `engage` could flip.
static double slack_of(const Ranking *ranking, const Candidate *chosen) {
    const wary_selector_def *def = &ranking->selector->def;
    const Profile *profile = ranking->mind->profile;
    double ratio = wy_max(def->switch_ratio, 1);
    double needed = wy_max(chosen->score + def->switch_delta, chosen->score * ratio);
    double slack = fabs(chosen->score - def->engage_above);
    for (uint32_t i = 0; i < ranking->ranker->candidates.count; i++) {
        const Candidate *rival = &ranking->ranker->candidates.items[i];
        bool contends = (rival != chosen) & (rival->dominant >= chosen->dominant);
        slack = wy_min(slack, contends ? (needed - rival->score) / ratio : WY_NEVER);
    }
    slack = wy_max(slack - 4 * WY_TOLERANCE * needed, 0);
    return profile->score_normalization == SCORE_WEIGHTS ? slack * profile->score_divisor : slack;
}

static bool is_due(const Span *span, const wary_selector_def *def, Choice *choice) {
    if (!(choice->flags & CHOICE_STARTED)) {
        choice->flags |= CHOICE_STARTED;
        choice->first_run = def->every > 1 ? (double)span->number : span->end;
        return true;
    }
    if (def->every == 1 && def->interval <= WY_INSTANT) {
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
    bool paused = span->start == span->end;
    bool restless = false;
    double slack = WY_NEVER;
    for (uint32_t i = 0; i < mind->profile->selector_count; i++) {
        const Selector *selector = &mind->profile->selectors[i];
        Choice *choice = &wy_choices(mind)[i];
        if ((!paused && is_due(span, &selector->def, choice)) || (choice->flags & CHOICE_URGENT)) {
            Ranking ranking = {.mind = mind, .selector = selector, .ranker = ranker, .now = span->end};
            wy_score_candidates(&ranking);
            const Candidate *chosen = decide(&ranking, &restless);
            wy_choose(&ranking, chosen);
            slack = chosen ? wy_min(slack, slack_of(&ranking, chosen)) : slack;
            choice->flags &= ~(uint32_t)CHOICE_URGENT;
            wy_announce(mind, selector->name, choice, span->end);
        }
        restless |= selector->restless;
    }
    mind->observer->slack = slack;
    bool again = paused || (restless && mind->records->count > 0);
    mind->observer->flags = (mind->observer->flags & ~(uint32_t)OBSERVER_CHOOSING) | (again ? OBSERVER_CHOOSING : 0U);
}

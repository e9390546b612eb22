// Picking from the ranked sites, and the rules for switching, which are a selector's.
#include "place/siting.h"

Obstacle wy_hold_obstacle(const Situation *situation, double held_score, double challenger_score) {
    const wary_place_def *def = &situation->place->def;
    double free_at = situation->held->chosen_at + def->switch_cooldown, now = situation->scene->span.end;
    if (!wy_reached(free_at, now)) {
        return (Obstacle){WARY_VERDICT_COOLDOWN, free_at - now, def->switch_cooldown};
    }
    return wy_draws_afresh(def->pick, def->keep)
               ? (Obstacle){WARY_VERDICT_BEST, 0, 0}
               : wy_margin_obstacle(held_score, challenger_score, def->switch_delta, def->switch_ratio);
}

const Site *wy_pick_site(const Siting *siting, const Situation *situation, uint32_t *draws) {
    const Scene *scene = situation->scene;
    const wary_place_def *def = &situation->place->def;
    const SortKey *ranked_hold = wy_ranked_hold(siting);
    const Site *held = ranked_hold ? &siting->sites.items[ranked_hold->index] : NULL;
    if (siting->pool == 0 ||
        (held && ranked_hold < siting->ranked.items + siting->pool && !wy_draws_afresh(def->pick, def->keep))) {
        return held;
    }
    uint32_t drawn = 0;
    if (siting->pool > 1) {
        uint64_t key = wy_hash(scene->globals->seed, wy_name(&scene->registry.names, situation->place->name)->hash);
        drawn = (uint32_t)(wy_random(wy_hash(wy_hash(key, wy_traits(scene, situation->slot)->serial), (*draws)++)) *
                           siting->pool);
    }
    const Site *challenger = &siting->sites.items[siting->ranked.items[drawn].index];
    return !held || wy_hold_obstacle(situation, held->score, challenger->score).verdict == WARY_VERDICT_BEST
               ? challenger
               : held;
}

static void announce(const Mind *mind, const Hold *hold) {
    wary_event *event = wy_emit(mind, WARY_EVENT_PLACE, mind->scene->span.end, 0);
    event->name = hold->name;
    event->score = hold->score;
    event->has_position = (hold->flags & HOLD_PLACED) != 0;
    wy_store(event->position, hold->position);
}

void wy_let_go(const Mind *mind, Hold *hold) {
    if (hold->flags & HOLD_PLACED) {
        *hold = (Hold){.due = hold->due, .name = hold->name, .flags = hold->flags & HOLD_WAITS, .draws = hold->draws};
        announce(mind, hold);
    }
}

bool wy_run_place(const Mind *mind, const Place *place, Siting *siting) {
    Hold *hold = wy_hold_of(mind->scene->actors, mind->slot, place->name);
    Situation situation;
    bool may_run = wy_size_up(mind, place, &situation) == LACKS_NOTHING;
    siting->ray_count = siting->work = 0;
    if (!WY_RESERVE_MORE(wy_allocator(mind->scene), *mind->outbox->events, 1) ||
        (may_run && !wy_rank_sites(siting, &situation, RANK_TO_CHOOSE))) {
        return false;
    }
    const Site *chosen = may_run ? wy_pick_site(siting, &situation, &hold->draws) : NULL;
    if (!chosen) {
        wy_let_go(mind, hold);
        return true;
    }
    hold->score = chosen->score;
    if (!chosen->is_held) {
        hold->position = chosen->position;
        hold->chosen_at = mind->scene->span.end;
        hold->flags |= HOLD_PLACED;
        announce(mind, hold);
    }
    return true;
}

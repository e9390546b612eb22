// Where a searcher goes next: the spot with the most weight for the walk, away from where its allies are going.
#include "search/sweep.h"

// Added to every walk, so that the spot at its feet does not always win.
static const double SETTING_OUT = 3;

// A spot that is nearer than this counts for less, or a searcher in the dark would shuffle from one to the next.
static const double LEAST_LEG = 4;

// What turning back costs, as a walk. Whether it does is judged this far along the way.
static const double TURNING_BACK = 16, FIRST_LEG = 3;

// A spot counts for less the nearer it is, within this, to an ally's goal; and for this share if an ally is nearer to
// it.
static const double GOALS_APART = 20, NEARER_ALLY = 0.5;

// One who can reach nothing that is suspect tries again after this, in case the belief has come down to him.
static const double SECONDS_TO_RETRY = 2;

// A goal that is given up takes the spots within this with it.
static const double GIVEN_UP_REACH = 4;

static void give_up_near(const Sweep *sweep, AreaId goal) {
    Vec3 place = wy_area_middle(sweep->atlas, goal);
    for (uint32_t i = 0; i < wy_page_of(sweep->atlas, goal)->areas->count; i++) {
        AreaId id = wy_area_id(goal >> 16, i);
        Spot *spot = wy_spot_at(sweep, id);
        if ((spot->flags & SPOT_SUSPECT) && wy_distance(wy_area_middle(sweep->atlas, id), place) <= GIVEN_UP_REACH) {
            wy_flag_spot(sweep->search, spot, SPOT_LIKELY, SPOT_SEEN);
            spot->seen_at = sweep->now;
        }
    }
}

bool wy_is_goal_spent(const Sweep *sweep) {
    const Searcher *searcher = sweep->searcher;
    Vec3 floor;
    AreaId goal = wy_area_under(sweep->atlas, searcher->goal, &floor);
    const Spot *spot = goal == NO_AREA ? NULL : wy_spot_at(sweep, goal);
    if (!spot || !(spot->flags & SPOT_SUSPECT) ||
        ((spot->flags & SPOT_SEEN) && sweep->search->news_time + spot->seen_at > searcher->chosen_at + 0.01)) {
        return true;
    }
    // The host may be unable to walk it there: a door is locked, or its own navigation differs.
    bool is_late = wy_reached(searcher->give_up_at, sweep->scene->span.end);
    if (is_late) {
        give_up_near(sweep, goal);
    }
    return is_late;
}

typedef struct Allies {
    Vec3 positions[WARY_MAX_SEARCHERS], goals[WARY_MAX_SEARCHERS];
    uint32_t count;
} Allies;

static void list_allies(const Sweep *sweep, Allies *allies) {
    allies->count = 0;
    for (uint32_t i = 0; i < sweep->search->member_count; i++) {
        uint32_t slot = wy_id_slot(sweep->search->members[i]);
        if (slot != sweep->slot) {
            allies->positions[allies->count] = wy_body(sweep->scene, slot)->position;
            allies->goals[allies->count++] =
                wy_searcher_goal(sweep->search, wy_searcher_of(sweep->scene->actors, slot));
        }
    }
}

static double share_left_by(const Allies *allies, Vec3 from, Vec3 place) {
    double share = 1, own = wy_distance(from, place);
    for (uint32_t i = 0; i < allies->count; i++) {
        share *= wy_clamp(wy_distance(allies->goals[i], place) / GOALS_APART, 0.01, 1);
        share *= wy_distance(allies->positions[i], place) < own ? NEARER_ALLY : 1;
    }
    return share;
}

// The cost of the turn that it would set out with, which is kept in the reach's note for those further on.
static double turning_cost(const Sweep *sweep, const Flood *flood, AreaId id) {
    Reached *reach = wy_reach_of(flood, id);
    const Reached *before = reach->parent == NO_AREA ? NULL : wy_reach_of(flood, reach->parent);
    if (before && before->walk >= FIRST_LEG) {
        reach->note = before->note;
    } else {
        Vec3 way = wy_sub(wy_area_middle(sweep->atlas, id), flood->start);
        double ahead = wy_dot(way, wy_widen(sweep->searcher->heading)) / wy_max(wy_length(way), WY_TOLERANCE);
        reach->note = (float)(TURNING_BACK * wy_max(-ahead, 0));
    }
    return reach->note;
}

// Returns how many are suspect.
static uint32_t find_greatest_weight(const Sweep *sweep, double *greatest) {
    const Search *search = sweep->search;
    uint32_t count = 0;
    *greatest = 0;
    for (uint32_t i = 0; i < search->spots.count; i++) {
        const Spot *spot = &search->spots.items[i];
        if (spot->flags & SPOT_SUSPECT) {
            count++;
            *greatest = wy_max(*greatest, wy_spot_weight(search, spot, sweep->now));
        }
    }
    sweep->work->areas += search->spots.count / 16;
    return count;
}

static AreaId find_best(const Sweep *sweep, Flood *flood, uint32_t suspects, double greatest_weight) {
    Allies allies;
    list_allies(sweep, &allies);
    AreaId best = NO_AREA;
    double best_score = 0;
    for (AreaId id; suspects > 0 && (id = wy_flood_next(flood)) != NO_AREA;) {
        double walk = SETTING_OUT + wy_reach_of(flood, id)->walk, turn = turning_cost(sweep, flood, id);
        const Spot *spot = wy_spot_at(sweep, id);
        if (greatest_weight <= best_score * walk) {
            break;
        }
        if (spot && (spot->flags & SPOT_SUSPECT)) {
            suspects--;
            double size = wy_cell_count(spot->footprint) / (double)(BLOCK_CELLS * BLOCK_CELLS);
            double stride = wy_min(wy_reach_of(flood, id)->walk / LEAST_LEG, 1);
            double score = size * stride * stride * wy_spot_weight(sweep->search, spot, sweep->now) / (walk + turn);
            score *= score > best_score ? share_left_by(&allies, flood->start, wy_area_middle(sweep->atlas, id)) : 0;
            best = score > best_score ? id : best;
            best_score = wy_max(best_score, score);
        }
    }
    sweep->work->areas += 2 * (uint64_t)flood->reached.count;
    return best;
}

// A few spots round a searcher can make each other suspect again as fast as he turns from one to the next, although
// nobody could hide so. If he has nothing better to do, he rules them all out at once.
static bool rule_out_pocket(const Sweep *sweep, const Flood *flood, AreaId best) {
    if (best == NO_AREA || !(wy_spot_at(sweep, best)->flags & SPOT_SEEN) ||
        wy_reach_of(flood, best)->walk > LEAST_LEG) {
        return false;
    }
    for (uint32_t i = 0; i < flood->reached.count; i++) {
        AreaId id = flood->reached.items[i];
        Spot *spot = wy_reach_of(flood, id)->walk <= 2 * LEAST_LEG ? wy_spot_at(sweep, id) : NULL;
        if (spot && (spot->flags & SPOT_SEEN)) {
            wy_flag_spot(sweep->search, spot, SPOT_SUSPECT, 0);
        }
    }
    return true;
}

static bool is_still_spreading(const Search *search) {
    bool spreads = false;
    for (uint32_t i = 0; i < search->spots.count; i++) {
        spreads |= (search->spots.items[i].flags & (SPOT_DUE | SPOT_SUSPECT | SPOT_SEEN)) == SPOT_DUE;
    }
    return spreads;
}

static int32_t choose_goal(const Sweep *sweep, bool *was_in_pocket) {
    Searcher *searcher = sweep->searcher;
    double greatest_weight;
    uint32_t suspects = find_greatest_weight(sweep, &greatest_weight);
    if (suspects == 0 && (sweep->search->flags & SEARCH_VISITED)) {
        wy_widen_belief(sweep);
        suspects = find_greatest_weight(sweep, &greatest_weight);
    }
    if (suspects == 0) {
        wy_drop_goal(searcher);
        return !(sweep->search->flags & SEARCH_VISITED) ? WARY_REASON_NONE
               : sweep->search->spots.count > 0         ? WARY_REASON_CLEARED
                                                        : WARY_REASON_UNREACHABLE;
    }
    Vec3 floor;
    AreaId own = wy_area_under(sweep->atlas, sweep->position, &floor);
    if (own == NO_AREA) {
        return WARY_REASON_NONE;
    }
    Flood *flood = &sweep->scratch->flood;
    sweep->atlas->uses_plane |= wy_is_plane_area(sweep->atlas, own);
    wy_flood_begin(flood, sweep->atlas, own, floor, 4 * sweep->search->radius);
    AreaId best = find_best(sweep, flood, suspects, greatest_weight);
    sweep->work->goals++;
    if (was_in_pocket && rule_out_pocket(sweep, flood, best)) {
        *was_in_pocket = true;
        return WARY_REASON_NONE;
    }
    if (best == NO_AREA) {
        wy_drop_goal(searcher);
        searcher->give_up_at = sweep->scene->span.end + SECONDS_TO_RETRY;
        return is_still_spreading(sweep->search) ? WARY_REASON_NONE : WARY_REASON_UNREACHABLE;
    }
    searcher->goal = wy_area_middle(sweep->atlas, best);
    searcher->chosen_at = sweep->scene->span.end;
    searcher->give_up_at = wy_patience_for(sweep, wy_reach_of(flood, best)->walk);
    searcher->flags |= SEARCHER_HAS_GOAL;
    return WARY_REASON_NONE;
}

int32_t wy_choose_goal(const Sweep *sweep) {
    bool was_in_pocket = false;
    int32_t reason = choose_goal(sweep, &was_in_pocket);
    return was_in_pocket ? choose_goal(sweep, NULL) : reason;
}

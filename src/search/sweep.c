// The order of a searcher's turn, and who goes to where the news came from.
#include "search/sweep.h"

// Allies take their turns at different moments, and need not each spread the belief.
static const double SECONDS_BETWEEN_SPREADS = 0.24;

// The origin has been visited once someone is this near.
static const double VISITING_DISTANCE = 2;

// What a route is counted as.
enum { ROUTE_WORK = 400 };

// The way that it has gone since its latest turn; or if it stands, the way to its goal.
static Vec3 heading_of(const Scene *scene, uint32_t slot, const Search *search, double persistence) {
    const Searcher *searcher = wy_searcher_of(scene->actors, slot);
    const Body *body = wy_body(scene, slot);
    Vec3 ways[] = {wy_add(wy_sub(body->position, searcher->was_at), wy_scale(wy_widen(searcher->heading), persistence)),
                   wy_sub(wy_searcher_goal(search, searcher), body->position), wy_widen(body->facing)};
    for (uint32_t i = 0; i < WY_COUNT(ways); i++) {
        Vec3 way = wy_level_part(scene->up, ways[i]);
        if (wy_length(way) > 0.05) {
            return wy_scale(way, 1 / wy_length(way));
        }
    }
    return (Vec3){0, 0, 0};
}

Vec3 wy_searcher_look(const Scene *scene, uint32_t slot, const Search *search) {
    const double ahead = 5, persistence = 0.2;
    const Searcher *searcher = wy_searcher_of(scene->actors, slot);
    return searcher->flags & SEARCHER_GLANCES
               ? searcher->glance
               : wy_add(wy_eye_of(scene, slot), wy_scale(heading_of(scene, slot, search, persistence), ahead));
}

static void end_visit(const Sweep *sweep) {
    Search *search = sweep->search;
    double investigate = sweep->profile->def.search->investigate;
    search->flags |= SEARCH_VISITED;
    if (search->stage < WARY_ALERTED) {
        search->until = wy_min(search->until, sweep->scene->span.end + investigate);
    }
}

static bool should_visit(const Sweep *sweep) {
    const Search *search = sweep->search;
    double own = wy_distance(sweep->position, search->origin);
    bool should = !(search->flags & SEARCH_VISITED);
    for (uint32_t i = 0; should && i < search->member_count; i++) {
        uint32_t slot = wy_id_slot(search->members[i]);
        should = !(wy_searcher_of(sweep->scene->actors, slot)->flags & SEARCHER_VISITS) &&
                 wy_distance(wy_body(sweep->scene, slot)->position, search->origin) >= own;
    }
    return should;
}

// The nearest goes to where the news came from, even if it can see that nobody is there. False if memory ran out.
static bool begin_visit(const Sweep *sweep) {
    Way way = {
        .from = sweep->position, .to = sweep->search->origin, .radius = 4 * sweep->search->radius, .kind = WAY_WALK};
    if (!wy_find_ways(sweep->scene->ground, &way, 1)) {
        return false;
    }
    sweep->work->areas += ROUTE_WORK;
    if (way.outcome == WARY_ROUTE_FOUND) {
        sweep->searcher->flags = (sweep->searcher->flags & ~(uint32_t)SEARCHER_HAS_GOAL) | SEARCHER_VISITS;
        sweep->searcher->give_up_at = wy_patience_for(sweep, way.length);
    } else if (way.outcome != WARY_ROUTE_NO_START) {
        end_visit(sweep);
    }
    return true;
}

static bool update_visit(const Sweep *sweep) {
    Searcher *searcher = sweep->searcher;
    bool is_late = (searcher->flags & SEARCHER_VISITS) && wy_reached(searcher->give_up_at, sweep->scene->span.end);
    if (!(sweep->search->flags & SEARCH_VISITED) &&
        (is_late || wy_is_within(sweep, sweep->search->origin, VISITING_DISTANCE))) {
        end_visit(sweep);
    }
    if ((sweep->search->flags & SEARCH_VISITED) && (searcher->flags & SEARCHER_VISITS)) {
        wy_drop_goal(searcher);
    }
    bool has_started = sweep->search->cell_size > 0 && sweep->now >= FRESH_SECONDS;
    return !has_started || !should_visit(sweep) || begin_visit(sweep);
}

// Returns why the search must end for this searcher, or WARY_REASON_NONE.
static int32_t sweep_ground(const Sweep *sweep) {
    const Search *search = sweep->search;
    const Searcher *searcher = sweep->searcher;
    bool is_starting = search->cell_size != sweep->atlas->frame.cell_size;
    sweep->atlas->uses_plane = search->flags & SEARCH_ON_PLANE;
    if (is_starting || wy_reached(search->spread_at + SECONDS_BETWEEN_SPREADS, sweep->scene->span.end)) {
        wy_spread_belief(sweep);
    }
    wy_look_around(sweep);
    bool needs_goal = !is_starting && sweep->now >= FRESH_SECONDS && !(searcher->flags & SEARCHER_VISITS) &&
                      (searcher->flags & SEARCHER_HAS_GOAL ? wy_is_goal_spent(sweep)
                                                           : wy_reached(searcher->give_up_at, sweep->scene->span.end));
    return needs_goal ? wy_choose_goal(sweep) : WARY_REASON_NONE;
}

bool wy_take_search_turn(const Parties *parties, uint32_t slot, SearchScratch **scratch, SearchWork *work) {
    const Scene *scene = parties->scene;
    Mind mind = wy_party_mind(parties, slot);
    Search *search = wy_search_of(parties->searches, scene->actors, slot);
    Searcher *searcher = wy_searcher_of(scene->actors, slot);
    if (!searcher || !search || !mind.profile->def.search) {
        return true;
    }
    *scratch = *scratch ? *scratch : wy_allocate_zeroed(wy_allocator(scene), sizeof **scratch);
    if (!*scratch || !WY_RESERVE_MORE(wy_allocator(scene), *mind.outbox->events, 1)) {
        return false;
    }
    Sweep sweep = {.scene = scene,
                   .profile = mind.profile,
                   .slot = slot,
                   .position = wy_body(scene, slot)->position,
                   .searcher = searcher,
                   .search = search,
                   .scratch = *scratch,
                   .atlas = &(*scratch)->atlas,
                   .work = work,
                   .now = (float)wy_max(scene->span.end - search->news_time, 0)};
    searcher->heading = wy_narrow(heading_of(scene, slot, search, 0));
    searcher->was_at = sweep.position;
    if (!update_visit(&sweep)) {
        return false;
    }
    wy_atlas_open(sweep.atlas, scene->ground);
    int32_t reason = sweep_ground(&sweep);
    if (!wy_atlas_close(sweep.atlas)) {
        // A belief with a hole in it would be wrong for good, so it starts again from the news.
        wy_drop_belief(search);
        return false;
    }
    if (reason != WARY_REASON_NONE) {
        wy_leave_search(parties->searches, &mind, reason);
    }
    return true;
}

void wy_search_scratch_free(const Allocator *allocator, SearchScratch **scratch) {
    SearchScratch *own = *scratch;
    if (own) {
        wy_atlas_free(allocator, &own->atlas);
        wy_flood_free(allocator, &own->flood);
        WY_RELEASE(allocator, own->keys);
        WY_RELEASE(allocator, own->spots);
        WY_RELEASE(allocator, own->probes);
        WY_RELEASE(allocator, own->areas);
        WY_RELEASE(allocator, own->rays);
        WY_RELEASE(allocator, own->staging);
        wy_free(allocator, own);
        *scratch = NULL;
    }
}

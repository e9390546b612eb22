// A* over portals. Each crossing carries the funnel of the shortest line that leads to it, so its cost is the length of
// that line and not of a zigzag between portals, and the corridor that wins is the one round the right side of things.
#include "ground/funnel.h"

// A search gives up after this many crossings. It counts work and not time, so it ends alike everywhere.
enum { MOST_CROSSINGS = 100000 };

// A search that passes this many is also tried from its other end, and again at each multiple.
enum { FIRST_BUDGET = 1024, BUDGET_GROWTH = 8 };

// Sound is not followed further than this out of its way.
static const double LONGEST_DETOUR = 200;

// Tightening can shorten a way of sound by about this share, and this many cells.
static const double SHARE_TO_GAIN = 0.03, CELLS_TO_GAIN = 1;

typedef struct Search {
    Ground *ground;
    Way *way;
    const Footing *goal;
    double straight; // between its ends
    double radius;
    double highest_sill; // of a portal that is high above its floors
    bool walks, may_use_plane, is_backwards;
    bool was_cut_short; // something was passed over for its length
    bool is_out_of_memory;
} Search;

// Greater is better, and under 0 is of no use.
static double worth_of(const Search *search, double length, double passes) {
    const Way *way = search->way;
    if (search->walks) {
        return search->radius - length;
    }
    double extra =
        length * (1 - SHARE_TO_GAIN) - CELLS_TO_GAIN * wy_rules(search->ground)->cell_size - search->straight;
    double counted = wy_sound_length(way->distance, extra, way->detour);
    // A way is never shorter than straight, but those that are nearly so must still come in order.
    double least_counted = wy_max(counted, way->distance);
    if (way->kind == WAY_SHOUT) {
        return extra > LONGEST_DETOUR || least_counted > search->radius * passes ? -1
                                                                                 : search->radius * passes - counted;
    }
    bool could_win = (search->radius - least_counted) * passes > way->least * search->radius;
    return extra > LONGEST_DETOUR || !could_win ? -1 : (search->radius - counted) * passes;
}

static void bend_at(Bend *bend, double along, double height) {
    along = wy_max(along, bend->along);
    *bend = (Bend){along, height, bend->length + wy_hypotenuse(along - bend->along, height - bend->height)};
}

// The whole length of a way that passes `point`, `along` the ground from its start, between two heights.
static double estimate(const Search *search, Bend *bend, Vec2 point, double along, double low, double high) {
    Vec3 goal = search->goal->entry;
    double total = along + wy_flat_distance(point, wy_flat(goal));
    if (wy_min(bend->height, goal.z) < low || wy_max(bend->height, goal.z) > high) {
        double share = along > bend->along ? (along - bend->along) / (total - bend->along) : 0;
        double height = bend->height + (goal.z - bend->height) * share;
        if (height < low || height > high) {
            bend_at(bend, along, wy_clamp(height, low, high));
        }
    }
    return bend->length + wy_hypotenuse(wy_max(total - bend->along, 0), goal.z - bend->height);
}

// Where the search keeps 1 more than the number of its best crossing of each of a tile's portals, then each of its
// link ends, and then its first into each patch.
static uint32_t first_mark(Search *search, Tile *tile) {
    Ground *ground = search->ground;
    if (tile->search != ground->search) {
        uint32_t count = tile->portal_count + tile->link_end_count + tile->patch_count;
        if (!WY_RESERVE_MORE(ground->allocator, ground->marks, count + 1)) {
            search->is_out_of_memory = true;
            return 0;
        }
        tile->search = ground->search;
        tile->first_mark = ground->marks.count;
        memset(ground->marks.items + tile->first_mark, 0, count * sizeof(uint32_t));
        ground->marks.count += count;
    }
    return tile->first_mark;
}

// Keeps a crossing if it is of use, and better than the one at `mark`, which may be NULL.
static void offer(Search *search, Crossing *crossing, double length, uint32_t *mark) {
    Ground *ground = search->ground;
    crossing->worth = worth_of(search, length, crossing->passes);
    search->was_cut_short |= crossing->worth < 0;
    uint32_t number = mark && *mark ? *mark - 1 : ground->crossings.count;
    if (crossing->worth < 0 ||
        (number < ground->crossings.count && ground->crossings.items[number].worth >= crossing->worth)) {
        return;
    }
    if (!WY_RESERVE_MORE(ground->allocator, ground->crossings, 1) ||
        !WY_RESERVE_MORE(ground->allocator, ground->frontier, 1)) {
        search->is_out_of_memory = true;
        return;
    }
    ground->crossings.count += number == ground->crossings.count;
    ground->crossings.items[number] = *crossing;
    if (mark) {
        *mark = number + 1;
    }
    // Of equals, the newest is nearest the goal.
    wy_heap_push(&ground->frontier, (SortKey){wy_sort_bits(-crossing->worth), ~number, number});
}

static bool is_done(const Search *search, uint32_t mark) {
    return mark && search->ground->crossings.items[mark - 1].is_done;
}

static bool may_enter(const Search *search, const Tile *tile, uint32_t patch) {
    return search->may_use_plane || !(tile->patches[patch].flags & PATCH_ON_PLANE);
}

static bool may_take(const Search *search, const Patch *patch, const Portal *portal) {
    if (search->walks || !(portal->flags & PORTAL_IS_HIGH)) {
        return !search->walks || (portal->flags & PORTAL_WALKS);
    }
    double edge = wy_patch_edge(patch, portal->side), middle = (portal->first + portal->last) / 2.0;
    double floor =
        wy_side_axis(portal->side) ? wy_patch_floor(patch, middle, edge) : wy_patch_floor(patch, edge, middle);
    return floor + portal->low / PORTAL_HEIGHT_PARTS <= search->highest_sill;
}

static Crossing following(const Search *search, uint32_t parent, CrossingKind kind) {
    const Crossing *before = &search->ground->crossings.items[parent];
    return (Crossing){.funnel = before->funnel,
                      .bend = before->bend,
                      .passes = before->passes,
                      .tile = before->tile,
                      .parent = parent,
                      .came_by = NO_PORTAL,
                      .kind = (uint8_t)kind};
}

// `crossing` has its portal, and where that leads.
static void offer_portal(Search *search, Crossing *crossing, uint32_t *mark) {
    const Ground *ground = search->ground;
    const Crossing *before = &ground->crossings.items[crossing->parent];
    const Patch *patch = &before->tile->patches[before->patch];
    const Portal *portal = &crossing->portal;
    // A door that is thick or aslant lies in several portals in a row, and counts once.
    if (portal->panel && portal->panel != before->portal.panel && !search->walks) {
        crossing->passes *= wy_panel_passes(ground, portal->panel);
    }
    Vec2 left, right, point;
    double boundary = wy_patch_boundary(patch, portal->side);
    wy_gate_ends(ground, before->tile, portal->side, boundary, wy_portal_first(portal), wy_portal_last(portal), &left,
                 &right);
    wy_funnel_pass(&crossing->funnel, left, right);
    double along =
        wy_funnel_length(&crossing->funnel, wy_side_axis(portal->side), wy_flat(search->goal->entry), &point);
    // A walk's hills are left out. They add little, and estimates of them are so uneven that routes would wobble.
    double floor = 0, low = -WY_NEVER, high = WY_NEVER;
    if (!search->walks) {
        floor = wy_floor_at(ground, before->tile, patch, point);
        wy_portal_heights(portal, &low, &high);
    }
    offer(search, crossing, estimate(search, &crossing->bend, point, along, floor + low, floor + high), mark);
}

static void reach_point(Crossing *crossing, Vec3 point) {
    Funnel *funnel = &crossing->funnel;
    wy_funnel_pass(funnel, wy_flat(point), wy_flat(point));
    wy_funnel_turn(funnel, wy_flat(point));
    bend_at(&crossing->bend, funnel->length, point.z);
}

static bool find_link_end(Search *search, uint32_t end, Footing *footing) {
    Vec3 place = search->ground->state->links.items[end / 2].ends[end % 2];
    wary_status status = wy_find_footing(search->ground, place, search->walks, footing);
    search->is_out_of_memory |= status == WARY_OUT_OF_MEMORY;
    return status == WARY_OK;
}

static bool is_near_patch(const Ground *ground, const Tile *tile, const Patch *patch, Vec3 place) {
    Vec2 cells = wy_to_cells(ground, tile->at, wy_flat(wy_to_ground(ground, place)));
    return cells.x >= patch->low[0] - TILE_BORDER && cells.x <= patch->high[0] + TILE_BORDER &&
           cells.y >= patch->low[1] - TILE_BORDER && cells.y <= patch->high[1] + TILE_BORDER;
}

static void offer_link(Search *search, uint32_t parent, uint32_t end, uint32_t *mark) {
    const Ground *ground = search->ground;
    const Link *link = &ground->state->links.items[end / 2];
    Crossing crossing = following(search, parent, CROSSING_LINK);
    uint32_t patch = ground->crossings.items[parent].patch;
    bool is_open =
        search->walks ? link->walkable && !(link->one_way && end % 2 != search->is_backwards) : link->passes_sound > 0;
    Footing near, far;
    if (!is_open || !is_near_patch(ground, crossing.tile, &crossing.tile->patches[patch], link->ends[end % 2]) ||
        !find_link_end(search, end, &near) || near.tile != crossing.tile || near.patch != patch ||
        !find_link_end(search, end ^ 1, &far) || !may_enter(search, far.tile, far.patch)) {
        return;
    }
    reach_point(&crossing, near.entry);
    Vec2 exit = wy_flat(far.entry);
    crossing.funnel =
        (Funnel){exit, exit, exit, exit, exit, crossing.funnel.length + wy_flat_distance(crossing.funnel.apex, exit)};
    bend_at(&crossing.bend, crossing.funnel.length, far.entry.z);
    crossing.bend.length += link->extra_length;
    crossing.passes *= search->walks ? 1 : link->passes_sound;
    crossing.tile = far.tile;
    crossing.patch = far.patch;
    crossing.link_end = end;
    offer(search, &crossing, crossing.bend.length + wy_distance(far.entry, search->goal->entry), mark);
}

// Sound takes no second way into a patch unless that is louder, which saves a third of the work. Rays straighten the
// slight bends that this leaves, as they cannot for a walk.
static bool is_worth_entering(const Search *search, const Tile *tile, uint32_t patch, uint32_t visit, double passes) {
    bool is_dead_end = (tile->patches[patch].flags & PATCH_IS_NICHE) && tile->link_end_count == 0 &&
                       (tile != search->goal->tile || patch != search->goal->patch);
    return !is_dead_end && may_enter(search, tile, patch) &&
           (!visit || search->walks || search->ground->crossings.items[visit - 1].passes < passes);
}

static void expand(Search *search, uint32_t number) {
    const Ground *ground = search->ground;
    const Crossing at = ground->crossings.items[number];
    Tile *tile = at.tile;
    uint32_t patch = at.patch, marks = first_mark(search, tile);
    if (search->is_out_of_memory) {
        return;
    }
    // A patch is convex, so there is never a reason to step out of one and straight back.
    const Crossing *before = &ground->crossings.items[at.parent];
    uint32_t came_from = at.kind == CROSSING_PORTAL && before->tile == tile ? before->patch : UINT32_MAX;
    uint32_t *visits = &ground->marks.items[marks + tile->portal_count + tile->link_end_count];
    visits[patch] =
        visits[patch] && ground->crossings.items[visits[patch] - 1].passes >= at.passes ? visits[patch] : number + 1;
    if (tile == search->goal->tile && patch == search->goal->patch) {
        Crossing last = following(search, number, CROSSING_GOAL);
        reach_point(&last, search->goal->entry);
        offer(search, &last, last.bend.length, NULL);
    }
    for (uint32_t i = tile->patches[patch].first_portal; i < tile->patches[patch + 1].first_portal; i++) {
        const Portal *portal = &tile->portals[i];
        bool leaves = portal->flags & PORTAL_LEAVES_TILE;
        if ((leaves ? i == at.came_by
                    : portal->to == came_from ||
                          !is_worth_entering(search, tile, portal->to, visits[portal->to], at.passes)) ||
            !may_take(search, &tile->patches[patch], portal) || is_done(search, ground->marks.items[marks + i])) {
            continue;
        }
        Crossing next = following(search, number, leaves ? CROSSING_TILE_EDGE : CROSSING_PORTAL);
        next.portal = *portal;
        next.patch = portal->to;
        offer_portal(search, &next, &ground->marks.items[marks + i]);
    }
    for (uint32_t i = 0; i < tile->link_end_count; i++) {
        uint32_t *mark = &ground->marks.items[marks + tile->portal_count + i];
        if (!is_done(search, *mark)) {
            offer_link(search, number, tile->link_ends[i], mark);
        }
    }
}

// The part of a portal that an entrance of the next tile shares.
static Portal shared_part(Portal portal, const Portal *entrance) {
    if (entrance->first > portal.first) {
        portal.first = entrance->first;
        portal.flags = (uint8_t)((portal.flags & ~PORTAL_OPEN_AT_FIRST) | (entrance->flags & PORTAL_OPEN_AT_FIRST));
    }
    if (entrance->last < portal.last) {
        portal.last = entrance->last;
        portal.flags = (uint8_t)((portal.flags & ~PORTAL_OPEN_AT_LAST) | (entrance->flags & PORTAL_OPEN_AT_LAST));
    }
    return portal;
}

// The next tile is asked for only now, so a search builds none that it does not enter.
static void enter_next_tile(Search *search, uint32_t number) {
    Ground *ground = search->ground;
    const Crossing *edge = &ground->crossings.items[number];
    Portal portal = edge->portal;
    uint32_t parent = edge->parent, side = wy_opposite_side(portal.side);
    int32_t at[2] = {edge->tile->at[0], edge->tile->at[1]};
    at[wy_side_axis(side)] += wy_side_goes_up(portal.side) ? 1 : -1;
    Tile *tile = wy_tile_at(ground, at[0], at[1]);
    search->is_out_of_memory |= !tile;
    for (uint32_t i = tile ? tile->first_entrance[side] : 0; tile && i < tile->first_entrance[side + 1]; i++) {
        Entrance entrance = tile->entrances[i];
        const Portal *theirs = &tile->portals[entrance.portal];
        if (theirs->to != portal.to || theirs->first > portal.last || theirs->last < portal.first ||
            !may_enter(search, tile, entrance.patch)) {
            continue;
        }
        bool is_whole = theirs->first <= portal.first && theirs->last >= portal.last;
        Crossing next = is_whole ? ground->crossings.items[number] : following(search, parent, CROSSING_PORTAL);
        next.kind = CROSSING_PORTAL;
        next.portal = shared_part(portal, theirs);
        next.tile = tile;
        next.patch = entrance.patch;
        next.came_by = theirs->first >= portal.first && theirs->last <= portal.last ? entrance.portal : NO_PORTAL;
        if (is_whole) {
            ground->crossings.items[number] = next;
            expand(search, number);
            return;
        }
        offer_portal(search, &next, NULL);
    }
}

// Sound does not go over a tall wall from one room to the next, but it does come down from a balcony or a drone.
static double highest_sill_for(const Ground *ground, const Footing *end) {
    double floor = wy_floor_at(ground, end->tile, &end->tile->patches[end->patch], wy_flat(end->entry));
    return wy_max(floor + wy_rules(ground)->max_sill, end->point.z);
}

typedef enum Ending { ENDING_FOUND, ENDING_EXHAUSTED, ENDING_OVER_BUDGET, ENDING_OUT_OF_MEMORY } Ending;

static Ending run_search(Search *search, const Footing *from, const Footing *to, uint32_t budget, uint32_t *goal) {
    Ground *ground = search->ground;
    search->goal = to;
    search->was_cut_short = false;
    ground->search++;
    ground->crossings.count = ground->marks.count = ground->frontier.count = 0;
    Vec2 start = wy_flat(from->entry);
    Crossing first = {.funnel = {start, start, start, start, start, 0},
                      .bend = {.height = from->entry.z},
                      .passes = 1,
                      .tile = from->tile,
                      .patch = from->patch,
                      .came_by = NO_PORTAL};
    offer(search, &first, wy_distance(from->entry, to->entry), NULL);
    while (ground->frontier.count > 0 && ground->crossings.count < budget && !search->is_out_of_memory) {
        *goal = wy_heap_pop(&ground->frontier).index;
        Crossing *crossing = &ground->crossings.items[*goal];
        if (crossing->is_done) {
            continue;
        }
        crossing->is_done = true;
        if (crossing->kind == CROSSING_GOAL) {
            return ENDING_FOUND;
        }
        if (crossing->kind == CROSSING_TILE_EDGE) {
            enter_next_tile(search, *goal);
        } else {
            expand(search, *goal);
        }
    }
    return search->is_out_of_memory     ? ENDING_OUT_OF_MEMORY
           : ground->frontier.count > 0 ? ENDING_OVER_BUDGET
                                        : ENDING_EXHAUSTED;
}

bool wy_find_corridor(Ground *ground, Way *way, const Footing ends[2], uint32_t *goal) {
    bool walks = way->kind == WAY_WALK;
    // A level with floors of its own may have a chasm, which the plane must not bridge.
    Search search = {.ground = ground,
                     .way = way,
                     .straight = wy_distance(way->from, way->to),
                     .radius = wy_min(way->radius, 1e7),
                     .highest_sill = wy_max(highest_sill_for(ground, &ends[0]), highest_sill_for(ground, &ends[1])),
                     .walks = walks,
                     .may_use_plane = !walks || wy_is_on_plane(&ends[0]) || wy_is_on_plane(&ends[1])};
    Ending ending = run_search(&search, &ends[0], &ends[1], FIRST_BUDGET, goal);
    // If the goal is shut in, a search from there soon shows it, while this one would flood all the open ground.
    for (uint32_t budget = FIRST_BUDGET; ending == ENDING_OVER_BUDGET && budget < MOST_CROSSINGS;) {
        search.is_backwards = true;
        ending = run_search(&search, &ends[1], &ends[0], budget, goal);
        if (ending == ENDING_FOUND || ending == ENDING_OVER_BUDGET) {
            budget = ending == ENDING_FOUND || budget > MOST_CROSSINGS / BUDGET_GROWTH ? MOST_CROSSINGS
                                                                                       : budget * BUDGET_GROWTH;
            search.is_backwards = false;
            ending = run_search(&search, &ends[0], &ends[1], budget, goal);
        }
    }
    way->outcome = ending == ENDING_FOUND                                ? WARY_ROUTE_FOUND
                   : ending == ENDING_EXHAUSTED && !search.was_cut_short ? WARY_ROUTE_UNREACHABLE
                                                                         : WARY_ROUTE_TOO_FAR;
    way->passes = ending == ENDING_FOUND ? ground->crossings.items[*goal].passes : 0;
    return ending != ENDING_OUT_OF_MEMORY;
}

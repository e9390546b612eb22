// The belief's sheets, and its spreading: a front that moves over the ground at the target's speed.
//
// A spot that has been seen empty becomes suspect again from its neighbours, so only a way that is watched holds it
// back.
#include "search/sweep.h"

// Where news is not on any floor, the areas this near to it are taken instead.
static const double NEAREST_FLOOR = 3;

// An area is suspect from when he could be at its edge, and not its middle. Or a searcher at his heels would see the
// whole belief empty, with the target just beyond it.
static const double HEAD_START = 2.5;

// Whether a way goes against his course is judged this far along it.
static const double FIRST_STRETCH = 3;

// A target who has outrun the belief is taken to be this far ahead of it.
static const double MISJUDGED_SECONDS = 4;

// Two floors that are this near in height are taken for the same.
static const double SAME_STOREY = 1;

// What the old spots said of the same floor. A way may have opened, so a suspect one spreads again.
static Spot carried_over(const Sweep *sweep, Footprint footprint, const Spot *old, uint32_t count) {
    Spot spot = {.footprint = footprint};
    for (const Spot *from = old; from < old + count; from++) {
        if (wy_block_of(from->footprint) == wy_block_of(footprint) && (from->footprint.cells & footprint.cells) &&
            fabs((double)from->footprint.floor - footprint.floor) < SAME_STOREY &&
            (!spot.flags || (from->flags & SPOT_SUSPECT))) {
            spot = *from;
            spot.footprint = footprint;
        }
    }
    if (spot.flags & SPOT_SUSPECT) {
        spot.flags |= SPOT_DUE;
        spot.arrival = sweep->now;
    }
    return spot;
}

// Gives a sheet a spot for each of the areas that its tile now has.
static bool fit_sheet(const Sweep *sweep, uint32_t index, const TileAreas *areas) {
    Search *search = sweep->search;
    Sheet *sheet = &search->sheets.items[index];
    const Allocator *allocator = sweep->atlas->allocator;
    if (!WY_RESERVE(allocator, sweep->scratch->spots, sheet->count + 1) ||
        !WY_RESERVE_MORE(allocator, search->spots, areas->count + 1) || !search->spots.items) {
        return wy_sweep_fits(sweep, false);
    }
    Spot *spots = search->spots.items + sheet->first, *old = sweep->scratch->spots.items;
    wy_copy_items(old, spots, sheet->count, sizeof *spots);
    memmove(spots + areas->count, spots + sheet->count,
            (search->spots.count - sheet->first - sheet->count) * sizeof *spots);
    for (uint32_t i = 0; i < areas->count; i++) {
        spots[i] = carried_over(sweep, areas->areas[i].footprint, old, sheet->count);
        wy_count_spot(search, &spots[i], 1);
    }
    for (uint32_t i = 0; i < sheet->count; i++) {
        wy_count_spot(search, &old[i], -1);
    }
    for (uint32_t later = index + 1; later < search->sheets.count; later++) {
        search->sheets.items[later].first += areas->count - sheet->count;
    }
    search->spots.count += areas->count - sheet->count;
    sheet->count = areas->count;
    sheet->fingerprint = areas->fingerprint;
    sheet->due = 0;
    return true;
}

void wy_find_sheet(const Sweep *sweep, uint32_t number) {
    AtlasPage *page = &sweep->atlas->pages.items[number];
    page->note = NOTE_NO_SHEET;
    for (uint32_t i = 0; i < sweep->search->sheets.count; i++) {
        const Sheet *sheet = &sweep->search->sheets.items[i];
        if (sheet->at[0] == page->tile->at[0] && sheet->at[1] == page->tile->at[1]) {
            bool fits = (sheet->fingerprint == page->areas->fingerprint && sheet->count == page->areas->count) ||
                        fit_sheet(sweep, i, page->areas);
            page->note = fits ? NOTE_FIRST_SHEET + i : NOTE_NO_SHEET;
            return;
        }
    }
}

uint32_t wy_open_sheet(const Sweep *sweep, uint32_t sheet) {
    const int32_t *at = sweep->search->sheets.items[sheet].at;
    uint32_t page = wy_atlas_page(sweep->atlas, at[0], at[1]);
    if (page && sweep->atlas->pages.items[page - 1].note == NOTE_UNKNOWN) {
        wy_find_sheet(sweep, page - 1);
    }
    return page && sweep->atlas->pages.items[page - 1].note == NOTE_FIRST_SHEET + sheet ? page : 0;
}

// As wy_spot_at(), but it adds the sheet if there is none.
static Spot *make_spot(const Sweep *sweep, AreaId id) {
    Search *search = sweep->search;
    Spot *spot = wy_spot_at(sweep, id);
    if (spot || sweep->atlas->is_out_of_memory ||
        !wy_sweep_fits(sweep, WY_RESERVE_MORE(sweep->atlas->allocator, search->sheets, 1))) {
        return spot;
    }
    AtlasPage *page = wy_page_of(sweep->atlas, id);
    search->sheets.items[search->sheets.count++] =
        (Sheet){.at = {page->tile->at[0], page->tile->at[1]}, .first = search->spots.count};
    wy_find_sheet(sweep, id >> 16);
    return wy_spot_at(sweep, id);
}

void wy_make_due(const Sweep *sweep, AreaId id, double arrival) {
    Spot *spot = wy_spot_at(sweep, id);
    Sheet *sheet = &sweep->search->sheets.items[wy_page_of(sweep->atlas, id)->note - NOTE_FIRST_SHEET];
    spot->flags |= SPOT_DUE;
    spot->arrival = (float)arrival;
    sheet->due = spot->arrival < sheet->due ? spot->arrival : sheet->due;
}

static void seed(const Sweep *sweep, AreaId id, double walk) {
    Spot *spot = make_spot(sweep, id);
    if (spot) {
        wy_flag_spot(sweep->search, spot, 0, SPOT_SUSPECT | SPOT_LIKELY | SPOT_REACHED);
        spot->walk = (float)walk;
        wy_make_due(sweep, id, -wy_crossing_seconds(sweep, HEAD_START));
    }
}

// Seeds the areas within `reach` of the origin, on its own storey, and returns the nearest.
static AreaId seed_around(const Sweep *sweep, double reach) {
    Atlas *atlas = sweep->atlas;
    Vec3 origin = sweep->search->origin, up = sweep->scene->up, corner = {reach, reach, reach};
    TileRange range = wy_tiles_between(atlas->ground, wy_sub(origin, corner), wy_add(origin, corner));
    AreaId nearest = NO_AREA;
    double least = WY_NEVER;
    for (int32_t y = range.low[1]; y <= range.high[1]; y++) {
        for (int32_t x = range.low[0]; x <= range.high[0]; x++) {
            uint32_t page = wy_atlas_page(atlas, x, y), count = page ? atlas->pages.items[page - 1].areas->count : 0;
            sweep->work->areas += count / 8;
            for (AreaId id = wy_area_id(page - 1, 0); count > 0; id++, count--) {
                Vec3 way = wy_sub(wy_area_middle(atlas, id), origin);
                double distance = wy_length(way);
                if (distance <= reach && fabs(wy_dot(way, up)) <= 2 * SAME_STOREY &&
                    (atlas->uses_plane || !wy_is_plane_area(atlas, id))) {
                    seed(sweep, id, distance);
                    nearest = distance < least ? id : nearest;
                    least = wy_min(least, distance);
                }
            }
        }
    }
    return nearest;
}

// A noise that is misplaced may be taken for the wrong room, so its error reaches through walls.
static void start_belief(const Sweep *sweep) {
    Search *search = sweep->search;
    Atlas *atlas = sweep->atlas;
    wy_drop_belief(search);
    search->cell_size = atlas->frame.cell_size;
    Vec3 floor;
    AreaId own = wy_area_under(atlas, sweep->position, &floor), first = wy_area_under(atlas, search->origin, &floor);
    // News that is misplaced over a chasm, or outside the walls, is not on the plane beneath.
    bool is_on_level = own != NO_AREA && !wy_is_plane_area(atlas, own);
    if (first != NO_AREA && is_on_level && wy_is_plane_area(atlas, first) &&
        wy_distance(floor, search->origin) > 2 * SAME_STOREY) {
        first = NO_AREA;
    }
    atlas->uses_plane = !is_on_level || (first != NO_AREA && wy_is_plane_area(atlas, first));
    search->flags |= atlas->uses_plane ? SEARCH_ON_PLANE : 0U;
    search->origin = first == NO_AREA ? search->origin : floor;
    double reach = first == NO_AREA ? wy_max(search->uncertainty, NEAREST_FLOOR) : search->uncertainty;
    AreaId nearest = reach > atlas->frame.cell_size && wy_length(search->origin) <= 2 * WARY_MAX_COORDINATE
                         ? seed_around(sweep, wy_min(reach, 2 * TILE_CELLS * atlas->frame.cell_size))
                         : NO_AREA;
    if (first != NO_AREA) {
        seed(sweep, first, 0);
    } else if (nearest != NO_AREA) {
        search->origin = wy_area_middle(atlas, nearest);
    }
}

static void queue(const Sweep *sweep, AreaId id, float arrival) {
    if (wy_sweep_fits(sweep, WY_RESERVE_MORE(sweep->atlas->allocator, sweep->scratch->keys, 1))) {
        wy_heap_push(&sweep->scratch->keys, (SortKey){wy_sort_bits(arrival), 0, id});
    }
}

// Adds a sheet's spots that are due by now to the scratch's `areas`.
static void list_due_spots(const Sweep *sweep, uint32_t index) {
    uint32_t page = wy_open_sheet(sweep, index);
    Sheet *sheet = &sweep->search->sheets.items[index];
    Indices *due = &sweep->scratch->areas;
    sheet->due = (float)WY_NEVER;
    if (!page || !wy_sweep_fits(sweep, WY_RESERVE_MORE(sweep->atlas->allocator, *due, sheet->count + 1))) {
        return;
    }
    const Spot *spots = sweep->search->spots.items + sheet->first;
    // Few are due, and in no pattern, so they are first picked out without a branch.
    uint32_t *found = due->items + due->count, count = 0;
    for (uint32_t i = 0; i < sheet->count; i++) {
        found[count] = i;
        count += (spots[i].flags & SPOT_DUE) != 0;
    }
    for (uint32_t i = 0; i < count; i++) {
        float arrival = spots[found[i]].arrival;
        WY_PREFETCH(wy_area(sweep->atlas, wy_area_id(page - 1, found[i])));
        due->items[due->count] = wy_area_id(page - 1, found[i]);
        due->count += arrival <= sweep->now;
        sheet->due = arrival > sweep->now && arrival < sheet->due ? arrival : sheet->due;
    }
    sweep->work->areas += sheet->count / 32;
}

// Whether a spot would gain nothing from a suspect neighbour.
static bool is_settled(uint32_t flags, uint32_t their_flags) {
    return ((flags & SPOT_SUSPECT) != 0) & (!(their_flags & SPOT_LIKELY) | ((flags & (SPOT_LIKELY | SPOT_SEEN)) != 0));
}

static bool is_behind(const Sweep *sweep, const Spot *from, AreaId id) {
    if (from->walk >= FIRST_STRETCH) {
        return from->flags & SPOT_BEHIND;
    }
    Vec3 way = wy_sub(wy_area_middle(sweep->atlas, id), sweep->search->origin);
    return wy_dot(way, wy_widen(sweep->search->course)) < -0.3 * wy_length(way);
}

static void spread_to(const Sweep *sweep, const Spot *from, const Neighbour *to) {
    float walk = from->walk + to->length;
    Spot *spot = walk <= sweep->search->radius ? make_spot(sweep, to->area) : NULL;
    if (!spot) {
        return;
    }
    if (!(spot->flags & SPOT_REACHED) || walk < spot->walk) {
        spot->walk = walk;
        spot->flags = (spot->flags & ~(uint32_t)SPOT_BEHIND) | SPOT_REACHED |
                      (is_behind(sweep, from, to->area) ? SPOT_BEHIND : 0U);
    }
    float arrival = (float)(from->arrival + wy_crossing_seconds(sweep, to->length));
    // He was not there when it was last seen, but may have been at its edge.
    arrival = spot->flags & SPOT_SEEN
                  ? (float)wy_max(arrival, spot->seen_at + wy_crossing_seconds(sweep, to->length / 2))
                  : arrival;
    if (!(spot->flags & SPOT_DUE) || arrival < spot->arrival) {
        wy_make_due(sweep, to->area, arrival);
        if (arrival <= sweep->now) {
            queue(sweep, to->area, arrival);
        }
    }
}

static void arrive(const Sweep *sweep, AreaId id) {
    Neighbour neighbours[MOST_NEIGHBOURS];
    uint32_t count = wy_neighbours(sweep->atlas, id, neighbours), flags[MOST_NEIGHBOURS], gained = 0;
    // What made it due may have been seen empty since.
    for (uint32_t i = 0; i < count; i++) {
        const Spot *other = wy_spot_at(sweep, neighbours[i].area);
        flags[i] = other ? other->flags : 0;
        gained |= neighbours[i].may_come ? flags[i] : 0;
    }
    Spot *spot = wy_spot_at(sweep, id);
    wy_flag_spot(sweep->search, spot, SPOT_DUE,
                 gained & (spot->flags & SPOT_SEEN ? SPOT_SUSPECT : SPOT_SUSPECT | SPOT_LIKELY));
    const Spot from = *spot;
    uint32_t open = 0;
    for (uint32_t i = 0; (from.flags & SPOT_SUSPECT) && i < count; i++) {
        neighbours[open] = neighbours[i];
        open += neighbours[i].may_go & !is_settled(flags[i], from.flags);
    }
    for (uint32_t i = 0; i < open; i++) {
        spread_to(sweep, &from, &neighbours[i]);
    }
    sweep->work->areas++;
}

void wy_spread_belief(const Sweep *sweep) {
    Search *search = sweep->search;
    SortKeys *front = &sweep->scratch->keys;
    if (search->cell_size != sweep->atlas->frame.cell_size) {
        start_belief(sweep);
    }
    Indices *due = &sweep->scratch->areas;
    front->count = due->count = 0;
    for (uint32_t i = 0; i < search->sheets.count; i++) {
        if (search->sheets.items[i].due <= sweep->now) {
            list_due_spots(sweep, i);
        }
    }
    for (uint32_t i = 0; i < due->count; i++) {
        wy_prefetch_edges(sweep->atlas, due->items[i]);
    }
    // These are all at the belief's edge, so their order hardly matters. What lies beyond them goes in order of time.
    for (uint32_t i = 0; i < due->count; i++) {
        arrive(sweep, due->items[i]);
    }
    while (front->count > 0) {
        AreaId id = wy_heap_pop(front).index;
        if (wy_spot_at(sweep, id)->flags & SPOT_DUE) {
            arrive(sweep, id);
        }
    }
    search->spread_at = sweep->scene->span.end;
    sweep->work->spreads++;
}

// Adds the unseen floor beside a spot that has been seen empty.
static void suspect_beyond(const Sweep *sweep, AreaId id) {
    Neighbour neighbours[MOST_NEIGHBOURS];
    uint32_t count = wy_neighbours(sweep->atlas, id, neighbours);
    const Spot from = *wy_spot_at(sweep, id);
    for (uint32_t i = 0; i < count; i++) {
        float walk = from.walk + neighbours[i].length;
        Spot *spot =
            neighbours[i].may_go && walk <= sweep->search->radius ? make_spot(sweep, neighbours[i].area) : NULL;
        if (spot && !(spot->flags & (SPOT_SEEN | SPOT_SUSPECT))) {
            wy_flag_spot(sweep->search, spot, 0,
                         SPOT_SUSPECT | SPOT_LIKELY | SPOT_REACHED | (from.flags & SPOT_BEHIND));
            spot->walk = walk;
            wy_make_due(sweep, neighbours[i].area, wy_max(sweep->now - MISJUDGED_SECONDS, 0));
        }
    }
    sweep->work->areas++;
}

void wy_widen_belief(const Sweep *sweep) {
    for (uint32_t sheet = 0, sheets = sweep->search->sheets.count; sheet < sheets; sheet++) {
        uint32_t page = wy_open_sheet(sweep, sheet);
        for (uint32_t i = 0; page && i < sweep->search->sheets.items[sheet].count; i++) {
            if (wy_spot_at(sweep, wy_area_id(page - 1, i))->flags & SPOT_SEEN) {
                suspect_beyond(sweep, wy_area_id(page - 1, i));
            }
        }
    }
    wy_spread_belief(sweep);
}

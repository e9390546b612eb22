// Ruling out what a searcher sees.
//
// Most suspect spots in its cone are behind walls. So rays go first to the belief's edge, and then in waves to the
// neighbours of what they reach. A few go to other spots, by turns, for what shows only through a window.
#include "search/sweep.h"

enum { SAMPLE_SHARE = 8, MOST_GLANCE_RAYS = 12 };

// Suspect spots this near are always tried, since a narrow cone may hold no neighbour of the one at its feet.
static const double NEARBY = 3.5;

// It glances at what is this near, and no further round from its heading than this cosine.
static const double GLANCE_RANGE = 8, GLANCE_COSINE = -0.35;

// While news is fresh, the target has only just slipped out of view, so the spots this near to it stay suspect.
static const double JUST_LEFT = 1.5;

static Ray ray_to(const Sweep *sweep, Vec3 eye, Vec3 floor) {
    return (Ray){.from = eye,
                 .to = wy_add(floor, wy_scale(sweep->scene->up, sweep->profile->def.search->height)),
                 .observer = wy_actor_id(sweep->scene, sweep->slot),
                 .purpose = WARY_RAY_SIGHT};
}

typedef struct Viewer {
    const Sweep *sweep;
    Vec3 eye;
    uint32_t senses; // those that would notice someone
    double reach;
} Viewer;

static Viewer viewer_for(const Sweep *sweep) {
    Viewer viewer = {sweep, wy_eye_of(sweep->scene, sweep->slot), 0, ARM_LENGTH};
    for (uint32_t left = sweep->profile->senses_with[TRAIT_SEES]; left; left &= left - 1) {
        const Sense *sense = &sweep->profile->senses[wy_lowest_bit(left)];
        if (wy_sense_is_on(wy_body(sweep->scene, sweep->slot), sense->index) && wy_may_admit_actors(sense) &&
            sense->def.mode != WARY_MODE_NONE && (sense->def.detects & (WARY_HOSTILE | WARY_NEUTRAL))) {
            viewer.senses |= 1U << sense->index;
            viewer.reach = wy_max(viewer.reach, sense->reach);
        }
    }
    return viewer;
}

// Finds the sense that asks least of the place. False if none has it in a cone.
static bool frame(const Viewer *viewer, Vec3 floor, const Ray *ray, Probe *probe) {
    const Sweep *sweep = viewer->sweep;
    for (uint32_t left = viewer->senses; left; left &= left - 1) {
        const Sense *sense = &sweep->profile->senses[wy_lowest_bit(left)];
        PlaceInView view;
        if (wy_frame_place(sweep->scene, sense, wy_body(sweep->scene, sweep->slot), floor, ray, &view) &&
            view.strength > 0 &&
            (!probe->sense ||
             wy_max(view.clarity, sense->least_lit) < wy_max(probe->view.clarity, probe->sense->least_lit))) {
            probe->sense = sense;
            probe->view = view;
        }
    }
    return probe->sense != NULL;
}

// Beside a wall or a crate, the middle of a large area may be in view while its corner is not.
static void aim_at_corners(const Viewer *viewer, AreaId id) {
    const Sweep *sweep = viewer->sweep;
    const Area *area = wy_area(sweep->atlas, id);
    uint32_t cells = area->footprint.cells == WHOLE_BLOCK ? wy_edge_cells(area) : 0, last = cells;
    while (last & (last - 1)) {
        last &= last - 1;
    }
    Rays *rays = &sweep->scratch->rays;
    for (uint32_t ends = cells ? last | (cells & (0 - cells)) : 0; ends; ends &= ends - 1) {
        rays->items[rays->count++] =
            ray_to(sweep, viewer->eye, wy_cell_position(sweep->atlas, id, wy_lowest_bit(ends), true));
    }
}

static void try_area(const Viewer *viewer, AreaId id, Spot *spot) {
    const Sweep *sweep = viewer->sweep;
    SearchScratch *scratch = sweep->scratch;
    const Allocator *allocator = sweep->atlas->allocator;
    if ((spot->flags & SPOT_IN_LOOK) || !wy_sweep_fits(sweep, WY_RESERVE_MORE(allocator, scratch->areas, 1) &&
                                                                  WY_RESERVE_MORE(allocator, scratch->probes, 1) &&
                                                                  WY_RESERVE_MORE(allocator, scratch->rays, 3))) {
        return;
    }
    spot->flags |= SPOT_IN_LOOK;
    scratch->areas.items[scratch->areas.count++] = id;
    Vec3 floor = wy_area_middle(sweep->atlas, id);
    Ray ray = ray_to(sweep, viewer->eye, floor);
    Probe probe = {.area = id, .first_ray = scratch->rays.count};
    if (wy_is_within(sweep, floor, ARM_LENGTH) || frame(viewer, floor, &ray, &probe)) {
        scratch->rays.items[scratch->rays.count++] = ray;
        if (probe.sense && (spot->flags & SPOT_SUSPECT)) {
            aim_at_corners(viewer, id);
        }
        probe.ray_count = scratch->rays.count - probe.first_ray;
        scratch->probes.items[scratch->probes.count++] = probe;
    }
}

static void note_for_glance(const Viewer *viewer, AreaId id, Vec3 way, double distance) {
    const Sweep *sweep = viewer->sweep;
    SortKeys *keys = &sweep->scratch->keys;
    if (distance > ARM_LENGTH && wy_dot(way, wy_widen(sweep->searcher->heading)) >= GLANCE_COSINE * distance &&
        wy_sweep_fits(sweep, WY_RESERVE_MORE(sweep->atlas->allocator, *keys, 1))) {
        keys->items[keys->count++] = (SortKey){wy_sort_bits(distance), 0, id};
    }
}

static void try_sheet(const Viewer *viewer, uint32_t index, uint32_t page) {
    const Sweep *sweep = viewer->sweep;
    const Sheet *sheet = &sweep->search->sheets.items[index];
    Spot *spots = sweep->search->spots.items + sheet->first;
    Vec3 origin = wy_sub(sweep->atlas->pages.items[page].origin, sweep->position);
    uint32_t turn = (uint32_t)(2 * sweep->scene->span.end);
    double glance_range = wy_min(GLANCE_RANGE, viewer->reach);
    sweep->work->areas += sheet->count / 16;
    for (uint32_t i = 0; i < sheet->count; i++) {
        if (!(spots[i].flags & (SPOT_SUSPECT | SPOT_DUE))) {
            continue;
        }
        Vec3 way = wy_footprint_middle(&sweep->atlas->frame, origin, spots[i].footprint);
        double squared = wy_dot(way, way);
        if (squared <= (viewer->reach + 1) * (viewer->reach + 1) &&
            ((spots[i].flags & SPOT_DUE) || (i + turn) % SAMPLE_SHARE == 0 || squared <= NEARBY * NEARBY)) {
            try_area(viewer, wy_area_id(page, i), &spots[i]);
        }
        if (squared <= glance_range * glance_range &&
            (spots[i].flags & (SPOT_SUSPECT | SPOT_SEEN | SPOT_GLANCED)) == SPOT_SUSPECT) {
            note_for_glance(viewer, wy_area_id(page, i), way, sqrt(squared));
        }
    }
}

static bool is_in_reach(const Viewer *viewer, const Sheet *sheet) {
    const GroundFrame *ground = &viewer->sweep->atlas->frame;
    Vec3 way = wy_sub(viewer->sweep->position,
                      wy_point_in_tile(ground, wy_tile_origin(ground, sheet->at), TILE_CELLS - 1, TILE_CELLS - 1, 0));
    double squared = 0;
    for (int axis = 0; axis < 2; axis++) {
        double gap = wy_max(
            fabs(wy_dot(way, ground->along[axis])) * 2 / ground->cell_size - TILE_CELLS * ground->cell_size / 2, 0);
        squared += gap * gap;
    }
    return squared <= viewer->reach * viewer->reach;
}

// Casts the rays from `first` on.
static bool cast(const Sweep *sweep, uint32_t first) {
    Rays wave = {sweep->scratch->rays.items + first, sweep->scratch->rays.count - first, 0};
    sweep->work->rays += wave.count;
    return wy_sweep_fits(sweep, wy_cast_all(sweep->scene, &wave, &sweep->scratch->staging, &(uint64_t){0}));
}

static double least_transmission(const Sweep *sweep, const Probe *probe) {
    double least = 1;
    for (uint32_t i = 0; i < probe->ray_count; i++) {
        least = wy_min(least, sweep->scratch->rays.items[probe->first_ray + i].transmission);
    }
    return least;
}

static void light_probes(const Sweep *sweep) {
    SearchScratch *scratch = sweep->scratch;
    LightBatch batch;
    wy_light_batch_begin(&batch, sweep->scene);
    for (uint32_t i = 0; i < scratch->probes.count; i++) {
        Probe *probe = &scratch->probes.items[i];
        probe->light = sweep->scene->ambient;
        if (sweep->scene->light_varies && probe->sense && least_transmission(sweep, probe) > 0) {
            wy_light_batch_add_place(&batch, wy_area_middle(sweep->atlas, probe->area),
                                     sweep->profile->def.search->height, 0, &probe->light);
        }
    }
    wy_light_batch_end(&batch);
    sweep->work->rays += batch.rays_cast;
}

// The wave goes on through what is in plain view but too dark, since there may be a lamp beyond.
static void follow_waves(const Viewer *viewer) {
    const Sweep *sweep = viewer->sweep;
    SearchScratch *scratch = sweep->scratch;
    for (uint32_t next = 0; next < scratch->probes.count;) {
        if (!cast(sweep, scratch->probes.items[next].first_ray)) {
            scratch->probes.count = next;
        }
        for (uint32_t end = scratch->probes.count; next < end; next++) {
            Neighbour neighbours[MOST_NEIGHBOURS];
            bool is_in_view = scratch->rays.items[scratch->probes.items[next].first_ray].transmission > 0;
            uint32_t count = is_in_view ? wy_neighbours(sweep->atlas, scratch->probes.items[next].area, neighbours) : 0;
            sweep->work->areas += is_in_view;
            for (uint32_t i = 0; i < count; i++) {
                Spot *spot = wy_spot_at(sweep, neighbours[i].area);
                if (spot && (spot->flags & SPOT_SUSPECT)) {
                    try_area(viewer, neighbours[i].area, spot);
                }
            }
        }
    }
}

// Leaves only the probes of the spots that it sees empty.
static void rule_out(const Sweep *sweep) {
    SearchScratch *scratch = sweep->scratch;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < scratch->probes.count; i++) {
        const Probe *probe = &scratch->probes.items[i];
        Spot *spot = wy_spot_at(sweep, probe->area);
        double needed = probe->sense ? wy_least_visible_in(probe->sense, &probe->view, probe->light) : DBL_MIN;
        bool is_spared = sweep->now < FRESH_SECONDS && spot->walk <= JUST_LEFT;
        if (least_transmission(sweep, probe) >= needed && !is_spared) {
            wy_flag_spot(sweep->search, spot, SPOT_SUSPECT | SPOT_LIKELY | SPOT_DUE, SPOT_SEEN);
            spot->seen_at = sweep->now;
            scratch->probes.items[kept++] = *probe;
        }
    }
    scratch->probes.count = kept;
}

static void await_return(const Sweep *sweep, AreaId id) {
    Neighbour neighbours[MOST_NEIGHBOURS];
    uint32_t count = wy_neighbours(sweep->atlas, id, neighbours);
    double nearest = WY_NEVER;
    for (uint32_t i = 0; i < count; i++) {
        const Spot *spot = wy_spot_at(sweep, neighbours[i].area);
        nearest = spot && (spot->flags & SPOT_SUSPECT) && neighbours[i].may_come ? wy_min(nearest, neighbours[i].length)
                                                                                 : nearest;
    }
    if (nearest < WY_NEVER) {
        wy_make_due(sweep, id, sweep->now + wy_crossing_seconds(sweep, nearest / 2));
    }
}

// The nearest spot beside its way that it has not seen, and would by turning its head. Each gets one glance.
static void choose_glance(const Viewer *viewer) {
    const Sweep *sweep = viewer->sweep;
    SearchScratch *scratch = sweep->scratch;
    SortKeys *keys = &scratch->keys;
    wy_sort(keys->items, keys->count);
    if (!wy_sweep_fits(sweep, WY_RESERVE(sweep->atlas->allocator, scratch->rays, MOST_GLANCE_RAYS))) {
        return;
    }
    scratch->rays.count = 0;
    for (uint32_t i = 0; i < keys->count && scratch->rays.count < MOST_GLANCE_RAYS; i++) {
        Vec3 floor = wy_area_middle(sweep->atlas, keys->items[i].index);
        Ray ray = ray_to(sweep, viewer->eye, floor);
        if ((wy_spot_at(sweep, keys->items[i].index)->flags & SPOT_SUSPECT) &&
            !frame(viewer, floor, &ray, &(Probe){0})) {
            keys->items[scratch->rays.count] = keys->items[i];
            scratch->rays.items[scratch->rays.count++] = ray;
        }
    }
    for (uint32_t i = 0, count = scratch->rays.count > 0 && cast(sweep, 0) ? scratch->rays.count : 0; i < count; i++) {
        if (scratch->rays.items[i].transmission > 0) {
            wy_spot_at(sweep, keys->items[i].index)->flags |= SPOT_GLANCED;
            sweep->searcher->glance = scratch->rays.items[i].to;
            sweep->searcher->flags |= SEARCHER_GLANCES;
            return;
        }
    }
}

void wy_look_around(const Sweep *sweep) {
    SearchScratch *scratch = sweep->scratch;
    Viewer viewer = viewer_for(sweep);
    scratch->probes.count = scratch->rays.count = scratch->areas.count = scratch->keys.count = 0;
    for (uint32_t i = 0; i < sweep->search->sheets.count; i++) {
        uint32_t page = is_in_reach(&viewer, &sweep->search->sheets.items[i]) ? wy_open_sheet(sweep, i) : 0;
        if (page) {
            try_sheet(&viewer, i, page - 1);
        }
    }
    follow_waves(&viewer);
    for (uint32_t i = 0; i < scratch->areas.count; i++) {
        wy_spot_at(sweep, scratch->areas.items[i])->flags &= ~(uint32_t)SPOT_IN_LOOK;
    }
    light_probes(sweep);
    rule_out(sweep);
    for (uint32_t i = 0; i < scratch->probes.count; i++) {
        await_return(sweep, scratch->probes.items[i].area);
    }
    sweep->work->areas += scratch->probes.count + scratch->areas.count / 2;
    // It looks ahead again after each glance, and all the way to where the news came from.
    bool was_glancing = sweep->searcher->flags & SEARCHER_GLANCES;
    sweep->searcher->flags &= ~(uint32_t)SEARCHER_GLANCES;
    if (!was_glancing && viewer.senses && (sweep->searcher->flags & SEARCHER_HAS_GOAL)) {
        choose_glance(&viewer);
    }
    sweep->work->looks++;
}

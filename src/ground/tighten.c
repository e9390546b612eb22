// Drawing ways tight by rays. A line through cell centres stands off from the real corners, so each corner is left out
// if it can be, and for sound the rest then slide along both their legs. Only a clear ray changes anything.
//
// All the ways go through each round together, since rays are cheapest in batches.
#include "ground/searching.h"

// A corner slides up to this many cells, found by halving so many times.
static const double SLIDE_CELLS = 2.4;
enum { HALVINGS = 5 };

// A ray passes through whatever lies in its last centimetre, so at a corner it is made longer.
static const double OVERSHOOT = 0.02;

// A ray cannot see a hole in the floor, so a walk leaves out only a corner that is this near its new line, in cells.
static const double WALKING_SHORT_CUT = 0.75;

// The same in height, in metres.
static const double FLOOR_SHORT_CUT = 0.25;

static Waypoint *points_of(const Ground *ground, const Way *way) {
    return &ground->points.items[way->first_point];
}

static Ray ray_between(const Ground *ground, const Way *way, const Waypoint *from, Vec3 start, const Waypoint *to,
                       Vec3 end) {
    Vec3 along = wy_sub(end, start);
    Vec3 overshoot = wy_scale(along, OVERSHOOT / wy_max(wy_length(along), OVERSHOOT));
    Ray ray = {.from = from->is_fixed ? start : wy_sub(start, overshoot),
               .to = to->is_fixed ? end : wy_add(end, overshoot),
               .purpose = RAY_THROUGH_AIR};
    if (way->kind == WAY_WALK) {
        double knee = wy_min(wy_rules(ground)->step_height + 0.1, wy_rules(ground)->headroom / 2);
        ray = (Ray){
            .from = wy_raised(ground, ray.from, knee), .to = wy_raised(ground, ray.to, knee), .purpose = RAY_ON_FOOT};
    }
    return ray;
}

// It may go through the doors that the way already pays for.
static bool is_clear(const CornerTrial *trial, const Ray *ray) {
    return ray->transmission > 0 && wy_at_least(ray->transmission, trial->way->passes);
}

static bool is_slight(const Ground *ground, const Waypoint *corner) {
    Vec3 a = wy_to_ground(ground, corner[-1].position), b = wy_to_ground(ground, corner->position),
         c = wy_to_ground(ground, corner[1].position);
    double before = wy_flat_distance(wy_flat(a), wy_flat(b)), after = wy_flat_distance(wy_flat(b), wy_flat(c));
    double height = before > 0 ? a.z + (c.z - a.z) * before / (before + after) : a.z;
    double run = wy_flat_distance(wy_flat(a), wy_flat(c));
    const GroundRules *rules = wy_rules(ground);
    bool is_too_steep = fabs(c.z - a.z) > wy_max(rules->step_height, run * wy_steepest_slope(rules));
    return !is_too_steep && !(corner->door && corner[-1].door) && fabs(height - b.z) <= FLOOR_SHORT_CUT &&
           fabs(wy_leftness(wy_flat(a), wy_flat(c), wy_flat(b))) <= WALKING_SHORT_CUT * rules->cell_size * run;
}

// Never two neighbours at once, since each counts on the other staying.
static void try_leaving_out(Ground *ground, Way *way) {
    Waypoint *points = points_of(ground, way);
    for (uint32_t i = 1; i + 1 < way->point_count; i++) {
        Waypoint *corner = &points[i];
        if (corner->is_fixed || corner->is_needed || (way->kind == WAY_WALK && !is_slight(ground, corner))) {
            continue;
        }
        ground->trials.items[ground->trials.count++] = (CornerTrial){.way = way, .corner = corner};
        ground->rays.items[ground->rays.count++] =
            ray_between(ground, way, corner - 1, corner[-1].position, corner + 1, corner[1].position);
        i++;
    }
}

static void leave_out(const Ground *ground, Way *way, Waypoint *corner) {
    corner[-1].is_needed = corner[1].is_needed = false;
    if (corner->door) {
        corner[-1].door = corner->door;
        corner[-1].doorstep = corner->doorstep;
    }
    memmove(corner, corner + 1, (size_t)(points_of(ground, way) + --way->point_count - corner) * sizeof *corner);
}

static void leave_out_corners(Ground *ground, Way *ways, uint32_t count) {
    do {
        ground->trials.count = ground->rays.count = 0;
        for (Way *way = ways; way < ways + count; way++) {
            try_leaving_out(ground, way);
        }
        wy_level_cast(ground->level, ground->rays.items, ground->rays.count);
        // From the last, so that closing a gap moves no corner that is still to come.
        for (uint32_t i = ground->trials.count; i-- > 0;) {
            const CornerTrial *trial = &ground->trials.items[i];
            trial->corner->is_needed = true;
            if (is_clear(trial, &ground->rays.items[i])) {
                leave_out(ground, trial->way, trial->corner);
            }
        }
    } while (ground->trials.count > 0);
}

static Vec3 slid(const CornerTrial *trial, double meters) {
    return wy_add(trial->corner->position, wy_scale(trial->direction, meters));
}

// Slides each trial's corner toward one neighbour, which is `toward` points on, while the other stays in view.
static void slide(Ground *ground, int toward) {
    CornerTrial *trials = ground->trials.items;
    for (CornerTrial *trial = trials; trial < trials + ground->trials.count; trial++) {
        Vec3 leg = wy_sub(trial->corner[toward].position, trial->corner->position);
        double length = wy_length(leg);
        trial->direction = wy_scale(leg, length > 0 ? 1 / length : 0);
        // The second slide must also make up for the first.
        trial->blocked = wy_min(SLIDE_CELLS * wy_rules(ground)->cell_size + trial->known, length);
        trial->known = 0;
    }
    for (int halving = 0; halving < HALVINGS; halving++) {
        for (uint32_t i = 0; i < ground->trials.count; i++) {
            const Waypoint *corner = trials[i].corner, *other = corner - toward;
            Vec3 tried = slid(&trials[i], (trials[i].known + trials[i].blocked) / 2);
            ground->rays.items[i] = ray_between(ground, trials[i].way, corner, tried, other, other->position);
        }
        wy_level_cast(ground->level, ground->rays.items, ground->trials.count);
        for (uint32_t i = 0; i < ground->trials.count; i++) {
            double tried = (trials[i].known + trials[i].blocked) / 2;
            *(is_clear(&trials[i], &ground->rays.items[i]) ? &trials[i].known : &trials[i].blocked) = tried;
        }
    }
    for (CornerTrial *trial = trials; trial < trials + ground->trials.count; trial++) {
        trial->corner->position = slid(trial, trial->known);
    }
}

static void slide_every_other_corner(Ground *ground, Way *ways, uint32_t count, uint32_t first) {
    ground->trials.count = 0;
    for (Way *way = ways; way < ways + count; way++) {
        for (uint32_t i = first; way->kind != WAY_WALK && i + 1 < way->point_count; i += 2) {
            if (!points_of(ground, way)[i].is_fixed) {
                ground->trials.items[ground->trials.count++] =
                    (CornerTrial){.way = way, .corner = &points_of(ground, way)[i]};
            }
        }
    }
    if (ground->trials.count > 0) {
        slide(ground, -1);
        slide(ground, 1);
    }
}

// A walker must stop to open a door, so a point before one that was left out comes back, on the new line.
static void restore_doorsteps(const Ground *ground, Way *way) {
    Waypoint *points = points_of(ground, way);
    for (uint32_t i = 0; i + 1 < way->point_count; i++) {
        Vec3 leg = wy_sub(points[i + 1].position, points[i].position);
        double share = points[i].door ? wy_dot(wy_sub(points[i].doorstep, points[i].position), leg) /
                                            wy_max(wy_dot(leg, leg), DBL_MIN)
                                      : 0;
        if (share > 0 && share < 1) {
            memmove(&points[i + 1], &points[i], (way->point_count++ - i) * sizeof *points);
            points[i].door = 0;
            i++;
            points[i].position = wy_add(points[i].position, wy_scale(leg, share));
        }
    }
}

bool wy_tighten(Ground *ground, Way *ways, uint32_t count) {
    ground->trials.count = ground->rays.count = 0;
    if (!WY_RESERVE(ground->allocator, ground->trials, ground->points.count) ||
        !WY_RESERVE(ground->allocator, ground->rays, ground->points.count)) {
        return false;
    }
    leave_out_corners(ground, ways, count);
    slide_every_other_corner(ground, ways, count, 1);
    slide_every_other_corner(ground, ways, count, 2);
    for (Way *way = ways; way < ways + count; way++) {
        if (way->kind == WAY_WALK) {
            restore_doorsteps(ground, way);
        }
    }
    return true;
}

// The shortest line through a corridor, by the funnel algorithm: first as seen from above, and then its heights along
// that. A portal makes two gates, through the centres on either side, since a wall may lie anywhere between those.
#include "ground/searching.h"

// A walk needs no point of its own where its floor bends by less than this.
static const double FLOOR_PLAY = 0.2;

static void add_point_gate(Ground *ground, Vec3 point, bool is_fixed, uint32_t link) {
    ground->gates.items[ground->gates.count++] = (Gate){.left = wy_flat(point),
                                                        .right = wy_flat(point),
                                                        .low = point.z,
                                                        .high = point.z,
                                                        .link = link,
                                                        .is_fixed = is_fixed};
}

// In the reverse order, as all are added.
static void add_footing(Ground *ground, const Footing *footing, bool is_arriving, uint32_t link) {
    bool has_entry = !wy_is_same_point(wy_flat(footing->entry), wy_flat(footing->point));
    if (has_entry && !is_arriving) {
        add_point_gate(ground, footing->entry, false, 0);
    }
    add_point_gate(ground, footing->point, true, link);
    if (has_entry && is_arriving) {
        add_point_gate(ground, footing->entry, false, 0);
    }
}

static void add_portal_gates(Ground *ground, const Crossing *crossing, bool walks) {
    const Crossing *before = &ground->crossings.items[crossing->parent];
    for (int beyond = 1; beyond >= 0; beyond--) {
        const Crossing *under = walks && beyond ? crossing : before;
        Gate gate = {
            .tile = under->tile, .patch = &under->tile->patches[under->patch], .low = -FLOOR_PLAY, .high = FLOOR_PLAY};
        const Crossing *own = beyond ? crossing : before;
        const Patch *patch = &own->tile->patches[own->patch];
        const Portal *portal = &crossing->portal;
        uint32_t across = 1 - wy_side_axis(portal->side);
        wy_gate_ends(ground, own->tile, portal->side,
                     wy_patch_edge(patch, beyond ? wy_opposite_side(portal->side) : portal->side),
                     wy_max(wy_portal_first(portal), patch->low[across]),
                     wy_min(wy_portal_last(portal), patch->high[across]), &gate.left, &gate.right);
        if (!walks) {
            wy_portal_heights(&crossing->portal, &gate.low, &gate.high);
        }
        gate.door = !beyond && crossing->portal.panel != before->portal.panel ? crossing->portal.panel : 0;
        ground->gates.items[ground->gates.count++] = gate;
    }
}

static bool add_link_gates(Ground *ground, const Crossing *crossing, bool walks) {
    const Link *link = &ground->state->links.items[crossing->link_end / 2];
    Footing near, far;
    if (wy_find_footing(ground, link->ends[crossing->link_end % 2], walks, &near) != WARY_OK ||
        wy_find_footing(ground, link->ends[1 - crossing->link_end % 2], walks, &far) != WARY_OK) {
        return false;
    }
    add_footing(ground, &far, false, 0);
    add_footing(ground, &near, true, crossing->link_end / 2 + 1);
    return true;
}

static bool list_gates(Ground *ground, const Footing ends[2], uint32_t goal, bool walks) {
    enum { MOST_GATES_OF_CROSSING = 4 };
    ground->gates.count = 0;
    for (const Crossing *crossing = &ground->crossings.items[goal];;
         crossing = &ground->crossings.items[crossing->parent]) {
        if (!WY_RESERVE_MORE(ground->allocator, ground->gates, MOST_GATES_OF_CROSSING) ||
            (crossing->kind == CROSSING_LINK && !add_link_gates(ground, crossing, walks))) {
            return false;
        }
        if (crossing->kind == CROSSING_GOAL) {
            add_footing(ground, &ends[1], true, 0);
        } else if (crossing->kind == CROSSING_PORTAL) {
            add_portal_gates(ground, crossing, walks);
        } else if (crossing->kind == CROSSING_START) {
            add_footing(ground, &ends[0], false, 0);
            break;
        }
    }
    for (Gate *a = ground->gates.items, *b = a + ground->gates.count - 1; a < b; a++, b--) {
        Gate swapped = *a;
        *a = *b;
        *b = swapped;
    }
    return true;
}

// The next gate at which the line bends or must pass a point, and where.
static uint32_t next_corner(const Gate *gates, uint32_t from, Vec2 apex, Vec2 *corner) {
    uint32_t left = from + 1, right = from + 1;
    for (uint32_t i = from + 1;; i++) {
        bool narrows_left = wy_leftness(apex, gates[left].left, gates[i].left) <= 0;
        bool narrows_right = wy_leftness(apex, gates[right].right, gates[i].right) >= 0;
        if (i > from + 1 && narrows_left && wy_leftness(apex, gates[right].right, gates[i].left) < 0) {
            *corner = gates[right].right;
            return right;
        }
        if (i > from + 1 && narrows_right && wy_leftness(apex, gates[left].left, gates[i].right) > 0) {
            *corner = gates[left].left;
            return left;
        }
        if (wy_is_same_point(gates[i].left, gates[i].right)) {
            *corner = gates[i].left;
            return i;
        }
        left = narrows_left ? i : left;
        right = narrows_right ? i : right;
    }
}

// Places the gates between two corners on the line that joins those.
static void cross_gates(Gate *from, Gate *to) {
    Vec2 a = wy_flat(from->point), b = wy_flat(to->point);
    double length = wy_flat_distance(a, b), share = 0;
    for (Gate *gate = from + 1; gate < to; gate++) {
        double before = wy_leftness(gate->left, gate->right, a), after = wy_leftness(gate->left, gate->right, b);
        share = before != after ? wy_clamp(before / (before - after), share, 1) : share;
        gate->point = (Vec3){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share, 0};
        gate->along = from->along + length * share;
    }
    to->along = from->along + length;
}

// Gives each gate its point as seen from above, and heights that no longer count from a floor.
static void pull_from_above(const Ground *ground, bool walks) {
    Gate *gates = ground->gates.items;
    gates[0].point = (Vec3){gates[0].left.x, gates[0].left.y, 0};
    for (uint32_t from = 0, to; from + 1 < ground->gates.count; from = to) {
        Vec2 corner;
        to = next_corner(gates, from, wy_flat(gates[from].point), &corner);
        gates[to].point = (Vec3){corner.x, corner.y, 0};
        cross_gates(&gates[from], &gates[to]);
        gates[to].is_corner = gates[to].along > gates[from].along;
    }
    for (uint32_t i = 0; i < ground->gates.count; i++) {
        Gate *gate = &gates[i];
        double floor = gate->tile ? wy_floor_at(ground, gate->tile, gate->patch, wy_flat(gate->point)) : 0;
        bool is_on_floor = walks && gate->tile && (gate->is_corner || gate->door);
        gate->low = is_on_floor ? floor : floor + gate->low;
        gate->high = is_on_floor ? floor : floor + gate->high;
        gate->along += 1e-6 * i; // so that no two are at one place
    }
}

// The same funnel from the side, where it is a range of slopes.
static uint32_t next_bend(const Gate *gates, uint32_t from, double *height) {
    double least = -WY_NEVER, most = WY_NEVER;
    uint32_t sill = from, lintel = from;
    for (uint32_t i = from + 1;; i++) {
        double run = gates[i].along - gates[from].along;
        double low = (gates[i].low - gates[from].point.z) / run, high = (gates[i].high - gates[from].point.z) / run;
        if (high < least || low > most) {
            *height = high < least ? gates[sill].low : gates[lintel].high;
            return high < least ? sill : lintel;
        }
        if (gates[i].low == gates[i].high) {
            *height = gates[i].low;
            return i;
        }
        sill = low > least ? i : sill;
        lintel = high < most ? i : lintel;
        least = wy_max(least, low);
        most = wy_min(most, high);
    }
}

static void pull_from_the_side(const Ground *ground) {
    Gate *gates = ground->gates.items;
    gates[0].point.z = gates[0].low;
    for (uint32_t from = 0, to; from + 1 < ground->gates.count; from = to) {
        double height;
        to = next_bend(gates, from, &height);
        double slope = (height - gates[from].point.z) / (gates[to].along - gates[from].along);
        for (uint32_t i = from + 1; i < to; i++) {
            gates[i].point.z = gates[from].point.z + slope * (gates[i].along - gates[from].along);
        }
        gates[to].point.z = height;
        gates[to].is_bend = true;
    }
}

bool wy_pull_taut(Ground *ground, Way *way, const Footing ends[2], uint32_t goal) {
    bool walks = way->kind == WAY_WALK;
    if (!list_gates(ground, ends, goal, walks) ||
        !WY_RESERVE_MORE(ground->allocator, ground->points, ground->gates.count)) {
        return false;
    }
    pull_from_above(ground, walks);
    pull_from_the_side(ground);
    Waypoint *points = &ground->points.items[way->first_point = ground->points.count];
    uint32_t count = 0;
    for (const Gate *gate = ground->gates.items; gate < ground->gates.items + ground->gates.count; gate++) {
        if (gate->is_corner || gate->is_bend || gate->is_fixed) {
            Vec3 point = gate->point;
            point.z =
                walks && gate->tile ? wy_probe_floor(ground, point, 3 * FLOOR_PLAY, 3 * FLOOR_PLAY, point.z) : point.z;
            points[count++] =
                (Waypoint){.position = wy_from_ground(ground, point), .link = gate->link, .is_fixed = gate->is_fixed};
        }
        if (gate->door) {
            points[count - 1].door = gate->door;
            points[count - 1].doorstep = points[count - 1].position;
        }
    }
    // The ends keep their own bits, which a trip through the ground's frame would round.
    points[0].position = walks ? wy_at_height(ground, way->from, ends[0].point.z) : way->from;
    points[count - 1].position = walks ? wy_at_height(ground, way->to, ends[1].point.z) : way->to;
    way->point_count = count;
    ground->points.count += count;
    return true;
}

// Turning occluders into triangles for the ground.
#include "space/level_parts.h"

// A box thinner than this is too thin for anyone to be inside.
static const double THINNEST_INSIDE = 0.3;

enum { FEWEST_SIDES = 12, MOST_SIDES = 64 };

typedef struct Visit {
    const Level *level;
    Box region;
    SurfaceVisitor *visit;
    void *context;
    const Placed *placed; // the occluder in hand
    Box local_region;     // in its frame, if it is a mesh
    Surface surface;
} Visit;

typedef void LeafVisitor(Visit *visit, uint32_t leaf);

static bool boxes_touch(const Box *a, const Box *b) {
    bool touch = true;
    for (int axis = 0; axis < 3; axis++) {
        touch &= (a->low[axis] <= b->high[axis]) & (a->high[axis] >= b->low[axis]);
    }
    return touch;
}

static void visit_leaves(Visit *visit, const NodeWord *root, uint32_t node, const Box *box, LeafVisitor *visit_leaf) {
    TreeItem children[TREE_MAX_LANES];
    uint32_t count = wy_tree_children(root + node, visit->level->kernels.lanes, children);
    for (const TreeItem *child = children; child < children + count; child++) {
        if (!boxes_touch(&child->box, box)) {
            continue;
        }
        if (child->index & TREE_LEAF) {
            visit_leaf(visit, child->index - TREE_LEAF);
        } else {
            visit_leaves(visit, root, child->index, box, visit_leaf);
        }
    }
}

static Vec3 in_world(const Placed *placed, Vec3 local) {
    if (placed->turned) {
        local = wy_add(wy_add(wy_scale(placed->axes[0], local.x), wy_scale(placed->axes[1], local.y)),
                       wy_scale(placed->axes[2], local.z));
    }
    return wy_add(placed->position, local);
}

static void give_triangle(Visit *visit, Vec3 a, Vec3 b, Vec3 c) {
    visit->surface.corners[0] = in_world(visit->placed, a);
    visit->surface.corners[1] = in_world(visit->placed, b);
    visit->surface.corners[2] = in_world(visit->placed, c);
    visit->visit(visit->context, &visit->surface);
}

static void give_quad(Visit *visit, Vec3 a, Vec3 b, Vec3 c, Vec3 d) {
    give_triangle(visit, a, b, c);
    give_triangle(visit, a, c, d);
}

static void give_mesh_leaf(Visit *visit, uint32_t leaf) {
    size_t lanes = visit->level->kernels.lanes;
    const float *lane = &visit->placed->mesh->leaves.items[leaf * lanes * LEAF_ROWS];
    for (const float *end = lane + lanes; lane < end && !isnan(*lane); lane++) {
        give_triangle(visit, (Vec3){lane[0], lane[lanes], lane[2 * lanes]},
                      (Vec3){lane[3 * lanes], lane[4 * lanes], lane[5 * lanes]},
                      (Vec3){lane[6 * lanes], lane[7 * lanes], lane[8 * lanes]});
    }
}

static void give_mesh(Visit *visit, const Box *bounds) {
    const Placed *placed = visit->placed;
    double middle[3], half[3], reach[3];
    for (int axis = 0; axis < 3; axis++) {
        double low = wy_max(bounds->low[axis], visit->region.low[axis]);
        double high = wy_min(bounds->high[axis], visit->region.high[axis]);
        middle[axis] = (low + high) / 2;
        half[axis] = (high - low) / 2;
    }
    for (int axis = 0; axis < 3; axis++) {
        Vec3 own = placed->axes[axis];
        reach[axis] = fabs(own.x) * half[0] + fabs(own.y) * half[1] + fabs(own.z) * half[2];
    }
    Vec3 center = wy_along_axes(placed->axes, wy_sub(wy_vec(middle), placed->position));
    visit->local_region = wy_box_around(center, wy_vec(reach), false, visit->level->up);
    visit_leaves(visit, placed->mesh->tree.items, 0, &visit->local_region, give_mesh_leaf);
}

// A point `height` up. The other two coordinates are in an order that keeps the frame right-handed.
static Vec3 upright(const Visit *visit, double first, double second, double height) {
    return visit->level->up == WARY_UP_Z ? (Vec3){first, second, height} : (Vec3){second, height, first};
}

static void give_wall(Visit *visit, Vec3 from, Vec3 to) {
    Vec3 rise = upright(visit, 0, 0, ENDLESS_HEIGHT);
    from = wy_on_ground(from, visit->level->up);
    to = wy_on_ground(to, visit->level->up);
    give_quad(visit, wy_sub(from, rise), wy_sub(to, rise), wy_add(to, rise), wy_add(from, rise));
}

static void give_box(Visit *visit, const Occluder *occluder) {
    double half[3];
    wy_store(half, occluder->half_extents);
    if (occluder->endless) {
        half[visit->level->up == WARY_UP_Z ? 2 : 1] = ENDLESS_HEIGHT;
    }
    visit->surface.has_inside = 2 * wy_min(half[0], wy_min(half[1], half[2])) >= THINNEST_INSIDE;
    for (int face = 0; face < 6; face++) {
        int axis = face / 2;
        double side = face % 2 ? -1 : 1;
        Vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            double corner[3];
            corner[axis] = side * half[axis];
            corner[(axis + 1) % 3] = (i == 1 || i == 2 ? side : -side) * half[(axis + 1) % 3];
            corner[(axis + 2) % 3] = (i < 2 ? -1 : 1) * half[(axis + 2) % 3];
            corners[i] = wy_vec(corner);
        }
        give_quad(visit, corners[0], corners[1], corners[2], corners[3]);
    }
}

// Rings of flat faces, or for an endless sphere a prism. There are more for a larger one.
static void give_sphere(Visit *visit, const Occluder *occluder) {
    double radius = occluder->radius;
    uint32_t sides = 4 * (uint32_t)(wy_clamp(12 * sqrt(radius), FEWEST_SIDES, MOST_SIDES) / 4);
    double cosines[MOST_SIDES + 1], sines[MOST_SIDES + 1];
    for (uint32_t i = 0; i <= sides; i++) {
        cosines[i] = wy_cos_degrees(360.0 * i / sides);
        sines[i] = wy_sin_degrees(360.0 * i / sides);
    }
    visit->surface.has_inside = 2 * radius >= THINNEST_INSIDE;
    for (uint32_t ring = 0; ring < (occluder->endless ? 3 : sides / 2); ring++) {
        double widths[2], heights[2];
        for (uint32_t edge = 0; edge < 2; edge++) {
            uint32_t at = ring + edge;
            widths[edge] = occluder->endless ? radius * (at % 3 != 0) : radius * sines[at];
            heights[edge] = occluder->endless ? (at < 2 ? -ENDLESS_HEIGHT : ENDLESS_HEIGHT) : -radius * cosines[at];
        }
        for (uint32_t i = 0; i < sides; i++) {
            give_quad(visit, upright(visit, widths[0] * cosines[i], widths[0] * sines[i], heights[0]),
                      upright(visit, widths[0] * cosines[i + 1], widths[0] * sines[i + 1], heights[0]),
                      upright(visit, widths[1] * cosines[i + 1], widths[1] * sines[i + 1], heights[1]),
                      upright(visit, widths[1] * cosines[i], widths[1] * sines[i], heights[1]));
        }
    }
}

static void give_occluder(Visit *visit, uint32_t slot) {
    const Level *level = visit->level;
    const ForestEntry *entry = &level->occluders.entries.items[slot];
    visit->placed = &level->placed.items[slot];
    if (visit->placed->role == ROLE_NONE || !boxes_touch(&entry->box, &visit->region)) {
        return;
    }
    const Occluder *occluder = &level->state.occluders.items[slot];
    visit->surface = (Surface){.slot = slot, .role = (GroundRole)visit->placed->role};
    if (visit->placed->mesh) {
        give_mesh(visit, &entry->box);
    } else if (occluder->shape == WARY_SHAPE_WALL) {
        give_wall(visit, occluder->from, occluder->to);
    } else if (occluder->shape == WARY_SHAPE_BOX) {
        give_box(visit, occluder);
    } else {
        give_sphere(visit, occluder);
    }
}

void wy_level_visit_surfaces(const Level *level, const Box *region, SurfaceVisitor *visit, void *context) {
    Visit state = {.level = level, .region = *region, .visit = visit, .context = context};
    for (uint32_t tree = 0; tree < level->occluders.root_count; tree++) {
        visit_leaves(&state, level->occluders.roots[tree], 0, region, give_occluder);
    }
}

bool wy_level_has_ground(const Level *level) {
    return level->ground_occluders > 0 || level->state.link_ids.used_count > 0;
}

static void widen(Box *bounds, bool *is_begun, Box box) {
    *bounds = *is_begun ? wy_items_box((TreeItem[]){{*bounds, 0}, {box, 0}}, 2) : box;
    *is_begun = true;
}

bool wy_level_ground_bounds(const Level *level, Box *bounds) {
    bool any = false;
    WY_EACH_USED(slot, &level->state.occluder_ids) {
        if (level->placed.items[slot].role != ROLE_NONE) {
            widen(bounds, &any, level->occluders.entries.items[slot].box);
        }
    }
    WY_EACH_USED(slot, &level->state.link_ids) {
        for (int end = 0; end < 2; end++) {
            widen(bounds, &any, wy_box_at(level, level->state.links.items[slot].ends[end]));
        }
    }
    return any;
}

void wy_level_watch_ground(Level *level, GroundWatcher *watcher, void *context) {
    level->ground_watcher = watcher;
    level->ground_watcher_context = context;
}

// A ray's margin: how far its ends may move before its answer could change. Every figure here errs on the low side.
//
// When neither end moves more than d, no point between them does. So a ray that is further than d from a shape stays
// clear of it, and one that would have to move more than d to come free of a convex shape still meets it.
#include "space/level_parts.h"

// A "gap" is the metres between a segment and a shape, or at least no more; or, if negative, how deep the segment is
// in.

static double gap_across(double center_a, double center_b, double way_a, double way_b, double half_a, double half_b) {
    double length = sqrt(way_a * way_a + way_b * way_b);
    double outside = fabs(center_a * way_b - center_b * way_a) - half_a * fabs(way_b) - half_b * fabs(way_a);
    return length > 1e-6 ? outside / length : -WY_NEVER;
}

// The separating axis test: the box's three axes, and one across the segment and each of them.
static double gap_to_box(Segment segment, Vec3 half) {
    Vec3 way = segment.direction;
    Vec3 center = wy_add(segment.origin, wy_scale(way, 0.5));
    double gap = fabs(center.x) - fabs(way.x) / 2 - half.x;
    gap = wy_max(gap, fabs(center.y) - fabs(way.y) / 2 - half.y);
    gap = wy_max(gap, fabs(center.z) - fabs(way.z) / 2 - half.z);
    gap = wy_max(gap, gap_across(center.x, center.y, way.x, way.y, half.x, half.y));
    gap = wy_max(gap, gap_across(center.y, center.z, way.y, way.z, half.y, half.z));
    return wy_max(gap, gap_across(center.z, center.x, way.z, way.x, half.z, half.x));
}

static double gap_to_sphere(Segment segment, double radius) {
    double squared = wy_dot(segment.direction, segment.direction);
    double closest = squared > 0 ? wy_clamp(-wy_dot(segment.origin, segment.direction) / squared, 0, 1) : 0;
    return wy_length(wy_add(segment.origin, wy_scale(segment.direction, closest))) - radius;
}

// Taller than any world, for a shape without top or bottom.
static const double ENDLESS = 1e30;

// A wall is an endless box without thickness. Here x runs along it, y up and z across.
static double gap_to_wall(Segment segment, Vec3 from, Vec3 to, int32_t up) {
    Vec3 along = wy_on_ground(wy_sub(to, from), up);
    double length = wy_length(along);
    if (length < 1e-6) {
        return 0;
    }
    Vec3 axes[3] = {wy_scale(along, 1 / length)};
    axes[2] = wy_cross(axes[0], up == WARY_UP_Z ? (Vec3){0, 0, 1} : (Vec3){0, 1, 0});
    Vec3 origin = wy_sub(segment.origin, wy_scale(wy_add(from, to), 0.5));
    Segment local = {wy_along_axes(axes, origin), wy_along_axes(axes, segment.direction)};
    double gap = gap_to_box(local, (Vec3){length / 2, ENDLESS, 0});
    // The exact test stretches a wall in proportion to its length.
    return gap > 0 ? wy_max(gap - 1e-8 * length, 0) : gap;
}

static double gap_to_primitive(const Level *level, uint32_t slot, const Ray *ray) {
    const Occluder *occluder = &level->state.occluders.items[slot];
    Segment segment = wy_local_segment(&level->placed.items[slot], ray);
    if (occluder->shape == WARY_SHAPE_WALL) {
        return gap_to_wall(segment, occluder->from, occluder->to, level->up);
    }
    Vec3 half = occluder->half_extents;
    if (occluder->endless) {
        segment = (Segment){wy_on_ground(segment.origin, level->up), wy_on_ground(segment.direction, level->up)};
        *(level->up == WARY_UP_Z ? &half.z : &half.y) = ENDLESS;
    }
    return occluder->shape == WARY_SHAPE_BOX ? gap_to_box(segment, half) : gap_to_sphere(segment, occluder->radius);
}

// The ends of a ray meet nothing, so it must neither come free by that much nor shrink to its ends.
static double margin_inside(const Ray *ray, double depth) {
    return wy_min(depth, wy_distance(ray->from, ray->to) / 2) - RAY_END;
}

// A ray that is stopped stays so while it meets the occluder that its hint names.
static double stopped_margin(const Level *level, const Ray *ray) {
    uint32_t slot = wy_hinted_slot(level, *ray->hint);
    uint32_t leaf = wy_hinted_leaf(level, *ray->hint);
    if (slot >= level->placed.count || wy_passes(&level->placed.items[slot], ray) > 0) {
        return 0;
    }
    const Placed *placed = &level->placed.items[slot];
    if (!placed->mesh) {
        return margin_inside(ray, -gap_to_primitive(level, slot, ray));
    }
    Segment local = wy_local_segment(placed, ray);
    return leaf < placed->mesh->leaf_count
               ? margin_inside(ray, level->kernels.piercing_depth(placed->mesh, &local, leaf))
               : 0;
}

typedef struct MarginSearch {
    const Level *level;
    const Ray *ray;
    double margin;
} MarginSearch;

// A ray that gets through keeps its transmission while it meets the same occluders. A mesh that it meets leaves no
// margin, since the number of crossings counts too; nor does smoke whose depth counts.
static void narrow_margin(void *context, uint32_t slot) {
    MarginSearch *search = context;
    const Level *level = search->level;
    const Placed *placed = &level->placed.items[slot];
    if (search->margin <= 0 || wy_passes(placed, search->ray) >= 1) {
        return;
    }
    if (placed->mesh) {
        Segment local = wy_local_segment(placed, search->ray);
        search->margin = level->kernels.clearance(placed->mesh, &local, (float)search->margin);
    } else {
        double gap = gap_to_primitive(level, slot, search->ray);
        double inside = wy_dims_by_depth(placed, search->ray) ? 0 : margin_inside(search->ray, -gap);
        search->margin = wy_min(search->margin, gap >= 0 ? gap : inside);
    }
}

static double open_margin(const Level *level, const Ray *ray) {
    MarginSearch search = {level, ray, CLEAR_MARGIN};
    if (level->placed.count == 1) {
        narrow_margin(&search, 0);
    } else {
        Segment segment = wy_segment(ray);
        level->kernels.visit_slots(&level->occluders, &segment, CLEAR_MARGIN, narrow_margin, &search);
    }
    return search.margin;
}

double wy_level_margin(const Level *level, const Ray *ray) {
    double margin = ray->transmission > 0 ? open_margin(level, ray) : stopped_margin(level, ray);
    double rounding = 1e-4 + 1e-8 * wy_taxicab(wy_sub(ray->to, ray->from));
    return wy_clamp(margin - rounding, 0, MOST_MARGIN);
}

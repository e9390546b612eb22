// What a ray meets, in order: for partial transmission, and for naming its first blocker. Trees give things in an order
// that depends on their shape, so each list is sorted before it is used, a fixed number of entries at a time.
#include "space/level_parts.h"

// Surfaces closer than this along a ray, in metres, are one crossing.
static const double SAME_SURFACE = 0.001;

static double offer_surface(void *context, double t) {
    Page *page = context;
    wy_page_offer(page, t);
    return wy_page_is_full(page) ? page->keys[page->count - 1] : 1;
}

static uint32_t count_crossings(const Level *level, const Placed *placed, const Ray *ray) {
    double length = wy_distance(ray->to, ray->from);
    double previous = -WY_NEVER;
    uint32_t crossings = 0;
    Page page;
    wy_open_page(&page);
    do {
        level->kernels.visit_surfaces(placed, ray, page.after, offer_surface, &page);
        for (uint32_t i = 0; i < page.count; i++) {
            crossings += (page.keys[i] - previous) * length >= SAME_SURFACE;
            previous = page.keys[i];
        }
    } while (wy_turn_page(&page));
    return crossings;
}

static double meet_primitive(const Level *level, uint32_t slot, const Ray *ray) {
    return wy_meet_primitive(&level->placed.items[slot], &level->state.occluders.items[slot], ray, level->up);
}

typedef struct Weakeners {
    const Level *level;
    const Ray *ray;
    Page slots;
} Weakeners;

// Lists the primitives that weaken the ray, and the meshes that may.
static void offer_weakener(void *context, uint32_t slot) {
    Weakeners *found = context;
    const Placed *placed = &found->level->placed.items[slot];
    double passes = wy_passes(placed, found->ray);
    if (passes > 0 && passes < 1 && (placed->mesh || meet_primitive(found->level, slot, found->ray) != MISSED)) {
        wy_page_offer(&found->slots, slot);
    }
}

static double weakened(const Level *level, uint32_t slot, const Ray *ray, double transmission) {
    const Placed *placed = &level->placed.items[slot];
    if (wy_dims_by_depth(placed, ray)) {
        double meters = wy_meters_inside(placed, &level->state.occluders.items[slot], ray, level->up);
        return transmission * wy_power(wy_max(wy_passes(placed, ray), DBL_MIN), meters);
    }
    for (uint32_t times = placed->mesh ? (count_crossings(level, placed, ray) + 1) / 2 : 1; times > 0; times--) {
        transmission *= wy_passes(placed, ray);
    }
    return transmission;
}

float wy_partial_transmission(const Level *level, const Ray *ray) {
    Segment segment = wy_segment(ray);
    Weakeners found;
    found.level = level;
    found.ray = ray;
    wy_open_page(&found.slots);
    double product = 1;
    do {
        level->kernels.visit_slots(&level->occluders, &segment, 0, offer_weakener, &found);
        for (uint32_t i = 0; i < found.slots.count; i++) {
            product = weakened(level, (uint32_t)found.slots.keys[i], ray, product);
        }
    } while (product >= FLT_MIN && wy_turn_page(&found.slots));
    // Some hosts run with denormals flushed to zero, so none is ever returned.
    return product >= FLT_MIN ? (float)product : 0;
}

typedef struct FirstBlocker {
    const Level *level;
    const Ray *ray;
    double t;
    uint32_t slot;
} FirstBlocker;

static double keep_nearest(void *context, double t) {
    double *nearest = context;
    *nearest = wy_min(*nearest, t);
    return *nearest;
}

static void offer_blocker(void *context, uint32_t slot) {
    FirstBlocker *first = context;
    const Placed *placed = &first->level->placed.items[slot];
    if (wy_passes(placed, first->ray) >= 1) {
        return;
    }
    double t = MISSED;
    if (placed->mesh) {
        first->level->kernels.visit_surfaces(placed, first->ray, 0, keep_nearest, &t);
    } else {
        t = meet_primitive(first->level, slot, first->ray);
    }
    if (t < first->t || (t == first->t && slot < first->slot)) {
        first->t = t;
        first->slot = slot;
    }
}

wary_id wy_level_blocker(const Level *level, const Ray *ray, double *fraction) {
    Segment segment = wy_segment(ray);
    FirstBlocker first = {level, ray, MISSED, 0};
    level->kernels.visit_slots(&level->occluders, &segment, 0, offer_blocker, &first);
    *fraction = wy_min(first.t, 1);
    return first.t == MISSED ? 0 : wy_ids_at(&level->state.occluder_ids, first.slot);
}

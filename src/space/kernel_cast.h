// Rays against the level. Whatever stops a ray outright is found here; partial transmission is left to passage.c.
#ifndef WY_KERNEL_CAST_H
#define WY_KERNEL_CAST_H

#include "space/kernel_beam.h"
#include "space/level_parts.h"

enum { CAST_BATCH = 64 };

WY_INLINE const float *leaf_at(const Placed *placed, uint32_t leaf) {
    return placed->leaves + (size_t)leaf * LEAF_ROWS * LANES;
}

static bool meets_exactly(const Placed *placed, const Ray *ray, const float *leaf, uint32_t lanes) {
    Trimmed local;
    if (!wy_trim(&local, placed, ray)) {
        return false;
    }
    while (lanes != 0 && wy_meet_triangle(&local, leaf + wy_lowest_bit(lanes), LANES) == MISSED) {
        lanes &= lanes - 1;
    }
    return lanes != 0;
}

WY_INLINE bool meets_leaf(const Placed *placed, const Ray *ray, const Beam *local, uint32_t number) {
    const float *leaf = leaf_at(placed, number);
    Verdict verdict = test_leaf(local, leaf);
    return verdict.surely != 0 || (verdict.maybe != 0 && meets_exactly(placed, ray, leaf, verdict.maybe));
}

WY_INLINE bool meets_mesh(const Placed *placed, const Ray *ray, const Beam *local, const Slabs *slabs, uint32_t *leaf) {
    uint32_t stack[WALK_STACK];
    Walk walk = start_walk(placed->root, stack);
    while (next_leaf(&walk, stack, slabs, leaf)) {
        if (meets_leaf(placed, ray, local, *leaf)) {
            return true;
        }
    }
    return false;
}

static bool meets_moved_mesh(const Placed *placed, const Ray *ray, uint32_t *leaf) {
    Beam local = beam_of(wy_local_segment(placed, ray));
    Slabs slabs;
    aim(&slabs, &local);
    return meets_mesh(placed, ray, &local, &slabs, leaf);
}

WY_INLINE bool meets_primitive(const Level *level, uint32_t slot, const Ray *ray) {
    return wy_meet_primitive(&level->placed.items[slot], &level->state.occluders.items[slot], ray, level->up) != MISSED;
}

// A hint is 1 more than an occluder's slot, with a leaf of its mesh in the bits above.
WY_INLINE uint32_t make_hint(const Level *level, uint32_t slot, uint32_t leaf) {
    return (leaf << level->slot_bits | slot) + 1;
}

WY_INLINE uint32_t hinted_slot(const Level *level, uint32_t hint) {
    return (hint - 1) & ((1U << level->slot_bits) - 1);
}

WY_INLINE uint32_t hinted_leaf(const Level *level, uint32_t hint) {
    return (hint - 1) >> level->slot_bits;
}

WY_INLINE bool hint_blocks(const Level *level, const Ray *ray, uint32_t hint) {
    uint32_t slot = hinted_slot(level, hint);
    if (slot >= level->placed.count || wy_passes(&level->placed.items[slot], ray) > 0) {
        return false;
    }
    const Placed *placed = &level->placed.items[slot];
    if (!placed->root) {
        return meets_primitive(level, slot, ray);
    }
    Beam local = beam_of(wy_local_segment(placed, ray));
    uint32_t leaf = hinted_leaf(level, hint);
    return leaf < placed->leaf_count && meets_leaf(placed, ray, &local, leaf);
}

// Sets the ray's transmission, and returns its next hint.
static uint32_t search(const Level *level, Ray *ray) {
    Beam beam = beam_of(wy_segment(ray));
    Slabs slabs;
    aim(&slabs, &beam);
    bool weakened = false;
    for (uint32_t tree = 0; tree < level->occluders.root_count; tree++) {
        uint32_t stack[WALK_STACK];
        Walk walk = start_walk(level->occluders.roots[tree], stack);
        for (uint32_t slot; next_leaf(&walk, stack, &slabs, &slot);) {
            const Placed *placed = &level->placed.items[slot];
            double passes = wy_passes(placed, ray);
            uint32_t leaf = 0;
            if (passes > 0) {
                weakened |= passes < 1;
            } else if (!placed->root   ? meets_primitive(level, slot, ray)
                       : placed->moved ? meets_moved_mesh(placed, ray, &leaf)
                                       : meets_mesh(placed, ray, &beam, &slabs, &leaf)) {
                ray->transmission = 0;
                return make_hint(level, slot, leaf);
            }
        }
    }
    ray->transmission = weakened ? wy_partial_transmission(level, ray) : 1;
    return 0;
}

WY_INLINE void prefetch_hinted(const Level *level, uint32_t hint) {
    uint32_t slot = hinted_slot(level, hint);
    if (slot < level->placed.count && hinted_leaf(level, hint) < level->placed.items[slot].leaf_count) {
        const float *leaf = leaf_at(&level->placed.items[slot], hinted_leaf(level, hint));
        for (uint32_t word = 0; word < LEAF_ROWS * LANES; word += 16) {
            WY_PREFETCH(leaf + word);
        }
    }
}

// Each stage runs over the whole batch, so that its loads overlap and its branches stay predictable.
static uint32_t cast_batch(const Level *level, Ray *rays, uint32_t count) {
    uint32_t hints[CAST_BATCH];
    uint32_t hinted[CAST_BATCH];
    uint32_t open[CAST_BATCH];
    uint32_t hinted_count = 0;
    uint32_t open_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        hints[i] = rays[i].hint ? *rays[i].hint : 0;
        hinted[hinted_count] = open[open_count] = i;
        hinted_count += hints[i] != 0;
        open_count += hints[i] == 0;
    }
    for (uint32_t i = 0; i < hinted_count; i++) {
        prefetch_hinted(level, hints[hinted[i]]);
    }
    for (uint32_t i = 0; i < hinted_count; i++) {
        Ray *ray = &rays[hinted[i]];
        ray->transmission = 0;
        if (!hint_blocks(level, ray, hints[hinted[i]])) {
            open[open_count++] = hinted[i];
        }
    }
    for (uint32_t i = 0; i < open_count; i++) {
        Ray *ray = &rays[open[i]];
        uint32_t hint = search(level, ray);
        if (hint != hints[open[i]] && ray->hint) {
            *ray->hint = hint;
        }
    }
    return count - open_count;
}

static uint32_t cast(const Level *level, Ray *rays, uint32_t count) {
    uint32_t answered = 0;
    for (uint32_t done = 0; done < count; done += CAST_BATCH) {
        answered += cast_batch(level, rays + done, count - done < CAST_BATCH ? count - done : CAST_BATCH);
    }
    return answered;
}

static void visit_slots(const Forest *forest, const Segment *segment, SlotFn *visit, void *context) {
    Beam beam = beam_of(*segment);
    Slabs slabs;
    aim(&slabs, &beam);
    for (uint32_t tree = 0; tree < forest->root_count; tree++) {
        uint32_t stack[WALK_STACK];
        Walk walk = start_walk(forest->roots[tree], stack);
        for (uint32_t slot; next_leaf(&walk, stack, &slabs, &slot);) {
            visit(context, slot);
        }
    }
}

static void visit_surfaces(const Placed *placed, const Ray *ray, double after, SurfaceFn *visit, void *context) {
    Trimmed local;
    if (!wy_trim(&local, placed, ray)) {
        return;
    }
    Beam beam = beam_of(local.segment);
    Slabs slabs;
    aim(&slabs, &beam);
    slabs.first = lanes_splat((float)after);
    uint32_t stack[WALK_STACK];
    Walk walk = start_walk(placed->root, stack);
    for (uint32_t number; next_leaf(&walk, stack, &slabs, &number);) {
        const float *leaf = leaf_at(placed, number);
        for (uint32_t lanes = test_leaf(&beam, leaf).maybe; lanes != 0; lanes &= lanes - 1) {
            double t = wy_meet_triangle(&local, leaf + wy_lowest_bit(lanes), LANES);
            if (t != MISSED) {
                slabs.last = lanes_splat((float)visit(context, t));
            }
        }
    }
}

#endif

// Searches that follow one segment through a tree.
#ifndef WY_KERNEL_WALK_H
#define WY_KERNEL_WALK_H

#include "space/kernel_beam.h"

typedef struct Walk {
    const NodeWord *root;
    uint32_t count;
    uint32_t stack[(TREE_MAX_DEPTH + 1) * LANES];
} Walk;

WY_INLINE void start_walk(Walk *walk, const NodeWord *root, uint32_t node) {
    walk->root = root;
    walk->count = 1;
    walk->stack[0] = node;
}

// Gives the leaves that the stretch of beam `i` may touch, one at a time.
WY_INLINE bool next_leaf(Walk *walk, const Beams *beams, size_t i, Stretch stretch, uint32_t *leaf) {
    for (uint32_t count = walk->count; count > 0;) {
        uint32_t child = walk->stack[--count];
        if (child & TREE_LEAF) {
            walk->count = count;
            *leaf = child - TREE_LEAF;
            return true;
        }
        count += push_children(&walk->stack[count], beams, i, walk->root + child, stretch);
    }
    return false;
}

static void visit_slots(const Forest *forest, const Segment *segment, float widening, SlotFn *visit, void *context) {
    Beams beams;
    set_beam(&beams, 0, *segment);
    aim_beams(&beams, 1, widening);
    for (uint32_t tree = 0; tree < forest->root_count; tree++) {
        Walk walk;
        start_walk(&walk, forest->roots[tree], 0);
        for (uint32_t slot; next_leaf(&walk, &beams, 0, stretch_of(0, 1), &slot);) {
            visit(context, slot);
        }
    }
}

static void visit_surfaces(const Placed *placed, const Ray *ray, double after, SurfaceFn *visit, void *context) {
    Trimmed local;
    if (!wy_trim(&local, placed, ray)) {
        return;
    }
    Beams beams;
    set_beam(&beams, 0, local.segment);
    aim_beams(&beams, 1, 0);
    Walk walk;
    start_walk(&walk, placed->mesh->tree.items, first_node(placed->mesh, &beams, 0, 0));
    double before = 1;
    for (uint32_t number; next_leaf(&walk, &beams, 0, stretch_of(after, before), &number);) {
        const float *leaf = leaf_at(placed->mesh, number);
        for (uint32_t lanes = test_leaf(&beams, 0, leaf).maybe; lanes != 0; lanes &= lanes - 1) {
            double t = wy_meet_triangle(&local, leaf + wy_lowest_bit(lanes), LANES);
            before = t == MISSED ? before : visit(context, t);
        }
    }
}

#endif

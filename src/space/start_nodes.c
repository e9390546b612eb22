#include "space/start_nodes.h"

#include <string.h>

enum { LEAVES_PER_CELL = 4 };

static bool overlap(const Box *a, const Box *b) {
    bool touching = true;
    for (int axis = 0; axis < 3; axis++) {
        touching = touching && a->low[axis] <= b->high[axis] && b->low[axis] <= a->high[axis];
    }
    return touching;
}

// Subtrees that between them hold all that touches the region.
typedef struct Cut {
    TreeItem subtrees[TREE_MAX_LANES];
    uint32_t count;
} Cut;

// Replaces one subtree by those of its children that touch the region, if they fit in a node with the rest.
static bool open_subtree(Cut *cut, uint32_t place, const Tree *tree, uint32_t lanes, const Box *region) {
    if (cut->subtrees[place].index & TREE_LEAF) {
        return false;
    }
    TreeItem children[TREE_MAX_LANES];
    uint32_t count = wy_tree_children(&tree->items[cut->subtrees[place].index], lanes, children);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        children[kept] = children[i];
        kept += overlap(&children[i].box, region);
    }
    if (cut->count - 1 + kept > lanes) {
        return false;
    }
    memmove(&cut->subtrees[place + kept], &cut->subtrees[place + 1], (cut->count - place - 1) * sizeof(TreeItem));
    memcpy(&cut->subtrees[place], children, kept * sizeof(TreeItem));
    cut->count += kept - 1;
    return true;
}

// It goes down a level at a time, so that no subtree uses up the lanes before the others have had a turn.
static Cut cut_around(const Tree *tree, uint32_t lanes, const Box *region) {
    Cut cut = {.count = 1};
    for (bool opened = true; opened;) {
        opened = false;
        for (uint32_t place = cut.count; place-- > 0;) {
            opened |= open_subtree(&cut, place, tree, lanes, region);
        }
    }
    return cut;
}

static double cell_count(const Lattice *lattice) {
    return (lattice->last[0] + 1.0) * (lattice->last[1] + 1.0) * (lattice->last[2] + 1.0);
}

// All that a short ray from this cell can reach, with room for the rounding of floats anywhere in the box.
static Box region_of(const Lattice *lattice, uint32_t cell, const Box *box) {
    double reach = SHORT_RAY / 2 + 0.01;
    for (int axis = 0; axis < 3; axis++) {
        reach += 0x1p-20 * (fabsf(box->low[axis]) + fabsf(box->high[axis]));
    }
    Box region;
    for (int axis = 0; axis < 3; axis++) {
        uint32_t cells = (uint32_t)lattice->last[axis] + 1;
        double size = 1.0 / lattice->cells_per_meter[axis];
        double low = lattice->low[axis] + size * (cell % cells);
        region.low[axis] = (float)(low - reach);
        region.high[axis] = (float)(low + size + reach);
        cell /= cells;
    }
    return region;
}

bool wy_start_nodes_build(StartNodes *start_nodes, Tree *tree, const TreePlan *plan, const Box *box,
                          uint32_t leaf_count) {
    if (leaf_count < 16 * LEAVES_PER_CELL) {
        return true;
    }
    Lattice *lattice = &start_nodes->lattice;
    double size = SHORT_RAY / 4;
    do {
        size *= 1.25;
        for (uint32_t axis = 0; axis < 3; axis++) {
            wy_lattice_cover(lattice, axis, box->low[axis], box->high[axis], size);
        }
    } while (cell_count(lattice) * LEAVES_PER_CELL > leaf_count);
    lattice->stride[0] = NODE_ROWS * plan->lanes;
    for (int axis = 1; axis < 3; axis++) {
        lattice->stride[axis] = lattice->stride[axis - 1] * ((uint32_t)lattice->last[axis - 1] + 1);
    }
    start_nodes->first = tree->count;
    for (uint32_t cell = 0; cell < (uint32_t)cell_count(lattice); cell++) {
        Box region = region_of(lattice, cell, box);
        Cut cut = cut_around(tree, plan->lanes, &region);
        if (!wy_tree_add_node(tree, plan, cut.subtrees, cut.count)) {
            return false;
        }
    }
    return true;
}

#include "space/tree.h"

#include <math.h>

enum {
    MAX_BINS = 16,
    // Below this depth every split is in half, so that no input can go deeper than TREE_MAX_DEPTH.
    HALVING_DEPTH = TREE_MAX_DEPTH - 32
};

static const Box EMPTY = {{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};

typedef struct Group {
    TreeItem *items;
    uint32_t count;
    Box box;
} Group;

// Equal slices of the span of the items' centres along one axis.
typedef struct Slicing {
    int axis;
    uint32_t bins;
    float start, scale;
} Slicing;

typedef struct Split {
    Slicing slicing;
    uint32_t bin; // the first of the second part
    float cost;
    Box boxes[2];
} Split;

static inline void enclose(Box *box, const Box *other) {
    for (int axis = 0; axis < 3; axis++) {
        box->low[axis] = box->low[axis] < other->low[axis] ? box->low[axis] : other->low[axis];
        box->high[axis] = box->high[axis] > other->high[axis] ? box->high[axis] : other->high[axis];
    }
}

static inline float area(const Box *box) {
    float x = box->high[0] - box->low[0];
    float y = box->high[1] - box->low[1];
    float z = box->high[2] - box->low[2];
    return x * y + y * z + z * x;
}

static inline float center(const TreeItem *item, int axis) {
    return (item->box.low[axis] + item->box.high[axis]) / 2;
}

static inline uint32_t bin_of(const Slicing *slicing, const TreeItem *item) {
    uint32_t bin = (uint32_t)((center(item, slicing->axis) - slicing->start) * slicing->scale);
    return bin < slicing->bins ? bin : slicing->bins - 1;
}

Box wy_items_box(const TreeItem *items, uint32_t count) {
    Box box = EMPTY;
    for (uint32_t i = 0; i < count; i++) {
        enclose(&box, &items[i].box);
    }
    return box;
}

static Box centers_box(const Group *group) {
    Box box = EMPTY;
    for (uint32_t i = 0; i < group->count; i++) {
        const TreeItem *item = &group->items[i];
        float x = center(item, 0);
        float y = center(item, 1);
        float z = center(item, 2);
        enclose(&box, &(Box){{x, y, z}, {x, y, z}});
    }
    return box;
}

// A leaf costs the same however full it is.
static float cost_of(const Box *box, uint32_t count, uint32_t leaf_size) {
    uint32_t leaves = (count + leaf_size - 1) / leaf_size;
    return area(box) * (float)leaves;
}

static void improve_split(Split *best, const Group *group, Slicing slicing, uint32_t leaf_size) {
    Box boxes[MAX_BINS];
    uint32_t counts[MAX_BINS] = {0};
    for (uint32_t bin = 0; bin < MAX_BINS; bin++) {
        boxes[bin] = EMPTY;
    }
    for (uint32_t i = 0; i < group->count; i++) {
        uint32_t bin = bin_of(&slicing, &group->items[i]);
        enclose(&boxes[bin], &group->items[i].box);
        counts[bin]++;
    }
    Box onwards[MAX_BINS];
    Box box = EMPTY;
    for (uint32_t bin = slicing.bins; bin-- > 1;) {
        enclose(&box, &boxes[bin]);
        onwards[bin] = box;
    }
    box = EMPTY;
    uint32_t before = 0;
    for (uint32_t bin = 1; bin < slicing.bins; bin++) {
        enclose(&box, &boxes[bin - 1]);
        before += counts[bin - 1];
        float cost = cost_of(&box, before, leaf_size) + cost_of(&onwards[bin], group->count - before, leaf_size);
        if (before > 0 && before < group->count && cost < best->cost) {
            *best = (Split){slicing, bin, cost, {box, onwards[bin]}};
        }
    }
}

// Its `bin` is 0 if the centres all coincide.
static Split best_split(const Group *group, uint32_t leaf_size) {
    Split best = {.cost = INFINITY};
    Box centers = centers_box(group);
    uint32_t bins = group->count < MAX_BINS ? group->count : MAX_BINS;
    for (int axis = 0; axis < 3; axis++) {
        float span = centers.high[axis] - centers.low[axis];
        if (span > 1e-9F) {
            improve_split(&best, group, (Slicing){axis, bins, centers.low[axis], (float)bins / span}, leaf_size);
        }
    }
    return best;
}

static Group group_of(TreeItem *items, uint32_t count) {
    return (Group){items, count, wy_items_box(items, count)};
}

// Keeps one part of the group in it, and returns the other.
static Group divide(Group *group, uint32_t leaf_size, bool in_half) {
    Group whole = *group;
    Split split = in_half ? (Split){.bin = 0} : best_split(group, leaf_size);
    if (split.bin == 0) {
        *group = group_of(whole.items, whole.count / 2);
        return group_of(whole.items + group->count, whole.count - group->count);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < whole.count; i++) {
        TreeItem item = whole.items[i];
        whole.items[i] = whole.items[kept];
        whole.items[kept] = item;
        kept += bin_of(&split.slicing, &item) < split.bin;
    }
    *group = (Group){whole.items, kept, split.boxes[0]};
    return (Group){whole.items + kept, whole.count - kept, split.boxes[1]};
}

// Divides the largest child until every lane has one, or all are leaves.
static uint32_t make_children(const TreePlan *plan, Group *children, uint32_t depth) {
    // With a lane for each item, it does not matter where they are split.
    bool in_half = depth >= HALVING_DEPTH || (plan->leaf_size == 1 && children[0].count <= plan->lanes);
    uint32_t count = 1;
    while (count < plan->lanes) {
        Group *largest = NULL;
        for (Group *child = children; child < children + count; child++) {
            if (child->count > plan->leaf_size && (!largest || area(&child->box) > area(&largest->box))) {
                largest = child;
            }
        }
        if (!largest) {
            break;
        }
        children[count++] = divide(largest, plan->leaf_size, in_half);
    }
    return count;
}

// How likely a ray that enters the group's box is to be stopped there, roughly.
static float density(const Group *group) {
    float sum = 0;
    for (uint32_t i = 0; i < group->count; i++) {
        sum += area(&group->items[i].box);
    }
    return sum / (area(&group->box) + FLT_MIN);
}

// The densest goes last, since searches take the last lane first.
static void sort_children(Group *children, uint32_t count) {
    float densities[TREE_MAX_LANES];
    for (uint32_t i = 0; i < count; i++) {
        Group child = children[i];
        float its_density = density(&child);
        uint32_t place = i;
        for (; place > 0 && densities[place - 1] > its_density; place--) {
            children[place] = children[place - 1];
            densities[place] = densities[place - 1];
        }
        children[place] = child;
        densities[place] = its_density;
    }
}

static const TreeItem UNUSED = {{{INFINITY, INFINITY, INFINITY}, {INFINITY, INFINITY, INFINITY}}, 0};

static void write_lane(NodeWord *column, uint32_t lanes, const TreeItem *child) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        column[(ROW_LOW + axis) * lanes].plane = child->box.low[axis];
        column[(ROW_HIGH + axis) * lanes].plane = child->box.high[axis];
    }
    column[ROW_CHILDREN * lanes].child = child->index;
}

bool wy_tree_add_node(Tree *tree, const TreePlan *plan, const TreeItem *children, uint32_t count) {
    if (tree->count >= TREE_LEAF || !WY_RESERVE_MORE(plan->allocator, *tree, NODE_ROWS * plan->lanes)) {
        return false;
    }
    for (uint32_t lane = 0; lane < plan->lanes; lane++) {
        write_lane(&tree->items[tree->count + lane], plan->lanes, lane < count ? &children[lane] : &UNUSED);
    }
    tree->count += NODE_ROWS * plan->lanes;
    return true;
}

uint32_t wy_tree_children(const NodeWord *node, uint32_t lanes, TreeItem *children) {
    uint32_t lane = 0;
    for (; lane < lanes && node[ROW_CHILDREN * lanes + lane].child != 0; lane++) {
        for (uint32_t axis = 0; axis < 3; axis++) {
            children[lane].box.low[axis] = node[(ROW_LOW + axis) * lanes + lane].plane;
            children[lane].box.high[axis] = node[(ROW_HIGH + axis) * lanes + lane].plane;
        }
        children[lane].index = node[ROW_CHILDREN * lanes + lane].child;
    }
    return lane;
}

static bool build_node(Tree *tree, const TreePlan *plan, Group group, uint32_t depth);

static bool build_child(Tree *tree, const TreePlan *plan, Group group, uint32_t depth, uint32_t *child) {
    if (group.count > plan->leaf_size) {
        *child = tree->count;
        return build_node(tree, plan, group, depth);
    }
    uint32_t number = group.items[0].index;
    bool stored = !plan->make_leaf || plan->make_leaf(plan->context, group.items, group.count, &number);
    *child = TREE_LEAF | number;
    return stored;
}

static bool build_node(Tree *tree, const TreePlan *plan, Group group, uint32_t depth) {
    Group groups[TREE_MAX_LANES];
    groups[0] = group;
    uint32_t count = make_children(plan, groups, depth);
    sort_children(groups, count);
    uint32_t first = tree->count;
    if (!wy_tree_add_node(tree, plan, NULL, 0)) {
        return false;
    }
    for (uint32_t lane = 0; lane < count; lane++) {
        TreeItem child = {groups[lane].box, 0};
        if (!build_child(tree, plan, groups[lane], depth + 1, &child.index)) {
            return false;
        }
        write_lane(&tree->items[first + lane], plan->lanes, &child);
    }
    return true;
}

bool wy_tree_build(Tree *tree, const TreePlan *plan, TreeItem *items, uint32_t count) {
    tree->count = 0;
    return count == 0 || build_node(tree, plan, group_of(items, count), 0);
}

static Box box_of_node(const NodeWord *node, uint32_t lanes) {
    TreeItem children[TREE_MAX_LANES];
    uint32_t kept = 0;
    for (uint32_t i = 0, count = wy_tree_children(node, lanes, children); i < count; i++) {
        children[kept] = children[i];
        kept += children[i].box.low[0] < INFINITY;
    }
    return kept > 0 ? wy_items_box(children, kept) : UNUSED.box;
}

// From the last node to the first, since children lie after their parents.
void wy_tree_refit(Tree *tree, uint32_t lanes, LeafBoxFn *box_of, const void *context) {
    for (uint32_t end = tree->count; end > 0; end -= NODE_ROWS * lanes) {
        NodeWord *node = &tree->items[end - NODE_ROWS * lanes];
        for (uint32_t lane = 0; lane < lanes && node[ROW_CHILDREN * lanes + lane].child != 0; lane++) {
            TreeItem child = {.index = node[ROW_CHILDREN * lanes + lane].child};
            if (child.index & TREE_LEAF) {
                const Box *box = box_of(context, child.index - TREE_LEAF);
                child.box = box ? *box : UNUSED.box;
            } else {
                child.box = box_of_node(&tree->items[child.index], lanes);
            }
            write_lane(&node[lane], lanes, &child);
        }
    }
}

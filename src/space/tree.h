// A wide bounding volume hierarchy over boxes, built by binned surface area.
#ifndef WY_TREE_H
#define WY_TREE_H

#include "base/alloc.h"

typedef struct Box {
    float low[3], high[3];
} Box;

typedef struct TreeItem {
    Box box;
    uint32_t index;
} TreeItem;

// A node is NODE_ROWS rows with a lane for each child: the three low planes, the three high ones, the children, and
// a row of padding. An unused lane has a box at infinity.
enum { ROW_LOW = 0, ROW_HIGH = 3, ROW_CHILDREN = 6, NODE_ROWS = 8 };

typedef union NodeWord {
    float plane;
    uint32_t child; // the first word of a node, or TREE_LEAF plus a leaf's number
} NodeWord;

#define TREE_LEAF 0x80000000U

enum { TREE_MAX_LANES = 8, TREE_MAX_DEPTH = 56 };

// The root comes first. A tree of nothing has no words.
typedef WY_ARRAY(NodeWord) Tree;

// Stores a leaf of `count` items and gives it a number. False if memory ran out.
typedef bool LeafFn(void *context, const TreeItem *items, uint32_t count, uint32_t *number);

typedef struct TreePlan {
    const Allocator *allocator;
    uint32_t lanes;
    uint32_t leaf_size;
    LeafFn *make_leaf; // NULL: a leaf is one item, and its number is the item's index
    void *context;
} TreePlan;

// The most words that a tree with this many leaves can need: only a node of two or more leaves has unused lanes.
static inline uint64_t wy_tree_words(uint32_t leaves, uint32_t lanes) {
    return ((uint64_t)leaves * 2 / 3 + 1) * NODE_ROWS * lanes;
}

// Replaces the tree, and shuffles the items. False if memory ran out.
bool wy_tree_build(Tree *tree, const TreePlan *plan, TreeItem *items, uint32_t count);

// Gives each leaf of a tree without `make_leaf` its item's present box, and each node the box round its children. The
// shape stays, so this suits items that all moved alike. `box_of` returns NULL for a leaf that searches may pass over.
typedef const Box *LeafBoxFn(const void *context, uint32_t index);
void wy_tree_refit(Tree *tree, uint32_t lanes, LeafBoxFn *box_of, const void *context);

// Appends a node with these children, whose indices are as in NodeWord. False if memory ran out.
bool wy_tree_add_node(Tree *tree, const TreePlan *plan, const TreeItem *children, uint32_t count);

// Lists a node's children, and returns how many there are.
uint32_t wy_tree_children(const NodeWord *node, uint32_t lanes, TreeItem *children);

Box wy_items_box(const TreeItem *items, uint32_t count);

#endif

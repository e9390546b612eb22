// Boxes that come, go and move, in a few trees of growing size. A box that changes goes into the smallest tree with
// room for all the changes, so a step costs in proportion to what changed, and what stays put settles in large trees
// that are left alone. Its old entry may linger: a search can return a slot twice, or one that is no longer there.
#ifndef WY_FOREST_H
#define WY_FOREST_H

#include "space/tree.h"

enum { FOREST_TIERS = 11 };

typedef struct Tier {
    Tree tree;
    Indices slots;    // those that the tree was built from
    uint32_t current; // how many of them have not changed since
} Tier;

typedef struct ForestEntry {
    Box box;
    uint16_t tier; // from 1; 0 while it is in no tree
    bool present;
    bool changed;
} ForestEntry;

typedef struct Forest {
    const NodeWord *roots[FOREST_TIERS]; // of the trees that hold something, largest first
    uint32_t root_count;
    uint32_t lanes;
    Tier tiers[FOREST_TIERS];
    WY_ARRAY(ForestEntry) entries; // by slot
    Indices changed;
    WY_ARRAY(TreeItem) scratch;
} Forest;

// Makes room for `slots` slots in all, after which nothing below can fail.
bool wy_forest_reserve(const Allocator *allocator, Forest *forest, uint32_t slots);
void wy_forest_free(const Allocator *allocator, Forest *forest);

// Drops the slots from `slots` on, which have no boxes. That means new trees, so it does so only if they are at least
// half of all, and if there is memory. Returns whether it did.
bool wy_forest_trim(const Allocator *allocator, Forest *forest, uint32_t slots);

// Gives a slot a box, or takes it out with NULL.
void wy_forest_set(Forest *forest, uint32_t slot, const Box *box);

// For when all the boxes move alike: each slot that has one gets its new one, and the trees then follow without being
// built again.
static inline void wy_forest_carry(Forest *forest, uint32_t slot, const Box *box) {
    forest->entries.items[slot].box = *box;
}

void wy_forest_refit(Forest *forest);

// Brings the trees up to date.
void wy_forest_commit(Forest *forest);

#endif

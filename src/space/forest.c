#include "space/forest.h"

// The last tier holds more than there can be slots.
static uint32_t tier_capacity(uint32_t tier) {
    return 8U << (2 * tier);
}

static void list_roots(Forest *forest) {
    forest->root_count = 0;
    for (uint32_t tier = FOREST_TIERS; tier-- > 0;) {
        if (forest->tiers[tier].tree.count > 0) {
            forest->roots[forest->root_count++] = forest->tiers[tier].tree.items;
        }
    }
}

static bool reserve_tiers(const Allocator *allocator, Forest *forest, uint32_t slots) {
    for (uint32_t index = 0; index < FOREST_TIERS; index++) {
        Tier *tier = &forest->tiers[index];
        uint32_t most = slots < tier_capacity(index) ? slots : tier_capacity(index);
        if (!WY_RESERVE(allocator, tier->slots, most) ||
            !WY_RESERVE(allocator, tier->tree, wy_tree_words(most, forest->lanes))) {
            return false;
        }
        if (most == slots) {
            break;
        }
    }
    return true;
}

bool wy_forest_reserve(const Allocator *allocator, Forest *forest, uint32_t slots) {
    if (slots <= forest->entries.count) {
        return true;
    }
    bool reserved = WY_RESERVE(allocator, forest->entries, slots) && WY_RESERVE(allocator, forest->changed, slots) &&
                    WY_RESERVE(allocator, forest->scratch, slots) && reserve_tiers(allocator, forest, slots);
    list_roots(forest); // they may have moved
    while (reserved && forest->entries.count < slots) {
        forest->entries.items[forest->entries.count++] = (ForestEntry){.tier = 0};
    }
    return reserved;
}

void wy_forest_free(const Allocator *allocator, Forest *forest) {
    for (Tier *tier = forest->tiers; tier < forest->tiers + FOREST_TIERS; tier++) {
        WY_RELEASE(allocator, tier->tree);
        WY_RELEASE(allocator, tier->slots);
    }
    WY_RELEASE(allocator, forest->entries);
    WY_RELEASE(allocator, forest->changed);
    WY_RELEASE(allocator, forest->scratch);
}

bool wy_forest_trim(const Allocator *allocator, Forest *forest, uint32_t slots) {
    Forest fresh = {.lanes = forest->lanes};
    if (slots > forest->entries.count / 2 || !wy_forest_reserve(allocator, &fresh, slots)) {
        wy_forest_free(allocator, &fresh);
        return false;
    }
    for (uint32_t slot = 0; slot < slots; slot++) {
        const ForestEntry *entry = &forest->entries.items[slot];
        wy_forest_set(&fresh, slot, entry->present ? &entry->box : NULL);
    }
    wy_forest_commit(&fresh);
    wy_forest_free(allocator, forest);
    *forest = fresh;
    return true;
}

static bool same_box(const Box *a, const Box *b) {
    bool same = true;
    for (int axis = 0; axis < 3; axis++) {
        same = same && a->low[axis] == b->low[axis] && a->high[axis] == b->high[axis];
    }
    return same;
}

void wy_forest_set(Forest *forest, uint32_t slot, const Box *box) {
    ForestEntry *entry = &forest->entries.items[slot];
    if (box ? entry->present && same_box(box, &entry->box) : !entry->present) {
        return;
    }
    if (entry->tier > 0) {
        forest->tiers[entry->tier - 1].current--;
    }
    if (!entry->changed) {
        forest->changed.items[forest->changed.count++] = slot;
    }
    *entry = (ForestEntry){.box = box ? *box : entry->box, .present = box != NULL, .changed = true};
}

typedef struct TierOf {
    const Forest *forest;
    uint32_t tier; // from 1
} TierOf;

static const Box *box_if_current(const void *context, uint32_t slot) {
    const TierOf *of = context;
    const ForestEntry *entry = &of->forest->entries.items[slot];
    return entry->tier == of->tier ? &entry->box : NULL;
}

void wy_forest_refit(Forest *forest) {
    for (uint32_t index = 0; index < FOREST_TIERS; index++) {
        wy_tree_refit(&forest->tiers[index].tree, forest->lanes, box_if_current, &(TierOf){forest, index + 1});
    }
}

static void gather(Forest *forest, uint32_t slot) {
    forest->scratch.items[forest->scratch.count++] = (TreeItem){forest->entries.items[slot].box, slot};
}

// Empties a tier into the scratch list.
static void fell(Forest *forest, uint32_t index) {
    Tier *tier = &forest->tiers[index];
    for (uint32_t i = 0; i < tier->slots.count; i++) {
        if (forest->entries.items[tier->slots.items[i]].tier == index + 1) {
            gather(forest, tier->slots.items[i]);
        }
    }
    tier->tree.count = tier->slots.count = tier->current = 0;
}

// Makes the scratch list into the smallest tier that can take it, along with all smaller ones.
static void plant(Forest *forest) {
    uint32_t index = 0;
    while (forest->scratch.count + forest->tiers[index].current > tier_capacity(index)) {
        fell(forest, index++);
    }
    fell(forest, index);
    Tier *tier = &forest->tiers[index];
    tier->slots.count = tier->current = forest->scratch.count;
    for (uint32_t i = 0; i < forest->scratch.count; i++) {
        tier->slots.items[i] = forest->scratch.items[i].index;
        forest->entries.items[tier->slots.items[i]].tier = (uint16_t)(index + 1);
    }
    TreePlan plan = {.lanes = forest->lanes, .leaf_size = 1};
    wy_tree_build(&tier->tree, &plan, forest->scratch.items, forest->scratch.count); // its room is reserved
}

void wy_forest_commit(Forest *forest) {
    if (forest->changed.count == 0) {
        return;
    }
    forest->scratch.count = 0;
    for (uint32_t i = 0; i < forest->changed.count; i++) {
        ForestEntry *entry = &forest->entries.items[forest->changed.items[i]];
        entry->changed = false;
        if (entry->present) {
            gather(forest, forest->changed.items[i]);
        }
    }
    forest->changed.count = 0;
    for (uint32_t index = 0; index < FOREST_TIERS; index++) {
        bool mostly_stale = forest->tiers[index].current * 2 < forest->tiers[index].slots.count;
        if (mostly_stale) {
            fell(forest, index);
        }
    }
    if (forest->scratch.count > 0) {
        plant(forest);
    }
    list_roots(forest);
}

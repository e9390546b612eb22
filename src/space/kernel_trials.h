// Whether rays meet meshes, a batch at a time. Each trial has its own stack and takes one step per round, so the
// processor overlaps the trials' loads and never has to guess which way one of them will go.
#ifndef WY_KERNEL_TRIALS_H
#define WY_KERNEL_TRIALS_H

#include "space/kernel_walk.h"

// Enough for nearly every search. One that needs more is finished by a Walk.
enum { TRIAL_STACK = 32 };

// One ray against one mesh occluder.
typedef struct Trial {
    const Placed *placed;
    const NodeWord *root;
    Ray *ray;
    uint32_t at; // a child as in NodeWord; when the trial is over, the leaf that the ray met, or 0
    uint32_t depth;
} Trial;

typedef struct Trials {
    Beams beams;
    Trial list[BEAMS];
    uint32_t count;
} Trials;

WY_INLINE Trial *add_trial(Trials *trials, const Placed *placed, Ray *ray) {
    set_beam(&trials->beams, trials->count, wy_local_segment(placed, ray));
    Trial *trial = &trials->list[trials->count++];
    *trial = (Trial){placed, placed->mesh->tree.items, ray, 0, 1};
    return trial;
}

static bool meets_exactly(const Trial *trial, const float *leaf, uint32_t lanes) {
    Trimmed local;
    if (!wy_trim(&local, trial->placed, trial->ray)) {
        return false;
    }
    while (lanes != 0 && wy_meet_triangle(&local, leaf + wy_lowest_bit(lanes), LANES) == MISSED) {
        lanes &= lanes - 1;
    }
    return lanes != 0;
}

// Whether trial `i` meets the leaf that it is at.
WY_INLINE bool meets_leaf(const Trials *trials, size_t i) {
    const Trial *trial = &trials->list[i];
    const float *leaf = leaf_at(trial->placed->mesh, trial->at - TREE_LEAF);
    Verdict verdict = test_leaf(&trials->beams, i, leaf);
    if (verdict.maybe != verdict.surely) {
        return verdict.surely != 0 || meets_exactly(trial, leaf, verdict.maybe);
    }
    return verdict.surely != 0;
}

static void finish_alone(Trials *trials, size_t i) {
    Trial *trial = &trials->list[i];
    Walk walk;
    start_walk(&walk, trial->root, 0);
    for (uint32_t leaf; next_leaf(&walk, &trials->beams, i, stretch_of(0, 1), &leaf);) {
        trial->at = TREE_LEAF + leaf;
        if (meets_leaf(trials, i)) {
            return;
        }
    }
    trial->at = 0;
}

WY_INLINE void prefetch_words(const void *first, uint32_t words) {
    for (uint32_t byte = 0; byte < 4 * words; byte += 64) {
        WY_PREFETCH((const char *)first + byte);
    }
}

// The node or leaf that the trial is at, chosen without a branch.
WY_INLINE void prefetch_next(const Trial *trial) {
    const float *arrays[2] = {&trial->root->plane, trial->placed->mesh->leaves.items};
    size_t is_leaf = trial->at / TREE_LEAF;
    static const size_t WORDS[2] = {1, LEAF_ROWS * LANES};
    prefetch_words(arrays[is_leaf] + trial->at % TREE_LEAF * WORDS[is_leaf], NODE_ROWS * LANES);
}

// The trials that are at a node, and those at a leaf.
typedef struct Queues {
    uint32_t *at_node, *at_leaf;
} Queues;

// Child 0 is the root, which is nobody's child, so it can mark the bottom of a stack.
WY_INLINE void enqueue(Queues *ends, uint32_t i, uint32_t child) {
    *ends->at_node = *ends->at_leaf = i;
    ends->at_node += child - 1 < TREE_LEAF - 1;
    ends->at_leaf += child / TREE_LEAF;
}

typedef uint32_t TrialStack[TRIAL_STACK + LANES];

// Both steps refill their own queue from its front, behind the trial that they are reading.
WY_INLINE void step_nodes(Trials *trials, TrialStack *stacks, uint32_t *queue, Queues *ends) {
    const uint32_t *end = ends->at_node;
    ends->at_node = queue;
    for (; queue < end; queue++) {
        uint32_t i = *queue;
        Trial *trial = &trials->list[i];
        if (trial->depth > TRIAL_STACK) {
            finish_alone(trials, i);
            continue;
        }
        uint32_t pushed =
            push_children(stacks[i] + trial->depth, &trials->beams, i, trial->root + trial->at, stretch_of(0, 1));
        trial->depth += pushed - 1;
        trial->at = stacks[i][trial->depth];
        prefetch_next(trial);
        enqueue(ends, i, trial->at);
    }
}

WY_INLINE void step_leaves(Trials *trials, TrialStack *stacks, uint32_t *queue, Queues *ends) {
    const uint32_t *end = ends->at_leaf;
    ends->at_leaf = queue;
    for (; queue < end; queue++) {
        uint32_t i = *queue;
        Trial *trial = &trials->list[i];
        uint32_t missed = (uint32_t)meets_leaf(trials, i) - 1; // all ones, or 0
        uint32_t next = stacks[i][--trial->depth] & missed;
        trial->at = next | (trial->at & ~missed);
        enqueue(ends, i, next);
    }
}

static void run_trials(Trials *trials) {
    TrialStack stacks[BEAMS];
    uint32_t at_node[BEAMS + 1];
    uint32_t at_leaf[BEAMS + 1];
    aim_beams(&trials->beams, trials->count);
    for (uint32_t i = 0; i < trials->count; i++) {
        trials->list[i].at = first_node(trials->list[i].placed->mesh, &trials->beams, i);
        prefetch_next(&trials->list[i]);
        stacks[i][0] = 0;
        at_node[i] = i;
    }
    for (Queues ends = {at_node + trials->count, at_leaf}; ends.at_node != at_node || ends.at_leaf != at_leaf;) {
        step_nodes(trials, stacks, at_node, &ends);
        step_leaves(trials, stacks, at_leaf, &ends);
    }
}

#endif

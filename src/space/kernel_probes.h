// Whether rays meet meshes, a batch at a time. Each probe has its own stack and takes one step per round, so the
// processor overlaps the probes' loads and never has to guess which way one of them will go.
#ifndef WY_KERNEL_PROBES_H
#define WY_KERNEL_PROBES_H

#include "space/kernel_walk.h"

// Enough for nearly every search. One that needs more is finished by a Walk.
enum { PROBE_STACK = 32 };

// One ray against one mesh occluder.
typedef struct Probe {
    const Placed *placed;
    const NodeWord *root;
    Ray *ray;
    uint32_t at; // a child as in NodeWord; when the probe is over, the leaf that the ray met, or 0
    uint32_t depth;
} Probe;

typedef struct Probes {
    Beams beams;
    Probe list[BEAMS];
    uint32_t count;
} Probes;

WY_INLINE Probe *add_probe(Probes *probes, const Placed *placed, Ray *ray) {
    set_beam(&probes->beams, probes->count, wy_local_segment(placed, ray));
    Probe *probe = &probes->list[probes->count++];
    *probe = (Probe){placed, placed->mesh->tree.items, ray, 0, 1};
    return probe;
}

static bool meets_exactly(const Probe *probe, const float *leaf, uint32_t lanes) {
    Trimmed local;
    if (!wy_trim(&local, probe->placed, probe->ray)) {
        return false;
    }
    while (lanes != 0 && wy_meet_triangle(&local, leaf + wy_lowest_bit(lanes), LANES) == MISSED) {
        lanes &= lanes - 1;
    }
    return lanes != 0;
}

// Whether probe `i` meets the leaf that it is at.
WY_INLINE bool meets_leaf(const Probes *probes, size_t i) {
    const Probe *probe = &probes->list[i];
    const float *leaf = leaf_at(probe->placed->mesh, probe->at - TREE_LEAF);
    LeafHits hits = test_leaf(&probes->beams, i, leaf);
    if (hits.maybe != hits.surely) {
        return hits.surely != 0 || meets_exactly(probe, leaf, hits.maybe);
    }
    return hits.surely != 0;
}

static void finish_alone(Probes *probes, size_t i) {
    Probe *probe = &probes->list[i];
    Walk walk;
    start_walk(&walk, probe->root, 0);
    for (uint32_t leaf; next_leaf(&walk, &probes->beams, i, stretch_of(0, 1), &leaf);) {
        probe->at = TREE_LEAF + leaf;
        if (meets_leaf(probes, i)) {
            return;
        }
    }
    probe->at = 0;
}

WY_INLINE void prefetch_words(const void *first, uint32_t words) {
    for (uint32_t byte = 0; byte < 4 * words; byte += 64) {
        WY_PREFETCH((const char *)first + byte);
    }
}

// The node or leaf that the probe is at, chosen without a branch.
WY_INLINE void prefetch_next(const Probe *probe) {
    const float *arrays[2] = {&probe->root->plane, probe->placed->mesh->leaves.items};
    size_t is_leaf = probe->at / TREE_LEAF;
    static const size_t WORDS[2] = {1, LEAF_ROWS * LANES};
    prefetch_words(arrays[is_leaf] + probe->at % TREE_LEAF * WORDS[is_leaf], NODE_ROWS * LANES);
}

// The probes that are at a node, and those at a leaf.
typedef struct Queues {
    uint32_t *at_node, *at_leaf;
} Queues;

// Child 0 is the root, which is nobody's child, so it can mark the bottom of a stack.
WY_INLINE void enqueue(Queues *ends, uint32_t i, uint32_t child) {
    *ends->at_node = *ends->at_leaf = i;
    ends->at_node += child - 1 < TREE_LEAF - 1;
    ends->at_leaf += child / TREE_LEAF;
}

typedef uint32_t ProbeStack[PROBE_STACK + LANES];

// Both steps refill their own queue from its front, behind the probe that they are reading.
WY_INLINE void step_nodes(Probes *probes, ProbeStack *stacks, uint32_t *queue, Queues *ends) {
    const uint32_t *end = ends->at_node;
    ends->at_node = queue;
    for (; queue < end; queue++) {
        uint32_t i = *queue;
        Probe *probe = &probes->list[i];
        if (probe->depth > PROBE_STACK) {
            finish_alone(probes, i);
            continue;
        }
        uint32_t pushed =
            push_children(stacks[i] + probe->depth, &probes->beams, i, probe->root + probe->at, stretch_of(0, 1));
        probe->depth += pushed - 1;
        probe->at = stacks[i][probe->depth];
        prefetch_next(probe);
        enqueue(ends, i, probe->at);
    }
}

WY_INLINE void step_leaves(Probes *probes, ProbeStack *stacks, uint32_t *queue, Queues *ends) {
    const uint32_t *end = ends->at_leaf;
    ends->at_leaf = queue;
    for (; queue < end; queue++) {
        uint32_t i = *queue;
        Probe *probe = &probes->list[i];
        uint32_t missed = (uint32_t)meets_leaf(probes, i) - 1; // all ones, or 0
        uint32_t next = stacks[i][--probe->depth] & missed;
        probe->at = next | (probe->at & ~missed);
        enqueue(ends, i, next);
    }
}

static void run_probes(Probes *probes) {
    ProbeStack stacks[BEAMS];
    uint32_t at_node[BEAMS + 1];
    uint32_t at_leaf[BEAMS + 1];
    aim_beams(&probes->beams, probes->count, 0);
    for (uint32_t i = 0; i < probes->count; i++) {
        probes->list[i].at = first_node(probes->list[i].placed->mesh, &probes->beams, i, 0);
        prefetch_next(&probes->list[i]);
        stacks[i][0] = 0;
        at_node[i] = i;
    }
    for (Queues ends = {at_node + probes->count, at_leaf}; ends.at_node != at_node || ends.at_leaf != at_leaf;) {
        step_nodes(probes, stacks, at_node, &ends);
        step_leaves(probes, stacks, at_leaf, &ends);
    }
}

#endif

// Rays against the level. Whatever stops a ray outright is found here; partial transmission is left to passage.c.
#ifndef WY_KERNEL_CAST_H
#define WY_KERNEL_CAST_H

#include "space/kernel_probes.h"
#include "space/level_parts.h"

// Up to BEAMS rays. Each stage runs over all of them, so that its loads overlap and its branches stay predictable.
typedef struct Batch {
    const Level *level;
    Ray *rays;
    uint32_t hints[BEAMS];
    bool weakened[BEAMS];
    uint32_t open[BEAMS + 1]; // the rays that their hints did not answer
    uint32_t open_count;
    Probes probes;
} Batch;

WY_INLINE bool meets_primitive(const Level *level, uint32_t slot, const Ray *ray) {
    return wy_meet_primitive(&level->placed.items[slot], &level->state.occluders.items[slot], ray, level->up) != MISSED;
}

WY_INLINE void follow_hint(Batch *batch, uint32_t index) {
    const Level *level = batch->level;
    Ray *ray = &batch->rays[index];
    uint32_t slot = wy_hinted_slot(level, batch->hints[index]);
    uint32_t leaf = wy_hinted_leaf(level, batch->hints[index]);
    if (slot < level->placed.count && wy_passes(&level->placed.items[slot], ray) == 0) {
        const Placed *placed = &level->placed.items[slot];
        if (placed->mesh && leaf < placed->mesh->leaf_count) {
            add_probe(&batch->probes, placed, ray)->at = TREE_LEAF + leaf;
            prefetch_words(leaf_at(placed->mesh, leaf), LEAF_ROWS * LANES);
            return;
        }
        if (!placed->mesh && meets_primitive(level, slot, ray)) {
            return;
        }
    }
    batch->open[batch->open_count++] = index;
}

// Leaves every ray blocked, and lists those for which that is not yet certain.
static void try_hints(Batch *batch, uint32_t count) {
    uint32_t hinted[BEAMS];
    uint32_t hinted_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        Ray *ray = &batch->rays[i];
        ray->transmission = 0;
        batch->hints[i] = ray->hint ? *ray->hint : 0;
        hinted[hinted_count] = batch->open[i - hinted_count] = i;
        hinted_count += batch->hints[i] != 0;
    }
    batch->open_count = count - hinted_count;
    Probes *probes = &batch->probes;
    probes->count = 0;
    for (uint32_t i = 0; i < hinted_count; i++) {
        follow_hint(batch, hinted[i]);
    }
    measure_beams(&probes->beams, probes->count);
    for (uint32_t i = 0; i < probes->count; i++) {
        if (!meets_leaf(probes, i)) {
            batch->open[batch->open_count++] = (uint32_t)(probes->list[i].ray - batch->rays);
        }
    }
    probes->count = 0;
}

WY_INLINE void note_meeting(Batch *batch, Ray *ray, const Placed *placed, uint32_t leaf) {
    if (wy_passes(placed, ray) > 0) {
        batch->weakened[ray - batch->rays] = true;
    } else {
        ray->transmission = 0;
        batch->hints[ray - batch->rays] = wy_make_hint(batch->level, placed, leaf);
    }
}

static void settle_probes(Batch *batch) {
    Probes *probes = &batch->probes;
    run_probes(probes);
    for (const Probe *probe = probes->list; probe < probes->list + probes->count; probe++) {
        if (probe->at != 0) {
            note_meeting(batch, probe->ray, probe->placed, probe->at - TREE_LEAF);
        }
    }
    probes->count = 0;
}

// Tests a primitive at once, and queues a mesh.
WY_INLINE void try_occluder(Batch *batch, uint32_t index, uint32_t slot) {
    const Placed *placed = &batch->level->placed.items[slot];
    Ray *ray = &batch->rays[index];
    if (wy_passes(placed, ray) >= 1) {
        return;
    }
    if (placed->mesh) {
        if (batch->probes.count == BEAMS) {
            settle_probes(batch);
        }
        add_probe(&batch->probes, placed, ray);
    } else if (meets_primitive(batch->level, slot, ray)) {
        note_meeting(batch, ray, placed, 0);
    }
}

static void search_forest(Batch *batch) {
    const Forest *forest = &batch->level->occluders;
    Beams beams;
    for (uint32_t i = 0; i < batch->open_count; i++) {
        set_beam(&beams, i, wy_segment(&batch->rays[batch->open[i]]));
    }
    aim_beams(&beams, batch->open_count, 0);
    for (uint32_t tree = 0; tree < forest->root_count; tree++) {
        for (uint32_t i = 0; i < batch->open_count; i++) {
            const Ray *ray = &batch->rays[batch->open[i]];
            Walk walk;
            start_walk(&walk, forest->roots[tree], 0);
            for (uint32_t slot; ray->transmission > 0 && next_leaf(&walk, &beams, i, stretch_of(0, 1), &slot);) {
                try_occluder(batch, batch->open[i], slot);
            }
        }
    }
}

static void search(Batch *batch) {
    const uint32_t *end = batch->open + batch->open_count;
    bool lone_occluder = batch->level->placed.count == 1;
    for (const uint32_t *index = batch->open; index < end; index++) {
        batch->rays[*index].transmission = 1;
        batch->hints[*index] = 0;
        batch->weakened[*index] = false;
        if (lone_occluder) {
            try_occluder(batch, *index, 0);
        }
    }
    if (!lone_occluder) {
        search_forest(batch);
    }
    settle_probes(batch);
    for (const uint32_t *index = batch->open; index < end; index++) {
        Ray *ray = &batch->rays[*index];
        if (batch->weakened[*index] && ray->transmission > 0) {
            ray->transmission = wy_partial_transmission(batch->level, ray);
        }
        if (ray->hint && *ray->hint != batch->hints[*index]) {
            *ray->hint = batch->hints[*index];
        }
    }
}

static uint32_t cast(const Level *level, Ray *rays, uint32_t count) {
    Batch batch;
    batch.level = level;
    uint32_t answered = count;
    for (uint32_t done = 0; done < count; done += BEAMS) {
        batch.rays = rays + done;
        try_hints(&batch, count - done < BEAMS ? count - done : BEAMS);
        answered -= batch.open_count;
        search(&batch);
    }
    return answered;
}

#endif

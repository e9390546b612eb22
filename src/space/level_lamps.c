// The level's lamps, and finding those that reach a place. actor/light.c works out what they give.
#include "space/level_parts.h"

static const Lamp NO_LAMP = {0};

// A carried lamp's box is this much larger than its reach, so that it needs a new one only every few metres.
static const double CARRYING_SLACK = 3;

static Box reach_of(const Level *level, Vec3 position, double meters) {
    return wy_box_around(position, (Vec3){meters, meters, meters}, false, level->up);
}

static bool is_carried(const Lamp *lamp) {
    return lamp->carrier && wy_lamp_is_lit(lamp);
}

static void write_lamp(Level *level, uint32_t slot, const Lamp *lamp) {
    Lamp *stored = &level->state.lamps.items[slot];
    level->digest += wy_lamp_digest(level, slot, lamp) - wy_lamp_digest(level, slot, stored);
    level->carried_lamps_changed |= is_carried(lamp) != is_carried(stored);
    if (lamp->fov != stored->fov) {
        level->lamp_cosines.items[slot] = wy_cos_degrees(lamp->fov / 2) - WY_COS_SLACK;
    }
    bool keeps_box = is_carried(lamp) && is_carried(stored) && lamp->range == stored->range;
    *stored = *lamp;
    if (!keeps_box) {
        Box reach = reach_of(level, lamp->position, lamp->is_sun ? 2 * WARY_MAX_COORDINATE : lamp->range);
        wy_forest_set(&level->lamps, slot, wy_lamp_is_lit(lamp) && !lamp->carrier ? &reach : NULL);
    }
}

bool wy_lamps_reserve(Level *level, uint32_t slots) {
    const Allocator *allocator = &level->allocator;
    return wy_ids_reserve(allocator, &level->state.lamp_ids, slots) &&
           WY_RESERVE(allocator, level->state.lamps, slots) && WY_RESERVE(allocator, level->lamp_cosines, slots) &&
           WY_RESERVE(allocator, level->carried_lamps, slots) && wy_forest_reserve(allocator, &level->lamps, slots);
}

static void extend_lamps(Level *level, uint32_t slots) {
    while (level->state.lamps.count < slots) {
        level->lamp_cosines.items[level->state.lamps.count] = 1;
        level->state.lamps.items[level->state.lamps.count++] = NO_LAMP;
    }
    level->lamp_cosines.count = level->state.lamps.count;
}

wary_id wy_level_add_lamp(Level *level, const Lamp *lamp) {
    uint32_t slot = wy_ids_next(&level->state.lamp_ids);
    if (!wy_lamps_reserve(level, slot + 1)) {
        return 0;
    }
    extend_lamps(level, slot + 1);
    write_lamp(level, slot, lamp);
    return wy_ids_take(&level->state.lamp_ids);
}

void wy_level_set_lamp(Level *level, wary_id id, const Lamp *lamp) {
    write_lamp(level, wy_id_slot(id), lamp);
}

void wy_level_remove_lamp(Level *level, wary_id id) {
    write_lamp(level, wy_id_slot(id), &NO_LAMP);
    wy_ids_release(&level->state.lamp_ids, id);
}

void wy_lamps_restore(Level *level, const LevelState *state) {
    extend_lamps(level, state->lamps.count);
    for (uint32_t slot = 0; slot < level->state.lamps.count; slot++) {
        const Lamp *wanted = slot < state->lamps.count ? &state->lamps.items[slot] : &NO_LAMP;
        if (wy_differs(wanted, &level->state.lamps.items[slot], sizeof *wanted)) {
            write_lamp(level, slot, wanted);
        }
    }
    level->state.lamps.count = level->lamp_cosines.count = state->lamps.count;
    wy_ids_copy(&level->state.lamp_ids, &state->lamp_ids);
    level->state.lamp_ids.kind = ID_LAMP;
}

void wy_lamps_shift(Level *level, Vec3 offset) {
    WY_EACH_USED(slot, &level->state.lamp_ids) {
        Lamp lamp = level->state.lamps.items[slot];
        if (wy_lamp_has_position(&lamp)) {
            lamp.position = wy_add(lamp.position, offset);
            write_lamp(level, slot, &lamp);
        }
    }
}

void wy_lamps_trim(Level *level) {
    const Allocator *allocator = &level->allocator;
    LevelState *state = &level->state;
    wy_ids_trim(allocator, &state->lamp_ids);
    state->lamps.count = level->lamp_cosines.count = state->lamp_ids.generations.count;
    WY_SHRINK(allocator, state->lamps);
    WY_SHRINK(allocator, level->lamp_cosines);
    wy_forest_trim(allocator, &level->lamps, state->lamps.count);
}

void wy_lamps_free(Level *level) {
    const Allocator *allocator = &level->allocator;
    wy_ids_free(allocator, &level->state.lamp_ids);
    wy_forest_free(allocator, &level->lamps);
    WY_RELEASE(allocator, level->state.lamps);
    WY_RELEASE(allocator, level->lamp_cosines);
    WY_RELEASE(allocator, level->carried_lamps);
}

const Indices *wy_level_carried_lamps(Level *level) {
    Indices *carried = &level->carried_lamps;
    if (level->carried_lamps_changed) {
        level->carried_lamps_changed = false;
        carried->count = 0;
        for (uint32_t slot = 0; slot < level->state.lamps.count; slot++) {
            if (is_carried(&level->state.lamps.items[slot])) {
                carried->items[carried->count++] = slot;
            }
        }
    }
    return carried;
}

static bool holds_ball(const Box *box, Vec3 center, double radius) {
    return center.x - radius >= box->low[0] && center.x + radius <= box->high[0] && center.y - radius >= box->low[1] &&
           center.y + radius <= box->high[1] && center.z - radius >= box->low[2] && center.z + radius <= box->high[2];
}

void wy_level_carry_lamp(Level *level, uint32_t slot, const Vec3 *position) {
    const ForestEntry *entry = &level->lamps.entries.items[slot];
    double range = level->state.lamps.items[slot].range;
    if (!position) {
        wy_forest_set(&level->lamps, slot, NULL);
    } else if (!entry->present || !holds_ball(&entry->box, *position, range)) {
        Box reach = reach_of(level, *position, range + CARRYING_SLACK);
        wy_forest_set(&level->lamps, slot, &reach);
    }
}

bool wy_level_light_varies(const Level *level) {
    return level->zones[WARY_ZONE_LIGHT].root_count > 0 || level->lamps.root_count > 0;
}

typedef struct LampSearch {
    const Level *level;
    Page *slots;
} LampSearch;

static void offer_lamp(void *context, uint32_t slot) {
    const LampSearch *search = context;
    if (search->level->lamps.entries.items[slot].present) {
        wy_page_offer(search->slots, slot);
    }
}

void wy_level_find_lamps(const Level *level, Vec3 center, double radius, wary_id carrier, Page *slots) {
    if (level->lamps.root_count == 0) {
        return;
    }
    LampSearch search = {level, slots};
    level->kernels.visit_slots(&level->lamps, &(Segment){center, {0, 0, 0}}, (float)(1.001 * radius), offer_lamp,
                               &search);
    for (uint32_t i = 0; carrier && i < level->carried_lamps.count; i++) {
        if (level->state.lamps.items[level->carried_lamps.items[i]].carrier == carrier) {
            offer_lamp(&search, level->carried_lamps.items[i]);
        }
    }
}

double wy_level_lamp_cosine(const Level *level, uint32_t slot) {
    return level->lamp_cosines.items[slot];
}

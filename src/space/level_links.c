// The level's links, and the ground's settings.
#include "space/level_parts.h"

static const Link NO_LINK = {0};

static void announce_ends(const Level *level, const Link *link) {
    for (int end = 0; link->enabled && end < 2; end++) {
        Box place = wy_box_at(level, link->ends[end]);
        wy_announce_ground(level, &place);
    }
}

static void write_link(Level *level, uint32_t slot, const Link *link) {
    Link *stored = &level->state.links.items[slot];
    if (wy_differs(link, stored, sizeof *link)) {
        level->digest += wy_link_digest(level, slot, link) - wy_link_digest(level, slot, stored);
        announce_ends(level, stored);
        announce_ends(level, link);
        *stored = *link;
    }
}

bool wy_links_reserve(Level *level, uint32_t slots) {
    return wy_ids_reserve(&level->allocator, &level->state.link_ids, slots) &&
           WY_RESERVE(&level->allocator, level->state.links, slots);
}

static void extend_links(Level *level, uint32_t slots) {
    while (level->state.links.count < slots) {
        level->state.links.items[level->state.links.count++] = NO_LINK;
    }
}

wary_id wy_level_add_link(Level *level, const Link *link) {
    uint32_t slot = wy_ids_next(&level->state.link_ids);
    if (!wy_links_reserve(level, slot + 1)) {
        return 0;
    }
    extend_links(level, slot + 1);
    write_link(level, slot, link);
    return wy_ids_take(&level->state.link_ids);
}

void wy_level_set_link(Level *level, wary_id id, const Link *link) {
    write_link(level, wy_id_slot(id), link);
}

void wy_level_remove_link(Level *level, wary_id id) {
    write_link(level, wy_id_slot(id), &NO_LINK);
    wy_ids_release(&level->state.link_ids, id);
}

void wy_level_set_ground_rules(Level *level, const GroundRules *rules) {
    if (wy_differs(rules, &level->state.ground_rules, sizeof *rules)) {
        level->state.ground_rules = *rules;
        wy_announce_ground(level, NULL);
    }
}

void wy_links_restore(Level *level, const LevelState *state) {
    extend_links(level, state->links.count);
    for (uint32_t slot = 0; slot < level->state.links.count; slot++) {
        write_link(level, slot, slot < state->links.count ? &state->links.items[slot] : &NO_LINK);
    }
    level->state.links.count = state->links.count;
    wy_ids_copy(&level->state.link_ids, &state->link_ids);
    level->state.link_ids.kind = ID_LINK;
    wy_level_set_ground_rules(level, &state->ground_rules);
}

// Moving the origin by whole tiles changes nothing, which keeps it small however far the world is shifted.
static double shifted_origin(double origin, double offset, bool is_height, double tile) {
    double moved = origin + offset;
    return is_height ? wy_clamp(moved, -WARY_MAX_COORDINATE, WARY_MAX_COORDINATE) : moved - floor(moved / tile) * tile;
}

void wy_links_shift(Level *level, Vec3 offset) {
    wy_announce_ground(level, NULL);
    WY_EACH_USED(slot, &level->state.link_ids) {
        Link link = level->state.links.items[slot];
        link.ends[0] = wy_add(link.ends[0], offset);
        link.ends[1] = wy_add(link.ends[1], offset);
        write_link(level, slot, &link);
    }
    Vec3 *origin = &level->state.ground_rules.origin;
    double tile = TILE_CELLS * level->state.ground_rules.cell_size;
    *origin = (Vec3){shifted_origin(origin->x, offset.x, false, tile),
                     shifted_origin(origin->y, offset.y, level->up == WARY_UP_Y, tile),
                     shifted_origin(origin->z, offset.z, level->up == WARY_UP_Z, tile)};
}

void wy_links_trim(Level *level) {
    LevelState *state = &level->state;
    wy_ids_trim(&level->allocator, &state->link_ids);
    state->links.count = state->link_ids.generations.count;
    WY_SHRINK(&level->allocator, state->links);
}

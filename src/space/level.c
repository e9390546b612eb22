// The level's state, and keeping what is worked out from it in step. Room for the trees is reserved whenever a slot is
// added, so moving, removing and committing never allocate.
#include "space/level_parts.h"

static const Occluder NO_OCCLUDER = {0};
static const Zone NO_ZONE = {0};

Level *wy_level_create(const Allocator *allocator, const Names *names, int32_t up, int32_t simd) {
    Level *level = wy_allocate_zeroed(allocator, sizeof *level);
    if (!level) {
        return NULL;
    }
    level->allocator = *allocator;
    level->names = names;
    level->kernels = wy_kernels(simd);
    level->up = up;
    level->mesh_ids.kind = ID_MESH;
    level->state.occluder_ids.kind = ID_OCCLUDER;
    level->state.zone_ids.kind = ID_ZONE;
    level->state.lamp_ids.kind = ID_LAMP;
    level->state.link_ids.kind = ID_LINK;
    level->occluders.lanes = level->lamps.lanes = level->kernels.lanes;
    for (int kind = 0; kind < ZONE_KINDS; kind++) {
        level->zones[kind].lanes = level->kernels.lanes;
    }
    return level;
}

void wy_level_destroy(Level *level) {
    if (!level) {
        return;
    }
    Allocator allocator = level->allocator;
    for (uint32_t slot = 0; slot < level->meshes.count; slot++) {
        wy_mesh_destroy(&allocator, level->meshes.items[slot].mesh);
    }
    for (int kind = 0; kind < ZONE_KINDS; kind++) {
        wy_forest_free(&allocator, &level->zones[kind]);
    }
    wy_lamps_free(level);
    wy_forest_free(&allocator, &level->occluders);
    wy_ids_free(&allocator, &level->mesh_ids);
    wy_ids_free(&allocator, &level->state.occluder_ids);
    wy_ids_free(&allocator, &level->state.zone_ids);
    wy_ids_free(&allocator, &level->state.link_ids);
    WY_RELEASE(&allocator, level->state.links);
    WY_RELEASE(&allocator, level->meshes);
    WY_RELEASE(&allocator, level->placed);
    WY_RELEASE(&allocator, level->state.occluders);
    WY_RELEASE(&allocator, level->state.zones);
    wy_free(&allocator, level);
}

wary_id wy_level_add_mesh(Level *level, const wary_mesh_def *def, wary_name name, double units_per_meter) {
    const Allocator *allocator = &level->allocator;
    uint32_t slot = wy_ids_next(&level->mesh_ids);
    if (!wy_ids_reserve(allocator, &level->mesh_ids, slot + 1) || !WY_RESERVE(allocator, level->meshes, slot + 1)) {
        return 0;
    }
    Mesh *mesh = wy_mesh_create(allocator, def, units_per_meter, level->kernels.lanes);
    if (!mesh) {
        return 0;
    }
    mesh->info.name = name;
    level->meshes.items[slot].mesh = mesh;
    level->meshes.count += slot == level->meshes.count;
    return wy_ids_take(&level->mesh_ids);
}

void wy_level_remove_mesh(Level *level, wary_id mesh) {
    MeshSlot *slot = &level->meshes.items[wy_id_slot(mesh)];
    wy_mesh_destroy(&level->allocator, slot->mesh);
    slot->mesh = NULL;
    wy_ids_release(&level->mesh_ids, mesh);
}

const Ids *wy_level_mesh_ids(const Level *level) {
    return &level->mesh_ids;
}

static Mesh *find_mesh(const Level *level, wary_id mesh) {
    return wy_ids_live(&level->mesh_ids, mesh) ? level->meshes.items[wy_id_slot(mesh)].mesh : NULL;
}

const MeshInfo *wy_level_mesh(const Level *level, wary_id mesh) {
    const Mesh *found = find_mesh(level, mesh);
    return found ? &found->info : NULL;
}

void wy_level_visit_mesh(const Level *level, wary_id mesh, TriangleFn *visit, void *context) {
    wy_mesh_visit(level->meshes.items[wy_id_slot(mesh)].mesh, level->kernels.lanes, visit, context);
}

void wy_level_identify_mesh(Level *level, wary_id mesh, uint64_t fingerprint, uint32_t triangle_count) {
    MeshInfo *info = &level->meshes.items[wy_id_slot(mesh)].mesh->info;
    info->fingerprint = fingerprint;
    info->triangle_count = triangle_count;
}

const LevelState *wy_level_state(const Level *level) {
    return &level->state;
}

static Mesh *mesh_of(const Level *level, const Occluder *occluder) {
    return occluder->shape == WARY_SHAPE_MESH ? find_mesh(level, occluder->mesh) : NULL;
}

static void note_change_at(Level *level, uint32_t slot) {
    const ForestEntry *entry = &level->occluders.entries.items[slot];
    ChangedBoxes *changes = &level->changes;
    if (entry->present && changes->count < MOST_CHANGED_BOXES) {
        changes->boxes[changes->count++] = entry->box;
    } else if (entry->present) {
        changes->everywhere = true;
    }
}

const ChangedBoxes *wy_level_changes(const Level *level) {
    return &level->changes;
}

void wy_level_clear_changes(Level *level) {
    level->changes.count = 0;
    level->changes.everywhere = false;
}

// Whether two states of an occluder differ in nothing that the ground is built from.
static bool is_same_ground(Occluder before, const Occluder *after) {
    before.name = after->name;
    before.passes_sight = after->passes_sight;
    return !wy_differs(&before, after, sizeof before);
}

static void write_occluder(Level *level, uint32_t slot, const Occluder *occluder) {
    Occluder *stored = &level->state.occluders.items[slot];
    if (!wy_differs(occluder, stored, sizeof *stored)) {
        return;
    }
    Mesh *old_mesh = mesh_of(level, stored);
    Mesh *mesh = mesh_of(level, occluder);
    if (old_mesh) {
        old_mesh->info.users--;
    }
    if (mesh) {
        mesh->info.users++;
    }
    level->digest +=
        wy_occluder_digest(level, slot, occluder, mesh) - wy_occluder_digest(level, slot, stored, old_mesh);
    bool keeps_shape = is_same_ground(*stored, occluder);
    *stored = *occluder;
    level->has_owners |= occluder->owner != 0;
    Placed *placed = &level->placed.items[slot];
    uint8_t old_role = placed->role;
    Box old_bounds = level->occluders.entries.items[slot].box, bounds;
    bool present = wy_place_occluder(placed, &bounds, stored, mesh, level->up);
    note_change_at(level, slot);
    wy_forest_set(&level->occluders, slot, present ? &bounds : NULL);
    note_change_at(level, slot);
    if (keeps_shape && placed->role == old_role) {
        return;
    }
    if (old_role != ROLE_NONE) {
        level->ground_occluders--;
        wy_announce_ground(level, &old_bounds);
    }
    if (placed->role != ROLE_NONE) {
        level->ground_occluders++;
        wy_announce_ground(level, &bounds);
    }
}

static bool reserve_occluders(Level *level, uint32_t slots) {
    const Allocator *allocator = &level->allocator;
    return wy_ids_reserve(allocator, &level->state.occluder_ids, slots) &&
           WY_RESERVE(allocator, level->state.occluders, slots) && WY_RESERVE(allocator, level->placed, slots) &&
           wy_forest_reserve(allocator, &level->occluders, slots);
}

// Adds vacant slots, in reserved room, until there are at least `slots`.
static void extend_occluders(Level *level, uint32_t slots) {
    while (level->state.occluders.count < slots) {
        level->state.occluders.items[level->state.occluders.count++] = NO_OCCLUDER;
    }
    while (level->placed.count < slots) {
        level->placed.items[level->placed.count++] = (Placed){PASSES_EVERYTHING};
    }
    while (1U << level->slot_bits < slots) {
        level->slot_bits++;
    }
}

wary_id wy_level_add_occluder(Level *level, const Occluder *occluder) {
    uint32_t slot = wy_ids_next(&level->state.occluder_ids);
    if (!reserve_occluders(level, slot + 1)) {
        return 0;
    }
    extend_occluders(level, slot + 1);
    write_occluder(level, slot, occluder);
    return wy_ids_take(&level->state.occluder_ids);
}

void wy_level_set_occluder(Level *level, wary_id id, const Occluder *occluder) {
    write_occluder(level, wy_id_slot(id), occluder);
}

void wy_level_remove_occluder(Level *level, wary_id id) {
    write_occluder(level, wy_id_slot(id), &NO_OCCLUDER);
    wy_ids_release(&level->state.occluder_ids, id);
}

static Box bounds_of_zone(const Level *level, const Zone *zone) {
    Vec3 reach = zone->shape == WARY_SHAPE_BOX ? zone->half_extents : (Vec3){zone->radius, zone->radius, zone->radius};
    return wy_box_around(zone->position, reach, zone->endless != 0, level->up);
}

static void write_zone(Level *level, uint32_t slot, const Zone *zone, bool present) {
    level->digest += wy_zone_digest(slot, zone) - wy_zone_digest(slot, &level->state.zones.items[slot]);
    level->state.zones.items[slot] = *zone;
    Box bounds = bounds_of_zone(level, zone);
    for (uint32_t kind = 0; kind < ZONE_KINDS; kind++) {
        wy_forest_set(&level->zones[kind], slot, present && zone->kind == kind ? &bounds : NULL);
    }
}

static bool reserve_zones(Level *level, uint32_t slots) {
    const Allocator *allocator = &level->allocator;
    return wy_ids_reserve(allocator, &level->state.zone_ids, slots) &&
           WY_RESERVE(allocator, level->state.zones, slots) &&
           wy_forest_reserve(allocator, &level->zones[WARY_ZONE_LIGHT], slots) &&
           wy_forest_reserve(allocator, &level->zones[WARY_ZONE_DIN], slots);
}

static void extend_zones(Level *level, uint32_t slots) {
    while (level->state.zones.count < slots) {
        level->state.zones.items[level->state.zones.count++] = NO_ZONE;
    }
}

wary_id wy_level_add_zone(Level *level, const Zone *zone) {
    uint32_t slot = wy_ids_next(&level->state.zone_ids);
    if (!reserve_zones(level, slot + 1)) {
        return 0;
    }
    extend_zones(level, slot + 1);
    write_zone(level, slot, zone, true);
    return wy_ids_take(&level->state.zone_ids);
}

void wy_level_set_zone(Level *level, wary_id id, const Zone *zone) {
    write_zone(level, wy_id_slot(id), zone, true);
}

void wy_level_remove_zone(Level *level, wary_id id) {
    write_zone(level, wy_id_slot(id), &NO_ZONE, false);
    wy_ids_release(&level->state.zone_ids, id);
}

static void restore_occluders(Level *level, const LevelState *state) {
    extend_occluders(level, state->occluders.count);
    for (uint32_t slot = 0; slot < level->state.occluders.count; slot++) {
        write_occluder(level, slot, slot < state->occluders.count ? &state->occluders.items[slot] : &NO_OCCLUDER);
    }
    level->state.occluders.count = state->occluders.count;
    wy_ids_copy(&level->state.occluder_ids, &state->occluder_ids);
    level->state.occluder_ids.kind = ID_OCCLUDER;
}

static void restore_zones(Level *level, const LevelState *state) {
    uint32_t old_count = level->state.zones.count;
    extend_zones(level, state->zones.count);
    for (uint32_t slot = state->zones.count; slot < level->state.zones.count; slot++) {
        write_zone(level, slot, &NO_ZONE, false);
    }
    for (uint32_t slot = 0; slot < state->zones.count; slot++) {
        const Zone *wanted = &state->zones.items[slot];
        bool present = wy_ids_used(&state->zone_ids, slot);
        if (slot >= old_count || present != wy_ids_used(&level->state.zone_ids, slot) ||
            wy_differs(wanted, &level->state.zones.items[slot], sizeof *wanted)) {
            write_zone(level, slot, wanted, present);
        }
    }
    level->state.zones.count = state->zones.count;
    wy_ids_copy(&level->state.zone_ids, &state->zone_ids);
    level->state.zone_ids.kind = ID_ZONE;
}

bool wy_level_restore(Level *level, const LevelState *state) {
    if (!reserve_occluders(level, state->occluders.count) || !reserve_zones(level, state->zones.count) ||
        !wy_lamps_reserve(level, state->lamps.count) || !wy_links_reserve(level, state->links.count)) {
        return false;
    }
    restore_occluders(level, state);
    restore_zones(level, state);
    wy_lamps_restore(level, state);
    wy_links_restore(level, state);
    return true;
}

void wy_level_shift(Level *level, Vec3 offset) {
    LevelState *state = &level->state;
    WY_EACH_USED(slot, &state->occluder_ids) {
        Occluder *occluder = &state->occluders.items[slot];
        const Mesh *mesh = mesh_of(level, occluder);
        level->digest -= wy_occluder_digest(level, slot, occluder, mesh);
        occluder->position = wy_add(occluder->position, offset);
        level->digest += wy_occluder_digest(level, slot, occluder, mesh);
        Box bounds;
        if (wy_place_occluder(&level->placed.items[slot], &bounds, occluder, mesh, level->up)) {
            wy_forest_carry(&level->occluders, slot, &bounds);
        }
    }
    wy_forest_refit(&level->occluders);
    level->changes.everywhere = true;
    WY_EACH_USED(slot, &state->zone_ids) {
        Zone *zone = &state->zones.items[slot];
        level->digest -= wy_zone_digest(slot, zone);
        zone->position = wy_add(zone->position, offset);
        level->digest += wy_zone_digest(slot, zone);
        Box bounds = bounds_of_zone(level, zone);
        wy_forest_carry(&level->zones[zone->kind], slot, &bounds);
    }
    for (int kind = 0; kind < ZONE_KINDS; kind++) {
        wy_forest_refit(&level->zones[kind]);
    }
    wy_lamps_shift(level, offset);
    wy_links_shift(level, offset);
}

void wy_level_trim(Level *level) {
    const Allocator *allocator = &level->allocator;
    LevelState *state = &level->state;
    wy_ids_trim(allocator, &state->occluder_ids);
    wy_ids_trim(allocator, &state->zone_ids);
    state->occluders.count = state->occluder_ids.generations.count;
    state->zones.count = state->zone_ids.generations.count;
    WY_SHRINK(allocator, state->occluders);
    WY_SHRINK(allocator, state->zones);
    if (wy_forest_trim(allocator, &level->occluders, state->occluders.count)) {
        level->placed.count = state->occluders.count;
        WY_SHRINK(allocator, level->placed);
    }
    for (int kind = 0; kind < ZONE_KINDS; kind++) {
        wy_forest_trim(allocator, &level->zones[kind], state->zones.count);
    }
    wy_lamps_trim(level);
    wy_links_trim(level);
}

bool wy_level_has_owners(const Level *level) {
    return level->has_owners;
}

bool wy_level_commit(Level *level) {
    wy_forest_commit(&level->occluders);
    wy_forest_commit(&level->lamps);
    for (int kind = 0; kind < ZONE_KINDS; kind++) {
        wy_forest_commit(&level->zones[kind]);
    }
    return true;
}

uint32_t wy_level_cast(const Level *level, Ray *rays, uint32_t count) {
    return level->kernels.cast(level, rays, count);
}

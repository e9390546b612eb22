// Running the stages that make a tile, and packing what they leave into one block.
#include "ground/building.h"

static bool is_near_tile(double cells) {
    return cells >= -TILE_BORDER && cells <= TILE_CELLS - 1 + TILE_BORDER;
}

static bool list_link_ends(Builder *builder) {
    const Ground *ground = builder->ground;
    builder->link_ends.count = 0;
    for (uint32_t end = 0; end < 2 * ground->state->links.count; end++) {
        const Link *link = &ground->state->links.items[end / 2];
        Vec2 cells = wy_to_cells(ground, builder->at, wy_flat(wy_to_ground(ground, link->ends[end % 2])));
        if (link->enabled && is_near_tile(cells.x) && is_near_tile(cells.y)) {
            if (!WY_RESERVE_MORE(builder->allocator, builder->link_ends, 1)) {
                return false;
            }
            builder->link_ends.items[builder->link_ends.count++] = end;
        }
    }
    return true;
}

static void list_entrances(Tile *tile) {
    uint32_t ends[SIDES];
    memcpy(ends, tile->first_entrance, sizeof ends);
    for (uint32_t patch = 0; patch < tile->patch_count; patch++) {
        for (uint32_t i = tile->patches[patch].first_portal; i < tile->patches[patch + 1].first_portal; i++) {
            if (tile->portals[i].flags & PORTAL_LEAVES_TILE) {
                tile->entrances[ends[tile->portals[i].side]++] = (Entrance){patch, i};
            }
        }
    }
}

static Tile *pack(const Builder *builder) {
    Tile head = {.at = {builder->at[0], builder->at[1]},
                 .patch_count = builder->patches.count,
                 .portal_count = builder->portals.count,
                 .link_end_count = builder->link_ends.count};
    for (uint32_t i = 0; i < head.patch_count; i++) {
        const Patch *patch = &builder->patches.items[i];
        head.node_count += (patch->high[0] - patch->low[0] + 1U) * (patch->high[1] - patch->low[1] + 1U);
    }
    for (uint32_t i = 0; i < head.portal_count; i++) {
        head.first_entrance[builder->portals.items[i].side + 1] +=
            !!(builder->portals.items[i].flags & PORTAL_LEAVES_TILE);
    }
    for (uint32_t side = 0; side < SIDES; side++) {
        head.first_entrance[side + 1] += head.first_entrance[side];
    }
    uint64_t bytes =
        sizeof head + (head.patch_count + (uint64_t)1) * sizeof(Patch) + (uint64_t)head.portal_count * sizeof(Portal) +
        (uint64_t)head.first_entrance[SIDES] * sizeof(Entrance) + (uint64_t)head.link_end_count * sizeof(uint32_t);
    Tile *tile = wy_allocate(builder->allocator, bytes);
    if (!tile) {
        return NULL;
    }
    *tile = head;
    tile->bytes = bytes + BLOCK_OVERHEAD;
    tile->patches = (Patch *)(tile + 1);
    tile->portals = (Portal *)(tile->patches + head.patch_count + 1);
    tile->entrances = (Entrance *)(tile->portals + head.portal_count);
    tile->link_ends = (uint32_t *)(tile->entrances + head.first_entrance[SIDES]);
    wy_copy_items(tile->patches, builder->patches.items, head.patch_count, sizeof(Patch));
    tile->patches[head.patch_count] = (Patch){.first_portal = head.portal_count};
    wy_copy_items(tile->portals, builder->portals.items, head.portal_count, sizeof(Portal));
    wy_copy_items(tile->link_ends, builder->link_ends.items, head.link_end_count, sizeof(uint32_t));
    list_entrances(tile);
    return tile;
}

Tile *wy_build_tile(Ground *ground, int32_t x, int32_t y) {
    ground->builder = ground->builder ? ground->builder : wy_allocate_zeroed(ground->allocator, sizeof(Builder));
    Builder *builder = ground->builder;
    if (!builder) {
        return NULL;
    }
    builder->allocator = ground->allocator;
    builder->ground = ground;
    builder->at[0] = x;
    builder->at[1] = y;
    builder->is_out_of_memory = false;
    bool fits =
        wy_gather_bands(builder) && wy_find_nodes(builder) && wy_find_patches(builder) && list_link_ends(builder);
    return fits ? pack(builder) : NULL;
}

void wy_builder_free(Ground *ground) {
    Builder *builder = ground->builder;
    if (builder) {
        WY_RELEASE(ground->allocator, builder->bands);
        WY_RELEASE(ground->allocator, builder->sorted);
        WY_RELEASE(ground->allocator, builder->nodes);
        WY_RELEASE(ground->allocator, builder->openings);
        WY_RELEASE(ground->allocator, builder->patches);
        WY_RELEASE(ground->allocator, builder->portals);
        WY_RELEASE(ground->allocator, builder->link_ends);
        wy_free(ground->allocator, builder);
        ground->builder = NULL;
    }
}

// Listing what a world holds, for tools that did not put it there.
#include "api/api.h"

static const Ids *ids_of_kind(const wary_world *world, int32_t kind) {
    const LevelState *level = wy_level_state(world->scene.level);
    switch (kind) {
    case WARY_DEF_ACTOR:
        return &world->state.actors.ids;
    case WARY_DEF_PROFILE:
        return &world->profile_ids;
    case WARY_DEF_MESH:
        return wy_level_mesh_ids(world->scene.level);
    case WARY_DEF_OCCLUDER:
        return &level->occluder_ids;
    case WARY_DEF_ZONE:
        return &level->zone_ids;
    case WARY_DEF_LAMP:
        return &level->lamp_ids;
    case WARY_DEF_LINK:
        return &level->link_ids;
    default:
        return NULL;
    }
}

wary_status wary_world_list(const wary_world *world, int32_t kind, wary_id *ids, uint32_t capacity, uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    const Ids *listed = ids_of_kind(world, kind);
    if (!listed) {
        return WY_REFUSE(world, WARY_INVALID,
                         "kind is %d, but only actors, profiles, meshes, occluders, zones, lamps and links have ids",
                         kind);
    }
    Listing listing = {ids, sizeof *ids, capacity, count};
    WY_TRY(wy_listing_begin(world, &listing));
    WY_EACH_USED(slot, listed) {
        wy_listing_add(&listing, &(wary_id){wy_ids_at(listed, slot)}, sizeof *ids);
    }
    return WARY_OK;
}

typedef struct TriangleListing {
    float *corners;
    uint32_t room; // in triangles
    double units_per_meter;
} TriangleListing;

static void list_triangle(void *context, const float corners[9]) {
    TriangleListing *listing = context;
    if (listing->room > 0) {
        listing->room--;
        for (int i = 0; i < 9; i++) {
            *listing->corners++ = (float)((double)corners[i] * listing->units_per_meter);
        }
    }
}

wary_status wary_mesh_triangles(const wary_world *world, wary_id mesh, float *corners, uint32_t capacity,
                                uint32_t *count) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    const Level *level = world->scene.level;
    WY_TRY(wy_check_id(world, "mesh", wy_level_mesh_ids(level), mesh));
    WY_TRY(wy_need(world, count, "count"));
    if (capacity > 0) {
        WY_TRY(wy_need(world, corners, "corners"));
        wy_level_visit_mesh(level, mesh, list_triangle,
                            &(TriangleListing){corners, capacity, world->scene.units_per_meter});
    }
    *count = wy_level_mesh(level, mesh)->kept_count;
    return WARY_OK;
}

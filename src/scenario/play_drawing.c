// The level, for hosts that draw it. A scenario's player lists what it built; a recording's asks the world.
#include "scenario/player.h"

static const Ids *recorded_list(const wary_player *player, LevelList list) {
    static const int32_t KINDS[LIST_COUNT] = {WARY_DEF_OCCLUDER, WARY_DEF_ZONE, WARY_DEF_LAMP, WARY_DEF_LINK};
    Playback *playback = player->playback;
    if (!playback->is_listed[list]) {
        playback->is_listed[list] =
            wy_list_world(player->allocator, player->world, KINDS[list], &playback->lists[list]);
    }
    return &playback->lists[list];
}

static wary_id item_at(const wary_player *player, LevelList list, uint32_t index) {
    if (!player) {
        return 0;
    }
    const Ids *built[LIST_COUNT] = {&player->occluders, &player->zones, &player->lamps, &player->links};
    const Ids *ids = player->playback ? recorded_list(player, list) : built[list];
    return index < ids->count ? ids->items[index] : 0;
}

wary_id wary_player_occluder_at(const wary_player *player, uint32_t index) {
    return item_at(player, LIST_OCCLUDERS, index);
}

wary_id wary_player_zone_at(const wary_player *player, uint32_t index) {
    return item_at(player, LIST_ZONES, index);
}

wary_id wary_player_lamp_at(const wary_player *player, uint32_t index) {
    return item_at(player, LIST_LAMPS, index);
}

wary_id wary_player_link_at(const wary_player *player, uint32_t index) {
    return item_at(player, LIST_LINKS, index);
}

// Seeking may give a mesh a new id. Copies last as long as the player, so they are found again by their triangles.
static DrawnMesh *keep_triangles(Playback *playback, const float *corners, uint32_t count) {
    size_t bytes = (size_t)count * 9 * sizeof *corners;
    for (DrawnMesh *mesh = playback->meshes; mesh; mesh = mesh->next) {
        if (mesh->def.triangle_count == count && memcmp(mesh->def.vertices, corners, bytes) == 0) {
            return mesh;
        }
    }
    DrawnMesh *mesh = wy_arena_allocate(&playback->arena, sizeof *mesh);
    uint32_t *indices = wy_arena_allocate(&playback->arena, (uint64_t)count * 3 * sizeof *indices);
    const float *vertices = wy_arena_copy(&playback->arena, corners, bytes);
    if (!mesh || !indices || !vertices) {
        return NULL;
    }
    for (uint32_t i = 0; i < 3 * count; i++) {
        indices[i] = i;
    }
    wary_mesh_def_init(&mesh->def, sizeof mesh->def);
    mesh->def.vertices = vertices;
    mesh->def.indices = indices;
    mesh->def.vertex_count = 3 * count;
    mesh->def.triangle_count = count;
    mesh->next = playback->meshes;
    return playback->meshes = mesh;
}

static const wary_mesh_def *recorded_mesh(const wary_player *player, wary_id id) {
    for (const DrawnMesh *mesh = player->playback->meshes; id && mesh; mesh = mesh->next) {
        if (mesh->id == id) {
            return &mesh->def;
        }
    }
    uint32_t count = 0;
    if (wary_mesh_triangles(player->world, id, NULL, 0, &count) != WARY_OK) {
        return NULL;
    }
    float *corners = wy_allocate(player->allocator, (uint64_t)count * 9 * sizeof *corners);
    bool is_read = corners && wary_mesh_triangles(player->world, id, corners, count, &count) == WARY_OK;
    DrawnMesh *mesh = is_read ? keep_triangles(player->playback, corners, count) : NULL;
    wy_free(player->allocator, corners);
    if (!mesh) {
        return NULL;
    }
    mesh->id = id;
    return &mesh->def;
}

const wary_mesh_def *wary_player_mesh(const wary_player *player, wary_id mesh) {
    if (player && player->playback) {
        return recorded_mesh(player, mesh);
    }
    for (uint32_t i = 0; player && i < player->meshes.count; i++) {
        if (player->meshes.items[i].id == mesh) {
            return &player->meshes.items[i].def;
        }
    }
    return NULL;
}

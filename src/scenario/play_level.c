#include "scenario/play_level.h"

#include "base/maths.h"
#include "file/file_path.h"
#include "file/number.h"
#include "file/reply.h"
#include "scenario/play_names.h"

// Anticlockwise seen from above, in right-handed axes.
static Vec3 turned(Vec3 v, double yaw, int32_t up) {
    double c = wy_cos_degrees(yaw);
    double s = wy_sin_degrees(yaw);
    return up == WARY_UP_Y ? (Vec3){v.x * c + v.z * s, v.y, v.z * c - v.x * s}
                           : (Vec3){v.x * c - v.y * s, v.y * c + v.x * s, v.z};
}

static void store_rotation(double rotation[4], double yaw, int32_t up) {
    rotation[0] = rotation[1] = rotation[2] = 0;
    rotation[up == WARY_UP_Y ? 1 : 2] = wy_sin_degrees(yaw / 2);
    rotation[3] = wy_cos_degrees(yaw / 2);
}

static void scale_vertices(float *vertices, uint32_t count, double scale, double centre[3]) {
    for (uint32_t axis = 0; axis < 3; axis++) {
        double least = WY_NEVER;
        double most = -WY_NEVER;
        for (uint32_t i = axis; i < 3 * count; i += 3) {
            vertices[i] = (float)(vertices[i] * scale);
            least = wy_min(least, vertices[i]);
            most = wy_max(most, vertices[i]);
        }
        centre[axis] = (least + most) / 2;
    }
}

static bool keep_mesh(wary_player *player, ErrorReport *report, const Shape *shape, const wary_reply *reply,
                      Mesh *mesh) {
    float *vertices = wy_arena_copy(&player->arena, reply->vertices.items, reply->vertices.count * sizeof(float));
    mesh->def.indices = wy_arena_copy(&player->arena, reply->indices.items, reply->indices.count * sizeof(uint32_t));
    if (!vertices || !mesh->def.indices) {
        return wy_report_no_memory(report);
    }
    mesh->def.vertices = vertices;
    mesh->def.vertex_count = reply->vertices.count / 3;
    mesh->def.triangle_count = reply->indices.count / 3;
    scale_vertices(vertices, mesh->def.vertex_count, shape->scale, mesh->centre);
    return wy_check_world_status(player, report, shape->node, wary_mesh_create(player->world, &mesh->def, &mesh->id));
}

static bool fetch_mesh(wary_player *player, ErrorReport *report, const Shape *shape, Mesh *mesh) {
    const Node *place = wy_member(shape->node, "file");
    const char *path = wy_join_path(&player->arena, player->file->sources.items[place->source].path, shape->file);
    if (!path) {
        return wy_report_no_memory(report);
    }
    wary_reply reply = {.allocator = player->allocator};
    if (player->def.read_mesh) {
        wy_request_reply(player->def.read_mesh, player->def.context, path, &reply);
    } else {
        wary_reply_failure(&reply, "the host gave the player no read_mesh function");
    }
    if (reply.indices.count == 0) {
        wary_reply_failure(&reply, "it has no triangles");
    }
    bool fetched = reply.status == WARY_OK
                       ? keep_mesh(player, report, shape, &reply, mesh)
                       : wy_report(report, reply.status, place, "cannot read the mesh '%s': %s", path, reply.cause);
    wy_reply_release(&reply);
    return fetched;
}

// Shapes with the same file and scale share a mesh, which is named after the two.
static const Mesh *find_mesh(wary_player *player, ErrorReport *report, const Shape *shape, StringMap *known) {
    size_t size = strlen(shape->file) + sizeof(NumberText) + sizeof " x ";
    char *name = wy_player_allocate(player, report, size, 1);
    if (!name) {
        return NULL;
    }
    TextBuffer buffer = wy_text_buffer(name, size);
    wy_put(&buffer, shape->file);
    if (shape->scale != 1) {
        wy_put_format(&buffer, " x %s", wy_number_text(shape->scale).text);
    }
    uint32_t number = wy_string_map_get(known, name);
    if (number) {
        return &player->meshes.items[number - 1];
    }
    Mesh *mesh = WY_PUSH(player->allocator, player->meshes);
    if (!mesh || !wy_string_map_set(player->allocator, known, name, player->meshes.count)) {
        wy_report_no_memory(report);
        return NULL;
    }
    wary_mesh_def_init(&mesh->def, sizeof mesh->def);
    mesh->def.name = buffer.length <= WARY_MAX_NAME_BYTES ? name : NULL;
    return fetch_mesh(player, report, shape, mesh) ? mesh : NULL;
}

static bool create_occluder(wary_player *player, ErrorReport *report, uint32_t index, StringMap *meshes) {
    const Shape *shape = player->scenario->shapes.items[index];
    Occluder *occluder = &player->occluders[index];
    wary_occluder_def def = shape->def;
    Vec3 centre = wy_vec(def.position);
    if (def.shape == WARY_SHAPE_MESH) {
        const Mesh *mesh = find_mesh(player, report, shape, meshes);
        if (!mesh) {
            return false;
        }
        def.mesh = mesh->id;
        def.name = def.name ? def.name : mesh->def.name;
        centre = wy_add(centre, turned(wy_vec(mesh->centre), shape->yaw, player->scenario->up));
    }
    wy_store(occluder->pivot, shape->pivot[0] == WARY_UNSET ? centre : wy_vec(shape->pivot));
    store_rotation(def.rotation, shape->yaw, player->scenario->up);
    def.owner = wy_latest_id(player, shape->def.owner);
    player->has_owners |= shape->def.owner != 0;
    return wy_check_world_status(player, report, shape->node, wary_occluder_create(player->world, &def, &occluder->id));
}

static bool create_zone(wary_player *player, ErrorReport *report, const Zone *zone) {
    wary_id *id = WY_PUSH(player->allocator, player->zones);
    return id ? wy_check_world_status(player, report, zone->node, wary_zone_create(player->world, &zone->def, id))
              : wy_report_no_memory(report);
}

bool wy_build_level(wary_player *player, ErrorReport *report) {
    const Level *level = player->scenario->level;
    StringMap meshes = {0};
    bool built = true;
    for (uint32_t i = 0; built && i < player->scenario->shapes.count; i++) {
        built = create_occluder(player, report, i, &meshes);
    }
    wy_string_map_release(player->allocator, &meshes);
    for (uint32_t kind = 0; level && kind < WY_COUNT(level->zones); kind++) {
        for (uint32_t i = 0; built && i < level->zone_counts[kind]; i++) {
            built = create_zone(player, report, &level->zones[kind][i]);
        }
    }
    return built;
}

static bool place_shape(wary_player *player, ErrorReport *report, const Action *action) {
    const Shape *shape = player->scenario->shapes.items[action->call.shape];
    const Occluder *occluder = &player->occluders[action->call.shape];
    ShapeMove move = player->shape_moves[action->call.shape];
    move.yaw = action->call.yaw == WARY_UNSET ? move.yaw : action->call.yaw;
    if (action->call.position[0] != WARY_UNSET) {
        memcpy(move.offset, action->call.position, sizeof move.offset);
    }
    Vec3 arm = wy_sub(wy_vec(shape->def.position), wy_vec(occluder->pivot));
    Vec3 swing = wy_sub(turned(arm, move.yaw, player->scenario->up), arm);
    double position[3];
    double rotation[4];
    wy_store(position, wy_add(wy_add(wy_vec(shape->def.position), swing), wy_vec(move.offset)));
    store_rotation(rotation, shape->yaw + move.yaw, player->scenario->up);
    if (!wy_check_world_status(player, report, action->node,
                               wary_occluder_place(player->world, occluder->id, position, rotation))) {
        return false;
    }
    player->shape_moves[action->call.shape] = move;
    return true;
}

bool wy_move_shape(wary_player *player, ErrorReport *report, const Action *action) {
    bool moves = action->call.yaw != WARY_UNSET || action->call.position[0] != WARY_UNSET;
    wary_id id = player->occluders[action->call.shape].id;
    return (!moves || place_shape(player, report, action)) &&
           (action->call.enabled < 0 ||
            wy_check_world_status(player, report, action->node,
                                  wary_occluder_enable(player->world, id, action->call.enabled)));
}

bool wy_update_owned_shapes(wary_player *player, ErrorReport *report, ActorRef ref) {
    for (uint32_t i = 0; player->has_owners && i < player->scenario->shapes.count; i++) {
        const Shape *shape = player->scenario->shapes.items[i];
        wary_id id = player->occluders[i].id;
        wary_occluder_def def;
        if (shape->def.owner != ref || wary_occluder_get(player->world, id, &def, sizeof def) != WARY_OK) {
            continue;
        }
        def.owner = wy_latest_id(player, ref);
        if (!wy_check_world_status(player, report, shape->node, wary_occluder_update(player->world, id, &def))) {
            return false;
        }
    }
    return true;
}

wary_id wary_player_occluder_at(const wary_player *player, uint32_t index) {
    return player && index < player->scenario->shapes.count ? player->occluders[index].id : 0;
}

wary_id wary_player_zone_at(const wary_player *player, uint32_t index) {
    return player && index < player->zones.count ? player->zones.items[index] : 0;
}

const wary_mesh_def *wary_player_mesh(const wary_player *player, wary_id mesh) {
    for (uint32_t i = 0; player && i < player->meshes.count; i++) {
        if (player->meshes.items[i].id == mesh) {
            return &player->meshes.items[i].def;
        }
    }
    return NULL;
}

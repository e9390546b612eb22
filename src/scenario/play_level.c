#include "scenario/play_level.h"

#include "base/maths.h"
#include "scenario/play_meshes.h"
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

static bool create_occluder(wary_player *player, ErrorReport *report, const Shape *shape, wary_occluder_def def) {
    store_rotation(def.rotation, shape->yaw, player->scenario->up);
    def.owner = wy_latest_id(player, shape->def.owner);
    wary_id *id = WY_PUSH(player->allocator, player->occluders);
    return id ? wy_check_world_status(player, report, shape->node, wary_occluder_create(player->world, &def, id))
              : wy_report_no_memory(report);
}

// Such as "town: Glass, Leaves", for explanations. Names that would make it too long are left off.
static void put_part_name(TextBuffer *name, const Shape *shape, const Part *part) {
    const char *whole = shape->def.name ? shape->def.name : shape->file;
    const char *between = "";
    if (strlen(whole) <= WARY_MAX_NAME_BYTES / 2) {
        wy_put(name, whole);
        between = ": ";
    }
    for (uint32_t i = 0; i < part->node_count + part->material_count; i++) {
        const char *word = i < part->node_count ? part->nodes[i] : part->materials[i - part->node_count];
        if (name->length + strlen(between) + strlen(word) <= WARY_MAX_NAME_BYTES) {
            wy_put(name, between);
            wy_put(name, word);
            between = ", ";
        }
    }
}

static bool place_mesh(wary_player *player, ErrorReport *report, const Shape *shape, const Mesh *mesh) {
    char name[WARY_MAX_NAME_BYTES + 1];
    wary_occluder_def def = shape->def;
    def.mesh = mesh->id;
    def.name = def.name ? def.name : mesh->def.name;
    if (mesh->part) {
        const Part *part = &shape->parts[mesh->part - 1];
        TextBuffer buffer = WY_TEXT_BUFFER(name);
        put_part_name(&buffer, shape, part);
        def.name = name;
        def.passes_sight = part->passes_sight == WARY_UNSET ? def.passes_sight : part->passes_sight;
        def.passes_sound = part->passes_sound == WARY_UNSET ? def.passes_sound : part->passes_sound;
        def.solid = part->solid < 0 ? def.solid : part->solid;
        def.door = part->door < 0 ? def.door : part->door;
    }
    return create_occluder(player, report, shape, def);
}

static bool create_shape(wary_player *player, ErrorReport *report, uint32_t index, StringMap *known_meshes) {
    const Shape *shape = player->scenario->shapes.items[index];
    PlacedShape *placed = &player->placed_shapes[index];
    placed->first_occluder = player->occluders.count;
    Vec3 centre = wy_vec(shape->def.position);
    if (shape->def.shape == WARY_SHAPE_MESH) {
        const Mesh *mesh = wy_find_meshes(player, report, shape, known_meshes);
        if (!mesh) {
            return false;
        }
        centre = wy_add(centre, turned(wy_vec(mesh->centre), shape->yaw, player->scenario->up));
        do {
            if (!place_mesh(player, report, shape, mesh)) {
                return false;
            }
        } while (!mesh++->ends_entry);
    } else if (!create_occluder(player, report, shape, shape->def)) {
        return false;
    }
    placed->occluder_count = player->occluders.count - placed->first_occluder;
    wy_store(placed->pivot, shape->pivot[0] == WARY_UNSET ? centre : wy_vec(shape->pivot));
    player->has_owners |= shape->def.owner != 0;
    return true;
}

static wary_id occluder_of(const wary_player *player, const PlacedShape *placed, uint32_t index) {
    return player->occluders.items[placed->first_occluder + index];
}

static bool create_zone(wary_player *player, ErrorReport *report, const Zone *zone) {
    wary_id *id = WY_PUSH(player->allocator, player->zones);
    return id ? wy_check_world_status(player, report, zone->node, wary_zone_create(player->world, &zone->def, id))
              : wy_report_no_memory(report);
}

static bool build_ground(wary_player *player, ErrorReport *report, const Level *level) {
    bool built = !level->ground || wy_check_world_status(player, report, level->ground->node,
                                                         wary_ground_set(player->world, &level->ground->def));
    for (const LinkSpec *link = level->links; built && player->links.count < level->link_count; link++) {
        wary_id *id = WY_PUSH(player->allocator, player->links);
        built = id ? wy_check_world_status(player, report, link->node, wary_link_create(player->world, &link->def, id))
                   : wy_report_no_memory(report);
    }
    return built;
}

bool wy_build_level(wary_player *player, ErrorReport *report) {
    const Level *level = player->scenario->level;
    StringMap meshes = {0};
    bool built = true;
    for (uint32_t i = 0; built && i < player->scenario->shapes.count; i++) {
        built = create_shape(player, report, i, &meshes);
    }
    wy_string_map_release(player->allocator, &meshes);
    for (uint32_t kind = 0; level && kind < WY_COUNT(level->zones); kind++) {
        for (uint32_t i = 0; built && i < level->zone_counts[kind]; i++) {
            built = create_zone(player, report, &level->zones[kind][i]);
        }
    }
    return built && (!level || build_ground(player, report, level));
}

static bool place_shape(wary_player *player, ErrorReport *report, const Action *action) {
    const Shape *shape = player->scenario->shapes.items[action->call.index];
    const PlacedShape *placed = &player->placed_shapes[action->call.index];
    ShapeMove move = player->shape_moves[action->call.index];
    move.yaw = action->call.yaw == WARY_UNSET ? move.yaw : action->call.yaw;
    if (action->call.position[0] != WARY_UNSET) {
        memcpy(move.offset, action->call.position, sizeof move.offset);
    }
    Vec3 arm = wy_sub(wy_vec(shape->def.position), wy_vec(placed->pivot));
    Vec3 swing = wy_sub(turned(arm, move.yaw, player->scenario->up), arm);
    double position[3];
    double rotation[4];
    wy_store(position, wy_add(wy_add(wy_vec(shape->def.position), swing), wy_vec(move.offset)));
    store_rotation(rotation, shape->yaw + move.yaw, player->scenario->up);
    for (uint32_t i = 0; i < placed->occluder_count; i++) {
        wary_status status = wary_occluder_place(player->world, occluder_of(player, placed, i), position, rotation);
        if (!wy_check_world_status(player, report, action->node, status)) {
            return false;
        }
    }
    player->shape_moves[action->call.index] = move;
    return true;
}

bool wy_move_shape(wary_player *player, ErrorReport *report, const Action *action) {
    bool moves = action->call.yaw != WARY_UNSET || action->call.position[0] != WARY_UNSET;
    bool done = !moves || place_shape(player, report, action);
    const PlacedShape *placed = &player->placed_shapes[action->call.index];
    for (uint32_t i = 0; done && action->call.enabled >= 0 && i < placed->occluder_count; i++) {
        wary_status status = wary_occluder_enable(player->world, occluder_of(player, placed, i), action->call.enabled);
        done = wy_check_world_status(player, report, action->node, status);
    }
    return done;
}

// An occluder that the host has destroyed is passed over.
static wary_status set_owner(wary_world *world, wary_id occluder, wary_id owner) {
    wary_occluder_def def;
    if (wary_occluder_get(world, occluder, &def, sizeof def) != WARY_OK) {
        return WARY_OK;
    }
    def.owner = owner;
    return wary_occluder_update(world, occluder, &def);
}

bool wy_update_owned_shapes(wary_player *player, ErrorReport *report, ActorRef ref) {
    for (uint32_t i = 0; player->has_owners && i < player->scenario->shapes.count; i++) {
        const Shape *shape = player->scenario->shapes.items[i];
        const PlacedShape *placed = &player->placed_shapes[i];
        for (uint32_t j = 0; shape->def.owner == ref && j < placed->occluder_count; j++) {
            wary_status status = set_owner(player->world, occluder_of(player, placed, j), wy_latest_id(player, ref));
            if (!wy_check_world_status(player, report, shape->node, status)) {
                return false;
            }
        }
    }
    return true;
}

// Meshes and occluders, between the host's units and the level's.
#include "api/api.h"

enum { MOST_TRIANGLES = 1 << 26 };

static const Ids *occluder_ids(const wary_world *world) {
    return &wy_level_state(world->scene.level)->occluder_ids;
}

static wary_status check_vertices(const wary_world *world, const wary_mesh_def *def) {
    if (def->vertex_stride % sizeof(float) != 0) {
        return WY_REFUSE(world, WARY_INVALID, "mesh.vertex_stride is %u, which is no multiple of 4",
                         def->vertex_stride);
    }
    WY_TRY(def->vertex_count ? wy_need(world, def->vertices, "mesh.vertices") : WARY_OK);
    for (uint32_t i = 0; i < def->vertex_count; i++) {
        const float *vertex = def->vertices + (size_t)i * (def->vertex_stride / sizeof(float));
        Vec3 unused;
        if (wy_check_place(world, "", (const double[]){vertex[0], vertex[1], vertex[2]}, &unused) != WARY_OK) {
            return WY_REFUSE(world, WARY_INVALID, "mesh.vertices[%u]%s", i, world->error);
        }
    }
    return WARY_OK;
}

static wary_status check_triangles(const wary_world *world, const wary_mesh_def *def) {
    if (def->triangle_count > MOST_TRIANGLES) {
        return WY_REFUSE(world, WARY_LIMIT, "mesh.triangle_count is %u, but must be at most %d", def->triangle_count,
                         MOST_TRIANGLES);
    }
    for (uint32_t i = 0; i < 3 * def->triangle_count; i++) {
        uint32_t vertex = def->indices ? def->indices[i] : i;
        if (vertex >= def->vertex_count) {
            return WY_REFUSE(world, WARY_INVALID, "mesh triangle %u uses vertex %u, but vertex_count is %u", i / 3,
                             vertex, def->vertex_count);
        }
    }
    return WARY_OK;
}

static wary_status create_mesh(wary_world *world, const Argument *arguments) {
    const wary_mesh_def *def = arguments[0].data;
    wary_id *mesh = arguments[1].new_id;
    WY_TRY(wy_need(world, mesh, "mesh"));
    *mesh = 0;
    wary_mesh_def full;
    WY_TRY(wy_accept(world, WARY_DEF_MESH, def, &full));
    WY_TRY(check_vertices(world, &full));
    WY_TRY(check_triangles(world, &full));
    WY_TRY(wy_check_room(world, wy_level_mesh_ids(world->scene.level), "meshes"));
    wary_name name;
    WY_TRY(wy_fits(world, wy_intern(&world->scene.registry, full.name, &name)));
    *mesh = wy_level_add_mesh(world->scene.level, &full, name, world->scene.units_per_meter);
    return wy_fits(world, *mesh != 0);
}

const Command wy_command_mesh_create = {"wary_mesh_create",
                                        ACCESS_WRITE,
                                        create_mesh,
                                        {{"def", PARAMETER_DEF, WARY_DEF_MESH}, {"mesh", PARAMETER_NEW_ID, 0}}};

wary_status wary_mesh_create(wary_world *world, const wary_mesh_def *def, wary_id *mesh) {
    return wy_perform(world, &wy_command_mesh_create, (Argument[]){{.data = def}, {.new_id = mesh}});
}

static wary_status destroy_mesh(wary_world *world, const Argument *arguments) {
    wary_id mesh = arguments[0].id;
    WY_TRY(wy_check_id(world, "mesh", wy_level_mesh_ids(world->scene.level), mesh));
    uint32_t users = wy_level_mesh(world->scene.level, mesh)->users;
    if (users > 0) {
        return WY_REFUSE(world, WARY_INVALID, "the mesh is placed by %u occluders; destroy them first", users);
    }
    wy_level_remove_mesh(world->scene.level, mesh);
    return WARY_OK;
}

const Command wy_command_mesh_destroy = {"wary_mesh_destroy", ACCESS_WRITE, destroy_mesh, {{"mesh", PARAMETER_ID, 0}}};

wary_status wary_mesh_destroy(wary_world *world, wary_id mesh) {
    return wy_perform(world, &wy_command_mesh_destroy, (Argument[]){{.id = mesh}});
}

static wary_status take_rotation(const wary_world *world, const double given[4], double rotation[4]) {
    double squared = given[0] * given[0] + given[1] * given[1] + given[2] * given[2] + given[3] * given[3];
    if (!(squared >= 1e-60 && squared <= 1e60)) {
        return WY_REFUSE(world, WARY_INVALID, "occluder.rotation is (%g, %g, %g, %g), which is no rotation", given[0],
                         given[1], given[2], given[3]);
    }
    // One that is read back and set again keeps its bits.
    double length = fabs(squared - 1) < 1e-15 ? 1 : sqrt(squared);
    for (int i = 0; i < 4; i++) {
        rotation[i] = given[i] / length;
    }
    return WARY_OK;
}

static wary_status take_depth(const wary_world *world, const wary_occluder_def *def, Occluder *occluder) {
    if (def->shape != WARY_SHAPE_BOX && def->shape != WARY_SHAPE_SPHERE) {
        return WY_REFUSE(world, WARY_INVALID,
                         "occluder.passes_sight_per_meter is set, but only a box or a sphere has an inside");
    }
    if (def->passes_sight != 0) {
        return WY_REFUSE(world, WARY_INVALID, "occluder has both passes_sight and passes_sight_per_meter; give one");
    }
    occluder->passes_sight = def->passes_sight_per_meter;
    occluder->by_depth = true;
    return WARY_OK;
}

// `kept_owner` may be stale: an occluder outlives its owner.
static wary_status take_occluder(wary_world *world, const wary_occluder_def *def, wary_id kept_owner,
                                 Occluder *occluder) {
    wary_occluder_def full;
    WY_TRY(wy_accept(world, WARY_DEF_OCCLUDER, def, &full));
    *occluder = (Occluder){.mesh = full.shape == WARY_SHAPE_MESH ? full.mesh : 0,
                           .owner = full.owner,
                           .passes_sight = full.passes_sight,
                           .passes_sound = full.passes_sound,
                           .shape = (uint32_t)full.shape,
                           .enabled = (uint32_t)full.enabled,
                           .endless = (uint32_t)full.endless,
                           .door = (uint32_t)full.door,
                           .solidity = (uint32_t)(full.solid + 1)};
    if (full.shape == WARY_SHAPE_MESH) {
        WY_TRY(wy_check_id(world, "occluder.mesh", wy_level_mesh_ids(world->scene.level), full.mesh));
    } else if (full.mesh) {
        return WY_REFUSE(world, WARY_INVALID, "occluder.mesh is set, but occluder.shape is not WARY_SHAPE_MESH");
    }
    WY_TRY(full.passes_sight_per_meter != WARY_UNSET ? take_depth(world, &full, occluder) : WARY_OK);
    WY_TRY(full.owner && full.owner != kept_owner ? wy_check_actor(world, "occluder.owner", full.owner) : WARY_OK);
    WY_TRY(wy_check_place(world, "occluder.position", full.position, &occluder->position));
    WY_TRY(wy_check_place(world, "occluder.half_extents", full.half_extents, &occluder->half_extents));
    WY_TRY(wy_check_place(world, "occluder.from", full.from, &occluder->from));
    WY_TRY(wy_check_place(world, "occluder.to", full.to, &occluder->to));
    WY_TRY(wy_check_length(world, "occluder.radius", full.radius, &occluder->radius));
    WY_TRY(take_rotation(world, full.rotation, occluder->rotation));
    return wy_fits(world, wy_intern(&world->scene.registry, full.name, &occluder->name));
}

static wary_status create_occluder(wary_world *world, const Argument *arguments) {
    const wary_occluder_def *def = arguments[0].data;
    wary_id *occluder = arguments[1].new_id;
    WY_TRY(wy_need(world, occluder, "occluder"));
    *occluder = 0;
    Occluder state;
    WY_TRY(take_occluder(world, def, 0, &state));
    WY_TRY(wy_check_room(world, occluder_ids(world), "occluders"));
    *occluder = wy_level_add_occluder(world->scene.level, &state);
    return wy_fits(world, *occluder != 0);
}

const Command wy_command_occluder_create = {
    "wary_occluder_create",
    ACCESS_WRITE,
    create_occluder,
    {{"def", PARAMETER_DEF, WARY_DEF_OCCLUDER}, {"occluder", PARAMETER_NEW_ID, 0}}};

wary_status wary_occluder_create(wary_world *world, const wary_occluder_def *def, wary_id *occluder) {
    return wy_perform(world, &wy_command_occluder_create, (Argument[]){{.data = def}, {.new_id = occluder}});
}

static wary_status find_occluder(const wary_world *world, wary_id occluder, Occluder *state) {
    WY_TRY(wy_check_id(world, "occluder", occluder_ids(world), occluder));
    *state = wy_level_state(world->scene.level)->occluders.items[wy_id_slot(occluder)];
    return WARY_OK;
}

static wary_status destroy_occluder(wary_world *world, const Argument *arguments) {
    wary_id occluder = arguments[0].id;
    Occluder state;
    WY_TRY(find_occluder(world, occluder, &state));
    wy_level_remove_occluder(world->scene.level, occluder);
    return WARY_OK;
}

const Command wy_command_occluder_destroy = {
    "wary_occluder_destroy", ACCESS_WRITE, destroy_occluder, {{"occluder", PARAMETER_ID, 0}}};

wary_status wary_occluder_destroy(wary_world *world, wary_id occluder) {
    return wy_perform(world, &wy_command_occluder_destroy, (Argument[]){{.id = occluder}});
}

wary_status wary_occluder_get(const wary_world *world, wary_id occluder, wary_occluder_def *def, uint32_t size) {
    WY_TRY(wy_enter(world, ACCESS_READ));
    Occluder state;
    WY_TRY(find_occluder(world, occluder, &state));
    WY_TRY(wy_need_items(world, def, size, 1, "def"));
    const Scene *scene = &world->scene;
    wary_occluder_def full = {.size = sizeof full,
                              .shape = (int32_t)state.shape,
                              .mesh = state.mesh,
                              .owner = state.owner,
                              .radius = state.radius * scene->units_per_meter,
                              .passes_sight = state.by_depth ? 0 : state.passes_sight,
                              .passes_sight_per_meter = state.by_depth ? state.passes_sight : WARY_UNSET,
                              .passes_sound = state.passes_sound,
                              .name = wy_name_or_null(&scene->registry.names, state.name),
                              .enabled = (int32_t)state.enabled,
                              .endless = (int32_t)state.endless,
                              .door = (int32_t)state.door,
                              .solid = (int32_t)state.solidity - 1};
    wy_store(full.position, wy_to_host(scene, state.position));
    wy_store(full.half_extents, wy_to_host(scene, state.half_extents));
    wy_store(full.from, wy_to_host(scene, state.from));
    wy_store(full.to, wy_to_host(scene, state.to));
    memcpy(full.rotation, state.rotation, sizeof full.rotation);
    wy_export_def(def, size, &full);
    return WARY_OK;
}

static wary_status update_occluder(wary_world *world, const Argument *arguments) {
    wary_id occluder = arguments[0].id;
    const wary_occluder_def *def = arguments[1].data;
    Occluder state;
    WY_TRY(find_occluder(world, occluder, &state));
    WY_TRY(take_occluder(world, def, state.owner, &state));
    wy_level_set_occluder(world->scene.level, occluder, &state);
    return WARY_OK;
}

const Command wy_command_occluder_update = {"wary_occluder_update",
                                            ACCESS_WRITE,
                                            update_occluder,
                                            {{"occluder", PARAMETER_ID, 0}, {"def", PARAMETER_DEF, WARY_DEF_OCCLUDER}}};

wary_status wary_occluder_update(wary_world *world, wary_id occluder, const wary_occluder_def *def) {
    return wy_perform(world, &wy_command_occluder_update, (Argument[]){{.id = occluder}, {.data = def}});
}

static wary_status place_occluder(wary_world *world, const Argument *arguments) {
    wary_id occluder = arguments[0].id;
    const double *position = arguments[1].numbers;
    const double *rotation = arguments[2].numbers;
    Occluder state;
    WY_TRY(find_occluder(world, occluder, &state));
    WY_TRY(position ? wy_check_place(world, "position", position, &state.position) : WARY_OK);
    WY_TRY(rotation ? take_rotation(world, rotation, state.rotation) : WARY_OK);
    wy_level_set_occluder(world->scene.level, occluder, &state);
    return WARY_OK;
}

const Command wy_command_occluder_place = {
    "wary_occluder_place",
    ACCESS_WRITE,
    place_occluder,
    {{"occluder", PARAMETER_ID, 0}, {"position", PARAMETER_NUMBERS, 3}, {"rotation", PARAMETER_NUMBERS, 4}}};

wary_status wary_occluder_place(wary_world *world, wary_id occluder, const double position[3],
                                const double rotation[4]) {
    return wy_perform(world, &wy_command_occluder_place,
                      (Argument[]){{.id = occluder}, {.numbers = position}, {.numbers = rotation}});
}

static wary_status enable_occluder(wary_world *world, const Argument *arguments) {
    wary_id occluder = arguments[0].id;
    int32_t enabled = arguments[1].integer;
    Occluder state;
    WY_TRY(find_occluder(world, occluder, &state));
    state.enabled = enabled != 0;
    wy_level_set_occluder(world->scene.level, occluder, &state);
    return WARY_OK;
}

const Command wy_command_occluder_enable = {"wary_occluder_enable",
                                            ACCESS_WRITE,
                                            enable_occluder,
                                            {{"occluder", PARAMETER_ID, 0}, {"enabled", PARAMETER_INTEGER, 0}}};

wary_status wary_occluder_enable(wary_world *world, wary_id occluder, int32_t enabled) {
    return wy_perform(world, &wy_command_occluder_enable, (Argument[]){{.id = occluder}, {.integer = enabled}});
}

// Calls on meshes, occluders, zones, lamps and rays.
#include <float.h>

#include "robust/monkey/monkey.h"

static float narrow(double value) {
    return fabs(value) > FLT_MAX ? INFINITY : (float)value;
}

static wary_status create_mesh(Monkey *monkey) {
    float vertices[6][3];
    uint32_t indices[8 * 3];
    for (uint32_t i = 0; i < COUNT(vertices); i++) {
        double vertex[3];
        pick_vector(monkey, vertex);
        for (int axis = 0; axis < 3; axis++) {
            vertices[i][axis] = narrow(vertex[axis]);
        }
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.name = pick_below(monkey, 2) ? pick_word(monkey) : NULL;
    def.vertices = pick_pointer(monkey, vertices);
    def.vertex_count = COUNT(vertices);
    def.triangle_count = pick_below(monkey, COUNT(indices) / 3 + 1);
    def.indices = pick_pointer(monkey, indices);
    for (uint32_t i = 0; i < 3 * def.triangle_count; i++) {
        indices[i] = (uint32_t)pick_choice(monkey, COUNT(vertices));
    }
    wary_id id;
    return monkey_keep(monkey, THING_MESH, wary_mesh_create(monkey->world, &def, &id), &id);
}

static wary_status destroy_mesh(Monkey *monkey) {
    return wary_mesh_destroy(monkey->world, pick_id(monkey, THING_MESH));
}

static wary_occluder_def *pick_occluder(Monkey *monkey, wary_occluder_def *def) {
    def->shape = pick_choice(monkey, WARY_SHAPE_MESH + 1);
    def->mesh = def->shape == WARY_SHAPE_MESH ? pick_id(monkey, THING_MESH) : 0;
    def->radius = pick_number(monkey, 0, 4);
    for (int axis = 0; axis < 3; axis++) {
        def->half_extents[axis] = def->to[axis] = pick_number(monkey, 0, 4);
    }
    pick_vector(monkey, def->position);
    return pick_fields(monkey, WARY_DEF_OCCLUDER, def);
}

static wary_status create_occluder(Monkey *monkey) {
    wary_occluder_def def = {0};
    wary_occluder_def_init(&def, pick_size(monkey, sizeof def));
    wary_id id;
    return monkey_keep(monkey, THING_OCCLUDER, wary_occluder_create(monkey->world, pick_occluder(monkey, &def), &id),
                       &id);
}

static wary_status update_occluder(Monkey *monkey) {
    wary_occluder_def def;
    wary_id id = pick_id(monkey, THING_OCCLUDER);
    wary_status status = wary_occluder_get(monkey->world, id, &def, sizeof def);
    return status == WARY_OK ? wary_occluder_update(monkey->world, id, pick_occluder(monkey, &def)) : status;
}

static wary_status place_occluder(Monkey *monkey) {
    double position[3];
    double rotation[4];
    for (uint32_t i = 0; i < COUNT(rotation); i++) {
        rotation[i] = pick_number(monkey, -1, 1);
    }
    wary_id id = pick_id(monkey, THING_OCCLUDER);
    const double *place = pick_vector(monkey, position);
    return wary_occluder_place(monkey->world, id, place, pick_pointer(monkey, rotation));
}

static wary_status enable_occluder(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_OCCLUDER);
    return wary_occluder_enable(monkey->world, id, pick_choice(monkey, 2));
}

static wary_status destroy_occluder(Monkey *monkey) {
    return wary_occluder_destroy(monkey->world, pick_id(monkey, THING_OCCLUDER));
}

static wary_status create_zone(Monkey *monkey) {
    wary_zone_def def = {0};
    wary_zone_def_init(&def, pick_size(monkey, sizeof def));
    def.shape = WARY_SHAPE_SPHERE;
    def.radius = pick_number(monkey, 0, 24);
    wary_id id;
    return monkey_keep(monkey, THING_ZONE,
                       wary_zone_create(monkey->world, pick_fields(monkey, WARY_DEF_ZONE, &def), &id), &id);
}

static wary_status update_zone(Monkey *monkey) {
    wary_zone_def def;
    wary_id id = pick_id(monkey, THING_ZONE);
    wary_status status = wary_zone_get(monkey->world, id, &def, sizeof def);
    return status == WARY_OK ? wary_zone_update(monkey->world, id, pick_fields(monkey, WARY_DEF_ZONE, &def)) : status;
}

static wary_status destroy_zone(Monkey *monkey) {
    return wary_zone_destroy(monkey->world, pick_id(monkey, THING_ZONE));
}

static wary_status set_din(Monkey *monkey) {
    return wary_world_set_din(monkey->world, pick_number(monkey, 0, 0.5));
}

static wary_status set_ambient(Monkey *monkey) {
    return wary_world_set_ambient(monkey->world, pick_number(monkey, 0, 1.2));
}

static wary_status create_lamp(Monkey *monkey) {
    wary_lamp_def def = {0};
    wary_lamp_def_init(&def, pick_size(monkey, sizeof def));
    if (pick_below(monkey, 4) < 3) {
        pick_vector(monkey, def.position);
    }
    pick_vector(monkey, def.direction);
    wary_id id;
    return monkey_keep(monkey, THING_LAMP,
                       wary_lamp_create(monkey->world, pick_fields(monkey, WARY_DEF_LAMP, &def), &id), &id);
}

static wary_status update_lamp(Monkey *monkey) {
    wary_lamp_def def;
    wary_id id = pick_id(monkey, THING_LAMP);
    wary_status status = wary_lamp_get(monkey->world, id, &def, sizeof def);
    return status == WARY_OK ? wary_lamp_update(monkey->world, id, pick_fields(monkey, WARY_DEF_LAMP, &def)) : status;
}

static wary_status place_lamp(Monkey *monkey) {
    double position[3], direction[3];
    wary_id id = pick_id(monkey, THING_LAMP);
    const double *place = pick_vector(monkey, position);
    return wary_lamp_place(monkey->world, id, place, pick_vector(monkey, direction));
}

static wary_status dim_lamp(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_LAMP);
    return wary_lamp_set_intensity(monkey->world, id, pick_number(monkey, 0, 2));
}

static wary_status enable_lamp(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_LAMP);
    return wary_lamp_enable(monkey->world, id, pick_choice(monkey, 2));
}

static wary_status destroy_lamp(Monkey *monkey) {
    return wary_lamp_destroy(monkey->world, pick_id(monkey, THING_LAMP));
}

static wary_status read_light(Monkey *monkey) {
    double position[3], light = 0;
    wary_status status = pick_below(monkey, 2) ? wary_actor_light(monkey->world, pick_id(monkey, THING_ACTOR), &light)
                                               : wary_light_at(monkey->world, pick_vector(monkey, position), &light, 1);
    REQUIRE(light >= 0 && isfinite(light), "a light is %g", light);
    return status;
}

static wary_status cast_ray(Monkey *monkey) {
    wary_ray ray = {.observer = pick_id(monkey, THING_ACTOR)};
    ray.purpose = pick_choice(monkey, WARY_RAY_LIGHT + 1);
    pick_vector(monkey, ray.from);
    pick_vector(monkey, ray.to);
    uint32_t stride = pick_size(monkey, sizeof ray);
    wary_status status = wary_rays_cast(monkey->world, &ray, stride, 1, pick_choice(monkey, 2));
    REQUIRE(ray.transmission >= 0 && ray.transmission <= 1 && ray.fraction >= 0 && ray.fraction <= 1,
            "a ray has a transmission of %g and a fraction of %g", ray.transmission, ray.fraction);
    return status;
}

const Trick level_tricks[] = {
    TRICK(create_mesh, WRITES),      TRICK(destroy_mesh, WRITES),   TRICK(create_occluder, WRITES),
    TRICK(update_occluder, WRITES),  TRICK(place_occluder, WRITES), TRICK(enable_occluder, WRITES),
    TRICK(destroy_occluder, WRITES), TRICK(create_zone, WRITES),    TRICK(update_zone, WRITES),
    TRICK(destroy_zone, WRITES),     TRICK(set_din, WRITES),        TRICK(set_ambient, WRITES),
    TRICK(create_lamp, WRITES),      TRICK(update_lamp, WRITES),    TRICK(place_lamp, WRITES),
    TRICK(dim_lamp, WRITES),         TRICK(enable_lamp, WRITES),    TRICK(destroy_lamp, WRITES),
    TRICK(read_light, ASKS),         TRICK(cast_ray, ASKS),         {.name = NULL}};

// A random level: houses, rubble, crates, walls and smoke, some of which move, and zones of light and din.
#include "story.h"

#include <string.h>

enum { HOUSE, RUBBLE, RUBBLE_TRIANGLES = 60, STILL_LEVEL_SEEDS = 4 };

void to_host(const Story *story, double vector[3]) {
    const wary_world_def *def = &story->setting.world;
    double up = vector[1], depth = vector[2];
    vector[0] *= def->units_per_meter;
    vector[1] = (def->up == WARY_UP_Z ? depth : up) * def->units_per_meter;
    vector[2] = (def->up == WARY_UP_Z ? up : depth) * def->units_per_meter;
}

void from_host(const Story *story, double vector[3]) {
    const wary_world_def *def = &story->setting.world;
    double y = vector[1], z = vector[2];
    vector[0] /= def->units_per_meter;
    vector[1] = (def->up == WARY_UP_Z ? z : y) / def->units_per_meter;
    vector[2] = (def->up == WARY_UP_Z ? y : z) / def->units_per_meter;
}

void random_place(const Story *story, Random *random, double place[3]) {
    double reach = story->setting.reach;
    place[0] = story->setting.centre + between(random, -reach, reach);
    place[1] = chance(random, 0.15) ? between(random, 0, 3) : 0;
    place[2] = between(random, -reach, reach);
    to_host(story, place);
}

static void random_size(const Story *story, Random *random, double size[3]) {
    for (int axis = 0; axis < 3; axis++) {
        size[axis] = between(random, 0.2, 2.5);
    }
    to_host(story, size);
}

static void create_mesh(Story *story, uint32_t index, double (*corners)[3], uint32_t triangles) {
    float vertices[3 * RUBBLE_TRIANGLES][3];
    for (uint32_t i = 0; i < 3 * triangles; i++) {
        to_host(story, corners[i]);
        for (int axis = 0; axis < 3; axis++) {
            vertices[i][axis] = (float)corners[i][axis];
        }
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.name = index == HOUSE ? "house" : NULL;
    def.vertices = &vertices[0][0];
    def.vertex_count = 3 * triangles;
    def.triangle_count = triangles;
    MUST(story, wary_mesh_create(story->world, &def, &story->meshes[index]));
}

void create_meshes(Story *story) {
    // The corners of a house's walls, which stop short of closing to leave a doorway.
    static const double OUTLINE[][2] = {{0.7, 2}, {2.5, 2}, {2.5, -2}, {-2.5, -2}, {-2.5, 2}, {-0.7, 2}};
    static const uint32_t QUAD[6][2] = {{0, 0}, {1, 0}, {1, 1}, {0, 0}, {1, 1}, {0, 1}};
    double corners[3 * RUBBLE_TRIANGLES][3];
    uint32_t walls = COUNT(OUTLINE) - 1;
    for (uint32_t i = 0; i < 6 * walls; i++) {
        const double *end = OUTLINE[i / 6 + QUAD[i % 6][0]];
        memcpy(corners[i], (double[]){end[0], 2.8 * QUAD[i % 6][1], end[1]}, sizeof corners[i]);
    }
    create_mesh(story, HOUSE, corners, 2 * walls);

    Random random = {story->setting.seed, false};
    for (uint32_t i = 0; i < 3 * RUBBLE_TRIANGLES; i++) {
        for (int axis = 0; axis < 3; axis++) {
            double spread = axis == 1 ? 2 : 8;
            corners[i][axis] =
                i % 3 ? corners[i - 1][axis] + uniform(&random, -1, 1) : uniform(&random, -spread, spread);
        }
    }
    create_mesh(story, RUBBLE, corners, RUBBLE_TRIANGLES);
}

static wary_occluder_def random_occluder(Story *story) {
    Random *random = &story->plot.random;
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.shape = (int32_t)below(random, WARY_SHAPE_MESH + 1);
    def.mesh = def.shape == WARY_SHAPE_MESH ? story->meshes[chance(random, 0.25) ? RUBBLE : HOUSE] : 0;
    random_place(story, random, def.position);
    random_size(story, random, def.half_extents);
    random_size(story, random, def.to);
    def.from[0] = -def.to[0];
    def.radius = def.half_extents[0];
    def.endless = def.shape <= WARY_SHAPE_SPHERE && chance(random, 0.2);
    vary(random, 0.7, &def.rotation[story->setting.world.up == WARY_UP_Z ? 2 : 1], -2, 2);
    vary(random, 0.15, &def.rotation[0], -0.5, 0.5);
    vary(random, def.shape == WARY_SHAPE_SPHERE ? 0.7 : 0.2, &def.passes_sight, 0.1, 0.9);
    vary(random, 0.5, &def.passes_sound, 0, 1);
    return def;
}

static void create_prop(Story *story, uint32_t index) {
    wary_occluder_def def = random_occluder(story);
    def.owner = index == 0 ? story->plot.cast[below(&story->plot.random, story->setting.actors)] : 0;
    MUST(story, wary_occluder_create(story->world, &def, &story->plot.props[index]));
}

static wary_zone_def random_zone(Story *story, uint32_t index) {
    Random *random = &story->plot.random;
    wary_zone_def def;
    wary_zone_def_init(&def, sizeof def);
    def.kind = index == 0 ? WARY_ZONE_DIN : WARY_ZONE_LIGHT;
    def.shape = chance(random, 0.5) ? WARY_SHAPE_BOX : WARY_SHAPE_SPHERE;
    def.endless = chance(random, 0.3);
    def.level = between(random, 0, index == 0 ? 0.5 : 1.1);
    random_place(story, random, def.position);
    random_size(story, random, def.half_extents);
    for (int axis = 0; axis < 3; axis++) {
        def.half_extents[axis] *= story->setting.reach / 5;
    }
    def.radius = def.half_extents[0];
    return def;
}

void build_level(Story *story) {
    double reach = story->setting.reach, clutter = story->setting.kind == KIND_CALM ? 0.002 : 0.04;
    for (uint32_t count = (uint32_t)(reach * reach * uniform(&story->plot.random, 0, clutter)); count > 0; count--) {
        wary_occluder_def def = random_occluder(story);
        wary_id occluder;
        MUST(story, wary_occluder_create(story->world, &def, &occluder));
    }
    for (uint32_t i = 0; i < PROPS; i++) {
        create_prop(story, i);
    }
    for (uint32_t i = 0; i < ZONES; i++) {
        wary_zone_def def = random_zone(story, i);
        MUST(story, wary_zone_create(story->world, &def, &story->plot.zones[i]));
    }
}

// Props move in bursts, with still spells between: a shield follows its owner, smoke drifts, and the rest swing as
// doors do.
void move_props(Story *story, double dt) {
    if (mix(story->setting.seed, 3) % STILL_LEVEL_SEEDS == 0) {
        return;
    }
    for (uint32_t i = 0; i < PROPS; i++) {
        Random burst = {mix(story->plot.props[i], story->setting.seed + (story->plot.step + 7 * i) / 30), false};
        if (!chance(&burst, 0.2)) {
            continue;
        }
        wary_occluder_def def = {0};
        MUST(story, wary_occluder_get(story->world, story->plot.props[i], &def, sizeof def));
        double pace = uniform(&burst, -1, 1) * dt;
        wary_pose owner = {.actor = def.owner};
        if (wary_actor_exists(story->world, def.owner)) {
            MUST(story, wary_poses_get(story->world, &owner, sizeof owner, 1));
            memcpy(def.position, owner.position, sizeof def.position);
        } else if (def.shape == WARY_SHAPE_SPHERE) {
            def.position[0] += 3 * pace * story->setting.world.units_per_meter;
        } else {
            double *about_up = &def.rotation[story->setting.world.up == WARY_UP_Z ? 2 : 1], before = *about_up;
            *about_up += pace * def.rotation[3];
            def.rotation[3] -= pace * before;
        }
        MUST(story, wary_occluder_place(story->world, story->plot.props[i], def.position, def.rotation));
    }
}

void change_prop(Story *story) {
    Random *random = &story->plot.random;
    uint32_t index = below(random, PROPS);
    wary_id prop = story->plot.props[index];
    wary_occluder_def def = {0};
    MUST(story, wary_occluder_get(story->world, prop, &def, sizeof def));
    switch (below(random, 5)) {
    case 0:
        MUST(story, wary_occluder_enable(story->world, prop, !def.enabled));
        break;
    case 1:
        random_place(story, random, def.position);
        MUST(story, wary_occluder_place(story->world, prop, def.position, NULL));
        break;
    case 2:
        def.passes_sight = def.passes_sight > 0 ? 0 : between(random, 0.2, 1);
        def.owner = chance(random, 0.3) ? story->plot.cast[below(random, story->setting.actors)] : 0;
        MUST(story, wary_occluder_update(story->world, prop, &def));
        break;
    case 3:
        def = random_occluder(story);
        MUST(story, wary_occluder_update(story->world, prop, &def));
        break;
    default:
        MUST(story, wary_occluder_destroy(story->world, prop));
        create_prop(story, index);
    }
}

void change_zone(Story *story) {
    Random *random = &story->plot.random;
    uint32_t index = below(random, ZONES);
    wary_zone_def def = random_zone(story, index);
    if (chance(random, 0.2)) {
        MUST(story, wary_world_set_din(story->world, chance(random, 0.5) ? 0 : between(random, 0, 0.4)));
    } else if (chance(random, 0.6)) {
        MUST(story, wary_zone_update(story->world, story->plot.zones[index], &def));
    } else {
        MUST(story, wary_zone_destroy(story->world, story->plot.zones[index]));
        MUST(story, wary_zone_create(story->world, &def, &story->plot.zones[index]));
    }
}

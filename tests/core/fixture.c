#include "fixture.h"

#include <stdio.h>
#include <stdlib.h>

static wary_id furnish(wary_world *world) {
    define_profile(world, "guard",
                   "senses: {eyes: {type: sight}, ears: {type: hearing}, pain: {type: damage, threshold: 25}},"
                   "awareness: {gain: 0.8}, relay: {stage: alerted, delay: 1, repeat: 0}");
    define_profile(world, "dog", "senses: {nose: {type: smell, mode: none}}, awareness: {}");
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.name = "curtain";
    def.vertices = (const float[]){0, 0, -3, 0, 0, 3, 0, 5, 0};
    def.vertex_count = 3;
    def.triangle_count = 1;
    wary_id mesh;
    OK(world, wary_mesh_create(world, &def, &mesh));
    return mesh;
}

wary_world *new_fixture_world(void) {
    wary_world *world = new_world();
    furnish(world);
    return world;
}

// A curtain passes half of sight, and a lamp gives half light.
static void build_level(wary_world *world, wary_id mesh) {
    wary_id id;
    wary_occluder_def curtain;
    wary_occluder_def_init(&curtain, sizeof curtain);
    curtain.shape = WARY_SHAPE_MESH;
    curtain.mesh = mesh;
    curtain.position[0] = 5;
    curtain.passes_sight = 0.5;
    OK(world, wary_occluder_create(world, &curtain, &id));
    wary_zone_def lamp;
    wary_zone_def_init(&lamp, sizeof lamp);
    lamp.shape = WARY_SHAPE_SPHERE;
    lamp.position[0] = 10;
    lamp.radius = 2;
    lamp.level = 0.5;
    OK(world, wary_zone_create(world, &lamp, &id));
    OK(world, wary_world_set_ray_budget(world, 100));
}

static wary_id add_walking_thief(wary_world *world) {
    wary_actor_def def = actor_at("thief", 10, 0);
    def.velocity[2] = 1;
    def.tags = (const char *[]){"human.adult"};
    def.attributes = &(wary_attribute){.name = "health", .value = 75};
    def.tag_count = def.attribute_count = 1;
    return add_actor(world, &def);
}

// The guard's meter rises by 0.2 a second, so at 2.5 s it sends word, which is still on its way at 3 s. It has heard a
// bottle and taken one hit; a second, which passes its threshold, has not landed. The dog stands on a scent.
static void play(wary_world *world) {
    wary_id guard = add_observer(world, wary_profile_find(world, "guard"), 0, 0);
    add_observer(world, wary_profile_find(world, "dog"), 0, 50);
    wary_id thief = add_walking_thief(world), sniper = add_thief(world, -90, 0);

    wary_relation_def grudge;
    wary_relation_def_init(&grudge, sizeof grudge);
    grudge.from_team = "guards";
    grudge.to_actor = thief;
    grudge.relation = WARY_HOSTILE;
    OK(world, wary_relation_set(world, &grudge));
    wary_value post = {.type = WARY_VALUE_VECTOR, .vector = {1, 2, 3}};
    OK(world, wary_blackboard_set(world, guard, name_of(world, "post"), &post, sizeof post));
    wary_noise_def bottle = noise_from(0);
    memcpy(bottle.position, XYZ(-5, 0, 0), sizeof bottle.position);
    OK(world, wary_report_noise(world, &bottle));
    leave_scent(world, sniper, 0, 50);
    hit(world, guard, sniper, 10);
    run(world, 3);
    hit(world, guard, sniper, 20);
}

bool write_fixture(const char *path) {
    wary_world *world = new_world();
    build_level(world, furnish(world));
    play(world);
    Save save = save_of(world);
    FILE *file = fopen(path, "wb");
    bool written = file && fwrite(save.bytes, 1, (size_t)save.length, file) == save.length;
    written = file && fclose(file) == 0 && written;
    free(save.bytes);
    wary_world_destroy(world);
    return written;
}

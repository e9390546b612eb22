// What the examples share, so that each can keep to its subject.
#ifndef EXAMPLE_H
#define EXAMPLE_H

#include <stdio.h>
#include <stdlib.h>
#include <wary/wary.h>

static inline void check(const wary_world *world, wary_status status) {
    if (status != WARY_OK) {
        fprintf(stderr, "%s: %s\n", wary_status_name(status), wary_world_error(world));
        exit(EXIT_FAILURE);
    }
}

static inline wary_world *create_world(void) {
    wary_world *world;
    char message[WARY_MESSAGE_BYTES];
    if (wary_world_create(NULL, &world, message, sizeof message) != WARY_OK) {
        fprintf(stderr, "%s\n", message);
        exit(EXIT_FAILURE);
    }
    return world;
}

static inline wary_name intern(wary_world *world, const char *text) {
    wary_name name;
    check(world, wary_name_intern(world, text, &name));
    return name;
}

static inline wary_sense_def sense_def(const char *name, int32_t type) {
    wary_sense_def def;
    wary_sense_def_init(&def, sizeof def, type);
    def.name = name;
    return def;
}

// A profile with these senses and the default meter.
static inline wary_id create_profile(wary_world *world, const wary_sense_def *senses, uint32_t count) {
    wary_awareness_def awareness;
    wary_awareness_def_init(&awareness, sizeof awareness);
    wary_profile_def def;
    wary_profile_def_init(&def, sizeof def);
    def.senses = senses;
    def.sense_count = count;
    def.awareness = &awareness;
    wary_id profile;
    check(world, wary_profile_create(world, &def, &profile));
    return profile;
}

// An actor on the ground, facing along x.
static inline wary_actor_def actor_def(const char *name, double x, double z) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.name = name;
    def.position[0] = x;
    def.position[2] = z;
    return def;
}

static inline wary_id create_actor(wary_world *world, const char *name, wary_id profile, double x, double z) {
    wary_actor_def def = actor_def(name, x, z);
    def.profile = profile;
    wary_id actor;
    check(world, wary_actor_create(world, &def, &actor));
    return actor;
}

static inline wary_id create_item(wary_world *world, const char *name, const char *tag, double x, double z) {
    wary_actor_def def = actor_def(name, x, z);
    def.item = 1;
    def.tags = &tag;
    def.tag_count = 1;
    wary_id item;
    check(world, wary_actor_create(world, &def, &item));
    return item;
}

static inline wary_id create_wall(wary_world *world, double x0, double z0, double x1, double z1) {
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.shape = WARY_SHAPE_WALL;
    def.from[0] = x0;
    def.from[2] = z0;
    def.to[0] = x1;
    def.to[2] = z1;
    wary_id wall;
    check(world, wary_occluder_create(world, &def, &wall));
    return wall;
}

static inline wary_value read_key(const wary_world *world, wary_id observer, wary_name key) {
    wary_value value;
    check(world, wary_blackboard_get(world, observer, key, &value, sizeof value));
    return value;
}

static inline wary_pose pose_of(const wary_world *world, wary_id actor) {
    wary_pose pose = {.actor = actor};
    check(world, wary_poses_get(world, &pose, sizeof pose, 1));
    return pose;
}

static inline double distance(const double a[3], const double b[3]) {
    return sqrt((a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1]) + (a[2] - b[2]) * (a[2] - b[2]));
}

#endif

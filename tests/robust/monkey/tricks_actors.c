// Calls that change actors and their relations.
#include "robust/monkey/monkey.h"

static wary_status create_actor(Monkey *monkey) {
    const char *tag = pick_word(monkey);
    wary_actor_def def = {0};
    wary_actor_def_init(&def, pick_size(monkey, sizeof def));
    def.profile = pick_below(monkey, 2) ? pick_id(monkey, THING_PROFILE) : 0;
    def.team = pick_below(monkey, 2) ? "watch" : "thieves";
    def.tags = &tag;
    def.tag_count = pick_below(monkey, 2);
    pick_vector(monkey, def.position);
    wary_id id;
    return monkey_keep(monkey, THING_ACTOR,
                       wary_actor_create(monkey->world, pick_fields(monkey, WARY_DEF_ACTOR, &def), &id), &id);
}

static wary_status destroy_actor(Monkey *monkey) {
    return wary_actor_destroy(monkey->world, pick_id(monkey, THING_ACTOR));
}

static wary_status update_actor(Monkey *monkey) {
    wary_actor_def def;
    wary_id id = pick_id(monkey, THING_ACTOR);
    wary_status status = wary_actor_get(monkey->world, id, &def, sizeof def);
    return status == WARY_OK ? wary_actor_update(monkey->world, id, pick_fields(monkey, WARY_DEF_ACTOR, &def)) : status;
}

static wary_status move_actor(Monkey *monkey) {
    wary_pose pose = {.actor = pick_id(monkey, THING_ACTOR)};
    const double *position = pick_vector(monkey, pose.position);
    const double *facing = pick_vector(monkey, pose.facing);
    return wary_actor_move(monkey->world, pose.actor, position, facing, pick_vector(monkey, pose.velocity));
}

static wary_status set_poses(Monkey *monkey) {
    wary_pose poses[3] = {{0}};
    uint32_t count = pick_below(monkey, COUNT(poses) + 1);
    for (uint32_t i = 0; i < count; i++) {
        poses[i].actor = pick_id(monkey, THING_ACTOR);
        pick_vector(monkey, poses[i].position);
        pick_vector(monkey, poses[i].facing);
    }
    uint32_t stride = pick_size(monkey, sizeof *poses);
    return wary_poses_set(monkey->world, pick_pointer(monkey, poses), stride, count);
}

static wary_status set_property(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_ACTOR);
    int32_t property = pick_choice(monkey, WARY_PROPERTY_TAMPERED + 1);
    double value = property >= WARY_PROPERTY_PERCEIVABLE ? pick_choice(monkey, 2) : pick_number(monkey, 0, 1);
    return wary_actor_set(monkey->world, id, property, value);
}

static wary_status set_profile(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_ACTOR);
    return wary_actor_set_profile(monkey->world, id, pick_below(monkey, 8) ? pick_id(monkey, THING_PROFILE) : 0);
}

static wary_status enable_sense(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_ACTOR);
    wary_name sense = pick_sense(monkey, id);
    return wary_actor_enable_sense(monkey->world, id, sense, pick_choice(monkey, 2));
}

static wary_status set_attribute(Monkey *monkey) {
    wary_id id = pick_id(monkey, THING_ACTOR);
    wary_name attribute = pick_name(monkey);
    return wary_actor_set_attribute(monkey->world, id, attribute, pick_number(monkey, 0, 120));
}

static wary_status set_relation(Monkey *monkey) {
    wary_relation_def def;
    wary_relation_def_init(&def, sizeof def);
    def.from_team = pick_below(monkey, 2) ? "watch" : NULL;
    def.from_actor = def.from_team ? 0 : pick_id(monkey, THING_ACTOR);
    def.to_team = pick_below(monkey, 2) ? "thieves" : NULL;
    def.to_actor = def.to_team ? 0 : pick_id(monkey, THING_ACTOR);
    def.relation = pick_choice(monkey, 5);
    return wary_relation_set(monkey->world, pick_fields(monkey, WARY_DEF_RELATION, &def));
}

const Trick actor_tricks[] = {TRICK(create_actor, WRITES),
                              TRICK(destroy_actor, WRITES),
                              TRICK(update_actor, WRITES),
                              TRICK(move_actor, WRITES),
                              TRICK(set_poses, WRITES),
                              TRICK(set_property, WRITES),
                              TRICK(set_profile, WRITES),
                              TRICK(enable_sense, WRITES),
                              TRICK(set_attribute, WRITES),
                              TRICK(set_relation, WRITES),
                              {.name = NULL}};

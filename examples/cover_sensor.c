// A custom sense that writes `cover` to the blackboard: the nearest cover spot that the enemy cannot see.
#include "example.h"

enum { MAX_NEARBY = 64 };
static const double SEARCH_RADIUS = 15, EYE_HEIGHT = 1.6, CROUCH_HEIGHT = 0.8;

typedef struct Names {
    wary_name enemy_position, cover, cover_tag;
} Names;

static int is_hidden_from(wary_world *world, const double spot[3], const double enemy[3]) {
    wary_ray ray = {.from = {enemy[0], enemy[1] + EYE_HEIGHT, enemy[2]},
                    .to = {spot[0], spot[1] + CROUCH_HEIGHT, spot[2]},
                    .purpose = WARY_RAY_SIGHT};
    check(world, wary_rays_cast(world, &ray, sizeof ray, 1, 0));
    return ray.transmission == 0;
}

// Null if there is none.
static wary_value nearest_cover(wary_world *world, const Names *names, const double self[3], const double enemy[3]) {
    wary_id nearby[MAX_NEARBY];
    uint32_t count;
    check(world, wary_actors_near(world, self, SEARCH_RADIUS, nearby, MAX_NEARBY, &count));
    wary_value best = {.type = WARY_VALUE_NULL};
    for (uint32_t i = 0; i < count && i < MAX_NEARBY; i++) {
        wary_pose spot = pose_of(world, nearby[i]);
        int is_nearer = best.type == WARY_VALUE_NULL || distance(self, spot.position) < distance(self, best.vector);
        if (is_nearer && wary_actor_has_tag(world, spot.actor, names->cover_tag) &&
            is_hidden_from(world, spot.position, enemy)) {
            best = (wary_value){WARY_VALUE_VECTOR, .vector = {spot.position[0], spot.position[1], spot.position[2]}};
        }
    }
    return best;
}

static void sense_cover(void *context, wary_world *world, wary_id observer, wary_name sense) {
    (void)sense;
    const Names *names = context;
    // The remembered position, not the true one, so the soldier can be flanked.
    wary_value enemy = read_key(world, observer, names->enemy_position);
    wary_pose self = pose_of(world, observer);
    wary_value cover = {.type = WARY_VALUE_NULL};
    if (enemy.type == WARY_VALUE_VECTOR) {
        cover = nearest_cover(world, names, self.position, enemy.vector);
    }
    check(world, wary_blackboard_set(world, observer, names->cover, &cover, sizeof cover));
}

static void run_and_print(wary_world *world, const Names *names, wary_id soldier, const char *situation) {
    for (int frame = 0; frame < 60; frame++) {
        check(world, wary_step(world, 1 / 60.0));
    }
    wary_value cover = read_key(world, soldier, names->cover);
    if (cover.type == WARY_VALUE_NULL) {
        printf("%s: no cover needed\n", situation);
    } else {
        printf("%s: take cover at (%g, %g)\n", situation, cover.vector[0], cover.vector[2]);
    }
}

int main(void) {
    wary_world *world = create_world();
    Names names = {intern(world, "focus.position"), intern(world, "cover"), intern(world, "cover_spot")};
    check(world, wary_register_sense(world, "cover_sensor", sense_cover, &names));

    wary_sense_def senses[] = {sense_def("eyes", WARY_SENSE_SIGHT), sense_def("cover_sensor", WARY_SENSE_CUSTOM)};
    senses[0].fov = 360;
    senses[1].interval = 0.25;
    wary_id soldier = create_actor(world, "soldier", create_profile(world, senses, 2), 0, 0);
    wary_id enemy = create_actor(world, "enemy", 0, 100, 0);

    create_wall(world, 0, 3, 0, 6);
    create_item(world, "west of the wall", "cover_spot", -1, 4);
    create_item(world, "east of the wall", "cover_spot", 1, 4);

    run_and_print(world, &names, soldier, "nobody in sight");
    check(world, wary_actor_move(world, enemy, (double[]){20, 0, 0}, NULL, NULL));
    run_and_print(world, &names, soldier, "enemy to the east");
    check(world, wary_actor_move(world, enemy, (double[]){-20, 0, 0}, NULL, NULL));
    run_and_print(world, &names, soldier, "enemy to the west");
    wary_world_destroy(world);
}

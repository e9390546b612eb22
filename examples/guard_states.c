// A guard's state machine (patrol, investigate, chase, search) that knows nothing but its blackboard.
#include "example.h"

static const double DT = 1 / 30.0;

typedef enum State { PATROL, INVESTIGATE, CHASE, SEARCH } State;
static const char *const STATE_NAMES[] = {"patrol", "investigate", "chase", "search"};
static const double SPEEDS[] = {0, 1, 3, 1};

typedef struct Guard {
    wary_id actor;
    State state;
    wary_name is_suspicious, engage, visible, position;
} Guard;

static int is_set(const wary_world *world, const Guard *guard, wary_name flag) {
    return read_key(world, guard->actor, flag).number != 0;
}

static State next_state(const wary_world *world, const Guard *guard) {
    if (!is_set(world, guard, guard->is_suspicious)) {
        return PATROL;
    }
    if (is_set(world, guard, guard->engage) && is_set(world, guard, guard->visible)) {
        return CHASE;
    }
    return guard->state == CHASE || guard->state == SEARCH ? SEARCH : INVESTIGATE;
}

static void walk_towards(wary_world *world, const Guard *guard, const double goal[3]) {
    wary_pose pose = pose_of(world, guard->actor);
    double way = distance(pose.position, goal);
    if (way < 1) {
        return;
    }
    for (int axis = 0; axis < 3; axis++) {
        pose.facing[axis] = (goal[axis] - pose.position[axis]) / way;
        pose.position[axis] += pose.facing[axis] * SPEEDS[guard->state] * DT;
    }
    check(world, wary_poses_set(world, &pose, sizeof pose, 1));
}

static void think(wary_world *world, Guard *guard) {
    State state = next_state(world, guard);
    wary_value goal = read_key(world, guard->actor, guard->position);
    if (state != guard->state) {
        guard->state = state;
        printf("%5.1f s: %s", wary_world_time(world), STATE_NAMES[state]);
        if (state != PATROL) {
            printf(" at (%.0f, %.0f)", goal.vector[0], goal.vector[2]);
        }
        printf("\n");
    }
    if (state != PATROL && goal.type == WARY_VALUE_VECTOR) {
        walk_towards(world, guard, goal.vector);
    }
}

// The thief stumbles behind the guard, freezes, then runs round a corner.
static void play_thief(wary_world *world, wary_id thief, int frame) {
    if (frame == 30) {
        wary_noise_def noise;
        wary_noise_def_init(&noise, sizeof noise);
        noise.source = thief;
        check(world, wary_report_noise(world, &noise));
    }
    if (frame >= 90 && frame < 150) {
        check(world, wary_actor_move(world, thief, (double[]){-15, 0, (frame - 90) * 6 * DT}, NULL, NULL));
    }
    if (frame == 150) {
        check(world, wary_actor_move(world, thief, (double[]){-15, 0, 80}, NULL, NULL));
    }
}

int main(void) {
    wary_world *world = create_world();
    wary_sense_def senses[] = {sense_def("eyes", WARY_SENSE_SIGHT), sense_def("ears", WARY_SENSE_HEARING)};
    Guard guard = {.actor = create_actor(world, "guard", create_profile(world, senses, 2), 0, 0),
                   .state = PATROL,
                   .is_suspicious = intern(world, "is_suspicious"),
                   .engage = intern(world, "focus.engage"),
                   .visible = intern(world, "focus.visible"),
                   .position = intern(world, "focus.position")};
    wary_id thief = create_actor(world, "thief", 0, -15, 0);
    create_wall(world, -14, 3, 0, 3);

    for (int frame = 0; frame < 900; frame++) {
        play_thief(world, thief, frame);
        check(world, wary_step(world, DT));
        think(world, &guard);
    }
    wary_world_destroy(world);
}

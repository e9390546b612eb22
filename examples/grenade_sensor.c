// A custom sense that warns of a grenade about to land nearby. It reports a stimulus, so that the grenade is
// remembered and raises awareness, and writes `danger` to the blackboard: where it will explode.
#include "example.h"

enum { MAX_NEARBY = 64 };
static const double NOTICE_RADIUS = 12, BLAST_RADIUS = 5, DT = 0.1;

typedef struct Names {
    wary_name grenade, fuse, danger;
} Names;

// Where the grenade will have rolled to when its fuse runs out.
static wary_value blast_of(const wary_world *world, const Names *names, wary_id grenade) {
    double fuse;
    check(world, wary_actor_get_attribute(world, grenade, names->fuse, &fuse));
    wary_pose pose = pose_of(world, grenade);
    wary_value blast = {.type = WARY_VALUE_VECTOR};
    for (int axis = 0; axis < 3; axis++) {
        blast.vector[axis] = pose.position[axis] + pose.velocity[axis] * fuse;
    }
    return blast;
}

static void report(wary_world *world, wary_id observer, wary_name sense, wary_id grenade, double strength) {
    wary_stimulus_def stimulus;
    wary_stimulus_def_init(&stimulus, sizeof stimulus);
    stimulus.observer = observer;
    stimulus.sense = sense;
    stimulus.source = grenade;
    stimulus.strength = strength;
    check(world, wary_report_stimulus(world, &stimulus));
}

static void sense_grenades(void *context, wary_world *world, wary_id observer, wary_name sense) {
    const Names *names = context;
    wary_pose self = pose_of(world, observer);
    wary_id nearby[MAX_NEARBY];
    uint32_t count;
    check(world, wary_actors_near(world, self.position, NOTICE_RADIUS, nearby, MAX_NEARBY, &count));

    wary_value danger = {.type = WARY_VALUE_NULL};
    double worst = 0;
    for (uint32_t i = 0; i < count && i < MAX_NEARBY; i++) {
        if (!wary_actor_has_tag(world, nearby[i], names->grenade)) {
            continue;
        }
        wary_value blast = blast_of(world, names, nearby[i]);
        double threat = 1 - distance(self.position, blast.vector) / BLAST_RADIUS;
        if (threat > 0) {
            report(world, observer, sense, nearby[i], threat);
        }
        if (threat > worst) {
            worst = threat;
            danger = blast;
        }
    }
    check(world, wary_blackboard_set(world, observer, names->danger, &danger, sizeof danger));
}

static void print_danger(wary_world *world, const Names *names, wary_id soldier) {
    wary_value danger = read_key(world, soldier, names->danger);
    wary_value stage = read_key(world, soldier, intern(world, "stage"));
    printf("%.1f s: %s, ", wary_world_time(world), wary_stage_name((int32_t)stage.number));
    if (danger.type == WARY_VALUE_NULL) {
        printf("no danger\n");
    } else {
        printf("run from (%.1f, %.1f)\n", danger.vector[0], danger.vector[2]);
    }
}

int main(void) {
    wary_world *world = create_world();
    Names names = {intern(world, "grenade"), intern(world, "fuse"), intern(world, "danger")};
    check(world, wary_register_sense(world, "grenades", sense_grenades, &names));

    wary_sense_def sensor = sense_def("grenades", WARY_SENSE_CUSTOM);
    wary_id soldier = create_actor(world, "soldier", create_profile(world, &sensor, 1), 0, 0);
    wary_id grenade = create_item(world, "grenade", "grenade.frag", 18, 1);

    for (int frame = 0; frame < 20; frame++) {
        double time = frame * DT;
        check(world, wary_actor_move(world, grenade, (double[]){18 - 8 * time, 0, 1}, NULL, (double[]){-8, 0, 0}));
        check(world, wary_actor_set_attribute(world, grenade, names.fuse, 2 - time));
        check(world, wary_step(world, DT));
        if (frame % 5 == 4) {
            print_danger(world, &names, soldier);
        }
    }
    check(world, wary_actor_destroy(world, grenade));
    check(world, wary_step(world, DT));
    print_danger(world, &names, soldier);
    wary_world_destroy(world);
}

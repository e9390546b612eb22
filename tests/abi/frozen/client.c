// A program as release 1.0 would have it, with that release's headers, file and save beside it. Never edit it: it
// stands for the games that cannot be rebuilt. It asserts behaviour, but no hash, which may differ between releases.
#include <wary/file.h>
#include <wary/threads.h>
#include <wary/wary.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define EXPECT(holds) expect((holds), #holds, __LINE__)
#define OK(call) expect((call) == WARY_OK, #call, __LINE__)
#define NEAR(value, wanted) EXPECT(fabs((value) - (wanted)) < 0.002)

enum { FENCE = 0x5a };

typedef struct Yard {
    wary_world *world;
    wary_id guard;
    wary_id ally;
    wary_id thief;
} Yard;

static void expect(int holds, const char *what, int line) {
    if (!holds) {
        printf("FAILED: client.c:%d: %s\n", line, what);
        exit(1);
    }
}

static double grudge(void *context, const wary_world *world, wary_id observer, wary_id target) {
    (void)context;
    return wary_actor_exists(world, observer) ? (double)wary_actor_user_data(world, target) : WARY_UNSET;
}

// Arrays of two, so that a library with larger structs must step through them by the size given.
static wary_id make_profile(wary_world *world) {
    wary_cone_def cones[2];
    wary_sense_def senses[2];
    wary_test_def tests[2];
    for (int i = 0; i < 2; i++) {
        wary_cone_def_init(&cones[i], sizeof cones[i]);
        wary_sense_def_init(&senses[i], sizeof senses[i], i ? WARY_SENSE_HEARING : WARY_SENSE_SIGHT);
        wary_test_def_init(&tests[i], sizeof tests[i]);
        senses[i].name = i ? "ears" : "eyes";
        tests[i].test = i ? "grudge" : "distance";
    }
    cones[0].range = 5;
    cones[1].strength = 0.5;
    senses[0].cones = cones;
    senses[0].cone_count = 2;

    wary_awareness_def awareness;
    wary_awareness_def_init(&awareness, sizeof awareness);
    wary_selector_def selector;
    wary_selector_def_init(&selector, sizeof selector);
    selector.name = "enemy";
    selector.tests = tests;
    selector.test_count = 2;

    wary_profile_def def;
    wary_profile_def_init(&def, sizeof def);
    def.name = "guard";
    def.senses = senses;
    def.sense_count = 2;
    def.awareness = &awareness;
    def.selectors = &selector;
    def.selector_count = 1;
    wary_id profile;
    OK(wary_register_test(world, "grudge", grudge, NULL));
    OK(wary_profile_create(world, &def, &profile));
    return profile;
}

static wary_id add_actor(wary_world *world, wary_id profile, double x) {
    wary_actor_def def;
    wary_actor_def_init(&def, sizeof def);
    def.profile = profile;
    def.team = profile ? "guards" : "thieves";
    def.position[0] = x;
    def.user_data = 7;
    wary_id actor;
    OK(wary_actor_create(world, &def, &actor));
    return actor;
}

// The guard's meter for the thief rises by 0.5 a second. The ally is too far away to perceive anything.
static Yard make_yard(void) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    Yard yard;
    OK(wary_world_create(&def, &yard.world, NULL, 0));
    wary_id profile = make_profile(yard.world);
    yard.guard = add_actor(yard.world, profile, 0);
    yard.ally = add_actor(yard.world, profile, -100);
    yard.thief = add_actor(yard.world, 0, 10);
    return yard;
}

static double awareness_of(const Yard *yard, wary_id observer) {
    struct {
        wary_record record;
        char fence;
    } fenced = {.fence = FENCE};
    OK(wary_record_get(yard->world, observer, yard->thief, &fenced.record, sizeof fenced.record));
    EXPECT(fenced.fence == FENCE);
    return fenced.record.awareness;
}

static void check_events_and_choices(void) {
    Yard yard = make_yard();
    wary_pool *pool;
    OK(wary_pool_create(2, &pool));
    OK(wary_world_set_scheduler(yard.world, wary_pool_run, pool, 2));
    OK(wary_step(yard.world, 2));

    wary_event events[16];
    uint32_t count;
    OK(wary_events_read(yard.world, events, sizeof events[0], 16, &count));
    double entered[4] = {0};
    for (uint32_t i = 0; i < count && i < 16; i++) {
        if (events[i].type == WARY_EVENT_STAGE) {
            entered[events[i].to_stage] = events[i].time;
        }
    }
    NEAR(entered[WARY_SUSPICIOUS], 0.1);
    NEAR(entered[WARY_AWARE], 1.9);

    wary_id observers[2] = {yard.ally, yard.guard};
    wary_name enemy = wary_name_find(yard.world, "enemy");
    wary_choice choices[2];
    OK(wary_choices_read(yard.world, observers, 2, enemy, choices, sizeof choices[0]));
    EXPECT(choices[0].target == 0 && choices[1].target == yard.thief && choices[1].engage);
    wary_value stages[2];
    OK(wary_blackboard_read(yard.world, observers, 2, wary_name_find(yard.world, "stage"), stages, sizeof stages[0]));
    EXPECT(stages[1].type == WARY_VALUE_STAGE && stages[1].number == WARY_AWARE);
    wary_candidate best;
    OK(wary_candidates(yard.world, yard.guard, enemy, &best, sizeof best, 1, &count));
    NEAR(best.values[0], 10);
    NEAR(best.values[1], 7);

    OK(wary_world_destroy(yard.world));
    wary_pool_destroy(pool);
}

static void dim_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    for (size_t i = 0; i < count; i++) {
        ((wary_ray *)((char *)rays + i * stride))->transmission = *(double *)context;
    }
}

static void check_rays_and_poses(void) {
    Yard yard = make_yard();
    double transmission = 0.2;
    OK(wary_world_set_rays(yard.world, dim_rays, &transmission));
    wary_pose poses[2] = {{yard.ally, {-90, 0, 0}, {1, 0, 0}, {0}}, {yard.thief, {4, 0, 0}, {1, 0, 0}, {0}}};
    OK(wary_poses_set(yard.world, poses, sizeof poses[0], 2));
    OK(wary_step(yard.world, 1));
    NEAR(awareness_of(&yard, yard.guard), 0.2);

    EXPECT(wary_step(yard.world, -1) == WARY_INVALID && *wary_world_error(yard.world));
    OK(wary_actor_destroy(yard.world, yard.thief));
    EXPECT(wary_poses_set(yard.world, poses, sizeof poses[0], 2) == WARY_STALE_ID);
    OK(wary_world_destroy(yard.world));
}

// A triangle across the x axis, 5 m out.
static wary_mesh_def sail(void) {
    static const float corners[] = {5, -9, -9, 5, -9, 9, 5, 9, 0};
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertices = corners;
    def.vertex_count = 3;
    def.triangle_count = 1;
    return def;
}

static void check_level(void) {
    Yard yard = make_yard();
    wary_mesh_def mesh = sail();
    wary_occluder_def def;
    wary_occluder_def_init(&def, sizeof def);
    def.shape = WARY_SHAPE_MESH;
    wary_id occluder;
    OK(wary_mesh_create(yard.world, &mesh, &def.mesh));
    OK(wary_occluder_create(yard.world, &def, &occluder));
    OK(wary_occluder_get(yard.world, occluder, &def, sizeof def));
    def.passes_sight = 0.25;
    OK(wary_occluder_update(yard.world, occluder, &def));

    wary_ray rays[2] = {{.to = {1, 0, 0}}, {.to = {10, 0, 0}}};
    OK(wary_rays_cast(yard.world, rays, sizeof rays[0], 2, 1));
    EXPECT(rays[0].transmission == 1 && rays[1].transmission == 0.25 && rays[1].blocker == occluder);
    OK(wary_world_destroy(yard.world));
}

static void check_reading_back(void) {
    Yard yard = make_yard();
    wary_actor_def actor;
    OK(wary_actor_get(yard.world, yard.guard, &actor, sizeof actor));
    actor.acuity = 0.5;
    OK(wary_actor_update(yard.world, yard.guard, &actor));
    OK(wary_step(yard.world, 1));
    NEAR(awareness_of(&yard, yard.guard), 0.25);

    wary_name key;
    wary_value value = {.type = WARY_VALUE_NUMBER, .number = 3};
    OK(wary_name_intern(yard.world, "mine", &key));
    OK(wary_blackboard_set(yard.world, yard.guard, key, &value, sizeof value));
    OK(wary_blackboard_get(yard.world, yard.guard, key, &value, sizeof value));
    EXPECT(value.number == 3);

    const wary_profile_def *profile = wary_profile_get(yard.world, actor.profile);
    const wary_sense_def *second = (const wary_sense_def *)((const char *)profile->senses + profile->senses->size);
    EXPECT(strcmp(second->name, "ears") == 0);
    wary_check_def check;
    wary_check_def_init(&check, sizeof check);
    check.distances = (const double[]){10};
    check.distance_count = 1;
    wary_timing timings[2];
    uint32_t count;
    OK(wary_check_timings(profile, &check, timings, sizeof timings[0], 2, &count));
    NEAR(timings[1].seconds[WARY_ALERTED], 2);
    OK(wary_world_destroy(yard.world));
}

// Half a second of sight, then a wall, with a noise and a message still on their way.
static void write_save(void) {
    Yard yard = make_yard();
    OK(wary_step(yard.world, 0.5));
    wary_occluder_def wall;
    wary_occluder_def_init(&wall, sizeof wall);
    wall.position[0] = 5;
    wall.half_extents[0] = wall.half_extents[1] = wall.half_extents[2] = 3;
    wary_id occluder;
    OK(wary_occluder_create(yard.world, &wall, &occluder));
    wary_noise_def noise;
    wary_noise_def_init(&noise, sizeof noise);
    noise.source = yard.thief;
    OK(wary_report_noise(yard.world, &noise));
    wary_message_def message;
    wary_message_def_init(&message, sizeof message);
    message.from = yard.guard;
    message.delay = 0.5;
    OK(wary_relay(yard.world, &message));

    static char bytes[1 << 16];
    uint64_t length;
    OK(wary_save(yard.world, bytes, sizeof bytes, &length));
    FILE *file = fopen("yard.save", "wb");
    EXPECT(file && fwrite(bytes, 1, length, file) == length && fclose(file) == 0);
    OK(wary_world_destroy(yard.world));
}

static void check_save(void) {
    static char bytes[1 << 16];
    FILE *file = fopen("yard.save", "rb");
    EXPECT(file != NULL);
    size_t length = fread(bytes, 1, sizeof bytes, file);
    EXPECT(fclose(file) == 0);

    Yard yard = make_yard();
    OK(wary_load(yard.world, bytes, length));
    OK(wary_step(yard.world, 1));
    NEAR(wary_world_time(yard.world), 1.5);
    NEAR(awareness_of(&yard, yard.guard), 0.55);
    NEAR(awareness_of(&yard, yard.ally), 0.25);
    wary_sense_report reports[2];
    uint32_t count;
    OK(wary_explain_senses(yard.world, yard.guard, yard.thief, reports, sizeof reports[0], 2, &count));
    EXPECT(reports[0].reason == WARY_REASON_OCCLUDED && reports[1].type == WARY_SENSE_HEARING);
    OK(wary_world_destroy(yard.world));
}

static void read_mesh(void *context, const char *path, wary_reply *reply) {
    (void)context;
    EXPECT(strcmp(path, "sail.obj") == 0);
    wary_mesh_def mesh = sail();
    wary_reply_mesh(reply, &mesh);
}

static void check_file(void) {
    wary_file *file;
    wary_player *player;
    wary_file_error error;
    EXPECT(wary_file_parse("wary: 1\nprofiles: 3", &file, &error, sizeof error) != WARY_OK && error.line == 2);
    OK(wary_file_load("story.yaml", &file, &error, sizeof error));
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.read_mesh = read_mesh;
    OK(wary_player_create(file, &def, &player, &error, sizeof error));
    int alerts = 0;
    for (int step = 0; step < 30; step++) {
        const char *lines;
        OK(wary_player_step(player, &error, sizeof error));
        OK(wary_player_lines(player, &lines, NULL));
        alerts += strstr(lines, "\"event\":\"stage\",\"observer\":\"guard\",\"target\":\"thief\","
                                "\"from\":\"alerted\",\"to\":\"aware\"") != NULL;
    }
    EXPECT(alerts == 1);
    for (uint32_t i = 0; i < 3; i++) {
        wary_expectation expectation;
        OK(wary_player_expectation(player, i, &expectation, sizeof expectation));
        EXPECT(expectation.outcome == WARY_OUTCOME_HELD);
    }
    wary_player_destroy(player);
    wary_file_destroy(file);
}

int main(int argc, char **argv) {
    if (argc == 2 && strcmp(argv[1], "--write-save") == 0) {
        write_save();
    }
    check_events_and_choices();
    check_rays_and_poses();
    check_level();
    check_reading_back();
    check_save();
    check_file();
    return 0;
}

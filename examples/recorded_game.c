// A small game that records itself, with its own physics for rays and a selector test of its own. Once in its two
// minutes, the guard notices the player through a wall; docs/tuning.md follows that bug from the recording to a test.
//
//     recorded_game examples/recorded_game.yaml game.waryrec
#include "example.h"

#include <wary/file.h>

enum { RATE = 60, SECONDS = 120, WALL_ID = 7 };

// The guard walks up and down a corridor, whose one wall hides a storeroom.
static const float WALL_Z = 0.6F;
static const float WALL_FROM_X = -5;
static const float WALL_TO_X = 28;

typedef struct Waypoint {
    float time, x, z;
} Waypoint;

static const Waypoint PATROL[] = {{0, 0, 0},   {15, 20, 0}, {30, 0, 0},   {45, 20, 0},    {60, 0, 0},
                                  {75, 20, 0}, {90, 0, 0},  {105, 20, 0}, {SECONDS, 0, 0}};

// The player darts across the corridor's end, robs the storeroom, and at last hides against its wall.
static const Waypoint BURGLARY[] = {{0, 30, -25}, {34, 30, -22},  {41, 30, -4},    {43, 30, 4},    {60, 16, 6},
                                    {85, 12, 5},  {92, 10, 1.2F}, {102, 10, 1.2F}, {SECONDS, 2, 8}};

static void cast_rays(void *context, wary_ray *rays, uint32_t stride, uint32_t count) {
    (void)context;
    for (uint32_t i = 0; i < count; i++) {
        wary_ray *ray = (wary_ray *)((char *)rays + (size_t)i * stride);
        if ((ray->from[2] < WALL_Z) == (ray->to[2] < WALL_Z)) {
            continue; // rays arrive marked clear
        }
        double fraction = (WALL_Z - ray->from[2]) / (ray->to[2] - ray->from[2]);
        double x = ray->from[0] + fraction * (ray->to[0] - ray->from[0]);
        if (x >= WALL_FROM_X && x <= WALL_TO_X) {
            ray->transmission = 0;
            ray->fraction = fraction;
            ray->blocker = WALL_ID;
        }
    }
}

// The guard prefers a target who carries loot, which only the game knows.
static double loot_of(void *loot, const wary_world *world, wary_id observer, wary_id target) {
    (void)world, (void)observer, (void)target;
    return *(const double *)loot;
}

static void walk(wary_world *world, wary_id actor, const Waypoint *from, float time) {
    while (from[1].time < time) {
        from++;
    }
    float way_x = from[1].x - from->x;
    float way_z = from[1].z - from->z;
    float share = (time - from->time) / (from[1].time - from->time);
    double position[3] = {from->x + share * way_x, 0, from->z + share * way_z};
    double facing[3] = {way_x, 0, way_z};
    check(world, wary_actor_move(world, actor, position, way_x != 0 || way_z != 0 ? facing : NULL, NULL));
}

static void check_file(wary_status status, const wary_file_error *error) {
    if (status != WARY_OK) {
        fprintf(stderr, "%s\n", error->text);
        exit(EXIT_FAILURE);
    }
}

int main(int count, char **words) {
    if (count != 3) {
        fputs("Usage: recorded_game PROFILES.yaml OUT.waryrec\n", stderr);
        return EXIT_FAILURE;
    }
    wary_world *world = create_world();
    double loot = 0;
    check(world, wary_world_set_rays(world, cast_rays, NULL));
    check(world, wary_register_test(world, "loot", loot_of, &loot));

    wary_file *file;
    wary_file_error error;
    wary_id profile;
    check_file(wary_file_load(words[1], &file, &error, sizeof error), &error);
    check_file(wary_file_profile(file, "guard", world, &profile, &error, sizeof error), &error);
    wary_file_destroy(file);
    wary_id guard = create_actor(world, "guard", profile, PATROL->x, PATROL->z);
    wary_id player = create_actor(world, "player", 0, BURGLARY->x, BURGLARY->z);

    // This is all that recording takes.
    check_file(wary_file_record(world, words[2], NULL, &error, sizeof error), &error);

    for (int frame = 0; frame < SECONDS * RATE; frame++) {
        float time = (float)frame / RATE;
        loot = time > 60 ? 0.8 : 0;
        walk(world, guard, PATROL, time);
        walk(world, player, BURGLARY, time);
        check(world, wary_step(world, 1.0 / RATE));
        const wary_event *event;
        for (uint32_t i = 0; (event = wary_event_at(world, i)) != NULL; i++) {
            if (event->type == WARY_EVENT_STAGE && event->to_stage == WARY_AWARE) {
                printf("%.1f s: \"Stop, thief!\"\n", event->time);
            }
        }
    }
    printf("The game ends with the hash %016llx.\n", (unsigned long long)wary_world_hash(world));
    check(world, wary_recording_stop(world));
    wary_world_destroy(world);
}

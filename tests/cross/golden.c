// Plays the golden scenes and prints a hash for each. Every SIMD path and thread count must give the same one.
//
//     golden                  prints the hashes
//     golden save PREFIX      also leaves each scene's halfway save in PREFIX-SCENE.save, and a recording in
//     PREFIX.waryrec golden resume PREFIX    prints the hashes of running on from those saves, and replays that
//     recording
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "cross/scenario.h"
#include "cross/trace.h"
#include "robust/town/tape.h"
#ifdef HAVE_POOL
#include "wary/threads.h"
#endif

enum { HALF = 40, SAVE_BYTES = 8 << 20 };

typedef struct Scene {
    const char *name;
    uint32_t citizens; // over 256 makes several jobs
    uint32_t ray_budget;
    bool foreign; // centimetres, z up, left-handed, and far from the origin
} Scene;

typedef struct Machine {
    int32_t simd;
    uint32_t threads;
} Machine;

static const Scene SCENES[] = {{"town", 600, 0, false}, {"ray-budget", 300, 150, false}, {"far-off", 96, 0, true}};
static const Machine MACHINES[] = {{WARY_SIMD_SCALAR, 1}, {WARY_SIMD_4, 2}, {WARY_SIMD_8, 7}};

static uint8_t save[SAVE_BYTES];

static void write_save(const Town *town, const char *path) {
    uint64_t length;
    REQUIRE(wary_save(town->host.world, save, sizeof save, &length) == WARY_OK, "cannot save");
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(save, (size_t)length, 1, file) == 1 && fclose(file) == 0, "cannot write %s", path);
}

static void read_save(Town *town, const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot read %s", path);
    size_t length = fread(save, 1, sizeof save, file);
    fclose(file);
    MUST(&town->host, wary_load(town->host.world, save, length));
}

static void open_town(Town *town, const Scene *scene, int32_t simd) {
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.simd = simd;
    def.seed = scene->citizens;
    def.up = def.left_handed = scene->foreign;
    def.units_per_meter = scene->foreign ? 100 : 1;
    town->host.trusting = true;
    town->citizen_count = scene->citizens;
    town->distance_out = scene->foreign ? 3e6 : 0;
    town_build(town, &def);
    MUST(&town->host, wary_world_set_ray_budget(town->host.world, scene->ray_budget));
}

// The hash is of the second half, which follows from all of the first.
static uint64_t play_town(Town *town, const Scene *scene, const char *save_to, const char *resume_from) {
    if (resume_from) {
        read_save(town, resume_from);
    }
    while (wary_world_steps(town->host.world) < HALF) {
        town_step(town);
    }
    if (save_to) {
        write_save(town, save_to);
    }
    Trace trace = {0};
    for (int step = 0; step < HALF; step++) {
        // There and back, so that the memories' rounding differs a little from then on.
        if (step == HALF / 2) {
            MUST(&town->host, wary_world_shift(town->host.world, (double[]){1000.1, 0, -77.7}));
            MUST(&town->host, wary_world_trim(town->host.world));
            MUST(&town->host, wary_world_shift(town->host.world, (double[]){-1000.1, 0, 77.7}));
        }
        town_step(town);
        trace_step(&trace, town);
    }
    trace_require_everything(&trace, scene->ray_budget > 0);
    return trace.hash;
}

static uint64_t play(const Scene *scene, const Machine *machine, const char *save_to, const char *resume_from) {
    Town *town = calloc(1, sizeof *town);
    open_town(town, scene, machine->simd);
#ifdef HAVE_POOL
    wary_pool *pool;
    REQUIRE(wary_pool_create(machine->threads, &pool) == WARY_OK, "cannot start threads");
    MUST(&town->host, wary_world_set_scheduler(town->host.world, wary_pool_run, pool, machine->threads));
#else
    MUST(&town->host, wary_world_set_scheduler(town->host.world, town_jobs_backwards, town, machine->threads));
#endif
    uint64_t hash = play_town(town, scene, save_to, resume_from);
    host_close(&town->host);
#ifdef HAVE_POOL
    wary_pool_destroy(pool);
#endif
    free(town);
    return hash;
}

// The game has the host's rays and functions, and its recording a hash for each step.
static uint64_t replay_hash(const char *save_to, const char *resume_from) {
    Tape tape = resume_from ? tape_of_file(resume_from) : tape_of_town(HALF, 1);
    if (save_to) {
        tape_to_file(&tape, save_to);
    }
    wary_replay *replay = tape_open(&tape);
    while (wary_replay_step(replay) == WARY_OK) {
    }
    require_faithful(replay);
    REQUIRE(progress_of(replay).step == HALF, "%s", wary_world_error(wary_replay_world(replay)));
    uint64_t hash = wary_world_hash(wary_replay_world(replay));
    wary_replay_destroy(replay);
    tape_free(&tape);
    return hash;
}

static void print_hash(const char *name, uint64_t hash) {
    printf("%08x%08x %s\n", (unsigned)(hash >> 32), (unsigned)hash, name);
}

int main(int count, char **arguments) {
    bool saves = count == 3 && strcmp(arguments[1], "save") == 0;
    bool resumes = count == 3 && strcmp(arguments[1], "resume") == 0;
    REQUIRE(count == 1 || saves || resumes, "usage: golden [save PREFIX | resume PREFIX]");
    char path[1024];
    for (const Scene *scene = SCENES; scene < SCENES + COUNT(SCENES); scene++) {
        snprintf(path, sizeof path, "%s-%s.save", arguments[count - 1], scene->name);
        uint64_t hash = play(scene, &MACHINES[0], saves ? path : NULL, resumes ? path : NULL);
        for (uint32_t i = 1; i < COUNT(MACHINES) && !resumes; i++) {
            REQUIRE(play(scene, &MACHINES[i], NULL, NULL) == hash, "%s differs on SIMD path %d with %u threads",
                    scene->name, MACHINES[i].simd, MACHINES[i].threads);
        }
        print_hash(scene->name, hash);
    }
    print_hash("scenario", scenario_hash("tests/cross/patrol.yaml"));
    snprintf(path, sizeof path, "%s.waryrec", arguments[count - 1]);
    print_hash("replay", replay_hash(saves ? path : NULL, resumes ? path : NULL));
    return 0;
}

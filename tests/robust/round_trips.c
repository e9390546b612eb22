// Whatever a game does, its recording replays to the same hashes.
#include "core/dice.h"
#include "replay/format.h"
#include "robust/support.h"
#include "robust/town/tape.h"

enum { SEEDS = 24, CALLS = 300, TOWN_STEPS = 12, MOST_STEPS = CALLS + 1, MOST_COMMANDS = 256 };

// The hash after each step of a game.
typedef struct Course {
    uint64_t hashes[MOST_STEPS + 1];
    uint32_t steps;
} Course;

static void pass_call(void *context, const Call *call) {
    (void)context;
    (void)call;
}

// Plays a monkey from some way into its game. With a def, it records that, and a ring goes to `ring`.
static Course play_monkey(uint64_t seed, const wary_recording_def *def, Tape *ring) {
    Monkey *monkey = new_monkey(seed, seed % 2);
    for (uint64_t i = 0; i < seed % 5 * 10; i++) {
        monkey_go_on(monkey);
    }
    Course course = {.hashes = {wary_world_hash(monkey->world)}};
    assert_int_equal(def ? wary_recording_start(monkey->world, def) : WARY_OK, WARY_OK);
    town_register(&monkey->town);
    for (int i = 0; i < CALLS; i++) {
        uint64_t steps = monkey->town.host.steps;
        // While it is whole, the town makes the calls that seldom succeed by chance.
        if (seed % 5 == 0 && i < TOWN_STEPS) {
            town_step(&monkey->town);
        } else {
            monkey_go_on(monkey);
        }
        if (monkey->town.host.steps > steps) {
            course.hashes[++course.steps] = wary_world_hash(monkey->world);
        }
    }
    if (ring) {
        *ring = tape_of_ring(monkey->world);
    }
    assert_int_equal(wary_recording_stop(monkey->world), WARY_OK);
    delete_monkey(monkey);
    return course;
}

// The replay holds the course's last steps.
static void assert_at_step(const wary_replay *replay, const Course *course) {
    wary_replay_progress progress = progress_of(replay);
    require_faithful(replay);
    assert_int_equal(wary_world_hash(wary_replay_world(replay)),
                     course->hashes[course->steps - progress.steps + progress.step]);
}

static void play_and_seek(wary_replay *replay, const Course *course, uint64_t seed) {
    uint32_t steps = progress_of(replay).steps;
    assert_at_step(replay, course);
    for (uint32_t step = 1; step <= steps; step++) {
        REQUIRE(wary_replay_step(replay) == WARY_OK, "%s", wary_world_error(wary_replay_world(replay)));
        assert_at_step(replay, course);
    }
    assert_int_equal(wary_replay_step(replay), WARY_NOT_FOUND);
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t step = (uint32_t)(town_chance(seed, i) * (steps + 1));
        REQUIRE(wary_replay_seek(replay, step) == WARY_OK, "%s", wary_world_error(wary_replay_world(replay)));
        assert_int_equal(progress_of(replay).step, step);
        assert_at_step(replay, course);
    }
}

static void note_repeat(void *context, const Call *call, wary_status status) {
    bool *repeated = context;
    for (uint32_t i = 0; wy_commands[i]; i++) {
        repeated[i] |= status == WARY_OK && wy_is_command(call->command, wy_commands[i]);
    }
}

static void random_calls_replay_to_the_same_hashes_and_none_is_left_out(void **state) {
    (void)state;
    bool repeated[MOST_COMMANDS] = {0};
    for (uint64_t seed = 0; seed < seed_count(SEEDS); seed++) {
        Tape tape = {0};
        wary_recording_def def = tape_def(&tape, seed % 3 ? 3 : WARY_UNLIMITED);
        Course course = play_monkey(seed, &def, NULL);
        wary_replay *replay = tape_open(&tape);
        assert_int_equal(progress_of(replay).steps, course.steps);
        assert_false(progress_of(replay).cut_short);
        wary_replay_world(replay)->listener = (Listener){pass_call, note_repeat, repeated};
        play_and_seek(replay, &course, seed);
        wary_replay_destroy(replay);
        tape_free(&tape);
    }
    for (uint32_t i = 0; wy_commands[i]; i++) {
        REQUIRE(repeated[i] || !wy_is_recorded(wy_commands[i]), "no replay repeated %s", wy_commands[i]->name);
    }
}

static void a_ring_replays_its_last_seconds_and_recording_changes_no_result(void **state) {
    (void)state;
    uint32_t dropped = 0;
    for (uint64_t seed = 100; seed < 100 + seed_count(SEEDS / 3); seed++) {
        Tape ring;
        wary_recording_def def = tape_def(NULL, WARY_UNSET);
        def.seconds = 8;
        Course course = play_monkey(seed, &def, &ring), unrecorded = play_monkey(seed, NULL, NULL);
        assert_memory_equal(course.hashes, unrecorded.hashes, sizeof course.hashes);
        wary_replay *replay = tape_open(&ring);
        dropped += course.steps - progress_of(replay).steps;
        play_and_seek(replay, &course, seed);
        wary_replay_destroy(replay);
        tape_free(&ring);
    }
    assert_true(dropped > 0);
}

// That is how a clip is cut.
static void a_replay_can_be_recorded_from_any_step(void **state) {
    (void)state;
    for (uint64_t seed = 200; seed < 200 + seed_count(SEEDS / 3); seed++) {
        Tape tape = {0}, clip = {0};
        wary_recording_def def = tape_def(&tape, 4), clip_def = tape_def(&clip, 3);
        Course course = play_monkey(seed, &def, NULL);
        wary_replay *replay = tape_open(&tape);
        assert_int_equal(wary_replay_seek(replay, course.steps / 3), WARY_OK);
        assert_int_equal(wary_recording_start(wary_replay_world(replay), &clip_def), WARY_OK);
        while (wary_replay_step(replay) == WARY_OK) {
        }
        wary_replay_destroy(replay);
        replay = tape_open(&clip);
        assert_int_equal(progress_of(replay).steps, course.steps - course.steps / 3);
        play_and_seek(replay, &course, seed);
        wary_replay_destroy(replay);
        tape_free(&tape);
        tape_free(&clip);
    }
}

// The game's rays come in other batches, and in another order, than the replay's.
static void a_crowd_on_many_jobs_replays_on_one(void **state) {
    (void)state;
    Town *town = calloc(1, sizeof *town);
    *town = (Town){.host.trusting = true, .citizen_count = 600};
    wary_world_def world_def;
    wary_world_def_init(&world_def, sizeof world_def);
    world_def.up = WARY_UP_Z;
    world_def.left_handed = 1;
    world_def.units_per_meter = 100;
    world_def.simd = WARY_SIMD_SCALAR;
    town_build(town, &world_def);
    wary_world *world = town->host.world;
    MUST(&town->host, wary_world_set_scheduler(world, town_jobs_backwards, town, 3));
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, 0.5);
    MUST(&town->host, wary_recording_start(world, &def));
    Course course = {.hashes = {wary_world_hash(world)}};
    while (course.steps < 12) {
        MUST(&town->host, wary_world_set_rays(world, course.steps < 4 ? NULL : town_fog, town));
        town_step(town);
        course.hashes[++course.steps] = wary_world_hash(world);
    }
    host_close(&town->host);
    free(town);
    wary_replay *replay = tape_open(&tape);
    play_and_seek(replay, &course, 1);
    wary_replay_destroy(replay);
    tape_free(&tape);
}

static bool is_pointer_or_its_count(int32_t kind, uint32_t offset) {
    const wary_field *field;
    for (uint32_t i = 0; (field = wary_field_at(kind, i)) != NULL; i++) {
        bool is_pointer =
            field->type >= WARY_FIELD_TEXT && field->type != WARY_FIELD_NAME && field->type != WARY_FIELD_ID;
        if (is_pointer && (offset - field->offset < sizeof(void *) || offset == field->count_offset)) {
            return true;
        }
    }
    return kind == WARY_DEF_MESSAGE &&
           (offset - offsetof(wary_message_def, to) < sizeof(void *) || offset == offsetof(wary_message_def, to_count));
}

// How many of a def's bytes can change without a trace in what is packed.
static uint32_t unpacked_bytes(const Names *names, int32_t kind) {
    uint32_t count = 0;
    for (uint32_t offset = 4; offset < wary_def_size(kind); offset += 4) {
        uint64_t def[64];
        wary_def_init(kind, def, wary_def_size(kind), 0);
        ((unsigned char *)def)[offset] ^= !is_pointer_or_its_count(kind, offset);
        Packer measure = {0};
        wy_pack_def(&measure, names, kind, def);
        count += measure.length == 1 && !is_pointer_or_its_count(kind, offset) ? 4 : 0;
    }
    return count;
}

// A member that has no row in the field table needs one in packed_defs.c, or a replay would go without it.
static void only_reserved_members_of_a_def_are_left_out(void **state) {
    (void)state;
    const uint32_t reserved[] = {[WARY_DEF_ACTOR] = sizeof(void *),
                                 [WARY_DEF_NOISE] = 4,
                                 [WARY_DEF_SCENT] = 4,
                                 [WARY_DEF_STIMULUS] = 4,
                                 [WARY_DEF_MESSAGE] = sizeof(void *) + 4,
                                 [WARY_DEF_OCCLUDER] = sizeof(void *),
                                 [WARY_DEF_LAMP] = sizeof(void *),
                                 [WARY_DEF_GROUND] = 4,
                                 [WARY_DEF_LINK] = sizeof(void *)};
    for (const Command *const *command = wy_commands; *command; command++) {
        for (const Parameter *parameter = (*command)->parameters; parameter->name; parameter++) {
            int32_t kind = parameter->detail;
            if (parameter->type == PARAMETER_DEF && kind != WARY_DEF_MESH && kind != WARY_DEF_PROFILE) {
                uint32_t left_out = unpacked_bytes(&(Names){0}, kind);
                REQUIRE(left_out == reserved[kind], "%u bytes of a %s are left out", left_out, wary_def_name(kind));
            }
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_calls_replay_to_the_same_hashes_and_none_is_left_out),
        cmocka_unit_test(a_ring_replays_its_last_seconds_and_recording_changes_no_result),
        cmocka_unit_test(a_replay_can_be_recorded_from_any_step), cmocka_unit_test(a_crowd_on_many_jobs_replays_on_one),
        cmocka_unit_test(only_reserved_members_of_a_def_are_left_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

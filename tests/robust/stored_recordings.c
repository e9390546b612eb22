// Recordings that are old, cut short or damaged, and recording or replaying without memory.
//
// Release 1.1 wrote version1.waryrec, so never make it again. Keep one of each later version beside it:
//
//     build/tests/test_robust_stored_recordings --write PATH
#include "robust/support.h"
#include "robust/town/tape.h"

enum { FIXTURE_STEPS = 12, END_BLOCK_BYTES = 13, VERSION_AT = 8, RELEASE_AT = 26 };

static char message[WARY_MESSAGE_BYTES];

// NULL if it is refused, which must be as bad data.
static wary_replay *try_to_open(const uint8_t *bytes, size_t length) {
    wary_replay *replay;
    wary_status status = wary_replay_create(bytes, length, NULL, &replay, message, sizeof message);
    assert_int_equal(status, replay ? WARY_OK : WARY_BAD_DATA);
    return replay;
}

// It destroys the replay.
static wary_replay_progress play_to_the_end(wary_replay *replay) {
    wary_status status;
    while ((status = wary_replay_step(replay)) == WARY_OK) {
    }
    REQUIRE(status == WARY_NOT_FOUND, "%s", wary_world_error(wary_replay_world(replay)));
    require_faithful(replay);
    wary_replay_progress progress = progress_of(replay);
    wary_replay_destroy(replay);
    return progress;
}

static void a_recording_of_version_1_plays_as_it_was_made(void **state) {
    (void)state;
    Tape tape = tape_of_file("tests/robust/version1.waryrec");
    wary_replay *replay = tape_open(&tape);
    assert_string_equal(progress_of(replay).version, "1.1.0");
    assert_string_equal(wary_replay_cast_at(replay, 6), "thief@6");
    assert_int_equal(play_to_the_end(replay).step, FIXTURE_STEPS);
    tape_free(&tape);
}

// Two actors, so that every byte can be tried.
static Tape small_tape(void) {
    wary_world *world;
    wary_id id;
    assert_int_equal(wary_world_create(NULL, &world, NULL, 0), WARY_OK);
    wary_sense_def eyes;
    wary_sense_def_init(&eyes, sizeof eyes, WARY_SENSE_SIGHT);
    eyes.name = "eyes";
    wary_profile_def profile;
    wary_profile_def_init(&profile, sizeof profile);
    profile.senses = &eyes;
    profile.sense_count = 1;
    wary_actor_def actor;
    wary_actor_def_init(&actor, sizeof actor);
    assert_int_equal(wary_profile_create(world, &profile, &actor.profile), WARY_OK);
    assert_int_equal(wary_actor_create(world, &actor, &id), WARY_OK);
    static Town town;
    assert_int_equal(wary_world_set_rays(world, town_fog, &town), WARY_OK);
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, 0.3);
    assert_int_equal(wary_recording_start(world, &def), WARY_OK);
    assert_int_equal(wary_actor_create(world, &actor, &id), WARY_OK);
    for (int step = 0; step < 5; step++) {
        assert_int_equal(wary_actor_move(world, id, (double[]){5 + step, 0, 0}, NULL, NULL), WARY_OK);
        assert_int_equal(wary_step(world, 0.1), WARY_OK);
    }
    wary_world_destroy(world);
    return tape;
}

// A file system may leave zeros where the last bytes should be.
static void a_recording_cut_at_any_byte_plays_up_to_the_cut(void **state) {
    (void)state;
    Tape tape = small_tape();
    uint8_t *padded = calloc(1, tape.length + 100);
    uint32_t most_steps = 0;
    for (size_t length = 1; length < tape.length; length++) {
        padded[length - 1] = tape.bytes[length - 1];
        wary_replay *replay = try_to_open(tape.bytes, length);
        REQUIRE(replay || (most_steps == 0 && strstr(message, "cut short")), "%s", message);
        if (replay) {
            wary_replay_progress progress = play_to_the_end(replay);
            assert_true(progress.cut_short);
            assert_in_range(progress.step, most_steps, most_steps + 1);
            most_steps = progress.step;
            replay = try_to_open(padded, tape.length + 100);
            REQUIRE(replay, "%s", message);
            assert_in_range(play_to_the_end(replay).step, most_steps, most_steps + 1);
        }
    }
    assert_int_equal(most_steps, 5);
    free(padded);
    tape_free(&tape);
}

static void a_change_to_any_byte_is_refused_with_its_cause(void **state) {
    (void)state;
    Tape tape = small_tape();
    for (size_t at = 0; at < tape.length - END_BLOCK_BYTES; at++) {
        tape.bytes[at] ^= (uint8_t)(1 << at % 8);
        assert_null(try_to_open(tape.bytes, tape.length));
        const char *cause = at < VERSION_AT       ? "this is not a wary recording"
                            : at < VERSION_AT + 4 ? "it has version"
                                                  : "does not match its checksum";
        REQUIRE(strstr(message, cause), "byte %u: %s", (unsigned)at, message);
        tape.bytes[at] ^= (uint8_t)(1 << at % 8);
    }
    tape.bytes[VERSION_AT] = 2;
    assert_null(try_to_open(tape.bytes, tape.length));
    assert_string_equal(message, "the recording is newer: it has version 2, and this wary reads up to version 1");
    tape.bytes[VERSION_AT] = 1;
    tape.closings = 0;
    tape_write(&tape, "more", 4);
    assert_null(try_to_open(tape.bytes, tape.length));
    assert_non_null(strstr(message, "it ends at byte"));
    tape_free(&tape);
}

// The hash may mean something else there, so only results are compared.
static void another_release_is_held_to_its_events_and_meters_alone(void **state) {
    (void)state;
    Tape tape = small_tape();
    tape.bytes[RELEASE_AT] = '0';
    repair_checksums(tape.bytes, tape.length);
    wary_replay *replay = tape_open(&tape);
    wary_world *world = wary_replay_world(replay);
    assert_true(progress_of(replay).other_release && progress_of(replay).version[0] == '0');
    assert_int_equal(wary_world_set_din(world, 0.1), WARY_OK);
    assert_int_equal(wary_replay_step(replay), WARY_OK);
    require_faithful(replay);
    assert_int_equal(wary_forget(world, wary_replay_id(replay, "actor@0"), 0), WARY_OK);
    assert_int_equal(wary_replay_step(replay), WARY_OK);
    assert_int_equal(progress_of(replay).diverged_step, 2);
    wary_replay_destroy(replay);
    tape_free(&tape);
}

// Returns how many requests that took. Whatever is refused, what was recorded plays, and nothing leaks.
static uint64_t record_short_of_memory(uint64_t refused, bool to_ring) {
    Town *town = calloc(1, sizeof *town);
    Host *host = &town->host;
    town->citizen_count = CITIZENS_PER_BLOCK;
    town_build(town, NULL);
    MUST(host, wary_world_set_rays(host->world, town_fog, town));
    town_step(town);
    uint64_t earlier = host->heap.requests;
    host->heap.refuse_at = refused ? earlier + refused : 0;
    host->heap.refuse_count = 1;
    Tape tape = {0};
    wary_recording_def def = tape_def(to_ring ? NULL : &tape, 0.1);
    bool has_started = wary_recording_start(host->world, &def) == WARY_OK;
    for (int step = 0; step < 3; step++) {
        town_step(town);
    }
    uint64_t requests = host->heap.requests - earlier;
    tape = to_ring && has_started ? tape_of_ring(host->world) : tape;
    host_close(host);
    assert_int_equal(tape.closings, has_started && !to_ring);
    if (has_started) {
        play_to_the_end(tape_open(&tape));
    }
    tape_free(&tape);
    free(town);
    return requests;
}

static void a_recording_without_memory_ends_and_what_it_has_plays(void **state) {
    (void)state;
    for (uint64_t request = record_short_of_memory(0, true); request > 0; request--) {
        record_short_of_memory(request, request % 2);
    }
}

static void a_replay_without_memory_says_so_and_can_seek_afterwards(void **state) {
    (void)state;
    Tape tape = tape_of_town(2, WARY_UNLIMITED);
    Heap heap = {.refusals = 1};
    for (uint64_t request = 1; heap.refusals > 0; request += 1 + request % 3) {
        heap = (Heap){.refuse_at = request, .refuse_count = 1};
        wary_replay_def def;
        wary_replay_def_init(&def, sizeof def);
        def.allocate = heap_allocate;
        def.free = heap_free;
        def.allocator_context = &heap;
        wary_replay *replay;
        wary_status status = wary_replay_create(tape.bytes, tape.length, &def, &replay, message, sizeof message);
        status = status == WARY_OK ? wary_replay_seek(replay, 2) : status;
        REQUIRE(status == WARY_OK || status == WARY_OUT_OF_MEMORY, "%s", wary_status_name(status));
        if (replay) {
            assert_int_equal(wary_replay_seek(replay, 2), WARY_OK);
            require_faithful(replay);
        }
        wary_replay_destroy(replay);
        assert_int_equal(heap.live_bytes, 0);
    }
    tape_free(&tape);
}

int main(int count, char **arguments) {
    if (count == 3 && strcmp(arguments[1], "--write") == 0) {
        Tape tape = tape_of_town(FIXTURE_STEPS, WARY_UNLIMITED);
        tape_to_file(&tape, arguments[2]);
        tape_free(&tape);
        return 0;
    }
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_recording_of_version_1_plays_as_it_was_made),
                                       cmocka_unit_test(a_recording_cut_at_any_byte_plays_up_to_the_cut),
                                       cmocka_unit_test(a_change_to_any_byte_is_refused_with_its_cause),
                                       cmocka_unit_test(another_release_is_held_to_its_events_and_meters_alone),
                                       cmocka_unit_test(a_recording_without_memory_ends_and_what_it_has_plays),
                                       cmocka_unit_test(a_replay_without_memory_says_so_and_can_seek_afterwards)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

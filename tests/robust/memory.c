// Refuses each allocation in turn. The host aborts on a wrong status, a changed hash or a leak.
#include "robust/support.h"

#include "wary/file.h"

enum { TOWN_STEPS = 12, ROUNDS = 3 };

typedef struct Outcome {
    uint64_t requests, refusals, hash;
    bool stumbled;
} Outcome;

static Outcome live_in_town(Heap heap) {
    Town *town = calloc(1, sizeof *town);
    town->host.heap = heap;
    town->citizen_count = CITIZENS_PER_BLOCK;
    town_build(town, NULL);
    MUST(&town->host, wary_world_set_ray_budget(town->host.world, 20));
    for (int step = 0; step < TOWN_STEPS; step++) {
        town_step(town);
    }
    uint64_t hash = wary_world_hash(town->host.world);
    host_empty(&town->host);
    host_close(&town->host);
    Outcome outcome = {town->host.heap.requests, town->host.heap.refusals, hash, town->host.stumbled};
    free(town);
    return outcome;
}

static void a_call_made_again_leaves_no_trace_of_its_failure(void **state) {
    (void)state;
    Outcome clean = live_in_town((Heap){0});
    uint64_t stumbles = 0;
    for (uint64_t request = 1; request <= clean.requests; request++) {
        Outcome outcome = live_in_town((Heap){.refuse_at = request, .refuse_count = 1});
        assert_int_equal(outcome.refusals, 1);
        stumbles += outcome.stumbled;
        REQUIRE(outcome.stumbled || outcome.hash == clean.hash, "refusing request %.0f left a trace", (double)request);
    }
    // Searches and places ask for their memory late in a step, when time has already advanced.
    assert_in_range(stumbles, 1, clean.requests / 2);
}

static void a_world_outlives_a_long_shortage(void **state) {
    (void)state;
    uint64_t requests = live_in_town((Heap){0}).requests;
    // The shortages overlap, so each request is still refused in five of them.
    for (uint64_t request = 1; request <= requests; request += 5) {
        assert_true(live_in_town((Heap){.refuse_at = request, .refuse_count = 25}).refusals > 0);
    }
}

// It would not hold them, so a restored world would never give them.
static void no_snapshot_is_taken_while_events_wait_for_memory(void **state) {
    (void)state;
    uint32_t refusals = 0;
    for (uint64_t nth = 1, refused = 1; refused; nth++) {
        Town *town = calloc(1, sizeof *town);
        Host *host = &town->host;
        town->citizen_count = CITIZENS_PER_BLOCK;
        town_build(town, NULL);
        town_act(town);
        host->heap.refuse_at = host->heap.requests + nth;
        host->heap.refuse_count = 1;
        host_step(host, 0.1);
        refused = host->heap.refusals;
        uint64_t length;
        if (wary_save(host->world, NULL, 0, &length) != WARY_OK) {
            refusals++;
            assert_null(wary_event_at(host->world, 0));
            assert_int_equal(host_step(host, 0), WARY_OK);
            assert_non_null(wary_event_at(host->world, 0));
            assert_int_equal(wary_save(host->world, NULL, 0, &length), WARY_OK);
        }
        host_close(host);
        free(town);
    }
    assert_true(refusals > 0);
}

// Each trick gets a world of its own, so that it has to allocate. It is true if the heap refused.
static bool perform_in_shortage(const Trick *trick, uint64_t seed, uint64_t nth, wary_status *status) {
    Monkey *monkey = new_monkey(seed, false);
    Heap *heap = &monkey->town.host.heap;
    if (trick->perform == trick_named("load")->perform ||
        trick->perform == trick_named("restore_checkpoint")->perform) {
        monkey_perform(monkey, trick_named("save_and_load"));
        monkey_perform(monkey, trick_named("take_checkpoint"));
        monkey_perform(monkey, trick_named("create_occluder"));
    }
    *heap = (Heap){.refuse_at = nth, .refuse_count = 1, .live_bytes = heap->live_bytes};
    *status = monkey_perform(monkey, trick);
    bool refused = heap->refusals > 0;
    heap->refuse_at = 0;
    assert_int_equal(host_step(&monkey->town.host, 0.1), WARY_OK);
    delete_monkey(monkey);
    return refused;
}

static void every_call_survives_each_of_its_allocations_failing(void **state) {
    (void)state;
    uint32_t reported = 0;
    for (uint32_t i = 0; i < trick_count(); i++) {
        for (uint64_t seed = 0; seed < ROUNDS; seed++) {
            wary_status status;
            for (uint64_t nth = 1; perform_in_shortage(trick_at(i), seed, nth, &status); nth++) {
                reported += status == WARY_OUT_OF_MEMORY;
            }
        }
    }
    assert_true(reported > 100);
}

static wary_status play_file(Heap *heap) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    wary_player_def play;
    wary_player_def_init(&play, sizeof play);
    def.path = "tests/cross/patrol.yaml";
    def.allocate = play.allocate = heap_allocate;
    def.free = play.free = heap_free;
    def.allocator_context = play.allocator_context = heap;
    play.rate = play.sample = 1;
    wary_file *file = NULL;
    wary_player *player = NULL;
    const char *lines;
    wary_status status = wary_file_create(&def, &file, NULL, 0);
    status = status ? status : wary_player_create(file, &play, &player, NULL, 0);
    status = status ? status : wary_player_seek(player, 7, NULL, 0);
    status = status ? status : wary_player_seek(player, 3, NULL, 0);
    status = status ? status : wary_player_lines(player, &lines, NULL);
    wary_player_destroy(player);
    wary_file_destroy(file);
    return status;
}

static void a_file_and_its_player_report_it_and_leak_nothing(void **state) {
    (void)state;
    Heap clean = {0};
    assert_int_equal(play_file(&clean), WARY_OK);
    for (uint64_t request = 1; request <= clean.requests; request++) {
        Heap heap = {.refuse_at = request, .refuse_count = UINT32_MAX};
        assert_int_equal(play_file(&heap), WARY_OUT_OF_MEMORY);
        assert_int_equal(heap.live_bytes, 0);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_call_made_again_leaves_no_trace_of_its_failure),
                                       cmocka_unit_test(a_world_outlives_a_long_shortage),
                                       cmocka_unit_test(no_snapshot_is_taken_while_events_wait_for_memory),
                                       cmocka_unit_test(every_call_survives_each_of_its_allocations_failing),
                                       cmocka_unit_test(a_file_and_its_player_report_it_and_leak_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

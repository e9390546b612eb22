// Failing each allocation in turn gives an out-of-memory status and no leak.
#include "game.h"
#include "story.h"

typedef struct Budget {
    int until_failure;
    int64_t live_bytes;
} Budget;

static void *allocate(void *context, uint64_t bytes) {
    Budget *budget = context;
    if (budget->until_failure-- == 0) {
        return NULL;
    }
    budget->live_bytes += (int64_t)bytes;
    return malloc(bytes);
}

static void release(void *context, void *block, uint64_t bytes) {
    ((Budget *)context)->live_bytes -= (int64_t)bytes;
    free(block);
}

static wary_status use(const wary_file *file, wary_player *player) {
    wary_world *world = wary_player_world(player);
    wary_status status = WARY_OK;
    const char *lines;
    for (int step = 0; status == WARY_OK && step < 20; step++) {
        status = wary_player_step(player, NULL, 0);
        status = status == WARY_OK ? wary_player_lines(player, &lines, NULL) : status;
    }
    status = status == WARY_OK ? wary_player_seek(player, 1.5, NULL, 0) : status;
    wary_id guard = wary_player_id(player, "guard");
    status =
        status == WARY_OK ? wary_file_apply(NULL, WARY_DEF_SENSE, "normal_eyes", world, guard, "x", NULL, 0) : status;
    return status == WARY_OK ? wary_file_reload(file, world, NULL, NULL, 0) : status;
}

static wary_status load_and_use(Budget *budget) {
    const char *const *files = FILES("story", STORY, "assets", "wary: 1\ninclude: story\nsenses: &a {}\ncurves: *a");
    wary_file_def file_def = {
        sizeof file_def, .path = "assets", .read = read_from_memory, (void *)files, allocate, release, budget};
    wary_file *file;
    wary_status status = wary_file_create(&file_def, &file, NULL, 0);
    wary_file_destroy(file);
    file = NULL;
    file_def.path = "story";
    status = status == WARY_OK ? wary_file_create(&file_def, &file, NULL, 0) : status;
    wary_player_def def = {sizeof def,
                           .rate = 5,
                           .sample = 1,
                           .keyframes = 1,
                           .read_mesh = read_wall,
                           .allocate = allocate,
                           .free = release,
                           .allocator_context = budget};
    wary_player *player = NULL;
    status = status == WARY_OK ? wary_player_create(file, &def, &player, NULL, 0) : status;
    status = status == WARY_OK ? use(file, player) : status;
    wary_player_destroy(player);
    wary_file_destroy(file);
    return status;
}

static Tape game, story;

static wary_status play_and_go_back(wary_player *player, double time) {
    wary_status status = WARY_OK;
    const char *lines;
    while (status == WARY_OK && !progress_of(player).finished) {
        status = wary_player_step(player, NULL, 0);
        status = status == WARY_OK ? wary_player_lines(player, &lines, NULL) : status;
    }
    return status == WARY_OK ? wary_player_seek(player, time, NULL, 0) : status;
}

static wary_player_def def_with(Budget *budget) {
    return (wary_player_def){sizeof(wary_player_def), .rate = WARY_UNSET,         .sample = 1,
                             .read_mesh = read_tape,  .context = &game,           .allocate = allocate,
                             .free = release,         .allocator_context = budget};
}

// Its profile and its observer come late, so the player has to look ahead for both.
static wary_status play_recorded_scenario(Budget *budget) {
    static const char TEXT[] =
        "wary: 1\nrecording: bugs/bug.waryrec\n"
        "profiles: {hound: {senses: {nose: {type: proximity, range: 2}}}}\n"
        "expect: [{at: 604, observer: dog, fact: nose.source, is: thief}, {event: lost, count: 0}]";
    wary_file_def file_def = {sizeof file_def, WARY_WHOLE_TEXT, .text = TEXT, .allocate = allocate, release, budget};
    wary_player_def def = def_with(budget);
    wary_file *file;
    wary_player *player = NULL;
    wary_status status = wary_file_create(&file_def, &file, NULL, 0);
    status = status == WARY_OK ? wary_player_create(file, &def, &player, NULL, 0) : status;
    status = status == WARY_OK ? play_and_go_back(player, 601.5) : status;
    wary_player_destroy(player);
    wary_file_destroy(file);
    return status;
}

static wary_status play_and_draw_recording(Budget *budget) {
    wary_player_def def = def_with(budget);
    wary_player *player;
    wary_status status = wary_player_open(story.bytes, story.length, &def, &player, NULL, 0);
    status = status == WARY_OK ? play_and_go_back(player, 1.5) : status;
    wary_occluder_def gate;
    if (status == WARY_OK && (wary_occluder_get(wary_player_world(player), wary_player_occluder_at(player, 1), &gate,
                                                sizeof gate) != WARY_OK ||
                              !wary_player_mesh(player, gate.mesh))) {
        status = WARY_OUT_OF_MEMORY;
    }
    wary_player_destroy(player);
    return status;
}

static void fail_each_allocation(wary_status (*run)(Budget *budget)) {
    int refusals = 0;
    for (int failing = 0;; failing++) {
        Budget budget = {failing, 0};
        wary_status status = run(&budget);
        assert_int_equal(budget.live_bytes, 0);
        if (budget.until_failure >= 0) {
            assert_int_equal(status, WARY_OK);
            break;
        }
        // The core does without a few of its allocations, such as caches.
        assert_true(status == WARY_OUT_OF_MEMORY || status == WARY_OK);
        refusals += status == WARY_OUT_OF_MEMORY;
    }
    assert_true(refusals > 50);
}

TEST(any_allocation_may_fail) {
    fail_each_allocation(load_and_use);
}

TEST(any_may_fail_for_a_recording) {
    game = record_game(0);
    story = record_scenario(STORY, 5);
    fail_each_allocation(play_recorded_scenario);
    fail_each_allocation(play_and_draw_recording);
    free(game.bytes);
    free(story.bytes);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(any_allocation_may_fail),
                                       cmocka_unit_test(any_may_fail_for_a_recording)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

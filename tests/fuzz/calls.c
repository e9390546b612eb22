// Any sequence of calls, with any arguments, also from callbacks and while memory runs out. Half are recorded, and
// must then replay to the same hashes.
#include <stdlib.h>

#include "fuzz/target.h"
#include "robust/monkey/monkey.h"
#include "robust/town/tape.h"

// One trick in the next callback.
static void meddle(void *context, Callback callback) {
    (void)callback;
    Monkey *monkey = context;
    monkey->town.meddle = NULL;
    monkey_go_on(monkey);
}

static void play(Monkey *monkey) {
    Heap *heap = &monkey->town.host.heap;
    while (monkey->length > 0) {
        uint32_t mischief = pick_below(monkey, 32);
        if (mischief == 31) {
            heap->refuse_at = heap->requests + 1 + pick_below(monkey, 8);
            heap->refuse_count = 1 + pick_below(monkey, 8);
        } else if (mischief == 30) {
            monkey->town.meddle = meddle;
        }
        monkey_go_on(monkey);
    }
}

// From the start, and its last step from a keyframe.
static void replay_twice(const Tape *tape) {
    wary_replay *replay = tape_open(tape);
    while (wary_replay_step(replay) == WARY_OK) {
    }
    wary_replay_progress progress = progress_of(replay);
    REQUIRE(progress.step == progress.steps &&
                wary_replay_seek(replay, progress.steps - (progress.steps > 0)) == WARY_OK,
            "%s", wary_world_error(wary_replay_world(replay)));
    require_faithful(replay);
    wary_replay_destroy(replay);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Monkey *monkey = calloc(1, sizeof *monkey);
    monkey->bytes = bytes;
    monkey->length = length;
    monkey->wild = true;
    monkey->town.meddler = monkey;
    monkey->town.host.heap.most_bytes = MOST_BYTES;

    uint32_t setting = pick_below(monkey, 32);
    wary_world_def def;
    wary_world_def_init(&def, sizeof def);
    def.simd = (int32_t)(setting % 4);
    def.up = def.left_handed = setting & 4 ? 1 : 0;
    def.units_per_meter = setting & 8 ? 100 : 1;
    monkey_open(monkey, &def);
    Tape tape = {0};
    if (setting & 16) {
        wary_recording_def recording = tape_def(&tape, 2);
        MUST(&monkey->town.host, wary_recording_start(monkey->world, &recording));
    }
    play(monkey);
    monkey_close(monkey);
    free(monkey);
    if (tape.bytes) {
        replay_twice(&tape);
    }
    tape_free(&tape);
    return 0;
}

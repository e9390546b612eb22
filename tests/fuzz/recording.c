// Any bytes as a recording. All checksums are repaired, so that the reader is reached; what opens must then play.
#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "robust/town/host.h"
#include "robust/town/tape.h"
#include "snapshot/codec.h"
#include "snapshot/packing.h"

enum { MOST_STEPS = 16 };

// The saves within it have checksums of their own.
static void repair_saves(uint8_t *bytes, size_t length) {
    for (size_t at = 4; at + HEADER_BYTES + CHECKSUM_BYTES <= length; at++) {
        uint32_t size = wy_load_u32(bytes + at - 4);
        if (memcmp(bytes + at, SAVE_MAGIC, MAGIC_BYTES) == 0 && size >= HEADER_BYTES + CHECKSUM_BYTES &&
            size <= length - at) {
            wy_store_u64(bytes + at + HEADER_BYTES - 8, size);
            wy_store_u64(bytes + at + size - CHECKSUM_BYTES, wy_hash_bytes(0, bytes + at, size - CHECKSUM_BYTES));
        }
    }
}

static void ask_questions(wary_replay *replay) {
    wary_world *world = wary_replay_world(replay);
    wary_id first = wary_replay_id(replay, wary_replay_cast_at(replay, 0));
    wary_id other = wary_replay_id(replay, wary_replay_cast_at(replay, 6));
    char text[2048];
    uint32_t count;
    wary_explain(world, first, other, text, sizeof text, &count);
    wary_draw(world, &(wary_draw_def){.size = 8, .kinds = WARY_DRAW_RAYS}, NULL, sizeof(wary_drawing), 0, &count);
}

static wary_status leave_as_it_is(void *context, wary_world *world) {
    (void)context;
    (void)world;
    return WARY_OK;
}

static void play(wary_replay *replay, bool retunes) {
    if (retunes) {
        wary_replay_retune(replay, leave_as_it_is, NULL);
    }
    uint32_t steps = 0;
    while (steps < MOST_STEPS && wary_replay_step(replay) == WARY_OK) {
        steps++;
    }
    ask_questions(replay);
    wary_replay_seek(replay, steps / 2);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    uint8_t *repaired = memcpy(malloc(length + 1), bytes, length);
    repair_saves(repaired, length);
    repair_checksums(repaired, length);
    Heap heap = {.most_bytes = MOST_BYTES};
    wary_replay_def def;
    wary_replay_def_init(&def, sizeof def);
    def.allocate = heap_allocate;
    def.free = heap_free;
    def.allocator_context = &heap;
    def.use_occluders = length % 3 == 0;
    wary_replay *replay;
    char message[WARY_MESSAGE_BYTES] = "";
    wary_status status = wary_replay_create(repaired, length, &def, &replay, message, sizeof message);
    free(repaired);
    REQUIRE(status == WARY_OK || (*message && (status == WARY_BAD_DATA || status == WARY_OUT_OF_MEMORY)),
            "a recording was refused as %s: %s", wary_status_name(status), message);
    if (replay) {
        play(replay, length % 5 == 0);
    }
    wary_replay_destroy(replay);
    REQUIRE(heap.live_bytes == 0, "a replay leaked");
    return 0;
}

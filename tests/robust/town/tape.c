#include "robust/town/tape.h"

#include <stdlib.h>
#include <string.h>

int32_t tape_write(void *context, const void *bytes, uint64_t length) {
    Tape *tape = context;
    REQUIRE(tape->closings == 0, "a writer was called after its last call");
    tape->closings += length == 0;
    if (length == 0 || (tape->most_bytes && tape->length + length > tape->most_bytes)) {
        return length == 0;
    }
    if (tape->length + length > tape->capacity) {
        tape->capacity = 2 * (tape->length + (size_t)length);
        uint8_t *grown = realloc(tape->bytes, tape->capacity);
        REQUIRE(grown, "out of memory");
        tape->bytes = grown;
    }
    memcpy(tape->bytes + tape->length, bytes, (size_t)length);
    tape->length += (size_t)length;
    return 1;
}

wary_recording_def tape_def(Tape *tape, double keyframes) {
    wary_recording_def def;
    wary_recording_def_init(&def, sizeof def);
    def.write = tape ? tape_write : NULL;
    def.context = tape;
    def.hash_every = 1;
    def.keyframes = keyframes;
    return def;
}

Tape tape_of_ring(const wary_world *world) {
    uint64_t length = 0;
    REQUIRE(wary_recording_read(world, NULL, 0, &length) == WARY_OK, "%s", wary_world_error(world));
    Tape tape = {.bytes = malloc((size_t)length), .length = (size_t)length};
    REQUIRE(wary_recording_read(world, tape.bytes, length, &length) == WARY_OK && length == tape.length, "%s",
            wary_world_error(world));
    return tape;
}

void tape_free(Tape *tape) {
    free(tape->bytes);
    *tape = (Tape){0};
}

wary_replay *tape_open(const Tape *tape) {
    wary_replay *replay;
    char message[WARY_MESSAGE_BYTES];
    REQUIRE(wary_replay_create(tape->bytes, tape->length, NULL, &replay, message, sizeof message) == WARY_OK, "%s",
            message);
    return replay;
}

wary_replay_progress progress_of(const wary_replay *replay) {
    wary_replay_progress progress;
    REQUIRE(wary_replay_get(replay, &progress, sizeof progress) == WARY_OK, "there is no replay");
    return progress;
}

void require_faithful(const wary_replay *replay) {
    wary_replay_progress progress = progress_of(replay);
    REQUIRE(progress.unanswered == 0, "step %u of the replay asks for %s", progress.unanswered_step, progress.question);
    REQUIRE(progress.diverged_step == 0, "step %u of the replay diverges: %s", progress.diverged_step,
            progress.divergence);
}

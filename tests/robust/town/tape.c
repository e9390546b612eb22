#include "robust/town/tape.h"

#include "replay/format.h"
#include "robust/town/town.h"

#include <stdio.h>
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
    REQUIRE(progress.unanswered == 0, "by step %u the replay asks what the game did not: %s", progress.step,
            progress.question);
    REQUIRE(progress.diverged_step == 0, "step %u of the replay diverges: %s", progress.diverged_step,
            progress.divergence);
}

Tape tape_of_file(const char *path) {
    FILE *file = fopen(path, "rb");
    REQUIRE(file, "cannot read %s", path);
    Tape tape = {0};
    uint8_t chunk[4096];
    for (size_t length; (length = fread(chunk, 1, sizeof chunk, file)) > 0;) {
        tape_write(&tape, chunk, length);
    }
    fclose(file);
    return tape;
}

void tape_to_file(const Tape *tape, const char *path) {
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(tape->bytes, tape->length, 1, file) == 1 && fclose(file) == 0, "cannot write %s", path);
}

static void save_and_load(Host *host) {
    uint64_t length;
    MUST(host, wary_save(host->world, NULL, 0, &length));
    void *save = malloc((size_t)length);
    MUST(host, wary_save(host->world, save, length, &length));
    MUST(host, wary_load(host->world, save, length));
    free(save);
}

Tape tape_of_town(uint32_t steps, double keyframes) {
    Town *town = calloc(1, sizeof *town);
    Host *host = &town->host;
    host->trusting = true;
    town->citizen_count = CITIZENS_PER_BLOCK;
    wary_world_def world_def;
    wary_world_def_init(&world_def, sizeof world_def);
    world_def.simd = WARY_SIMD_SCALAR; // the order of a mesh's triangles depends on it
    town_build(town, &world_def);
    for (int step = 0; step < 10; step++) {
        town_step(town);
    }
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, keyframes);
    wary_checkpoint *checkpoint;
    MUST(host, wary_checkpoint_create(host->world, &checkpoint));
    MUST(host, wary_recording_start(host->world, &def));
    for (uint32_t step = 0; step < steps; step++) {
        if (step == steps / 2) {
            MUST(host, wary_checkpoint_take(host->world, checkpoint));
            MUST(host, wary_world_set_rays(host->world, town_fog, town));
            MUST(host, wary_checkpoint_restore(host->world, checkpoint));
        }
        if (step == 7) {
            save_and_load(host);
        }
        town_step(town);
    }
    wary_checkpoint_destroy(checkpoint);
    host_close(host);
    free(town);
    return tape;
}

void repair_checksums(uint8_t *bytes, size_t length) {
    for (size_t start = RECORDING_HEADER_BYTES; start + BLOCK_HEADER_BYTES <= length;) {
        uint64_t end = (uint64_t)start + BLOCK_HEADER_BYTES + wy_load_u32(bytes + start + 1);
        end = end < length ? end : length;
        wy_end_block(&(Packer){.bytes = bytes, .length = end, .capacity = length}, start, (BlockKind)bytes[start]);
        start = (size_t)end;
    }
}

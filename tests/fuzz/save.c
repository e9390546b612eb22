// Any bytes as a save. The length and checksum are repaired, so that the parser is reached; what loads must then run.
#include <stdlib.h>
#include <string.h>

#include "base/maths.h"
#include "fuzz/target.h"
#include "robust/town/town.h"

enum { LENGTH_AT = 12, WORD = 8 };

static void put_word(uint8_t *at, uint64_t word) {
    for (int i = 0; i < WORD; i++) {
        at[i] = (uint8_t)(word >> 8 * i);
    }
}

static uint8_t *repaired(const uint8_t *bytes, size_t length) {
    uint8_t *save = memcpy(malloc(length + 1), bytes, length);
    if (length >= LENGTH_AT + 2 * WORD) {
        put_word(save + LENGTH_AT, length);
        put_word(save + length - WORD, wy_hash_bytes(0, save, length - WORD));
    }
    return save;
}

static void read_everything(wary_world *world) {
    wary_id actors[CITIZENS_PER_BLOCK] = {0};
    uint32_t count;
    char text[2048];
    wary_actors(world, actors, COUNT(actors), &count);
    for (uint32_t i = 0; i < COUNT(actors); i++) {
        wary_actor_def def;
        wary_explain(world, actors[i], actors[(i + 6) % COUNT(actors)], text, sizeof text, &count);
        wary_actor_get(world, actors[i], &def, sizeof def);
    }
    wary_draw(world, NULL, NULL, sizeof(wary_drawing), 0, &count);
}

static void run_on(Host *host) {
    static const double steps[] = {0.05, 0.4, 20};
    read_everything(host->world);
    for (uint32_t i = 0; i < COUNT(steps); i++) {
        host_step(host, steps[i]);
    }
    uint64_t length;
    wary_save(host->world, NULL, 0, &length);
    host_empty(host);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Town *town = calloc(1, sizeof *town);
    Host *host = &town->host;
    town->citizen_count = 1;
    host->heap.most_bytes = MOST_BYTES;
    host->ledger.off = true;
    town_build(town, NULL);

    uint8_t *save = repaired(bytes, length);
    uint32_t need_count;
    wary_save_needs(host->world, save, length, NULL, sizeof(wary_need), 0, &need_count);
    // Half of the inputs must create the profiles that they hold.
    for (uint32_t i = 0; i < ROLE_COUNT; i++) {
        const wary_profile_def *def = wary_profile_get(host->world, town->profiles[i]);
        if (def->in_saves && length % 2) {
            host_empty(host);
            MUST(host, wary_profile_destroy(host->world, town->profiles[i]));
        }
    }
    uint64_t hash_before = wary_world_hash(host->world);
    wary_status status = wary_load(host->world, save, length);
    free(save);
    host_judge(host, "wary_load", status, hash_before);
    if (status == WARY_OK) {
        run_on(host);
    }
    host_close(host);
    free(town);
    return 0;
}

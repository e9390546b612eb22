// Writes short recordings into a folder, for the recording fuzzer to start from: a town's, and some of random calls.
#include <stdio.h>
#include <stdlib.h>

#include "robust/monkey/monkey.h"
#include "robust/town/tape.h"

enum { GAMES = 40, CALLS = 40 };

// Few of its people are left, so that its calls are more of the recording than its save is.
static Tape tape_of_monkey(uint32_t seed) {
    uint8_t bytes[1024];
    for (uint32_t i = 0; i < sizeof bytes; i++) {
        bytes[i] = (uint8_t)(town_chance(seed, i) * 256);
    }
    Monkey *monkey = calloc(1, sizeof *monkey);
    monkey->bytes = bytes;
    monkey->length = sizeof bytes;
    monkey_open(monkey, NULL);
    for (uint32_t citizen = 0; citizen < CITIZENS_PER_BLOCK; citizen++) {
        if ((citizen + seed) % 3 != 0) {
            wary_actor_destroy(monkey->world, monkey->town.citizens[citizen]);
        }
    }
    Tape tape = {0};
    wary_recording_def def = tape_def(&tape, WARY_UNLIMITED);
    MUST(&monkey->town.host, wary_world_set_rays(monkey->world, seed % 2 ? town_fog : NULL, &monkey->town));
    MUST(&monkey->town.host, wary_recording_start(monkey->world, &def));
    for (int i = 0; i < CALLS; i++) {
        monkey_go_on(monkey);
    }
    monkey_close(monkey);
    free(monkey);
    return tape;
}

int main(int count, char **arguments) {
    REQUIRE(count == 2, "usage: write_recordings FOLDER");
    for (uint32_t game = 0; game < GAMES; game++) {
        Tape tape = game == 0 ? tape_of_town(2, WARY_UNLIMITED) : tape_of_monkey(game);
        char path[1024];
        snprintf(path, sizeof path, "%s/game-%u", arguments[1], (unsigned)game);
        tape_to_file(&tape, path);
        tape_free(&tape);
    }
    return 0;
}

#include "robust/support.h"

enum { MONKEY_BYTES = 4096 };

Monkey *new_monkey(uint64_t seed, bool wild) {
    Monkey *monkey = calloc(1, sizeof *monkey + MONKEY_BYTES);
    uint8_t *bytes = (uint8_t *)(monkey + 1);
    for (uint32_t i = 0; i < MONKEY_BYTES; i++) {
        bytes[i] = (uint8_t)(town_chance(seed, i) * 256);
    }
    monkey->bytes = bytes;
    monkey->length = MONKEY_BYTES;
    monkey->wild = wild;
    monkey_open(monkey, NULL);
    return monkey;
}

void delete_monkey(Monkey *monkey) {
    monkey_close(monkey);
    free(monkey);
}

const Trick *trick_named(const char *name) {
    uint32_t i = 0;
    while (strcmp(trick_at(i)->name, name) != 0) {
        i++;
    }
    return trick_at(i);
}

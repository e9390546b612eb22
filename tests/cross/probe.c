// Prints "created", or why the build that it is part of refuses to create a world. See check-guard.
#include "wary/wary.h"

#include <stdio.h>

int main(void) {
    char refusal[256];
    wary_world *world;
    puts(wary_world_create(NULL, &world, refusal, sizeof refusal) == WARY_OK ? "created" : refusal);
    wary_world_destroy(world);
    return 0;
}

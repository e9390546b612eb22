// Writes saves of a small town into a folder, for the save fuzzer to start from.
#include <stdio.h>

#include "robust/town/town.h"

static void write_save(Town *town, const char *folder) {
    static uint8_t bytes[1 << 17];
    uint64_t length;
    MUST(&town->host, wary_save(town->host.world, bytes, sizeof bytes, &length));
    char path[1024];
    snprintf(path, sizeof path, "%s/step-%u", folder, (unsigned)wary_world_steps(town->host.world));
    FILE *file = fopen(path, "wb");
    REQUIRE(file && fwrite(bytes, (size_t)length, 1, file) == 1 && fclose(file) == 0, "cannot write %s", path);
}

int main(int count, char **arguments) {
    REQUIRE(count == 2, "usage: write_saves FOLDER");
    static Town town = {.citizen_count = CITIZENS_PER_BLOCK};
    town_build(&town, NULL);
    MUST(&town.host, wary_world_set_ray_budget(town.host.world, 12));
    for (int step = 0; step < 24; step++) {
        // Between the mischief and the step, stimuli and events are still pending.
        town_act(&town);
        write_save(&town, arguments[1]);
        town_advance(&town);
    }
    host_close(&town.host);
    return 0;
}

#include "cross/scenario.h"

#include "cross/trace.h"
#include "wary/file.h"

uint64_t scenario_hash(const char *path) {
    wary_file *file;
    wary_player *player;
    wary_file_error error;
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.sample = 0.5;
    REQUIRE(wary_file_load(path, &file, &error, sizeof error) == WARY_OK &&
                wary_player_create(file, &def, &player, &error, sizeof error) == WARY_OK,
            "%s", error.text);
    uint64_t hash = 0;
    wary_progress progress;
    while (wary_player_progress(player, &progress, sizeof progress) == WARY_OK && !progress.finished) {
        const char *lines;
        REQUIRE(wary_player_step(player, &error, sizeof error) == WARY_OK, "%s", error.text);
        REQUIRE(wary_player_lines(player, &lines, NULL) == WARY_OK, "no lines");
        while (*lines) {
            hash = trace_fold(hash, (unsigned char)*lines++);
        }
    }
    wary_player_destroy(player);
    wary_file_destroy(file);
    return hash;
}

#include "support.h"

void read_from_memory(void *files, const char *path, wary_reply *reply) {
    for (const char *const *file = files; *file; file += 2) {
        if (strcmp(file[0], path) == 0) {
            wary_reply_text(reply, file[1], WARY_WHOLE_TEXT);
            return;
        }
    }
    wary_reply_failure(reply, "no such file");
}

wary_status load_files(const char *const *files, wary_file **file, wary_file_error *error) {
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.path = files[0];
    def.read = read_from_memory;
    def.read_context = (void *)files;
    return wary_file_create(&def, file, error, sizeof *error);
}

void succeed(wary_status status, const wary_file_error *error) {
    if (status != WARY_OK) {
        fail_msg("%s", error->text);
    }
}

wary_file *parse(const char *text) {
    wary_file *file;
    wary_file_error error;
    succeed(wary_file_parse(text, &file, &error, sizeof error), &error);
    return file;
}

const void *def_of(const wary_file *file, int32_t kind, const char *name) {
    const wary_asset *asset = wary_file_asset_find(file, kind, name);
    assert_non_null(asset);
    return asset ? asset->def : NULL;
}

void read_wall(void *context, const char *path, wary_reply *reply) {
    (void)context;
    (void)path;
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertex_count = 3;
    def.triangle_count = 1;
    def.vertices = (const float[]){5, 0, -1, 5, 3, -1, 5, 3, 1};
    wary_reply_mesh(reply, &def);
    def.vertices = (const float[]){5, 0, -1, 5, 3, 1, 5, 0, 1};
    wary_reply_mesh(reply, &def);
}

wary_player *play(const wary_file *file, double rate) {
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.rate = rate;
    def.sample = 1;
    def.keyframes = 1;
    def.read_mesh = read_wall;
    wary_player *player;
    wary_file_error error;
    succeed(wary_player_create(file, &def, &player, &error, sizeof error), &error);
    return player;
}

void seek(wary_player *player, double time) {
    wary_file_error error;
    succeed(wary_player_seek(player, time, &error, sizeof error), &error);
}

void assert_contains(const char *text, const char *part) {
    if (!strstr(text, part)) {
        fail_msg("\"%s\" is not in: %s", part, text);
    }
}

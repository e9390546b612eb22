// Any bytes as a file. What loads is checked, written out and read again, and its first steps are played.
#include <stdlib.h>
#include <string.h>

#include "fuzz/target.h"
#include "robust/town/host.h"
#include "wary/file.h"

enum { MOST_STEPS = 24, MOST_ASSETS = 4 };

typedef struct Input {
    const uint8_t *bytes;
    size_t length;
} Input;

// Every include holds what follows the input's first form feed, so that includes can nest and go round.
static void read_include(void *context, const char *path, wary_reply *reply) {
    const Input *input = context;
    const uint8_t *feed = memchr(input->bytes, '\f', input->length);
    if (feed && strlen(path) < 64) {
        wary_reply_text(reply, feed + 1, (uint32_t)(input->bytes + input->length - feed - 1));
    } else {
        wary_reply_failure(reply, "there is no such file");
    }
}

static void read_mesh(void *context, const char *path, wary_reply *reply) {
    (void)context;
    (void)path;
    static const float vertices[] = {3, -1, -4, 3, -1, 4, 3, 5, 0};
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertices = vertices;
    def.vertex_count = 3;
    def.triangle_count = 1;
    wary_reply_mesh(reply, &def);
}

static bool succeeded(wary_status status, const wary_file_error *error) {
    REQUIRE(status == WARY_OK || error->message[0], "status %d came without a cause", status);
    for (const char *at = error->text; status != WARY_OK && *at; at++) {
        REQUIRE((unsigned char)*at >= ' ', "an error holds the control character %d", *at);
    }
    return status == WARY_OK;
}

static void write_and_read(const wary_asset *asset, int32_t format) {
    static char text[1 << 16];
    uint32_t length;
    wary_file *copy;
    wary_file_error error;
    if (wary_def_write(asset->kind, asset->def, "copy", format, text, sizeof text, &length) == WARY_OK &&
        length < sizeof text) {
        REQUIRE(wary_file_parse(text, &copy, &error, sizeof error) == WARY_OK, "%s\nin what was written:\n%s",
                error.text, text);
        wary_file_destroy(copy);
    }
}

static void use_assets(const wary_file *file) {
    const wary_asset *asset;
    for (uint32_t i = 0; i < MOST_ASSETS && (asset = wary_file_asset_at(file, i)) != NULL; i++) {
        wary_file_error place;
        write_and_read(asset, asset->line % 2 ? WARY_FORMAT_YAML : WARY_FORMAT_JSON);
        wary_file_locate(file, asset->kind, asset->name, "senses.eyes.range", &place, sizeof place);
    }
}

static void play(const wary_file *file, Heap *heap) {
    wary_player_def def;
    wary_player_def_init(&def, sizeof def);
    def.rate = 3;
    def.sample = 2;
    def.read_mesh = read_mesh;
    def.allocate = heap_allocate;
    def.free = heap_free;
    def.allocator_context = heap;
    wary_player *player;
    wary_file_error error;
    if (!succeeded(wary_player_create(file, &def, &player, &error, sizeof error), &error)) {
        return;
    }
    for (int step = 0; step < MOST_STEPS && !heap->refusals; step++) {
        const char *lines;
        if (succeeded(wary_player_step(player, &error, sizeof error), &error)) {
            wary_player_lines(player, &lines, NULL);
        }
    }
    succeeded(wary_player_seek(player, 0.5, &error, sizeof error), &error);
    wary_player_destroy(player);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length) {
    Heap heap = {.most_bytes = MOST_BYTES};
    Input input = {bytes, length};
    const uint8_t *feed = memchr(bytes, '\f', length);
    wary_file_def def;
    wary_file_def_init(&def, sizeof def);
    def.path = "input.yaml";
    def.text = (const char *)bytes;
    def.length = (uint32_t)(feed ? (size_t)(feed - bytes) : length);
    def.read = read_include;
    def.read_context = &input;
    def.allocate = heap_allocate;
    def.free = heap_free;
    def.allocator_context = &heap;
    wary_file *file;
    wary_file_error error;
    if (succeeded(wary_file_create(&def, &file, &error, sizeof error), &error)) {
        use_assets(file);
        play(file, &heap);
        wary_file_destroy(file);
    }
    REQUIRE(heap.live_bytes == 0, "a file or its player leaked");
    return 0;
}

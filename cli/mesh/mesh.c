// Chooses the reader for a level's file.
#include "mesh/mesh.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

typedef struct MeshFormat {
    const char *extension;
    bool (*read)(MeshReading *reading, FileBytes *file);
} MeshFormat;

static const MeshFormat FORMATS[] = {
    {".obj", cli_read_obj}, {".gltf", cli_read_gltf}, {".glb", cli_read_gltf}, {".fbx", cli_read_fbx}, {NULL, NULL}};

void cli_read_mesh(void *context, const char *path, wary_reply *reply) {
    (void)context;
    MeshReading reading = {.path = path, .reply = reply};
    const MeshFormat *format = FORMATS;
    while (format->extension && !cli_has_extension(path, format->extension)) {
        format++;
    }
    FileBytes file = {0};
    if (!format->read) {
        cli_refuse_mesh(&reading, "a level must be an .obj, .gltf, .glb or .fbx file");
    } else if (!cli_read_bytes(path, &file)) {
        cli_refuse_mesh(&reading, "%s", strerror(errno));
    } else if (format->read(&reading, &file)) {
        // A file that holds nothing has been answered too, and the player says that it has no triangles.
        cli_reply_surface(&reading, &(Surface){0}, &CLI_IDENTITY);
    }
    free(file.bytes);
}

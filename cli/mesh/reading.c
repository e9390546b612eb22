// A level's bytes on their way in, and its surfaces on their way out.
#include "mesh/mesh.h"

#include <errno.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>
#endif

bool cli_refuse_mesh(const MeshReading *reading, const char *format, ...) {
    char cause[WARY_MESSAGE_BYTES];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    wary_reply_failure(reading->reply, cause);
    return false;
}

bool cli_enter_node(MeshReading *reading, const char *name) {
    if (reading->depth == MAX_NODE_DEPTH) {
        return cli_refuse_mesh(reading, "its nodes form a circle, or are nested more than %d deep", MAX_NODE_DEPTH);
    }
    reading->nodes[reading->depth++] = name;
    return true;
}

void cli_reply_surface(const MeshReading *reading, const Surface *surface, const Transform *transform) {
    float *vertices = cli_resize(NULL, surface->point_count, 3 * sizeof *vertices);
    for (size_t i = 0; i < surface->point_count; i++) {
        double placed[3] = {0};
        cli_add_transformed(transform, &surface->points[3 * i], 1, placed);
        for (size_t axis = 0; axis < 3; axis++) {
            vertices[3 * i + axis] = (float)placed[axis];
        }
    }
    wary_mesh_def def;
    wary_mesh_def_init(&def, sizeof def);
    def.vertices = vertices;
    def.indices = surface->indices;
    def.vertex_count = surface->point_count;
    def.triangle_count = surface->triangle_count;
    wary_reply_part(reading->reply, &def, reading->nodes, reading->depth, surface->material, surface->transparent);
    free(vertices);
}

void cli_free_surface(Surface *surface) {
    free(surface->points);
    free(surface->indices);
}

void *cli_zeroed(size_t count, size_t size) {
    return memset(cli_resize(NULL, count, size), 0, count * size);
}

bool cli_read_bytes(const char *path, FileBytes *file) {
#ifdef _WIN32
    wchar_t wide[4096] = {0};
    MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, sizeof wide / sizeof *wide - 1);
    FILE *stream = _wfopen(wide, L"rb");
#else
    FILE *stream = fopen(path, "rb");
#endif
    *file = (FileBytes){0};
    if (!stream) {
        return false;
    }
    for (size_t room = 65536; !file->bytes || (!feof(stream) && !ferror(stream)); room *= 2) {
        file->bytes = cli_resize(file->bytes, room + 1, 1);
        file->length += fread(file->bytes + file->length, 1, room - file->length, stream);
        file->bytes[file->length] = 0;
    }
    int cause = errno;
    bool read = !ferror(stream);
    fclose(stream);
    errno = cause;
    return read;
}

bool cli_read_beside(const MeshReading *reading, const char *name, FileBytes *file) {
    const char *slash = strrchr(reading->path, '/');
    bool is_absolute = name[0] == '/' || (name[0] && name[1] == ':');
    int folder_length = slash && !is_absolute ? (int)(slash + 1 - reading->path) : 0;
    char path[8192];
    snprintf(path, sizeof path, "%.*s%s", folder_length, reading->path, name);
    for (char *backslash = strchr(path, '\\'); backslash; backslash = strchr(backslash, '\\')) {
        *backslash = '/';
    }
    return cli_read_bytes(path, file);
}

char *cli_skip_mark(char *text) {
    return strncmp(text, "\xef\xbb\xbf", 3) == 0 ? text + 3 : text;
}

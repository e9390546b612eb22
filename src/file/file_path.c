#include "file/file_path.h"

#include <stdio.h>
#include <string.h>

static bool is_slash(char c) {
    return c == '/' || c == '\\';
}

// The length of a leading "/", "//", "C:/" or "res://".
static size_t root_length(const char *path) {
    size_t length = strcspn(path, ":/\\");
    length = path[length] == ':' && is_slash(path[length + 1]) ? length + 1 : 0;
    while (is_slash(path[length])) {
        length++;
    }
    return length;
}

static void simplify(char *path) {
    char *floor = path + root_length(path);
    char *out = floor;
    for (const char *in = floor; *in;) {
        size_t length = strcspn(in, "/");
        size_t taken = length + (in[length] == '/');
        bool is_parent = length == 2 && in[0] == '.' && in[1] == '.';
        if (is_parent && out > floor) {
            do {
                out--;
            } while (out > floor && out[-1] != '/');
        } else if (length > 1 || (length == 1 && *in != '.')) {
            memmove(out, in, taken);
            out += taken;
            floor = is_parent ? out : floor;
        }
        in += taken;
    }
    *out = 0;
}

char *wy_join_path(Arena *arena, const char *base, const char *path) {
    size_t folder = root_length(path) > 0 ? 0 : strlen(base);
    while (folder > 0 && !is_slash(base[folder - 1])) {
        folder--;
    }
    size_t size = folder + strlen(path) + 1;
    char *joined = wy_arena_allocate(arena, size);
    if (!joined) {
        return NULL;
    }
    snprintf(joined, size, "%.*s%s", (int)folder, base, path);
    for (char *slash = strchr(joined, '\\'); slash; slash = strchr(slash, '\\')) {
        *slash = '/';
    }
    simplify(joined);
    return joined;
}

// The paths by which one file names another.
#ifndef WY_FILE_FILE_PATH_H
#define WY_FILE_FILE_PATH_H

#include "file/arena.h"

// `path` as seen from the file `base`, with forward slashes and without "." or ".." where they can go.
char *wy_join_path(Arena *arena, const char *base, const char *path);

#endif

// Questions about single files, and how one names another.
#include "cli.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

bool cli_is_plain_file(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFREG;
}

bool cli_exists(const char *path) {
    struct stat status;
#ifdef _WIN32
    return stat(path, &status) == 0;
#else
    return lstat(path, &status) == 0;
#endif
}

// Absolute, with forward slashes and without links; to be freed. NULL on failure.
static char *full_path(const char *path) {
#ifdef _WIN32
    char *full = _fullpath(NULL, path, 0);
    for (char *slash = full; slash && (slash = strchr(slash, '\\')) != NULL;) {
        *slash = '/';
    }
    return full;
#else
    return realpath(path, NULL);
#endif
}

bool cli_is_same_file(const char *first, const char *second) {
#ifdef _WIN32
    // Windows gives every file the inode 0.
    char *a = full_path(first);
    char *b = full_path(second);
    bool same = a && b && _stricmp(a, b) == 0;
    free(a);
    free(b);
    return same;
#else
    struct stat a;
    struct stat b;
    return stat(first, &a) == 0 && stat(second, &b) == 0 && a.st_dev == b.st_dev && a.st_ino == b.st_ino;
#endif
}

const char *cli_base_name(const char *path) {
    const char *name = path;
    for (; *path; path++) {
        name = *path == '/' || *path == '\\' ? path + 1 : name;
    }
    return name;
}

char *cli_relative_path(const char *from, const char *to) {
    char *start = full_path(from);
    char *end = full_path(to);
    size_t shared = 0;
    for (size_t i = 0; start && end && start[i] && start[i] == end[i]; i++) {
        shared = start[i] == '/' ? i + 1 : shared;
    }
    // Files on two drives share nothing, and then the path stays absolute.
    char *path = cli_join("", end ? end + shared : to);
    for (const char *rest = shared ? start + shared : ""; (rest = strchr(rest, '/')) != NULL; rest++) {
        char *longer = cli_join("../", path);
        free(path);
        path = longer;
    }
    free(start);
    free(end);
    return path;
}

// Finding the files in a folder.
#include "cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#ifdef _WIN32
#include <io.h>
#else
#include <dirent.h>
#endif

bool cli_is_folder(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 && (status.st_mode & S_IFMT) == S_IFDIR;
}

bool cli_has_extension(const char *path, const char *extension) {
    size_t length = strlen(extension);
    if (strlen(path) < length) {
        return false;
    }
    for (path += strlen(path) - length; *path && tolower((unsigned char)*path) == *extension; path++) {
        extension++;
    }
    return !*path;
}

static void add_path(Paths *paths, char *path) {
    paths->items = cli_resize(paths->items, paths->count + 1, sizeof *paths->items);
    paths->items[paths->count++] = path;
}

static void add_entry(Paths *entries, const char *folder, const char *name) {
    if (*name == '.') {
        return;
    }
    size_t size = strlen(folder) + strlen(name) + sizeof "/";
    char *path = cli_resize(NULL, size, 1);
    snprintf(path, size, "%s%s%s", folder, cli_has_extension(folder, "/") ? "" : "/", name);
    add_path(entries, path);
}

#ifdef _WIN32
static bool is_link(const char *path) {
    (void)path;
    return false;
}

static bool list_folder(const char *folder, Paths *entries) {
    char pattern[4096];
    struct _finddata_t found;
    snprintf(pattern, sizeof pattern, "%s/*", folder);
    intptr_t search = _findfirst(pattern, &found);
    if (search == -1) {
        return false;
    }
    do {
        add_entry(entries, folder, found.name);
    } while (_findnext(search, &found) == 0);
    return _findclose(search) == 0;
}
#else
static bool is_link(const char *path) {
    struct stat status;
    return lstat(path, &status) == 0 && S_ISLNK(status.st_mode);
}

static bool list_folder(const char *folder, Paths *entries) {
    DIR *listing = opendir(folder);
    if (!listing) {
        return false;
    }
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        add_entry(entries, folder, entry->d_name);
    }
    return closedir(listing) == 0;
}
#endif

static int compare_paths(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

// A JSON Schema, which editors keep beside the files, is not one of them.
static bool is_wary_file(const char *path) {
    return cli_has_extension(path, ".yaml") || cli_has_extension(path, ".yml") ||
           (cli_has_extension(path, ".json") && !cli_has_extension(path, "schema.json"));
}

bool cli_find_files(const char *folder, Paths *paths) {
    Paths entries = {0};
    bool listed = list_folder(folder, &entries) || cli_complain(NULL, "cannot read '%s': %s", folder, strerror(errno));
    if (entries.count > 1) {
        qsort(entries.items, entries.count, sizeof *entries.items, compare_paths);
    }
    for (size_t i = 0; i < entries.count; i++) {
        if (cli_is_folder(entries.items[i])) {
            // A link could lead back up.
            listed &= is_link(entries.items[i]) || cli_find_files(entries.items[i], paths);
        } else if (is_wary_file(entries.items[i])) {
            add_path(paths, entries.items[i]);
            entries.items[i] = NULL;
        }
    }
    cli_free_paths(&entries);
    return listed;
}

void cli_free_paths(Paths *paths) {
    for (size_t i = 0; i < paths->count; i++) {
        free(paths->items[i]);
    }
    free(paths->items);
    *paths = (Paths){0};
}

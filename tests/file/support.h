// What the file library's tests share.
#ifndef FILE_SUPPORT_H
#define FILE_SUPPORT_H

#include "wary/file.h"
#include "wary/wary.h"

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))
#define COUNT(array) (sizeof(array) / sizeof *(array))
#define assert_near(a, b) assert_true(fabs((double)(a) - (double)(b)) < 1e-5)

// Files in memory: paths and texts by turns, ending with NULL. The first is the one to load.
#define FILES(...) ((const char *const[]){__VA_ARGS__, NULL})
void read_from_memory(void *files, const char *path, wary_reply *reply);
wary_status load_files(const char *const *files, wary_file **file, wary_file_error *error);

// These fail the test, with the error's text, unless they succeed.
void succeed(wary_status status, const wary_file_error *error);
wary_file *parse(const char *text);
const void *def_of(const wary_file *file, int32_t kind, const char *name);
wary_player *play(const wary_file *file, double rate);
void seek(wary_player *player, double time);

// Any path gives a wall of two triangles across x = 5, from -1 to 1 in z and 0 to 3 in y.
void read_wall(void *context, const char *path, wary_reply *reply);

void assert_contains(const char *text, const char *part);

#endif

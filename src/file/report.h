// Failures, as data and as a line of text.
#ifndef WY_FILE_REPORT_H
#define WY_FILE_REPORT_H

#include "file/file.h"

// Where a failure goes.
typedef struct Report {
    const wary_file *file;
    wary_file_error *error;
    uint32_t size;
    wary_status status;
} Report;

// `node` may be NULL. All three return false.
bool wy_report(Report *report, wary_status status, const Node *node, const char *format, ...) WY_PRINTF(4, 5);
bool wy_report_no_memory(Report *report);
// For a problem in the def of `asset`; its path starts with `skip` bytes that are not the asset's.
bool wy_report_problem(Report *report, const Asset *asset, const wary_problem *problem, size_t skip);

// Copies a result into the caller's struct, which may be an older, shorter one.
void wy_hand_over(void *out, uint32_t size, const void *result, size_t result_size);
// Copies the caller's def over the defaults in `full`, if its size is one that this library knows.
bool wy_take_def(Report *report, void *full, const void *def, const char *init_function);

#endif

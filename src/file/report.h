// Failures, as data and as a line of text.
#ifndef WY_FILE_REPORT_H
#define WY_FILE_REPORT_H

#include "file/file.h"

// The caller's error struct and its size, and the status so far.
typedef struct ErrorReport {
    const wary_file *file;
    wary_file_error *error;
    uint32_t size;
    wary_status status;
} ErrorReport;

// `node` may be NULL. All three return false.
bool wy_report(ErrorReport *report, wary_status status, const Node *node, const char *format, ...) WY_PRINTF(4, 5);
bool wy_report_no_memory(ErrorReport *report);
// For a problem in the def of `asset`; the first `skip` bytes of its path lead to the asset, and are left out.
bool wy_report_problem(ErrorReport *report, const Asset *asset, const wary_problem *problem, size_t skip);

// Copies a result into the caller's struct, which may be an older, shorter one.
void wy_copy_to_caller(void *out, uint32_t size, const void *result, size_t result_size);
// Copies the caller's def over the defaults in `full`, if its size is one that this library knows.
bool wy_copy_from_caller(ErrorReport *report, void *full, const void *def, const char *init_function);

#endif

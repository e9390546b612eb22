// A trace is all that a story showed, as rows of numbers. One release writes it; another plays the same story and
// compares each row as it goes, so it can name the first difference.
#ifndef TESTS_RELEASE_TRACE_H
#define TESTS_RELEASE_TRACE_H

#include "wary/wary.h"

#include <stdbool.h>
#include <stdio.h>

enum { MOST_ROW_KINDS = 24, MOST_ROW_VALUES = 32, RECENT_VALUES = 255 };

typedef enum TraceMode { TRACE_SILENT, TRACE_WRITE, TRACE_COMPARE, TRACE_PRINT } TraceMode;

// Numbers must agree within the tolerance, and all else exactly. Names are compared by their text.
typedef enum ValueType { VALUE_NUMBER, VALUE_VECTOR, VALUE_INT32, VALUE_UINT64, VALUE_NAME, VALUE_TEXT } ValueType;

typedef struct Member {
    const char *name;
    size_t offset;
    ValueType type;
} Member;

// How to read one kind of struct. `members` ends with a NULL name.
typedef struct Layout {
    uint32_t kind; // under MOST_ROW_KINDS, and different for each layout
    const char *name;
    const Member *members;
} Layout;

// What the next rows are about. Any part may be 0.
typedef struct Subject {
    wary_id observer, target;
    const char *name;
} Subject;

typedef struct Trace {
    TraceMode mode;
    FILE *file;
    const char *phase;
    uint32_t step;
    Subject subject;
    uint64_t rows, events, inexact; // `inexact` counts numbers that agreed only within the tolerance
    char failure[4096];             // the first; "" while there is none

    // A row is stored as its changes from the last of its kind, and a value that came up lately as one byte.
    uint64_t last_rows[MOST_ROW_KINDS][MOST_ROW_VALUES];
    uint64_t recent[RECENT_VALUES];
} Trace;

static inline bool trace_failed(const Trace *trace) {
    return trace->failure[0] != 0;
}

// Whether two numbers agree within the tolerance.
bool are_close(double a, double b);

// Keeps the first failure, with its place. Later rows are ignored.
void trace_fail(Trace *trace, const char *what, const char *cause);

void trace_row(Trace *trace, const wary_world *world, const Layout *layout, const void *row);
void trace_integer(Trace *trace, const char *name, uint64_t value);
void trace_number(Trace *trace, const char *name, double value);
void trace_text(Trace *trace, const char *name, const char *text);

// Hands data from the release that writes to the one that compares, where it replaces the caller's.
void trace_pass(Trace *trace, uint64_t *value);
void trace_pass_bytes(Trace *trace, void *bytes, uint64_t length);

#endif

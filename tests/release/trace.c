#include "trace.h"

#include "random.h"

#include <inttypes.h>
#include <string.h>

// The absolute part is for differences of nearly equal numbers, such as an age of 0 or a meter that has just emptied.
static const double RELATIVE_TOLERANCE = 1e-9, ABSOLUTE_TOLERANCE = 1e-12;

enum { NAME_LETTERS = 6, LINE_BYTES = 1536 };

typedef struct Row {
    uint32_t count;
    uint64_t values[MOST_ROW_VALUES];
    const Member *members[MOST_ROW_VALUES];
} Row;

static void describe_place(const Trace *trace, char *text, size_t capacity) {
    const Subject *subject = &trace->subject;
    int length = snprintf(text, capacity, "%s, step %" PRIu32, trace->phase, trace->step);
    if (subject->observer) {
        snprintf(text + length, capacity - (size_t)length, ", observer %" PRIu64 ", target %" PRIu64 "%s%s",
                 subject->observer, subject->target, subject->name ? ", " : "", subject->name ? subject->name : "");
    }
}

void trace_fail(Trace *trace, const char *what, const char *cause) {
    char place[256];
    describe_place(trace, place, sizeof place);
    if (!trace_failed(trace)) {
        snprintf(trace->failure, sizeof trace->failure, "%s: %s: %s", place, what, cause);
    }
}

// ---- Storage ----

// Writes the byte, or reads the writer's in its place.
static uint32_t pass_byte(Trace *trace, uint32_t byte) {
    int passed = trace->mode == TRACE_WRITE ? putc((int)byte, trace->file) : getc(trace->file);
    if (passed == EOF) {
        trace_fail(trace, "the trace", trace->mode == TRACE_WRITE ? "cannot be written" : "ends early");
    }
    return (uint32_t)passed & 255;
}

static bool is_stored(const Trace *trace) {
    return (trace->mode == TRACE_WRITE || trace->mode == TRACE_COMPARE) && !trace_failed(trace);
}

void trace_pass(Trace *trace, uint64_t *value) {
    if (!is_stored(trace)) {
        return;
    }
    uint32_t slot = (uint32_t)(mix(*value, 0) % RECENT_VALUES);
    slot = pass_byte(trace, trace->recent[slot] == *value ? slot : RECENT_VALUES);
    if (slot == RECENT_VALUES) {
        uint64_t whole = 0;
        for (int shift = 0; shift < 64; shift += 8) {
            whole |= (uint64_t)pass_byte(trace, *value >> shift & 255) << shift;
        }
        slot = (uint32_t)(mix(whole, 0) % RECENT_VALUES);
        trace->recent[slot] = whole;
    }
    *value = trace->recent[slot];
}

void trace_pass_bytes(Trace *trace, void *bytes, uint64_t length) {
    if (is_stored(trace) && length != (trace->mode == TRACE_WRITE ? fwrite(bytes, 1, length, trace->file)
                                                                  : fread(bytes, 1, length, trace->file))) {
        trace_fail(trace, "the trace", "is cut short");
    }
}

// Leaves the writer's row in `stored`. Each eight values have a byte that says which of them changed.
static void pass_row(Trace *trace, const Row *row, uint64_t *stored) {
    for (uint32_t first = 0; first < row->count; first += 8) {
        uint32_t end = first + 8 < row->count ? first + 8 : row->count, changed = 0;
        for (uint32_t i = first; i < end; i++) {
            changed |= (uint32_t)(row->values[i] != stored[i]) << (i - first);
        }
        changed = pass_byte(trace, changed);
        for (uint32_t i = first; i < end; i++) {
            if (changed >> (i - first) & 1) {
                stored[i] = row->values[i];
                trace_pass(trace, &stored[i]);
            }
        }
    }
}

// ---- Rows ----

static double as_number(uint64_t bits) {
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static bool holds_numbers(const Member *member) {
    return member->type == VALUE_NUMBER || member->type == VALUE_VECTOR;
}

// The first letters, to be shown, and a hash of the rest.
static uint64_t pack_name(const char *text) {
    uint64_t letters = 0, rest = 0;
    for (uint32_t i = 0; text[i]; i++) {
        if (i < NAME_LETTERS) {
            letters |= (uint64_t)(uint8_t)text[i] << 8 * i;
        } else {
            rest = mix(rest, (uint8_t)text[i]);
        }
    }
    return letters | rest << 8 * NAME_LETTERS;
}

static void flatten(const wary_world *world, const Layout *layout, const char *bytes, Row *row) {
    row->count = 0;
    for (const Member *member = layout->members; member->name; member++) {
        for (size_t axis = 0; axis < (member->type == VALUE_VECTOR ? 3U : 1U); axis++) {
            uint64_t *value = &row->values[row->count];
            if (member->type == VALUE_INT32 || member->type == VALUE_NAME) {
                int32_t small;
                memcpy(&small, bytes + member->offset, sizeof small);
                *value = member->type == VALUE_NAME ? pack_name(wary_name_text(world, (wary_name)small))
                                                    : (uint64_t)(int64_t)small;
            } else if (member->type == VALUE_TEXT) {
                const char *text;
                memcpy((void *)&text, bytes + member->offset, sizeof text);
                *value = pack_name(text ? text : "");
            } else {
                memcpy(value, bytes + member->offset + axis * sizeof *value, sizeof *value);
            }
            row->members[row->count++] = member;
        }
    }
}

// No value takes more than LINE_BYTES / MOST_ROW_VALUES.
static void describe_row(const Row *row, const uint64_t *values, char line[LINE_BYTES]) {
    line[0] = 0;
    for (uint32_t i = 0; i < row->count; i++) {
        const Member *member = row->members[i];
        char text[28] = {0};
        if (holds_numbers(member)) {
            snprintf(text, sizeof text, "%.17g", as_number(values[i]));
        } else if (member->type == VALUE_NAME || member->type == VALUE_TEXT) {
            for (int letter = 0; letter < NAME_LETTERS; letter++) {
                text[letter] = (char)(values[i] >> 8 * letter & 127);
            }
            text[NAME_LETTERS] = values[i] >> 8 * NAME_LETTERS ? '~' : 0;
        } else {
            snprintf(text, sizeof text, "%" PRId64, (int64_t)values[i]);
        }
        bool same_vector = i > 0 && row->members[i - 1] == member;
        size_t length = strlen(line);
        snprintf(line + length, LINE_BYTES - length, same_vector ? "%.0s,%s" : " %s=%s", member->name, text);
    }
}

bool are_close(double a, double b) {
    return isfinite(a) && isfinite(b) &&
           fabs(a - b) <= fmax(RELATIVE_TOLERANCE * fmax(fabs(a), fabs(b)), ABSOLUTE_TOLERANCE);
}

static void compare_row(Trace *trace, const Layout *layout, const Row *row, const uint64_t *expected) {
    for (uint32_t i = 0; i < row->count; i++) {
        if (row->values[i] == expected[i]) {
            continue;
        }
        if (holds_numbers(row->members[i]) && are_close(as_number(row->values[i]), as_number(expected[i]))) {
            trace->inexact++;
            continue;
        }
        char field[256], then[LINE_BYTES], now[LINE_BYTES], both[2 * LINE_BYTES + 64];
        describe_row(row, expected, then);
        describe_row(row, row->values, now);
        snprintf(field, sizeof field, "%s.%s", layout->name, row->members[i]->name);
        snprintf(both, sizeof both, "differs\n  1.0:  %s\n  today:%s", then, now);
        trace_fail(trace, field, both);
        return;
    }
}

void trace_row(Trace *trace, const wary_world *world, const Layout *layout, const void *row) {
    if (trace->mode == TRACE_SILENT || trace_failed(trace)) {
        return;
    }
    Row flat;
    flatten(world, layout, row, &flat);
    trace->rows++;
    if (trace->mode == TRACE_PRINT) {
        char place[256], line[LINE_BYTES];
        describe_place(trace, place, sizeof place);
        describe_row(&flat, flat.values, line);
        fprintf(trace->file, "%s: %s%s\n", place, layout->name, line);
        return;
    }
    pass_row(trace, &flat, trace->last_rows[layout->kind]);
    compare_row(trace, layout, &flat, trace->last_rows[layout->kind]);
}

void trace_integer(Trace *trace, const char *name, uint64_t value) {
    static const Member MEMBERS[] = {{"value", 0, VALUE_UINT64}, {0}};
    trace_row(trace, NULL, &(Layout){MOST_ROW_KINDS - 1, name, MEMBERS}, &value);
}

void trace_number(Trace *trace, const char *name, double value) {
    static const Member MEMBERS[] = {{"value", 0, VALUE_NUMBER}, {0}};
    trace_row(trace, NULL, &(Layout){MOST_ROW_KINDS - 2, name, MEMBERS}, &value);
}

void trace_text(Trace *trace, const char *name, const char *text) {
    static const Member MEMBERS[] = {{"value", 0, VALUE_TEXT}, {0}};
    trace_row(trace, NULL, &(Layout){MOST_ROW_KINDS - 3, name, MEMBERS}, (const void *)&text);
}

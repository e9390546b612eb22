#include "scenario/json_value.h"

#include "file/number.h"

#include <math.h>
#include <string.h>

bool wy_json_matches(const JsonValue *a, const JsonValue *b, double within) {
    if (a->kind != b->kind) {
        return false;
    }
    if (a->kind == JSON_TEXT) {
        return strcmp(a->text, b->text) == 0;
    }
    // The limit is inclusive, even where the subtraction rounds up.
    double limit = a->kind == JSON_NUMBER || a->kind == JSON_VECTOR ? within + 1e-9 : 0;
    return fabs(a->numbers[0] - b->numbers[0]) <= limit && fabs(a->numbers[1] - b->numbers[1]) <= limit &&
           fabs(a->numbers[2] - b->numbers[2]) <= limit;
}

void wy_put_readable(TextBuffer *buffer, const JsonValue *value) {
    switch (value->kind) {
    case JSON_NULL:
        wy_put(buffer, "null");
        break;
    case JSON_FLAG:
        wy_put(buffer, value->numbers[0] != 0 ? "true" : "false");
        break;
    case JSON_NUMBER:
        wy_put(buffer, wy_rounded_text(value->numbers[0]).text);
        break;
    case JSON_VECTOR:
        wy_put_vector(buffer, value->numbers, ", ");
        break;
    case JSON_TEXT:
        wy_put_printable(buffer, value->text);
        break;
    case JSON_UNKNOWN_ID:
        wy_put_format(buffer, "?%u", (unsigned)value->numbers[0]);
        break;
    }
}

void wy_put_json(TextBuffer *buffer, const JsonValue *value) {
    if (value->kind == JSON_TEXT) {
        wy_put_quoted(buffer, value->text);
    } else if (value->kind == JSON_VECTOR) {
        wy_put_vector(buffer, value->numbers, ",");
    } else if (value->kind == JSON_UNKNOWN_ID) {
        wy_put_format(buffer, "\"?%u\"", (unsigned)value->numbers[0]);
    } else {
        wy_put_readable(buffer, value);
    }
}

uint32_t wy_parse_unknown_name(const char *name) {
    uint64_t number;
    return *name == '?' && wy_scan_whole(name + 1, &number) && number <= INT32_MAX ? (uint32_t)number : 0;
}

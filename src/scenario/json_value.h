// One value of an event, a record or a blackboard, as JSON lines print it and expectations compare it.
#ifndef WY_SCENARIO_JSON_VALUE_H
#define WY_SCENARIO_JSON_VALUE_H

#include "file/text.h"

typedef enum JsonKind { JSON_NULL, JSON_FLAG, JSON_NUMBER, JSON_VECTOR, JSON_TEXT, JSON_UNKNOWN_ID } JsonKind;

typedef struct JsonValue {
    JsonKind kind;
    const char *text;
    double numbers[3]; // a flag is 0 or 1; an unknown id, such as "?2", is its number
} JsonValue;

static inline JsonValue wy_json_number(JsonKind kind, double number) {
    return (JsonValue){.kind = kind, .numbers = {number}};
}

static inline JsonValue wy_json_text(const char *text) {
    return (JsonValue){.kind = text && *text ? JSON_TEXT : JSON_NULL, .text = text};
}

static inline JsonValue wy_json_vector(const double vector[3]) {
    return (JsonValue){.kind = JSON_VECTOR, .numbers = {vector[0], vector[1], vector[2]}};
}

// Numbers and vectors may differ by `within`; anything else must be equal.
bool wy_json_matches(const JsonValue *a, const JsonValue *b, double within);
void wy_put_json(TextBuffer *buffer, const JsonValue *value);
// For messages: text is not quoted.
void wy_put_readable(TextBuffer *buffer, const JsonValue *value);

// The number in "?1" and the like, or 0.
uint32_t wy_parse_unknown_name(const char *name);

#endif

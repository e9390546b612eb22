// One value of an event, a record or a blackboard, in the terms that JSON lines and expectations share.
#ifndef WY_SCENARIO_JSON_VALUE_H
#define WY_SCENARIO_JSON_VALUE_H

#include "file/text.h"

typedef enum FactKind { FACT_NULL, FACT_FLAG, FACT_NUMBER, FACT_VECTOR, FACT_TEXT, FACT_UNKNOWN } FactKind;

typedef struct Fact {
    FactKind kind;
    const char *text;
    double numbers[3]; // a flag is 0 or 1; an unknown, such as "?2", is its number
} Fact;

static inline Fact wy_fact_number(FactKind kind, double number) {
    return (Fact){.kind = kind, .numbers = {number}};
}

static inline Fact wy_fact_text(const char *text) {
    return (Fact){.kind = text && *text ? FACT_TEXT : FACT_NULL, .text = text};
}

static inline Fact wy_fact_vector(const double vector[3]) {
    return (Fact){.kind = FACT_VECTOR, .numbers = {vector[0], vector[1], vector[2]}};
}

bool wy_facts_agree(const Fact *a, const Fact *b, double within);
void wy_put_fact_json(Draft *draft, const Fact *fact);
void wy_put_fact(Draft *draft, const Fact *fact);

// The number in "?1" and the like, or 0.
uint32_t wy_unknown_number(const char *name);

#endif

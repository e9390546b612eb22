#include "scenario/json_value.h"

#include "file/number.h"

#include <math.h>
#include <string.h>

bool wy_facts_agree(const Fact *a, const Fact *b, double within) {
    if (a->kind != b->kind) {
        return false;
    }
    if (a->kind == FACT_TEXT) {
        return strcmp(a->text, b->text) == 0;
    }
    // The limit is inclusive, even where the subtraction rounds up.
    double limit = a->kind == FACT_NUMBER || a->kind == FACT_VECTOR ? within + 1e-9 : 0;
    return fabs(a->numbers[0] - b->numbers[0]) <= limit && fabs(a->numbers[1] - b->numbers[1]) <= limit &&
           fabs(a->numbers[2] - b->numbers[2]) <= limit;
}

void wy_put_fact(Draft *draft, const Fact *fact) {
    switch (fact->kind) {
    case FACT_NULL:
        wy_put(draft, "null");
        break;
    case FACT_FLAG:
        wy_put(draft, fact->numbers[0] != 0 ? "true" : "false");
        break;
    case FACT_NUMBER:
        wy_put(draft, wy_numeral_rounded(fact->numbers[0]).text);
        break;
    case FACT_VECTOR:
        wy_put_vector(draft, fact->numbers, ", ");
        break;
    case FACT_TEXT:
        wy_put_printable(draft, fact->text);
        break;
    case FACT_UNKNOWN:
        wy_put_format(draft, "?%u", (unsigned)fact->numbers[0]);
        break;
    }
}

void wy_put_fact_json(Draft *draft, const Fact *fact) {
    if (fact->kind == FACT_TEXT) {
        wy_put_quoted(draft, fact->text);
    } else if (fact->kind == FACT_VECTOR) {
        wy_put_vector(draft, fact->numbers, ",");
    } else if (fact->kind == FACT_UNKNOWN) {
        wy_put_format(draft, "\"?%u\"", (unsigned)fact->numbers[0]);
    } else {
        wy_put_fact(draft, fact);
    }
}

uint32_t wy_unknown_number(const char *name) {
    uint64_t number;
    return *name == '?' && wy_scan_whole(name + 1, &number) && number <= INT32_MAX ? (uint32_t)number : 0;
}

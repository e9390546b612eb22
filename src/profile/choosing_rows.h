// The rows that selectors and places, and their tests, have in common.
#ifndef WY_CHOOSING_ROWS_H
#define WY_CHOOSING_ROWS_H

#include "profile/fields.h"

#define SHAPING_ROWS                                                                                                   \
    {CHOICE("mode", mode, WORDS("score", "filter", "both", "disabled"), WARY_TEST_SCORE,                               \
            "Whether it adds to the score, rejects candidates, or both.")},                                            \
        {NUMBER("min", min, "", -FAR_OFF, FAR_OFF, WARY_UNSET, "As a filter, the least value that passes."),           \
         .flags = WARY_FIELD_OPTIONAL},                                                                                \
        {NUMBER("max", max, "", -FAR_OFF, FAR_OFF, WARY_UNSET, "As a filter, the greatest value that passes."),        \
         .flags = WARY_FIELD_OPTIONAL},                                                                                \
        {PAIR("normalize", normalize_range, WARY_UNSET, WARY_UNSET,                                                    \
              "The values that map to 0 and 1. Each test has its default."),                                           \
         .flags = WARY_FIELD_OPTIONAL},                                                                                \
        {TEXT("normalize", normalize, "Maps 0, or the candidates' least value, to 0 and their greatest to 1."),        \
         .choices = wy_test_bounds_words},                                                                             \
        {CHOICE("shape", shape, WORDS("linear", "inverse", "square", "sqrt", "constant"), WARY_RESPONSE_LINEAR,        \
                "Shapes the normalised value.")},                                                                      \
        {CHILD("shape", shape_curve, CURVE, "Shapes the normalised value by a curve.")},                               \
        {PAIR("range", range, 0, 1, "What shaped values of 0 and 1 are worth.")}, {                                    \
        NUMBER("factor", factor, "", -BIG, BIG, 1, "Its weight. A negative factor prefers low values.")                \
    }

#define PICK_ROWS                                                                                                      \
    {CHOICE("pick", pick, WORDS("best", "best_5", "best_25", "top_5", "top_25", "any"), WARY_PICK_BEST,                \
            "The best; or at random among those within 5% or 25% of the best score, the top 5% or 25%, or all.")},     \
    {                                                                                                                  \
        FLAG("keep", keep, 1, "Keeps a random pick while it stays in the pool; false draws afresh each time.")         \
    }

#define SWITCH_MARGIN_ROWS                                                                                             \
    {NUMBER("switch.delta", switch_delta, "", 0, BIG, 0, "By how much a challenger must score more.")}, {              \
        NUMBER("switch.ratio", switch_ratio, "", 0, BIG, 1, "How many times as much a challenger must score.")         \
    }

#endif

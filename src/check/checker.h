// What the checks share. Each works from bounds that no real game can exceed, so that a warning is never a guess.
#ifndef WY_CHECKER_H
#define WY_CHECKER_H

#include "base/text.h"
#include "profile/profile.h"
#include "wary/check.h"

// Above this many different tags, queries are not tried and count as possible.
enum { MOST_TRIED_TAGS = 12 };

typedef struct Checker {
    wary_check_def def;
    Registry registry; // its functions are only names: never call them
    Profile *profile;
    wary_problem problem; // if the profile is invalid

    char *warnings; // the caller's
    uint32_t stride, capacity, count;
    wary_warning warning; // the one being written
} Checker;

// WARY_INVALID with no `problem.message` is a bad wary_check_def. Close it whatever the status.
wary_status wy_checker_open(Checker *checker, const wary_profile_def *profile, const wary_check_def *def);
void wy_checker_close(Checker *checker);

// Where a def is in the profile, such as "senses.eyes".
typedef struct Where {
    char path[WARY_MESSAGE_BYTES];
} Where;
Where wy_where(const char *format, ...) WY_PRINTF(1, 2);

// A warning is begun by the first of these and sent by the second. `field` may be "".
void wy_warn(Checker *checker, int32_t code, const Where *where, const char *field, const char *format, ...)
    WY_PRINTF(5, 6);
void wy_remedy(Checker *checker, const char *format, ...) WY_PRINTF(2, 3);

// ---- bounds.c

// Both ends are included; it is empty if `low` is above `high`.
typedef struct Extent {
    double low, high;
} Extent;

Extent wy_curve_extent(const wary_curve_def *curve, Extent over);

// What reaches a sense's curves: the distances at which it can be in contact, and its normalised strengths.
Extent wy_distance_extent(const Sense *sense);
Extent wy_strength_extent(const Sense *sense);

// The most that a sense scores in contact, and at any time; and the most that all of them score together.
double wy_best_contact_score(const Sense *sense);
double wy_best_entry_score(const Sense *sense);
double wy_best_perception_score(const Profile *profile);

// The most that it can raise the meter to, by `max_awareness` and `full_score`.
double wy_best_cap(const Sense *sense);

// wy_normalize_total(), but without limit for a registered function.
double wy_most_of_total(const Profile *profile, double total);

static inline bool wy_senses_in_person(const Sense *sense) {
    return wy_type_has(sense->def.type, TRAIT_LOOKS);
}

// Whether its own filters decide all that it senses. Sight also sees evidence, and a reported stimulus may have no
// source; both count as neutral and pass any filter.
static inline bool wy_filters_everything(const Sense *sense) {
    return wy_senses_in_person(sense) && !wy_type_has(sense->def.type, TRAIT_SEES);
}

// ---- tags.c

typedef struct TagSet {
    wary_name tags[MOST_TRIED_TAGS];
    uint32_t count;
} TagSet;

// Whether one actor could match both queries, of which NULL asks nothing. `example` may be NULL.
bool wy_tags_can_match(const Checker *checker, const TagNode *first, const TagNode *second, TagSet *example);

// Warns of a query that names tags but contradicts itself. A plain `false` is meant.
bool wy_check_tags(Checker *checker, int32_t code, const Where *where, const TagFilter *filter);

// ---- cones.c, senses.c, stages.c, filters.c, selectors.c, plans.c. Those that return bool give false if the part
// cannot work.

bool wy_check_cones(Checker *checker, const Sense *sense, const Where *where);
bool wy_check_sense(Checker *checker, const Sense *sense);
// Whether it is meant to raise awareness of actors, and not just to remember them or to see evidence.
bool wy_raises_awareness(const Checker *checker, const Sense *sense);
void wy_check_stages(Checker *checker);
void wy_check_relay(Checker *checker);
// The values that a test can have, before its own `min` and `max`; empty if it never has data.
Extent wy_value_extent(const Profile *profile, const Selector *selector, const Test *test);
bool wy_check_filters(Checker *checker, const Selector *selector, const Where *where);
void wy_check_selector(Checker *checker, const Selector *selector);
// For a test of a selector or a place, whose limits as written are `min` and `max`.
void wy_check_shaping(Checker *checker, const Where *where, const Test *test, double min, double max);
void wy_check_plans(Checker *checker);

#endif

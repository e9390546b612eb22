// Result structs to Dictionaries, whose keys are the members' names.
#ifndef WY_RESULTS_H
#define WY_RESULTS_H

#include "call.h"

#include <stddef.h>

typedef enum MemberType {
    MEMBER_NUMBER, // null for WARY_UNSET
    MEMBER_FACTOR, // NAN for WARY_UNSET, since scripts for release 1.0 take it to be a number
    MEMBER_INT,
    MEMBER_INT64,
    MEMBER_FLAG,
    MEMBER_VECTOR,
    MEMBER_POSITION, // null unless the flag at `detail` is set
    MEMBER_NUMBERS,  // as many as the count at `detail`
    MEMBER_ACTOR,    // its node or null, and its id under NAME_id
    MEMBER_NAME,
    MEMBER_TEXT,
    MEMBER_WORD // an enum, as `word` names it
} MemberType;

// A list of them ends with one that has no name. Define RESULT as the struct before writing one.
typedef struct Member {
    const char *name;
    MemberType type;
    uint32_t offset;
    uint32_t detail;
    const char *(*word)(int32_t value);
} Member;

#define AT(member) ((uint32_t)offsetof(RESULT, member))
#define MEMBER(kind, member) .name = #member, .type = MEMBER_##kind, .offset = AT(member)

extern const Member wy_gd_warning_members[];

Variant wy_gd_result(const Call *call, const Member *members, const void *result);

// One of wary's list calls, with its other arguments taken from the script's.
typedef wary_status Lister(Call *call, void *items, uint32_t capacity, uint32_t *count);

// All that `list` has, until the call ends.
wary_status wy_gd_list_all(Call *call, Lister *list, size_t size, void **items, uint32_t *count);

// Answers with all of it as an Array of Dictionaries.
wary_status wy_gd_answer_list(Call *call, Lister *list, size_t size, const Member *members);

#endif

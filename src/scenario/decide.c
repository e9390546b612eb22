#include "scenario/decide.h"

#include <stdio.h>
#include <string.h>

// A key that the profile lacks reads as null. A game with many guards would find each name once.
static wary_value read_key(const wary_world *world, wary_id guard, const char *start, const char *end) {
    char text[WARY_MAX_NAME_BYTES + 16];
    snprintf(text, sizeof text, "%s%s", start, end);
    wary_name key = wary_name_find(world, text);
    wary_value value;
    return key && wary_blackboard_get(world, guard, key, &value, sizeof value) == WARY_OK ? value : (wary_value){0};
}

// The first of the profile's places that has a position, so `places: {a: flank, b: cover}` flanks if it can.
static wary_value first_place(const wary_world *world, wary_id guard, const wary_profile_def *profile) {
    wary_value place = {0};
    for (uint32_t i = 0; i < profile->place_count && place.type != WARY_VALUE_VECTOR; i++) {
        place = read_key(world, guard, profile->places[i].name, ".position");
    }
    return place;
}

static Decision decision(Activity activity, bool hurries, wary_value goal, wary_value look) {
    Decision made = {.activity = activity, .hurries = hurries};
    memcpy(made.goal, goal.vector, sizeof made.goal);
    memcpy(made.look, look.vector, sizeof made.look);
    return made;
}

// With no search to hand the matter to, it goes after what it remembers until it calms down.
wary_id wy_pursued(const wary_world *world, wary_id guard, const wary_profile_def *profile, const char *selector) {
    bool has_target = read_key(world, guard, selector, ".position").type == WARY_VALUE_VECTOR;
    bool sees = read_key(world, guard, selector, ".visible").number != 0;
    bool engages = read_key(world, guard, selector, ".engage").number != 0;
    bool alerted = read_key(world, guard, "is_alerted", "").number != 0;
    bool pursues = has_target && (engages || (alerted && (sees || !profile->search)));
    return pursues ? read_key(world, guard, selector, ".target").id : 0;
}

Decision wy_decide(const wary_world *world, wary_id guard, const wary_profile_def *profile, const char *selector,
                   double *last_awareness) {
    wary_value target = read_key(world, guard, selector, ".position"); // as remembered, which may be wrong
    wary_value place = first_place(world, guard, profile);
    bool has_target = target.type == WARY_VALUE_VECTOR;
    bool sees = has_target && read_key(world, guard, selector, ".visible").number != 0;
    bool alerted = read_key(world, guard, "is_alerted", "").number != 0;
    bool suspicious = read_key(world, guard, "is_suspicious", "").number != 0;
    double awareness = read_key(world, guard, "awareness", "").number;
    bool grows_surer = awareness > *last_awareness;
    *last_awareness = awareness;

    bool pursues = wy_pursued(world, guard, profile, selector) != 0;
    if (pursues && place.type == WARY_VALUE_VECTOR) {
        return decision(ACTIVITY_GO, true, place, target);
    }
    if (pursues && sees) {
        return decision(ACTIVITY_CHASE, true, target, target);
    }
    // Only while its meter rises, or a bystander would hold it for ever.
    if (sees && suspicious && grows_surer) {
        return decision(ACTIVITY_WATCH, false, target, target);
    }
    if (read_key(world, guard, "search.active", "").number != 0) {
        return decision(ACTIVITY_GO, alerted, read_key(world, guard, "search.position", ""),
                        read_key(world, guard, "search.look", ""));
    }
    return pursues ? decision(ACTIVITY_CHASE, true, target, target) : (Decision){.activity = ACTIVITY_PATROL};
}

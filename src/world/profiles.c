// Creating, retuning and destroying profiles.
#include "profile/def.h"
#include "profile/profile.h"

wary_status wary_profile_validate(const wary_world *world, const wary_profile_def *def, wary_problem *problem,
                                  uint32_t size) {
    (void)world;
    wary_problem found = {.field = ""};
    bool sound = wy_profile_validate(NULL, def, &found);
    if (problem) {
        wy_export(problem, size, &found, sizeof found);
    }
    return sound ? WARY_OK : WARY_INVALID;
}

#include "scenario/scenario.h"

#include "file/number.h"

double wy_steps_until(double time, double rate) {
    return fmax(0, ceil(time * rate - WY_STEP_SLACK));
}

bool wy_check_steps(Report *report, const Scenario *scenario, double rate) {
    return wy_steps_until(scenario->duration, rate) <= WARY_FILE_MAX_STEPS ||
           wy_report(report, WARY_LIMIT, wy_member(scenario->node, "duration"),
                     "%s s at %s steps a second is too many steps: the limit is %d",
                     wy_numeral(scenario->duration).text, wy_numeral(rate).text, WARY_FILE_MAX_STEPS);
}

void wy_free_scenario(const Allocator *allocator, Scenario *scenario) {
    if (!scenario) {
        return;
    }
    WY_RELEASE(allocator, scenario->cast);
    WY_RELEASE(allocator, scenario->shapes);
    WY_RELEASE(allocator, scenario->paths);
    WY_RELEASE(allocator, scenario->words);
    wy_lexicon_release(allocator, &scenario->roles);
    wy_free(allocator, scenario);
}

#include "scenario/scenario.h"

#include "file/number.h"

double wy_steps_until(double time, double rate) {
    return fmax(0, ceil(time * rate - WY_STEP_SLACK));
}

bool wy_check_steps(ErrorReport *report, const Scenario *scenario, double rate) {
    return wy_steps_until(scenario->duration, rate) <= WARY_FILE_MAX_STEPS ||
           wy_report(report, WARY_LIMIT, wy_member(scenario->node, "duration"),
                     "%s s at %s steps a second is too many steps: the limit is %d",
                     wy_number_text(scenario->duration).text, wy_number_text(rate).text, WARY_FILE_MAX_STEPS);
}

bool wy_add_named_actor(const Allocator *allocator, Scenario *scenario, const char *name) {
    NamedActor *named = WY_PUSH(allocator, scenario->named_actors);
    if (named) {
        *named = (NamedActor){.name = name};
    }
    return named && wy_string_map_set(allocator, &scenario->refs_by_name, name, scenario->named_actors.count);
}

void wy_free_scenario(const Allocator *allocator, Scenario *scenario) {
    if (!scenario) {
        return;
    }
    WY_RELEASE(allocator, scenario->named_actors);
    WY_RELEASE(allocator, scenario->shapes);
    WY_RELEASE(allocator, scenario->paths);
    WY_RELEASE(allocator, scenario->reactions);
    WY_RELEASE(allocator, scenario->reactors);
    WY_RELEASE(allocator, scenario->names);
    wy_string_map_release(allocator, &scenario->refs_by_name);
    wy_free(allocator, scenario);
}

void wy_measure_path(Path *path, double *distances) {
    distances[0] = 0;
    for (size_t i = 0; i < path->point_count; i++) {
        size_t next = i + 1 < path->point_count ? i + 1 : path->loop_start;
        distances[i + 1] = distances[i] + wy_distance(wy_vec(&path->points[3 * i]), wy_vec(&path->points[3 * next]));
    }
    path->distances = distances;
}

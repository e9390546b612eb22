// Reads the scenario, then checks what spans several of its parts.
#include "file/loader.h"

double wy_steps_until(double time, double rate) {
    return fmax(0, ceil(time * rate - WY_STEP_SLACK));
}

bool wy_check_steps(Report *report, const Scenario *scenario, double rate) {
    return wy_steps_until(scenario->duration, rate) <= WARY_FILE_MAX_STEPS ||
           wy_report(report, WARY_LIMIT, wy_member(scenario->node, "duration"),
                     "%s s at %s steps a second is too many steps: the limit is %d",
                     wy_numeral(scenario->duration).text, wy_numeral(rate).text, WARY_FILE_MAX_STEPS);
}

// Two-number vectors depend on `up`, wherever in the file it is written.
static bool read_up(Loader *loader, int32_t *up) {
    const Node *node = wy_given(loader->root, "up");
    const wary_field *row = loader->file->forms[FORM_FILE].rows;
    while (strcmp(row->name, "up") != 0) {
        row++;
    }
    return !node || wy_read_value(loader, &(wary_field){.type = row->type, .name = row->name, .choices = row->choices},
                                  node, up);
}

static bool finish_actors(Loader *loader, Scenario *scenario) {
    for (uint32_t i = 0; i < scenario->actor_count; i++) {
        scenario->actors[i].role = i + 1;
        if (!wy_finish_actor(loader, &scenario->actors[i])) {
            return false;
        }
    }
    return true;
}

bool wy_read_scenario(Loader *loader) {
    Scenario *scenario = &loader->file->scenario;
    Lexicon named_shapes = {0};
    bool read = read_up(loader, &loader->up) && wy_gather_cast(loader) &&
                wy_read_form(loader, FORM_FILE, loader->root, NULL, scenario) &&
                wy_check_steps(&loader->report, scenario, scenario->rate) && finish_actors(loader, scenario) &&
                wy_finish_level(loader, &named_shapes) && wy_finish_script(loader, &named_shapes) &&
                wy_finish_relations(loader) && wy_read_expectations(loader);
    wy_lexicon_release(loader->allocator, &named_shapes);
    return read;
}

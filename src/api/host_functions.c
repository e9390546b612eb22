// Registering the host's functions.
#include "api/api.h"

// Each kind of function is registered with the same arguments: its name, itself and its context.
static wary_status register_function(wary_world *world, FunctionKind kind, const Argument *arguments,
                                     FunctionPointer call) {
    const char *name = arguments[0].text;
    WY_TRY(wy_check_text(world, "name", name));
    if (!arguments[1].function) {
        return WY_REFUSE(world, WARY_INVALID, "the function for \"%s\" is NULL", name);
    }
    int32_t test = kind == FUNCTION_TEST ? wy_word_index(wy_test_words, name) : -1;
    bool built_in = (test >= 0 && test < TEST_MISSING) ||
                    (kind == FUNCTION_PLACE_TEST && wy_word_index(wy_place_test_words, name) >= 0) ||
                    (kind == FUNCTION_NORMALIZER &&
                     (wy_word_index(wy_score_normalization_words, name) >= 0 || strcmp(name, "binary") == 0));
    if (built_in) {
        return WY_REFUSE(world, WARY_INVALID, "\"%s\" is built in; give the function another name", name);
    }
    Function *function = wy_function_entry(&world->scene.registry, kind, name);
    WY_TRY(wy_fits(world, function != NULL));
    function->registered = true;
    function->call = call;
    function->context = arguments[2].context;
    wy_note_host_calls(world);
    return WARY_OK;
}

static wary_status register_normalizer(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.normalizer = (wary_normalizer_fn *)arguments[1].function};
    return register_function(world, FUNCTION_NORMALIZER, arguments, call);
}

const Command wy_command_register_normalizer = {
    "wary_register_normalizer",
    ACCESS_WRITE,
    register_normalizer,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_normalizer(wary_world *world, const char *name, wary_normalizer_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_normalizer,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static wary_status register_test(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.test = (wary_test_fn *)arguments[1].function};
    return register_function(world, FUNCTION_TEST, arguments, call);
}

const Command wy_command_register_test = {
    "wary_register_test",
    ACCESS_WRITE,
    register_test,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_test(wary_world *world, const char *name, wary_test_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_test,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static wary_status register_attribute(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.attribute = (wary_attribute_fn *)arguments[1].function};
    return register_function(world, FUNCTION_ATTRIBUTE, arguments, call);
}

const Command wy_command_register_attribute = {
    "wary_register_attribute",
    ACCESS_WRITE,
    register_attribute,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_attribute(wary_world *world, const char *name, wary_attribute_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_attribute,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static wary_status register_query(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.query = (wary_query_fn *)arguments[1].function};
    return register_function(world, FUNCTION_QUERY, arguments, call);
}

const Command wy_command_register_query = {
    "wary_register_query",
    ACCESS_WRITE,
    register_query,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_query(wary_world *world, const char *name, wary_query_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_query,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static wary_status register_sense(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.sense = (wary_sense_fn *)arguments[1].function};
    return register_function(world, FUNCTION_SENSE, arguments, call);
}

const Command wy_command_register_sense = {
    "wary_register_sense",
    ACCESS_WRITE,
    register_sense,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_sense(wary_world *world, const char *name, wary_sense_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_sense,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static wary_status register_place_test(wary_world *world, const Argument *arguments) {
    FunctionPointer call = {.place_test = (wary_place_test_fn *)arguments[1].function};
    return register_function(world, FUNCTION_PLACE_TEST, arguments, call);
}

const Command wy_command_register_place_test = {
    "wary_register_place_test",
    ACCESS_WRITE,
    register_place_test,
    {{"name", PARAMETER_TEXT, 0}, {"function", PARAMETER_FUNCTION, 0}, {"context", PARAMETER_CONTEXT, 0}}};

wary_status wary_register_place_test(wary_world *world, const char *name, wary_place_test_fn *function, void *context) {
    return wy_perform(world, &wy_command_register_place_test,
                      (Argument[]){{.text = name}, {.function = (AnyFunction *)function}, {.context = context}});
}

static bool fetches_attributes(const Registry *registry) {
    const Function *function = registry->functions;
    while (function && !(function->kind == FUNCTION_ATTRIBUTE && function->registered)) {
        function = function->next;
    }
    return function != NULL;
}

static bool selector_calls_host(const Scene *scene, const Selector *selector) {
    bool calls = selector->query || (selector->def.line_of_sight && scene->host_rays);
    for (uint32_t t = 0; t < selector->test_count; t++) {
        const Test *test = &selector->tests[t];
        calls |= (test->function && test->function->registered) ||
                 (test->kind == TEST_NEED && fetches_attributes(&scene->registry));
    }
    return calls;
}

bool wy_calls_host(const Scene *scene, const Profile *profile) {
    bool calls = profile->score_normalizer != NULL;
    for (uint32_t s = 0; s < profile->sense_count; s++) {
        calls |= profile->senses[s].normalizer != NULL;
    }
    for (uint32_t i = 0; i < profile->selector_count; i++) {
        calls |= selector_calls_host(scene, &profile->selectors[i]);
    }
    return calls;
}

void wy_note_host_calls(wary_world *world) {
    for (uint32_t i = 0; i < world->scene.profiles.count; i++) {
        ProfileSlot *slot = &world->scene.profiles.items[i];
        if (slot->profile) {
            slot->profile->calls_host = wy_calls_host(&world->scene, slot->profile);
        }
    }
}

// Scripts' Callables as wary's registered functions. They get nodes in place of ids.
#include "call.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

Function *wy_gd_make_function(Native *native, const char *kind, const char *name, const Variant *callable) {
    size_t role_bytes = strlen(kind) + strlen(name) + sizeof " ";
    Function *function = wy_gd_must_allocate(sizeof *function + role_bytes);
    function->native = native;
    function->callable = wy_gd_copy(callable);
    snprintf(function->role, role_bytes, "%s %s", kind, name);
    return function;
}

static void free_function(Function *function) {
    wy_gd_drop(function->callable);
    free(function);
}

wary_status wy_gd_keep_function(Function *function, wary_status status) {
    if (status != WARY_OK) {
        free_function(function);
        return status;
    }
    Function **place = &function->native->functions;
    while (*place && strcmp((*place)->role, function->role) != 0) {
        place = &(*place)->next;
    }
    Function *replaced = *place;
    *place = function;
    if (replaced) {
        function->next = replaced->next;
        free_function(replaced);
    }
    return WARY_OK;
}

void wy_gd_free_functions(Native *native) {
    while (native->functions) {
        Function *function = native->functions;
        native->functions = function->next;
        free_function(function);
    }
}

static void report_once(Function *function, const char *fault) {
    if (!function->reported) {
        char *name = wy_gd_as_text(&function->callable);
        char problem[PROBLEM_BYTES];
        snprintf(problem, sizeof problem, "the registered function %s %s", name, fault);
        wy_gd_print_problem("step", problem);
        free(name);
    }
    function->reported = true;
}

Variant wy_gd_run_function(Function *function, Variant *arguments, uint32_t count) {
    bool made;
    function->native->running_functions++;
    Variant result = wy_gd_invoke(&function->callable, "call", arguments, count, &made);
    function->native->running_functions--;
    if (!made) {
        report_once(function, "cannot be called: its object is freed, or it takes other arguments");
    }
    return result;
}

// Takes the value over. Null is no data.
static double number_from(Function *function, Variant value) {
    double number = WARY_UNSET;
    if (!wy_gd_as_number(&value, &number) && wy_gd_type(&value) != GD_TYPE(NIL)) {
        report_once(function, "must give a number or null");
    }
    wy_gd_drop(value);
    return number;
}

static Variant node_for(const Function *function, wary_id id) {
    return wy_gd_node_of(function->native, id);
}

static double run_normalizer(void *function, double value) {
    double result = number_from(function, wy_gd_run_function(function, (Variant[]){wy_gd_float(value)}, 1));
    return result == WARY_UNSET ? 0 : result;
}

static double run_test(void *function, const wary_world *world, wary_id observer, wary_id target) {
    (void)world;
    Variant arguments[] = {node_for(function, observer), node_for(function, target)};
    return number_from(function, wy_gd_run_function(function, arguments, COUNT(arguments)));
}

static double run_place_test(void *context, const wary_world *world, wary_id observer, const double *position) {
    (void)world;
    Function *function = context;
    Variant arguments[] = {node_for(function, observer), wy_gd_position(function->native, position)};
    return number_from(function, wy_gd_run_function(function, arguments, COUNT(arguments)));
}

static double run_attribute(void *function, const wary_world *world, wary_id actor) {
    (void)world;
    return number_from(function, wy_gd_run_function(function, (Variant[]){node_for(function, actor)}, 1));
}

static void run_query(void *function, const wary_world *world, wary_id observer, const wary_id *targets, double *scores,
                      uint32_t count) {
    (void)world;
    Variant arguments[] = {node_for(function, observer), wy_gd_empty(GD_TYPE(ARRAY)), wy_gd_empty(GD_TYPE(ARRAY))};
    for (uint32_t i = 0; i < count; i++) {
        wy_gd_append(&arguments[1], node_for(function, targets[i]));
        wy_gd_append(&arguments[2], wy_gd_float(scores[i]));
    }
    Variant answers = wy_gd_run_function(function, arguments, COUNT(arguments));
    bool complete = wy_gd_is_list(&answers) && wy_gd_size(&answers) == count;
    if (!complete) {
        report_once(function, "must give an Array with a score or null for each target");
    }
    for (uint32_t i = 0; i < count; i++) {
        scores[i] = complete ? number_from(function, wy_gd_get(&answers, wy_gd_int(i))) : WARY_UNSET;
    }
    wy_gd_drop(answers);
}

static void run_sense(void *function, wary_world *world, wary_id observer, wary_name sense) {
    Variant arguments[] = {node_for(function, observer), wy_gd_string(wary_name_text(world, sense))};
    wy_gd_drop(wy_gd_run_function(function, arguments, COUNT(arguments)));
}

// A method that registers its Callable, which `runner` then calls.
#define REGISTER(method, registrar, runner)                                                                            \
    static wary_status method(Call *call) {                                                                            \
        const char *name = wy_gd_text_at(call, 0);                                                                     \
        Function *function = wy_gd_make_function(call->native, #method, name, call->arguments[1]);                     \
        return wy_gd_keep_function(function, registrar(call->world, name, runner, function));                          \
    }

REGISTER(register_normalizer, wary_register_normalizer, run_normalizer)
REGISTER(register_test, wary_register_test, run_test)
REGISTER(register_place_test, wary_register_place_test, run_place_test)
REGISTER(register_attribute, wary_register_attribute, run_attribute)
REGISTER(register_query, wary_register_query, run_query)
REGISTER(register_sense, wary_register_sense, run_sense)

const Method wy_gd_function_methods[] = {{"register_normalizer", "b:sc", register_normalizer},
                                         {"register_test", "b:sc", register_test},
                                         {"register_place_test", "b:sc", register_place_test},
                                         {"register_attribute", "b:sc", register_attribute},
                                         {"register_query", "b:sc", register_query},
                                         {"register_sense", "b:sc", register_sense},
                                         {.name = NULL}};

#include "profile/functions.h"

#include <string.h>

Function *wy_function_find(const Registry *registry, FunctionKind kind, wary_name name) {
    Function *function = registry->functions;
    while (function && (function->kind != kind || function->name != name)) {
        function = function->next;
    }
    return function;
}

Function *wy_function_entry(Registry *registry, FunctionKind kind, const char *name) {
    wary_name handle;
    if (!wy_intern(registry, name, &handle)) {
        return NULL;
    }
    Function *function = wy_function_find(registry, kind, handle);
    if (!function) {
        function = wy_allocate(&registry->allocator, sizeof *function);
        if (function) {
            *function = (Function){.next = registry->functions, .kind = kind, .name = handle};
            registry->functions = function;
        }
    }
    return function;
}

bool wy_function_is_registered(const Registry *registry, FunctionKind kind, const char *name) {
    const Function *function = wy_function_find(registry, kind, wy_names_find(&registry->names, name, strlen(name)));
    return function && function->registered;
}

void wy_registry_truncate(Registry *registry, uint32_t name_count) {
    for (Function **link = &registry->functions; *link;) {
        Function *function = *link;
        if (function->name > name_count) {
            *link = function->next;
            wy_free(&registry->allocator, function);
        } else {
            link = &function->next;
        }
    }
    wy_names_truncate(&registry->allocator, &registry->names, name_count);
}

void wy_registry_free(Registry *registry) {
    while (registry->functions) {
        Function *next = registry->functions->next;
        wy_free(&registry->allocator, registry->functions);
        registry->functions = next;
    }
    wy_names_free(&registry->allocator, &registry->names);
}

// The functions that the host registered. A profile holds the entry, so registering again takes effect at once.
#ifndef WY_FUNCTIONS_H
#define WY_FUNCTIONS_H

#include "base/names.h"
#include "wary/functions.h"

typedef enum FunctionKind {
    FUNCTION_NORMALIZER,
    FUNCTION_TEST,
    FUNCTION_ATTRIBUTE,
    FUNCTION_QUERY,
    FUNCTION_SENSE,
    FUNCTION_PLACE_TEST
} FunctionKind;

typedef union FunctionPointer {
    wary_normalizer_fn *normalizer;
    wary_test_fn *test;
    wary_attribute_fn *attribute;
    wary_query_fn *query;
    wary_sense_fn *sense;
    wary_place_test_fn *place_test;
} FunctionPointer;

typedef struct Function {
    struct Function *next;
    FunctionKind kind;
    wary_name name;
    bool registered; // a profile may name an attribute or a custom sense first
    FunctionPointer call;
    void *context;
} Function;

// What profiles are built from: memory, names and functions.
typedef struct Registry {
    Allocator allocator;
    Names names;
    Function *functions;
} Registry;

Function *wy_function_find(const Registry *registry, FunctionKind kind, wary_name name);

// Finds or adds the entry; NULL if memory ran out.
Function *wy_function_entry(Registry *registry, FunctionKind kind, const char *name);
bool wy_function_is_registered(const Registry *registry, FunctionKind kind, const char *name);
// Takes back the names after the first `name_count`, and their entries. No profile uses them.
void wy_registry_truncate(Registry *registry, uint32_t name_count);

void wy_registry_free(Registry *registry);

static inline bool wy_intern(Registry *registry, const char *text, wary_name *name) {
    return wy_names_intern(&registry->allocator, &registry->names, text, name);
}

#endif

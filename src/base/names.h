// Interned text. A handle that has been given out, and its text, last as long as the world.
#ifndef WY_NAMES_H
#define WY_NAMES_H

#include "base/alloc.h"

typedef struct Name {
    char *text;
    uint64_t hash;    // of the text, so it does not depend on the order of interning
    wary_name parent; // "a.b" for "a.b.c"; 0 without a dot
    wary_name last;   // "c" for "a.b.c"; itself without a dot
} Name;

typedef struct Names {
    WY_ARRAY(Name) all; // handle - 1
    wary_name *buckets;
    uint32_t bucket_count;
} Names;

static inline const Name *wy_name(const Names *names, wary_name name) {
    return &names->all.items[name - 1];
}

static inline const char *wy_name_text(const Names *names, wary_name name) {
    return name > 0 && name <= names->all.count ? wy_name(names, name)->text : "";
}

// NULL for no name, as defs want it.
static inline const char *wy_name_or_null(const Names *names, wary_name name) {
    return name ? wy_name(names, name)->text : NULL;
}

wary_name wy_names_find(const Names *names, const char *text, size_t length);

// 0 if memory ran out. `length` is not 0.
wary_name wy_names_add(const Allocator *allocator, Names *names, const char *text, size_t length);

// NULL gives 0. False if memory ran out.
bool wy_names_intern(const Allocator *allocator, Names *names, const char *text, wary_name *name);

// Takes back the names after the first `count`, whose handles nobody has kept.
void wy_names_truncate(const Allocator *allocator, Names *names, uint32_t count);

// Whether `name` is `ancestor` or lies below it.
bool wy_name_is_under(const Names *names, wary_name name, wary_name ancestor);

void wy_names_free(const Allocator *allocator, Names *names);

#endif

// What the files that build a profile share. After a failure they carry on harmlessly, and the profile is dropped.
#ifndef WY_PROFILE_BUILDER_H
#define WY_PROFILE_BUILDER_H

#include "profile/profile.h"

typedef struct ProfileBuilder {
    Registry *registry;
    Profile *profile;
    bool failed;
} ProfileBuilder;

static inline void *wy_profile_part(ProfileBuilder *builder, size_t count, size_t size) {
    void *block = wy_blocks_add(&builder->registry->allocator, &builder->profile->blocks, count * size);
    builder->failed |= !block;
    return block;
}

static inline wary_name wy_profile_name(ProfileBuilder *builder, const char *text) {
    wary_name name;
    builder->failed |= !wy_intern(builder->registry, text, &name);
    return name;
}

static inline const Function *wy_profile_function(ProfileBuilder *builder, FunctionKind kind, const char *name) {
    const Function *function = wy_function_entry(builder->registry, kind, name);
    builder->failed |= !function;
    return function;
}

static inline const TagNode *wy_profile_query(ProfileBuilder *builder, const char *text) {
    TagNode *nodes = text ? wy_profile_part(builder, wy_tag_query_size(text), sizeof *nodes) : NULL;
    if (nodes) {
        builder->failed |= !wy_tag_query_compile(&builder->registry->allocator, &builder->registry->names, text, nodes);
    }
    return nodes;
}

// A deep copy of the def, in the profile's own blocks.
bool wy_profile_copy_def(const Allocator *allocator, Profile *profile, const wary_profile_def *def);

// Works out how a test, which has its def, filters and scores. The usual bounds hold where the def gives none; equal
// ones stand for `absolute`.
void wy_shape_test(Test *test, double usual_low, double usual_high);

void wy_build_places(ProfileBuilder *builder);

#endif

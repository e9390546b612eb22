#include "base/names.h"

#include "base/maths.h"

#include <string.h>

static wary_name *bucket_of(const Names *names, const char *text, size_t length, uint64_t hash) {
    for (uint32_t i = (uint32_t)hash;; i++) {
        wary_name *bucket = &names->buckets[i & (names->bucket_count - 1)];
        if (*bucket == 0) {
            return bucket;
        }
        const Name *name = wy_name(names, *bucket);
        if (name->hash == hash && strncmp(name->text, text, length) == 0 && name->text[length] == 0) {
            return bucket;
        }
    }
}

wary_name wy_names_find(const Names *names, const char *text, size_t length) {
    return names->bucket_count ? *bucket_of(names, text, length, wy_hash_bytes(0, text, length)) : 0;
}

static bool make_room(const Allocator *allocator, Names *names) {
    if (!WY_RESERVE_MORE(allocator, names->all, 1)) {
        return false;
    }
    if (names->all.count < names->bucket_count / 2) {
        return true;
    }
    uint32_t bucket_count = names->bucket_count ? names->bucket_count * 2 : 128;
    wary_name *buckets = wy_allocate_zeroed(allocator, (uint64_t)bucket_count * sizeof *buckets);
    if (!buckets) {
        return false;
    }
    wy_free(allocator, names->buckets);
    names->buckets = buckets;
    names->bucket_count = bucket_count;
    for (uint32_t i = 0; i < names->all.count; i++) {
        const Name *name = &names->all.items[i];
        *bucket_of(names, name->text, strlen(name->text), name->hash) = i + 1;
    }
    return true;
}

wary_name wy_names_add(const Allocator *allocator, Names *names, const char *text, size_t length) {
    wary_name known = wy_names_find(names, text, length);
    if (known) {
        return known;
    }
    Name name = {.hash = wy_hash_bytes(0, text, length)};
    size_t after_dot = length;
    while (after_dot > 0 && text[after_dot - 1] != '.') {
        after_dot--;
    }
    if (after_dot > 1 && after_dot < length) {
        name.parent = wy_names_add(allocator, names, text, after_dot - 1);
        name.last = wy_names_add(allocator, names, text + after_dot, length - after_dot);
        if (!name.parent || !name.last) {
            return 0;
        }
    }
    name.text = make_room(allocator, names) ? wy_allocate_zeroed(allocator, length + 1) : NULL;
    if (!name.text) {
        return 0;
    }
    memcpy(name.text, text, length);
    wary_name handle = names->all.count + 1;
    name.last = name.last ? name.last : handle;
    names->all.items[names->all.count++] = name;
    *bucket_of(names, text, length, name.hash) = handle;
    return handle;
}

bool wy_names_intern(const Allocator *allocator, Names *names, const char *text, wary_name *name) {
    *name = text ? wy_names_add(allocator, names, text, strlen(text)) : 0;
    return !text || *name != 0;
}

// The latest goes first: no earlier name had to probe past its bucket, so emptying that hides none.
void wy_names_truncate(const Allocator *allocator, Names *names, uint32_t count) {
    for (; names->all.count > count; names->all.count--) {
        const Name *name = wy_name(names, names->all.count);
        *bucket_of(names, name->text, strlen(name->text), name->hash) = 0;
        wy_free(allocator, name->text);
    }
}

bool wy_name_is_under(const Names *names, wary_name name, wary_name ancestor) {
    while (name != 0 && name != ancestor) {
        name = wy_name(names, name)->parent;
    }
    return name != 0;
}

void wy_names_free(const Allocator *allocator, Names *names) {
    for (uint32_t i = 0; i < names->all.count; i++) {
        wy_free(allocator, names->all.items[i].text);
    }
    WY_RELEASE(allocator, names->all);
    wy_free(allocator, names->buckets);
}

// The keys of the host's answers. An answer is filed under its question rather than its turn, since the turn depends on
// caches and tuning, and since an explanation asks again what the step has asked.
#ifndef WY_QUESTION_KEYS_H
#define WY_QUESTION_KEYS_H

#include "base/digest.h"
#include "profile/functions.h"
#include "snapshot/packing.h"
#include "wary/level.h"

WY_INLINE uint32_t wy_ray_key(const wary_ray *ray) {
    Digest digest = wy_digest_begin(DIGEST_WALKED);
    wy_digest_vector(&digest, wy_vec(ray->from));
    wy_digest_vector(&digest, wy_vec(ray->to));
    wy_digest_word(&digest, ray->observer);
    wy_digest_word(&digest, ray->target);
    wy_digest_word(&digest, (uint32_t)ray->purpose);
    return (uint32_t)wy_digest_end(&digest);
}

// What the keys of one function start from.
static inline uint64_t wy_function_key(const Names *names, FunctionKind kind, wary_name name) {
    return wy_hash(wy_name(names, name)->hash, kind);
}

// For a test; and with a `second` of 0, an attribute.
static inline uint32_t wy_pair_key(uint64_t function, uint64_t first, uint64_t second) {
    return (uint32_t)wy_hash(wy_hash(function, first), second);
}

// For a normalizer, a place test or a query.
static inline uint64_t wy_numbers_key(uint64_t key, const double *numbers, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        key = wy_hash(key, wy_double_bits(numbers[i]));
    }
    return key;
}

static inline uint32_t wy_place_key(uint64_t function, wary_id observer, const double *position) {
    return (uint32_t)wy_numbers_key(wy_hash(function, observer), position, 3);
}

static inline uint32_t wy_query_key(uint64_t function, wary_id observer, const wary_id *targets, const double *scores,
                                    uint32_t count) {
    uint64_t key = wy_hash(function, observer);
    for (uint32_t i = 0; i < count; i++) {
        key = wy_hash(key, targets[i]);
    }
    return (uint32_t)wy_numbers_key(key, scores, count);
}

static inline uint32_t wy_sense_key(uint64_t function, wary_id observer, const Names *names, wary_name sense) {
    return wy_pair_key(function, observer, wy_name(names, sense)->hash);
}

#endif

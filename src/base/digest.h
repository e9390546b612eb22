// Hashing one item, such as a body or an occluder, for the world's hash.
//
// The hash is a sum of digests. So the part for what stands still can be kept as a running total, to which a change
// adds the item's new digest less its old one. A digest's multiplications do not wait for one another, which makes it
// several times as fast as a chain of wy_hash(). A change to any one value always changes it.
#ifndef WY_DIGEST_H
#define WY_DIGEST_H

#include "base/maths.h"
#include "base/names.h"

#include <string.h>

// Keeps equal values in different kinds of item from cancelling out.
typedef enum DigestKind {
    DIGEST_WALKED, // by snapshot/hash.c
    DIGEST_GENERATION,
    DIGEST_VACANCY,
    DIGEST_ACTOR,
    DIGEST_RELATION,
    DIGEST_SCENT,
    DIGEST_OCCLUDER,
    DIGEST_ZONE,
    DIGEST_LAMP,
    DIGEST_LINK,
    DIGEST_GROUND
} DigestKind;

typedef struct Digest {
    uint64_t sum;
    uint64_t factor; // odd, and another for each value; the compiler works out most of them
} Digest;

WY_INLINE Digest wy_digest_begin(DigestKind kind) {
    return (Digest){.sum = 0x9e3779b97f4a7c15U * ((uint64_t)kind + 1), .factor = 0xbf58476d1ce4e5b9U};
}

WY_INLINE void wy_digest_word(Digest *digest, uint64_t value) {
    digest->factor = digest->factor * 0x5851f42d4c957f2dU + 0x14057b7ef767814eU;
    digest->sum += (value ^ value >> 32) * digest->factor;
}

WY_INLINE void wy_digest_number(Digest *digest, double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    wy_digest_word(digest, bits);
}

WY_INLINE void wy_digest_vector(Digest *digest, Vec3 vector) {
    wy_digest_number(digest, vector.x);
    wy_digest_number(digest, vector.y);
    wy_digest_number(digest, vector.z);
}

// By its text, since its handle depends on the order of interning.
WY_INLINE void wy_digest_name(Digest *digest, const Names *names, wary_name name) {
    wy_digest_word(digest, name ? wy_name(names, name)->hash : 0);
}

WY_INLINE uint64_t wy_digest_end(const Digest *digest) {
    return wy_mix(digest->sum);
}

#endif

#ifndef ROBUST_SUPPORT_H
#define ROBUST_SUPPORT_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#include <cmocka.h>

#include "robust/monkey/monkey.h"

// A monkey in its town, with random bytes from the seed.
Monkey *new_monkey(uint64_t seed, bool wild);
void delete_monkey(Monkey *monkey);

const Trick *trick_named(const char *name);

// The call fails with this status and a message that holds `cause`, and leaves the hash as it was.
#define assert_refused(world, call, status, cause)                                                                     \
    do {                                                                                                               \
        uint64_t hash_before = wary_world_hash(world);                                                                 \
        assert_int_equal(call, status);                                                                                \
        assert_int_equal(wary_world_hash(world), hash_before);                                                         \
        if (!strstr(wary_world_error(world), cause)) {                                                                 \
            fail_msg("\"%s\" lacks \"%s\"", wary_world_error(world), cause);                                           \
        }                                                                                                              \
    } while (0)

#endif

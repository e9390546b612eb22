// The world in version1.save and version2.save. Once its version is released, such a file is never made again: players'
// saves are not either. For a later version of the format, add another beside them:
//
//     build/tests/test_core --write-save tests/core/version3.save
#ifndef TESTS_CORE_FIXTURE_H
#define TESTS_CORE_FIXTURE_H

#include "support.h"

enum { FIXTURE_GUARD, FIXTURE_MATE, FIXTURE_THIEF, FIXTURE_SNIPER, FIXTURE_CAST };

// Empty but for the profiles and the mesh.
wary_world *new_fixture_world(void);

bool write_fixture(const char *path);

#endif

#ifndef SCENARIO_H
#define SCENARIO_H

#include <stdint.h>

// A hash of a scenario's JSON lines, which covers reading and writing numbers, paths, and turned occluders.
uint64_t scenario_hash(const char *path);

#endif

// Each file of tests runs its own, and returns how many failed.
#ifndef TESTS_CORE_GROUPS_H
#define TESTS_CORE_GROUPS_H

int test_events(void);
int test_naive_meter(void);
int test_properties(void);
int test_snapshots(void);

#endif

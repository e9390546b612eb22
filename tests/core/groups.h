// Each file of tests runs its own, and returns how many failed.
#ifndef TESTS_CORE_GROUPS_H
#define TESTS_CORE_GROUPS_H

int test_crowds(void);
int test_drawing(void);
int test_events(void);
int test_explaining(void);
int test_hashing(void);
int test_host(void);
int test_host_needs(void);
int test_light(void);
int test_long_games(void);
int test_memory(void);
int test_naive_meter(void);
int test_properties(void);
int test_reasons(void);
int test_recording(void);
int test_replaying(void);
int test_saves(void);
int test_shifting(void);
int test_shortcuts(void);
int test_snapshots(void);
int test_squads(void);
int test_tick_rates(void);
int test_timing(void);
int test_trends(void);
int test_wariness(void);

#endif

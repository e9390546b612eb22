// Usage: test_core [GROUP], or test_core --write-save PATH
#include "fixture.h"
#include "groups.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(void);
    } GROUPS[] = {
        {"crowds", test_crowds},           {"drawing", test_drawing},
        {"events", test_events},           {"explaining", test_explaining},
        {"hashing", test_hashing},         {"host", test_host},
        {"host_needs", test_host_needs},   {"light", test_light},
        {"long_games", test_long_games},   {"memory", test_memory},
        {"naive_meter", test_naive_meter}, {"properties", test_properties},
        {"reasons", test_reasons},         {"recording", test_recording},
        {"replaying", test_replaying},     {"saves", test_saves},
        {"shifting", test_shifting},       {"shortcuts", test_shortcuts},
        {"snapshots", test_snapshots},     {"squads", test_squads},
        {"tick_rates", test_tick_rates},   {"timing", test_timing},
        {"trends", test_trends},           {"wariness", test_wariness},
    };
    if (argc == 3 && strcmp(argv[1], "--write-save") == 0) {
        return !write_fixture(argv[2]);
    }
    int ran = 0, failed = 0;
    for (uint32_t i = 0; i < COUNT(GROUPS); i++) {
        if (argc < 2 || strcmp(argv[1], GROUPS[i].name) == 0) {
            failed += GROUPS[i].run();
            ran++;
        }
    }
    return ran == 0 || failed > 0;
}

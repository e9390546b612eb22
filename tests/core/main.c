// Usage: test_core [GROUP]
#include "groups.h"
#include "support.h"

int main(int argc, char **argv) {
    static const struct {
        const char *name;
        int (*run)(void);
    } GROUPS[] = {
        {"events", test_events},
        {"naive_meter", test_naive_meter},
        {"properties", test_properties},
        {"snapshots", test_snapshots},
    };
    int ran = 0, failed = 0;
    for (uint32_t i = 0; i < COUNT(GROUPS); i++) {
        if (argc < 2 || strcmp(argv[1], GROUPS[i].name) == 0) {
            failed += GROUPS[i].run();
            ran++;
        }
    }
    return ran == 0 || failed > 0;
}

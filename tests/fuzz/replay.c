// Stands in for libFuzzer: runs a target once on each file named, with any compiler.
#include <stdio.h>
#include <stdlib.h>

#include "fuzz/target.h"
#include "robust/town/host.h"

int main(int count, char **paths) {
    static uint8_t bytes[1 << 20];
    for (int i = 1; i < count; i++) {
        FILE *file = fopen(paths[i], "rb");
        REQUIRE(file, "cannot read %s", paths[i]);
        size_t length = fread(bytes, 1, sizeof bytes, file);
        fclose(file);
        fprintf(stderr, "%s\n", paths[i]);
        LLVMFuzzerTestOneInput(bytes, length);
    }
    return count > 1 ? EXIT_SUCCESS : EXIT_FAILURE;
}

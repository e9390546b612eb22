// Puts each point of a skinned surface at the weighted mean of where its joints hold it.
#include "mesh/mesh.h"

#include <stdlib.h>

Skinning cli_begin_skinning(Surface *surface) {
    return (Skinning){surface, cli_zeroed(surface->point_count, 3 * sizeof(double)),
                      cli_zeroed(surface->point_count, sizeof(double))};
}

void cli_add_influence(const Skinning *skinning, size_t point, const Transform *joint, double weight) {
    cli_add_transformed(joint, &skinning->surface->points[3 * point], weight, &skinning->sums[3 * point]);
    skinning->totals[point] += weight;
}

void cli_end_skinning(const Skinning *skinning, const Transform *fallback) {
    for (size_t point = 0; point < skinning->surface->point_count; point++) {
        if (skinning->totals[point] == 0) {
            cli_add_influence(skinning, point, fallback, 1);
        }
        for (size_t i = 3 * point; i < 3 * point + 3; i++) {
            skinning->surface->points[i] = skinning->sums[i] / skinning->totals[point];
        }
    }
    free(skinning->sums);
    free(skinning->totals);
}

// Affine transforms in doubles, so that a long chain of nodes far from the origin is rounded only once.
#include "mesh/mesh.h"

const Transform CLI_IDENTITY = {{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}};

Transform cli_compose(const Transform *outer, const Transform *inner) {
    Transform both;
    for (int row = 0; row < 3; row++) {
        const double *by = outer->rows[row];
        for (int column = 0; column < 4; column++) {
            both.rows[row][column] = by[0] * inner->rows[0][column] + by[1] * inner->rows[1][column] +
                                     by[2] * inner->rows[2][column] + (column == 3 ? by[3] : 0);
        }
    }
    return both;
}

Transform cli_transform_of(const double translation[3], const double rotation[4], const double scale[3]) {
    double x = rotation[0];
    double y = rotation[1];
    double z = rotation[2];
    double w = rotation[3];
    Transform transform = {{{1 - 2 * (y * y + z * z), 2 * (x * y - z * w), 2 * (x * z + y * w), translation[0]},
                            {2 * (x * y + z * w), 1 - 2 * (x * x + z * z), 2 * (y * z - x * w), translation[1]},
                            {2 * (x * z - y * w), 2 * (y * z + x * w), 1 - 2 * (x * x + y * y), translation[2]}}};
    for (int i = 0; i < 9; i++) {
        transform.rows[i / 3][i % 3] *= scale[i % 3];
    }
    return transform;
}

Transform cli_transform_of_columns(const double columns[16]) {
    Transform transform;
    for (int i = 0; i < 12; i++) {
        transform.rows[i % 3][i / 3] = columns[i / 3 * 4 + i % 3];
    }
    return transform;
}

void cli_add_transformed(const Transform *transform, const double point[3], double weight, double sum[3]) {
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->rows[axis];
        sum[axis] += weight * (row[0] * point[0] + row[1] * point[1] + row[2] * point[2] + row[3]);
    }
}

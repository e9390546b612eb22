#include "base/maths.h"

static const double RADIANS_PER_DEGREE = 0.017453292519943295;

// Taylor series in Horner form: cosine from `first` = 1, sine over x from `first` = 2. Good to 45 degrees.
static double taylor(double radians, int first) {
    double sum = 1;
    for (int n = first + 16; n >= first; n -= 2) {
        sum = 1 - sum * radians * radians / (n * (n + 1));
    }
    return sum;
}

double wy_cos_degrees(double degrees) {
    double angle = fabs(degrees);
    angle -= 360 * floor(angle / 360);
    angle = wy_min(angle, 360 - angle);
    double sign = angle > 90 ? -1 : 1;
    angle = wy_min(angle, 180 - angle);
    if (angle <= 45) {
        return sign * taylor(angle * RADIANS_PER_DEGREE, 1);
    }
    double rest = (90 - angle) * RADIANS_PER_DEGREE;
    return sign * rest * taylor(rest, 2);
}

double wy_sin_degrees(double degrees) {
    return wy_cos_degrees(degrees - 90);
}

// The arctangent of a slope from 0 to 1. Halving the angle twice makes the series short.
static double arctangent_degrees(double slope) {
    slope /= 1 + sqrt(1 + slope * slope);
    slope /= 1 + sqrt(1 + slope * slope);
    static const double INVERSE_ODDS[] = {1.0 / 19, 1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11,
                                          1.0 / 9,  1.0 / 7,  1.0 / 5,  1.0 / 3,  1.0};
    double sum = 0;
    for (uint32_t i = 0; i < WY_COUNT(INVERSE_ODDS); i++) {
        sum = INVERSE_ODDS[i] - slope * slope * sum;
    }
    return 4 * slope * sum / RADIANS_PER_DEGREE;
}

double wy_angle_degrees(double y, double x) {
    double across = fabs(x);
    if (y == 0 && across == 0) {
        return 0;
    }
    double angle = y <= across ? arctangent_degrees(y / across) : 90 - arctangent_degrees(across / y);
    return x < 0 ? 180 - angle : angle;
}

double wy_degrees_between(Vec3 a, Vec3 b) {
    return wy_angle_degrees(wy_length(wy_cross(a, b)), wy_dot(a, b));
}

uint64_t wy_hash_bytes(uint64_t hash, const void *bytes, size_t length) {
    const unsigned char *next = bytes;
    for (size_t done = 0; done < length; done += 8) {
        uint64_t word = 0;
        for (size_t i = 0; i < 8 && done + i < length; i++) {
            word |= (uint64_t)next[done + i] << (8 * i);
        }
        hash = wy_hash(hash, word);
    }
    return wy_hash(hash, length);
}

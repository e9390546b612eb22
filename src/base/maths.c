#include "base/maths.h"

#include <string.h>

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

// The arctangent of a slope from 0 to 1: that of the nearest eighth, plus a short series for the small angle between.
static double arctangent_degrees(double slope) {
    static const double OF_EIGHTHS[] = {0,
                                        7.125016348901798,
                                        14.036243467926479,
                                        20.556045219583467,
                                        26.56505117707799,
                                        32.005383208083494,
                                        36.86989764584402,
                                        41.18592516570965,
                                        45};
    int eighths = (int)(slope * 8 + 0.5);
    double z = (8 * slope - eighths) / (8 + slope * eighths);
    double z2 = z * z;
    double z4 = z2 * z2;
    double sum =
        (1 - z2 * (1.0 / 3)) + z4 * ((0.2 - z2 * (1.0 / 7)) + z4 * ((1.0 / 9 - z2 * (1.0 / 11)) + z4 * (1.0 / 13)));
    return OF_EIGHTHS[eighths] + z * (1 / RADIANS_PER_DEGREE) * sum;
}

double wy_angle_degrees(double y, double x) {
    double across = fabs(x);
    if (y == 0 && across == 0) {
        return 0;
    }
    // The eighth of the circle is looked up, since branches on it would often be mispredicted.
    static const double STARTS[] = {0, 90, 180, 90}, SIGNS[] = {1, -1, -1, 1};
    int octant = (y > across) + 2 * (x < 0);
    return STARTS[octant] + SIGNS[octant] * arctangent_degrees(wy_min(y, across) / wy_max(y, across));
}

double wy_degrees_between(Vec3 a, Vec3 b) {
    return wy_angle_degrees(wy_length(wy_cross(a, b)), wy_dot(a, b));
}

static const double LOG_OF_2 = 0.6931471805599453;
enum { FRACTION_BITS = 52, EXPONENT_BIAS = 1023 };

// The exponent's bits give the whole part. The rest is the series of atanh, for a number from 0.75 to 1.5.
static double log_base_2(double number) {
    uint64_t bits;
    memcpy(&bits, &number, sizeof bits);
    int whole = (int)(bits >> FRACTION_BITS) - EXPONENT_BIAS + (int)(bits >> (FRACTION_BITS - 1) & 1);
    bits -= (uint64_t)whole << FRACTION_BITS;
    memcpy(&number, &bits, sizeof bits);
    double z = (number - 1) / (number + 1);
    double sum = 0;
    for (int n = 21; n >= 1; n -= 2) {
        sum = sum * z * z + 1.0 / n;
    }
    return whole + 2 * z * sum / LOG_OF_2;
}

double wy_power(double share, double exponent) {
    double halvings = -log_base_2(share) * exponent;
    if (halvings > 1000) {
        return 0;
    }
    double whole = floor(halvings + 0.5);
    double rest = (whole - halvings) * LOG_OF_2;
    double sum = 1;
    for (int n = 13; n >= 1; n--) {
        sum = 1 + sum * rest / n;
    }
    uint64_t bits = (uint64_t)(EXPONENT_BIAS - (int)whole) << FRACTION_BITS;
    double scale;
    memcpy(&scale, &bits, sizeof scale);
    return sum * scale;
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

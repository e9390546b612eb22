// The part of Microsoft's <math.h> that the core uses. MinGW's C library has the definitions.
#pragma once

#include <emmintrin.h>

#define INFINITY __builtin_inff()
#define NAN __builtin_nanf("")
#define isfinite(x) __builtin_isfinite(x)
#define isinf(x) __builtin_isinf(x)
#define isnan(x) __builtin_isnan(x)
#define signbit(x) __builtin_signbit(x)

double ceil(double);
double copysign(double, double);
double fabs(double);
double floor(double);
float ceilf(float);
float copysignf(float, float);
float fabsf(float);
float floorf(float);
float sqrtf(float);

// MinGW's own sqrt() uses the x87 unit, which rounds twice.
static inline double sqrt(double x) {
    return _mm_cvtsd_f64(_mm_sqrt_pd(_mm_set_sd(x)));
}

// The C library does the rounding, but never sees or supplies a decimal point, which depends on the locale.
#include "file/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { KEPT_DIGITS = 780, EXACT_DIGITS = 15, EXACT_POWER = 22, HUGE_EXPONENT = 100000000 };

// digits x 10^exponent
typedef struct Decimal {
    char digits[KEPT_DIGITS + 16];
    int count;
    int exponent;
} Decimal;

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static const char *scan_digits(const char *text, bool fraction, Decimal *decimal) {
    for (; is_digit(*text); text++) {
        decimal->exponent -= fraction;
        if (decimal->count == KEPT_DIGITS) {
            decimal->exponent++;
        } else if (decimal->count > 0 || *text != '0') {
            decimal->digits[decimal->count++] = *text;
        }
    }
    return text;
}

static const char *scan_exponent(const char *text, Decimal *decimal) {
    if (*text != 'e' && *text != 'E') {
        return text;
    }
    const char *at = text + 1 + (text[1] == '-' || text[1] == '+');
    if (!is_digit(*at)) {
        return text;
    }
    int exponent = 0;
    for (; is_digit(*at); at++) {
        exponent = exponent < HUGE_EXPONENT ? exponent * 10 + (*at - '0') : exponent;
    }
    decimal->exponent += text[1] == '-' ? -exponent : exponent;
    return at;
}

static double value_of(Decimal *decimal) {
    if (decimal->count > EXACT_DIGITS || abs(decimal->exponent) > EXACT_POWER) {
        snprintf(decimal->digits + decimal->count, sizeof decimal->digits - (size_t)decimal->count, "e%d",
                 decimal->exponent);
        return strtod(decimal->digits, NULL);
    }
    // Both operands are exact, so one operation rounds correctly.
    double whole = 0;
    double power = 1;
    for (int i = 0; i < decimal->count; i++) {
        whole = whole * 10 + (decimal->digits[i] - '0');
    }
    for (int i = 0; i < abs(decimal->exponent); i++) {
        power *= 10;
    }
    return decimal->exponent < 0 ? whole / power : whole * power;
}

const char *wy_scan_number(const char *text, double *value) {
    const char *at = text + (*text == '-' || *text == '+');
    if (!is_digit(at[*at == '.'])) {
        return NULL;
    }
    Decimal decimal;
    decimal.count = decimal.exponent = 0;
    at = scan_digits(at, false, &decimal);
    if (*at == '.') {
        at = scan_digits(at + 1, true, &decimal);
    }
    at = scan_exponent(at, &decimal);
    double size = value_of(&decimal);
    *value = *text == '-' && size != 0 ? -size : size;
    return at;
}

bool wy_scan_whole(const char *text, uint64_t *value) {
    *value = 0;
    const char *at = text;
    for (; is_digit(*at); at++) {
        uint64_t digit = (uint64_t)(*at - '0');
        if (*value > (UINT64_MAX - digit) / 10) {
            return false;
        }
        *value = *value * 10 + digit;
    }
    return at > text && !*at;
}

static void decimal_of(double size, int precision, Decimal *decimal) {
    char printed[64];
    snprintf(printed, sizeof printed, "%.*e", precision - 1, size);
    const char *at = printed;
    for (decimal->count = 0; *at && *at != 'e'; at++) {
        if (is_digit(*at)) {
            decimal->digits[decimal->count++] = *at;
        }
    }
    while (decimal->count > 1 && decimal->digits[decimal->count - 1] == '0') {
        decimal->count--;
    }
    decimal->exponent = 1 - decimal->count;
    scan_exponent(at, decimal);
}

static NumberText format_decimal(const Decimal *decimal, bool negative) {
    static const char zeros[] = "000000000000000";
    NumberText result = {"-"};
    char *out = result.text + negative;
    size_t room = sizeof result.text - 1;
    const char *digits = decimal->digits;
    int count = decimal->count;
    int point = count + decimal->exponent;
    if (point > 15 || point < -6) {
        snprintf(out, room, "%c%s%.*se%d", digits[0], count > 1 ? "." : "", count - 1, digits + 1, point - 1);
    } else if (point <= 0) {
        snprintf(out, room, "0.%.*s%.*s", -point, zeros, count, digits);
    } else if (point >= count) {
        snprintf(out, room, "%.*s%.*s", count, digits, point - count, zeros);
    } else {
        snprintf(out, room, "%.*s.%.*s", point, digits, count - point, digits + point);
    }
    return result;
}

NumberText wy_number_text(double value) {
    if (!isfinite(value)) {
        return (NumberText){"null"};
    }
    Decimal decimal = {0};
    for (int precision = EXACT_DIGITS; precision <= DBL_DECIMAL_DIG; precision++) {
        decimal_of(fabs(value), precision, &decimal);
        if (value_of(&decimal) == fabs(value)) {
            break;
        }
    }
    return format_decimal(&decimal, value < 0);
}

NumberText wy_rounded_text(double value) {
    if (!(fabs(value) < 1e12)) {
        return wy_number_text(value);
    }
    unsigned long long millionths =
        (unsigned long long)(fabs(value) * 1e6 + 0.5); // NOLINT(bugprone-incorrect-roundings)
    NumberText result;
    int length = snprintf(result.text, sizeof result.text, "%s%llu.%06llu", value < 0 && millionths ? "-" : "",
                          millionths / 1000000, millionths % 1000000);
    while (result.text[length - 1] == '0') {
        length--;
    }
    result.text[length - (result.text[length - 1] == '.')] = 0;
    return result;
}

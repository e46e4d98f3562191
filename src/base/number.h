/* Decimal numbers, read the same way in every locale, and the bits of floats. */
#ifndef BASE_NUMBER_H
#define BASE_NUMBER_H

#include <stdint.h>
#include <string.h>

double scale_by_power_of_ten(double value, int exponent);

/* Reads digits, a fraction and an exponent, any of which may be missing, and no sign. Returns where it stopped. */
const char *read_decimal(const char *text, double *value);

static inline uint32_t float_to_bits(float value)
{
    uint32_t bits;
    memcpy(&bits, &value, sizeof bits);
    return bits;
}

static inline float float_from_bits(uint32_t bits)
{
    float value;
    memcpy(&value, &bits, sizeof value);
    return value;
}

#endif

#include "base/number.h"

#include "base/arena.h"
#include "base/names.h"

#include <math.h>
#include <stdlib.h>

enum { LARGEST_EXPONENT = 9999 };

double scale_by_power_of_ten(double value, int exponent)
{
    static const double EXACT[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                   1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};
    if (value == 0)
        return value;
    double power = abs(exponent) < COUNT_OF(EXACT) ? EXACT[abs(exponent)] : pow(10, abs(exponent));
    return exponent < 0 ? value / power : value * power;
}

static const char *read_exponent(const char *text, int *exponent)
{
    if (ascii_lower(*text) != 'e')
        return text;
    const char *at = text + 1 + (text[1] == '+' || text[1] == '-');
    if (!ascii_is_digit(*at))
        return text;
    int magnitude = 0;
    for (; ascii_is_digit(*at); at++)
        magnitude = MIN(magnitude * 10 + (*at - '0'), LARGEST_EXPONENT);
    *exponent += text[1] == '-' ? -magnitude : magnitude;
    return at;
}

const char *read_decimal(const char *text, double *value)
{
    uint64_t digits = 0;
    int exponent = 0;
    for (bool fraction = false;; text++) {
        if (*text == '.' && !fraction) {
            fraction = true;
        } else if (!ascii_is_digit(*text)) {
            break;
        } else if (digits < UINT64_MAX / 10 - 1) {
            digits = digits * 10 + (uint64_t)(*text - '0');
            exponent -= fraction;
        } else {
            exponent += !fraction;
        }
    }
    text = read_exponent(text, &exponent);
    *value = scale_by_power_of_ten((double)digits, exponent);
    return text;
}

#include "base/buffer.h"

#include "base/number.h"

#include <float.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>

enum { SMALLEST_CAPACITY = 256, LONGEST_PLAIN_INTEGER = 9, MOST_LEADING_ZEROS = 5 };

void buffer_reserve(Buffer *buffer, size_t more)
{
    if (more < buffer->capacity - buffer->size)
        return;
    size_t capacity = MAX(MAX(buffer->capacity * 2, SMALLEST_CAPACITY), buffer->size + more + 1);
    buffer->data = arena_grow(buffer->arena, buffer->data, buffer->capacity, capacity);
    buffer->capacity = capacity;
}

/* Writes the digits so that they stop at `end`, and returns their start. */
static char *write_digits(char *end, unsigned long long value)
{
    do
        *--end = (char)('0' + value % 10);
    while (value /= 10);
    return end;
}

void buffer_integer(Buffer *buffer, long long value)
{
    char digits[24], *end = digits + sizeof digits;
    char *start = write_digits(end, value < 0 ? 0 - (unsigned long long)value : (unsigned long long)value);
    if (value < 0)
        *--start = '-';
    buffer_bytes(buffer, start, (size_t)(end - start));
}

/* Finds the shortest integer whose product with ten to the `exponent` rounds to a positive, finite `value`. */
static unsigned long long shortest_digits(float value, int *exponent)
{
    int first = (int)floor(log10((double)value));
    double digits = 0;
    for (*exponent = first; *exponent >= first - FLT_DECIMAL_DIG; --*exponent) {
        digits = nearbyint(scale_by_power_of_ten(value, -*exponent));
        if ((float)scale_by_power_of_ten(digits, *exponent) == value)
            break;
    }
    unsigned long long whole = (unsigned long long)digits;
    for (; whole % 10 == 0; whole /= 10)
        ++*exponent;
    return whole;
}

static void write_decimal(Buffer *buffer, const char *digits, int count, int exponent)
{
    int point = count + exponent; /* digits before the decimal point */
    if (point > LONGEST_PLAIN_INTEGER || point < -MOST_LEADING_ZEROS) {
        write_decimal(buffer, digits, count, 1 - count);
        buffer_char(buffer, 'e');
        buffer_integer(buffer, point - 1);
    } else if (exponent >= 0) {
        buffer_bytes(buffer, digits, (size_t)count);
        buffer_bytes(buffer, "000000000", (size_t)exponent);
    } else if (point > 0) {
        buffer_bytes(buffer, digits, (size_t)point);
        buffer_char(buffer, '.');
        buffer_bytes(buffer, digits + point, (size_t)-exponent);
    } else {
        buffer_bytes(buffer, "0.00000", 2 + (size_t)-point);
        buffer_bytes(buffer, digits, (size_t)count);
    }
}

void buffer_float(Buffer *buffer, float value)
{
    if (isnan(value)) {
        buffer_text(buffer, "nan");
        return;
    }
    if (signbit(value))
        buffer_char(buffer, '-');
    value = fabsf(value);
    if (isinf(value)) {
        buffer_text(buffer, "inf");
    } else if (value < 1 << FLT_MANT_DIG && value == (float)(int)value) {
        buffer_integer(buffer, (int)value);
    } else {
        int exponent;
        char digits[24], *end = digits + sizeof digits;
        const char *start = write_digits(end, shortest_digits(value, &exponent));
        write_decimal(buffer, start, (int)(end - start), exponent);
    }
}

void buffer_format(Buffer *buffer, const char *format, ...)
{
    for (size_t length = 0;;) {
        buffer_reserve(buffer, length);
        size_t room = buffer->capacity - buffer->size;
        va_list arguments;
        va_start(arguments, format);
        length = (size_t)vsnprintf(buffer->data + buffer->size, room, format, arguments);
        va_end(arguments);
        if (length < room) {
            buffer->size += length;
            return;
        }
    }
}

void buffer_patch_u32(Buffer *buffer, size_t offset, uint32_t value)
{
    const unsigned char bytes[] = {LITTLE_ENDIAN_BYTES(value)};
    memcpy(buffer->data + offset, bytes, sizeof bytes);
}

char *buffer_string(Buffer *buffer)
{
    buffer_reserve(buffer, 0);
    buffer->data[buffer->size] = 0;
    return buffer->data;
}

efg_blob buffer_blob(Buffer *buffer)
{
    const char *contents = buffer_string(buffer);
    char *copy = memory_resize(&buffer->arena->allocator, NULL, buffer->size + 1);
    if (!copy)
        longjmp(*buffer->arena->escape, ESCAPE_OUT_OF_MEMORY);
    return (efg_blob){memcpy(copy, contents, buffer->size + 1), buffer->size, buffer->arena->allocator};
}

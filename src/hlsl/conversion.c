/* Which types convert to which, and what each conversion costs when an overload is chosen. */
#include "hlsl/data_type.h"

#include <math.h>

static bool is_flat(const DataType *type)
{
    return type->rows == 1 || type->columns == 1;
}

static Fit numeric_fit(const DataType *from, const DataType *to)
{
    if (from->size == 1 || to->size == 1)
        return from->size == to->size ? FIT_WHOLE : from->size == 1 ? FIT_SPREAD : FIT_TRUNCATED;
    if (from->form == FORM_MATRIX && to->form == FORM_MATRIX) {
        if (from->rows < to->rows || from->columns < to->columns)
            return FIT_NONE;
        return from->size == to->size ? FIT_WHOLE : FIT_TRUNCATED;
    }
    if (from->size == to->size)
        return FIT_WHOLE;
    return from->size > to->size && is_flat(from) && is_flat(to) ? FIT_TRUNCATED : FIT_NONE;
}

/* A plain `sampler` serves as any sampler, but not the other way round. */
static bool object_fits(const DataType *from, const DataType *to)
{
    if (from->form == FORM_NULL)
        return to->object != EFG_TYPE_STRING;
    if (from->object == EFG_TYPE_SAMPLER)
        return is_sampler_type(to->object);
    if (is_texture_type(from->object) && is_texture_type(to->object))
        return from->object == to->object || from->object == EFG_TYPE_TEXTURE || to->object == EFG_TYPE_TEXTURE;
    return same_type(from, to);
}

static Fit aggregate_fit(const DataType *from, const DataType *to)
{
    if (from->has_objects || to->has_objects) {
        bool are_arrays = from->form == FORM_ARRAY && to->form == FORM_ARRAY && from->count == to->count;
        if (are_arrays)
            return type_fit(from->element, to->element);
        return is_numeric(from) && from->size == 1 && to->form == FORM_STRUCT ? FIT_CAST_ONLY : FIT_NONE;
    }
    if (!is_numeric(from) && !is_numeric(to) && from->size == to->size && kinds_of_number(from) == kinds_of_number(to))
        return FIT_WHOLE;
    return from->size >= to->size || (is_numeric(from) && from->size == 1) ? FIT_CAST_ONLY : FIT_NONE;
}

Fit type_fit(const DataType *from, const DataType *to)
{
    if (is_numeric(from) && is_numeric(to))
        return numeric_fit(from, to);
    if (from->form == FORM_ERROR || to->form == FORM_ERROR || same_type(from, to))
        return FIT_WHOLE;
    if (from->form == FORM_VOID || to->form == FORM_VOID)
        return FIT_NONE;
    if (to->form == FORM_OBJECT && (from->form == FORM_OBJECT || from->form == FORM_NULL))
        return object_fits(from, to) ? FIT_WHOLE : FIT_NONE;
    for (const DataType *base = from; base && base->form == FORM_STRUCT; base = base->record->base)
        if (base == to)
            return FIT_WHOLE;
    return aggregate_fit(from, to);
}

/* Each outweighs any number of the one before. */
#define COST_WIDENING 1ULL
#define COST_SPREADING (1ULL << 12)
#define COST_CHANGING (1ULL << 24)
#define COST_TRUNCATING (1ULL << 36)

static uint64_t scalar_cost(Scalar from, Scalar to)
{
    if (from == to || (from == SCALAR_LITERAL_INT && to == SCALAR_INT))
        return 0;
    if (from == SCALAR_BOOL || to == SCALAR_BOOL || is_real(from) != is_real(to))
        return COST_CHANGING;
    return to > from || !is_real(from) ? COST_WIDENING : COST_CHANGING;
}

uint64_t conversion_cost(const DataType *from, const DataType *to)
{
    if (!is_numeric(from) || !is_numeric(to))
        return same_type(from, to) ? 0 : COST_CHANGING;
    uint64_t cost = scalar_cost(from->scalar, to->scalar);
    if (from->size != to->size)
        return cost + (from->size < to->size ? COST_SPREADING : COST_TRUNCATING);
    return from->size > 1 && from->form != to->form ? cost + COST_WIDENING : cost;
}

double wrap_to_32_bits(double number, Scalar scalar)
{
    const double range = 4294967296.0;
    double lowest = scalar == SCALAR_UINT ? 0 : -range / 2;
    if (scalar == SCALAR_LITERAL_INT || (number >= lowest && number < lowest + range))
        return number;
    double rest = isfinite(number) ? fmod(number, range) : 0;
    return rest < lowest ? rest + range : rest >= lowest + range ? rest - range : rest;
}

Scalar common_scalar(Scalar a, Scalar b)
{
    Scalar low = MIN(a, b), high = MAX(a, b);
    return high == SCALAR_LITERAL_FLOAT && low != high && low != SCALAR_LITERAL_INT ? SCALAR_FLOAT : high;
}

const DataType *common_shape(const DataType *a, const DataType *b)
{
    if (a->size == 1 || b->size == 1)
        return a->size > b->size || (a->size == b->size && a->form > b->form) ? a : b;
    if (numeric_fit(b, a) != FIT_NONE)
        return a;
    return numeric_fit(a, b) != FIT_NONE ? b : NULL;
}

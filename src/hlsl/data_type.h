/* The types of the language, and the rules by which one becomes another.
 *
 * A value of any type is a flat list of `size` components, in the order of an initialiser. */
#ifndef HLSL_DATA_TYPE_H
#define HLSL_DATA_TYPE_H

#include "base/job.h"
#include "base/names.h"
#include "effect/type.h"

/* In rising rank. A number with no suffix is literal: it takes the precision of whatever it meets. */
typedef enum Scalar {
    SCALAR_BOOL,
    SCALAR_LITERAL_INT,
    SCALAR_INT,
    SCALAR_UINT,
    SCALAR_LITERAL_FLOAT,
    SCALAR_HALF,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_COUNT
} Scalar;

typedef enum Form {
    FORM_SCALAR,
    FORM_VECTOR,
    FORM_MATRIX,
    FORM_ARRAY,
    FORM_STRUCT,
    FORM_OBJECT,
    FORM_NULL, /* of NULL alone */
    FORM_VOID,
    FORM_ERROR /* of what has been reported already: it fits anywhere */
} Form;

typedef enum Order { ORDER_UNSET, ORDER_ROWS, ORDER_COLUMNS } Order;

typedef struct DataType DataType;
typedef struct Function Function;

typedef struct Semantic {
    const Name *name; /* null if none */
    SourcePos pos;
    bool centroid;
} Semantic;

typedef struct Field {
    const Name *name;
    const DataType *type;
    Semantic semantic;
    SourcePos pos;
    int offset; /* in components */
} Field;

typedef struct Record {
    LIST(Field) fields;
    Names index;           /* of a long list of fields: a name's id is its place there */
    Function *methods;     /* linked by `next` */
    const DataType *base;  /* whose fields come first */
    unsigned kinds;        /* see kinds_of_number */
    bool is_complete;      /* its closing brace has been read */
    bool is_relied_on;     /* see rely_on_size */
    const Type *reflected; /* null until it is needed */
} Record;

struct DataType {
    Form form;
    Scalar scalar;     /* of a number, vector or matrix */
    Order order;       /* of a matrix */
    int rows, columns; /* 1 by n for a vector */
    int size, slots;   /* slots as in effect/type.h */
    int count;         /* of an array; 0 until its initialiser says */
    int depth;         /* of arrays and structs within each other */
    bool has_objects;
    bool is_foreign;         /* it is or holds an object of Direct3D 10, which effects pass over */
    efg_type object;         /* void for a foreign one */
    const DataType *element; /* of an array; for a texture object, what it holds */
    const char *name;        /* of an object or a struct; may be null */
    Record *record;          /* of a struct */
    int coordinates;         /* of a texture object: how many address a texel */
};

enum { MAX_TYPE_DEPTH = 64, NUMERIC_SHAPES = 5 + 3 * 16 };

/* Each numeric type is made once. Start one as {.arena = arena}. */
typedef struct DataTypes {
    Arena *arena;
    const DataType *numeric[SCALAR_COUNT][NUMERIC_SHAPES];
} DataTypes;

extern const DataType ERROR_TYPE, VOID_TYPE, NULL_TYPE;

const DataType *scalar_type(DataTypes *types, Scalar scalar);
const DataType *vector_type(DataTypes *types, Scalar scalar, int width);
const DataType *matrix_type(DataTypes *types, Scalar scalar, int rows, int columns, Order order);
const DataType *object_type(efg_type object);

/* The same shape, of other numbers. */
const DataType *with_scalar(DataTypes *types, const DataType *type, Scalar scalar);

/* Null past MAX_TYPE_SIZE or MAX_TYPE_DEPTH. */
const DataType *array_type(DataTypes *types, const DataType *element, int count);

/* Gives a matrix, or an array of them, an order. Unless `forced`, one that it has already stays. */
const DataType *with_order(DataTypes *types, const DataType *type, Order order, bool forced);

DataType *new_struct_type(DataTypes *types, const char *name);

/* False past MAX_TYPE_SIZE or MAX_TYPE_DEPTH. */
bool add_field(DataTypes *types, DataType *type, Field field);
const Field *find_field(const DataType *type, const Name *name);

/* The type that the language gives this name, such as float3x4 or sampler2D; or null. */
const DataType *builtin_type(DataTypes *types, const Name *name);

static inline bool is_numeric(const DataType *type)
{
    return type->form <= FORM_MATRIX;
}

static inline bool is_real(Scalar scalar)
{
    return scalar >= SCALAR_LITERAL_FLOAT;
}

static inline const DataType *innermost_element(const DataType *type)
{
    while (type->form == FORM_ARRAY)
        type = type->element;
    return type;
}

/* A struct can be named before its end. Once something depends on its size, it may get no more fields. */
static inline void rely_on_size(const DataType *type)
{
    if (type->record)
        type->record->is_relied_on = true;
}

/* What reading a texture object gives. */
static inline const DataType *texel_type(DataTypes *types, const DataType *texture)
{
    return texture->element ? texture->element : vector_type(types, SCALAR_FLOAT, 4);
}

/* A matrix's order makes no difference. */
bool same_type(const DataType *a, const DataType *b);

/* Here it does. */
static inline bool same_layout(const DataType *a, const DataType *b)
{
    return a == b || (same_type(a, b) && a->slots == b->slots);
}

const char *type_spelling(Arena *arena, const DataType *type);

/* Null for no name. */
const char *copy_name(Arena *arena, const Name *name);

/* The type as an effect shows it, in `arena`, which must always be the same. */
const Type *reflected_type(Arena *arena, const DataType *type);

static inline efg_type reflected_scalar(Scalar scalar)
{
    return is_real(scalar) ? EFG_TYPE_FLOAT : scalar == SCALAR_BOOL ? EFG_TYPE_BOOL : EFG_TYPE_INT;
}

/* A bit for each of bool, int and float that a type holds. */
static inline unsigned kinds_of_number(const DataType *type)
{
    type = innermost_element(type);
    return type->form == FORM_STRUCT ? type->record->kinds : 1U << reflected_scalar(type->scalar);
}

/* Walks the numbers, vectors, matrices and objects that a type is made of, which counts as work of the job at `pos`. */
typedef void LeafVisitor(void *data, const DataType *leaf, int offset);
void visit_leaves(Job *job, SourcePos pos, const DataType *type, int offset, LeafVisitor *visit, void *data);

/* ---- Conversions ---- */

typedef enum Fit { FIT_NONE, FIT_CAST_ONLY, FIT_TRUNCATED, FIT_SPREAD, FIT_WHOLE } Fit;

Fit type_fit(const DataType *from, const DataType *to);

/* What choosing an overload holds against an implicit conversion; 0 for none at all. */
uint64_t conversion_cost(const DataType *from, const DataType *to);

/* A whole number as 32 bits would hold it. A literal has more. */
double wrap_to_32_bits(double number, Scalar scalar);

Scalar common_scalar(Scalar a, Scalar b);

/* The shape in which two numeric values meet, with the numbers of one of them; null if there is none. */
const DataType *common_shape(const DataType *a, const DataType *b);

/* The component of `from` that component `index` of `to` is made of. */
static inline int source_component(const DataType *from, const DataType *to, int index)
{
    if (from->size == 1)
        return 0;
    if (from->form == FORM_MATRIX && to->form == FORM_MATRIX)
        return index / to->columns * from->columns + index % to->columns;
    return index;
}

#endif

/* Making, naming and walking types. */
#include "hlsl/data_type.h"

const DataType ERROR_TYPE = {.form = FORM_ERROR, .size = 1, .name = "an unknown type"};
const DataType VOID_TYPE = {.form = FORM_VOID, .name = "void"};
const DataType NULL_TYPE = {.form = FORM_NULL, .size = 1, .has_objects = true, .name = "NULL"};

#define OBJECT(spelling, kind, coordinate_count) \
    { \
        .form = FORM_OBJECT, .size = 1, .has_objects = true, .is_foreign = EFG_TYPE_##kind == EFG_TYPE_VOID, \
        .object = EFG_TYPE_##kind, .name = spelling, .coordinates = coordinate_count \
    }

/* The first row of each kind gives its usual spelling. */
static const DataType OBJECT_TYPES[] = {
    OBJECT("string", STRING, 0),
    OBJECT("texture", TEXTURE, 0),
    OBJECT("texture1D", TEXTURE_1D, 1),
    OBJECT("texture2D", TEXTURE_2D, 2),
    OBJECT("texture3D", TEXTURE_3D, 3),
    OBJECT("textureCUBE", TEXTURE_CUBE, 3),
    OBJECT("sampler", SAMPLER, 0),
    OBJECT("sampler1D", SAMPLER_1D, 0),
    OBJECT("sampler2D", SAMPLER_2D, 0),
    OBJECT("sampler3D", SAMPLER_3D, 0),
    OBJECT("samplerCUBE", SAMPLER_CUBE, 0),
    OBJECT("PixelShader", PIXEL_SHADER, 0),
    OBJECT("VertexShader", VERTEX_SHADER, 0),
    OBJECT("Texture1D", TEXTURE_1D, 1),
    OBJECT("Texture2D", TEXTURE_2D, 2),
    OBJECT("Texture3D", TEXTURE_3D, 3),
    OBJECT("TextureCube", TEXTURE_CUBE, 3),
    OBJECT("SamplerState", SAMPLER, 0),
    OBJECT("SamplerComparisonState", VOID, 0),
    OBJECT("Texture1DArray", VOID, 2),
    OBJECT("Texture2DArray", VOID, 3),
    OBJECT("Texture2DMS", VOID, 2),
    OBJECT("Texture2DMSArray", VOID, 3),
    OBJECT("TextureCubeArray", VOID, 4),
    OBJECT("Buffer", VOID, 1),
    OBJECT("StructuredBuffer", VOID, 1),
    OBJECT("ByteAddressBuffer", VOID, 1),
    OBJECT("AppendStructuredBuffer", VOID, 1),
    OBJECT("ConsumeStructuredBuffer", VOID, 1),
    OBJECT("RWBuffer", VOID, 1),
    OBJECT("RWStructuredBuffer", VOID, 1),
    OBJECT("RWByteAddressBuffer", VOID, 1),
    OBJECT("RWTexture1D", VOID, 1),
    OBJECT("RWTexture1DArray", VOID, 2),
    OBJECT("RWTexture2D", VOID, 2),
    OBJECT("RWTexture2DArray", VOID, 3),
    OBJECT("RWTexture3D", VOID, 3),
    OBJECT("InputPatch", VOID, 1),
    OBJECT("OutputPatch", VOID, 1),
    OBJECT("PointStream", VOID, 1),
    OBJECT("LineStream", VOID, 1),
    OBJECT("TriangleStream", VOID, 1),
    OBJECT("BlendState", VOID, 0),
    OBJECT("DepthStencilState", VOID, 0),
    OBJECT("RasterizerState", VOID, 0),
    OBJECT("DepthStencilView", VOID, 0),
    OBJECT("RenderTargetView", VOID, 0),
    OBJECT("GeometryShader", VOID, 0),
    OBJECT("HullShader", VOID, 0),
    OBJECT("DomainShader", VOID, 0),
    OBJECT("ComputeShader", VOID, 0),
    OBJECT("stateblock", VOID, 0),
    OBJECT("pixelfragment", VOID, 0),
    OBJECT("vertexfragment", VOID, 0),
};

static const char SCALAR_SPELLINGS[SCALAR_COUNT][8] = {
    [SCALAR_BOOL] = "bool",   [SCALAR_LITERAL_INT] = "int",     [SCALAR_INT] = "int",
    [SCALAR_UINT] = "uint",   [SCALAR_LITERAL_FLOAT] = "float", [SCALAR_HALF] = "half",
    [SCALAR_FLOAT] = "float", [SCALAR_DOUBLE] = "double"};

/* Fields up to this many are searched one by one. */
enum { FEW_FIELDS = 32 };

enum { STEPS_PER_VISIT = 2 };

static const DataType *numeric_type(DataTypes *types, int shape, Form form, Scalar scalar, int rows, int columns,
                                    Order order)
{
    DataType *type = NEW(types->arena, DataType);
    *type = (DataType){.form = form, .scalar = scalar, .order = order, .rows = rows, .columns = columns};
    type->size = rows * columns;
    type->slots = form == FORM_MATRIX && order != ORDER_ROWS ? columns : rows;
    return types->numeric[scalar][shape] = type;
}

const DataType *scalar_type(DataTypes *types, Scalar scalar)
{
    const DataType *type = types->numeric[scalar][0];
    return type ? type : numeric_type(types, 0, FORM_SCALAR, scalar, 1, 1, ORDER_UNSET);
}

const DataType *vector_type(DataTypes *types, Scalar scalar, int width)
{
    const DataType *type = types->numeric[scalar][width];
    return type ? type : numeric_type(types, width, FORM_VECTOR, scalar, 1, width, ORDER_UNSET);
}

const DataType *matrix_type(DataTypes *types, Scalar scalar, int rows, int columns, Order order)
{
    int shape = 4 + (int)order * 16 + (rows - 1) * 4 + columns;
    const DataType *type = types->numeric[scalar][shape];
    return type ? type : numeric_type(types, shape, FORM_MATRIX, scalar, rows, columns, order);
}

const DataType *object_type(efg_type object)
{
    const DataType *type = OBJECT_TYPES;
    while (type->object != object)
        type++;
    return type;
}

const DataType *with_scalar(DataTypes *types, const DataType *type, Scalar scalar)
{
    if (type->scalar == scalar)
        return type;
    if (type->form == FORM_MATRIX)
        return matrix_type(types, scalar, type->rows, type->columns, type->order);
    return type->form == FORM_VECTOR ? vector_type(types, scalar, type->columns) : scalar_type(types, scalar);
}

const DataType *array_type(DataTypes *types, const DataType *element, int count)
{
    if (element->form == FORM_ERROR)
        return element;
    if (count > MAX_TYPE_SIZE / MAX(element->size, 1) || element->depth >= MAX_TYPE_DEPTH)
        return NULL;
    rely_on_size(element);
    DataType *type = NEW(types->arena, DataType);
    *type = (DataType){.form = FORM_ARRAY,
                       .size = element->size * count,
                       .slots = element->slots * count,
                       .count = count,
                       .depth = element->depth + 1,
                       .has_objects = element->has_objects,
                       .is_foreign = element->is_foreign,
                       .element = element};
    return type;
}

const DataType *with_order(DataTypes *types, const DataType *type, Order order, bool forced)
{
    if (type->form == FORM_MATRIX && (forced || type->order == ORDER_UNSET))
        return matrix_type(types, type->scalar, type->rows, type->columns, order);
    if (type->form != FORM_ARRAY)
        return type;
    const DataType *element = with_order(types, type->element, order, forced);
    return element == type->element ? type : array_type(types, element, type->count);
}

DataType *new_struct_type(DataTypes *types, const char *name)
{
    DataType *type = NEW(types->arena, DataType);
    *type = (DataType){.form = FORM_STRUCT, .depth = 1, .name = name, .record = NEW(types->arena, Record)};
    type->record->index.arena = types->arena;
    return type;
}

bool add_field(DataTypes *types, DataType *type, Field field)
{
    Record *record = type->record;
    if (type->size + field.type->size > MAX_TYPE_SIZE || field.type->depth >= MAX_TYPE_DEPTH)
        return false;
    rely_on_size(field.type);
    field.offset = type->size;
    type->size += field.type->size;
    type->slots += field.type->slots;
    type->depth = MAX(type->depth, field.type->depth + 1);
    type->has_objects |= field.type->has_objects;
    record->kinds |= kinds_of_number(field.type);
    type->is_foreign |= field.type->is_foreign;
    LIST_PUSH(types->arena, record->fields, field);
    while (record->fields.count > FEW_FIELDS && record->index.count < record->fields.count) {
        const Name *name = record->fields.items[record->index.count].name;
        names_intern(&record->index, name->text, (size_t)name->length);
    }
    return true;
}

const Field *find_field(const DataType *type, const Name *name)
{
    const Record *record = type->record;
    if (record->fields.count > FEW_FIELDS) {
        const Name *entry = names_find(&record->index, name->text, (size_t)name->length);
        return entry ? &record->fields.items[entry->id] : NULL;
    }
    for (int i = 0; i < record->fields.count; i++)
        if (record->fields.items[i].name == name)
            return &record->fields.items[i];
    return NULL;
}

static bool is_dimension(char character)
{
    return character >= '1' && character <= '4';
}

/* `shape` is what follows the scalar's name: "", "3" or "3x4". */
static const DataType *shaped_type(DataTypes *types, Scalar scalar, const char *shape)
{
    if (!shape[0])
        return scalar_type(types, scalar);
    if (is_dimension(shape[0]) && !shape[1])
        return vector_type(types, scalar, shape[0] - '0');
    if (is_dimension(shape[0]) && shape[1] == 'x' && is_dimension(shape[2]) && !shape[3])
        return matrix_type(types, scalar, shape[0] - '0', shape[2] - '0', ORDER_UNSET);
    return NULL;
}

/* The names that Direct3D 8's effects had, which may be in any letter case. */
static const DataType *legacy_type(DataTypes *types, const char *text)
{
    static const efg_type objects[] = {EFG_TYPE_STRING, EFG_TYPE_TEXTURE, EFG_TYPE_PIXEL_SHADER,
                                       EFG_TYPE_VERTEX_SHADER};
    if (same_word(text, "float"))
        return scalar_type(types, SCALAR_FLOAT);
    if (same_word(text, "dword"))
        return scalar_type(types, SCALAR_UINT);
    if (same_word(text, "vector"))
        return vector_type(types, SCALAR_FLOAT, 4);
    if (same_word(text, "matrix"))
        return matrix_type(types, SCALAR_FLOAT, 4, 4, ORDER_UNSET);
    for (int i = 0; i < COUNT_OF(objects); i++)
        if (same_word(text, object_type(objects[i])->name))
            return object_type(objects[i]);
    return NULL;
}

const DataType *builtin_type(DataTypes *types, const Name *name)
{
    const char *text = name->text;
    for (Scalar scalar = 0; scalar < SCALAR_COUNT; scalar++) {
        const char *spelling = SCALAR_SPELLINGS[scalar];
        if (text[0] == spelling[0] && scalar != SCALAR_LITERAL_INT && scalar != SCALAR_LITERAL_FLOAT &&
            strncmp(text, spelling, strlen(spelling)) == 0)
            return shaped_type(types, scalar, text + strlen(spelling));
    }
    for (const DataType *type = OBJECT_TYPES; type < OBJECT_TYPES + COUNT_OF(OBJECT_TYPES); type++)
        if (text[0] == type->name[0] && strcmp(text, type->name) == 0)
            return type;
    return legacy_type(types, text);
}

bool same_type(const DataType *a, const DataType *b)
{
    if (a == b)
        return true;
    if (a->form != b->form)
        return false;
    if (a->form == FORM_ARRAY)
        return a->count == b->count && same_type(a->element, b->element);
    if (a->form == FORM_OBJECT)
        return a->object == b->object && (!a->is_foreign || a->name == b->name);
    return is_numeric(a) && a->scalar == b->scalar && a->rows == b->rows && a->columns == b->columns;
}

const char *type_spelling(Arena *arena, const DataType *type)
{
    const char *scalar = SCALAR_SPELLINGS[type->scalar];
    switch (type->form) {
    case FORM_SCALAR:
        return scalar;
    case FORM_VECTOR:
        return arena_format(arena, "%s%d", scalar, type->columns);
    case FORM_MATRIX:
        return arena_format(arena, "%s%dx%d", scalar, type->rows, type->columns);
    case FORM_STRUCT:
        return arena_format(arena, "struct %s", type->name ? type->name : "<unnamed>");
    case FORM_ARRAY: {
        const char *text = type_spelling(arena, innermost_element(type));
        for (; type->form == FORM_ARRAY; type = type->element)
            text = arena_format(arena, "%s[%d]", text, type->count);
        return text;
    }
    default:
        return type->name;
    }
}

const char *copy_name(Arena *arena, const Name *name)
{
    return name ? arena_string(arena, name->text, (size_t)name->length) : NULL;
}

static const Type *reflected_struct(Arena *arena, const DataType *type)
{
    Member *members = NEW_ARRAY(arena, Member, type->record->fields.count);
    int count = 0;
    for (int i = 0; i < type->record->fields.count; i++) {
        const Field *field = &type->record->fields.items[i];
        if (field->type->size)
            members[count++] = (Member){.name = copy_name(arena, field->name),
                                        .semantic = copy_name(arena, field->semantic.name),
                                        .type = reflected_type(arena, field->type)};
    }
    return type_struct(arena, type->name ? arena_string(arena, type->name, strlen(type->name)) : NULL, members, count);
}

const Type *reflected_type(Arena *arena, const DataType *type)
{
    efg_class shape = type->order == ORDER_ROWS ? EFG_CLASS_MATRIX_ROWS : EFG_CLASS_MATRIX_COLUMNS;
    switch (type->form) {
    case FORM_ARRAY:
        return type_array(arena, reflected_type(arena, type->element), type->count);
    case FORM_STRUCT:
        if (!type->record->reflected)
            type->record->reflected = reflected_struct(arena, type);
        return type->record->reflected;
    case FORM_OBJECT:
        return type_object(arena, type->object);
    case FORM_SCALAR:
        shape = EFG_CLASS_SCALAR;
        break;
    case FORM_VECTOR:
        shape = EFG_CLASS_VECTOR;
        break;
    default:
        break;
    }
    return type_numeric(arena, shape, reflected_scalar(type->scalar), type->rows, type->columns);
}

void visit_leaves(Job *job, SourcePos pos, const DataType *type, int offset, LeafVisitor *visit, void *data)
{
    job_spend(job, STEPS_PER_VISIT, pos);
    if (!type->size)
        return;
    if (type->form == FORM_ARRAY) {
        for (int i = 0; i < type->count; i++)
            visit_leaves(job, pos, type->element, offset + i * type->element->size, visit, data);
    } else if (type->form == FORM_STRUCT) {
        for (int i = 0; i < type->record->fields.count; i++) {
            const Field *field = &type->record->fields.items[i];
            visit_leaves(job, pos, field->type, offset + field->offset, visit, data);
        }
    } else {
        visit(data, type, offset);
    }
}

/* A constant table is a header, an array of entries, and the names, types and defaults that they point to.
 *
 *     header  size, creator, version, entry count, entries, flags, target
 *     entry   name, u16 set, u16 first register, u16 register count, u16 request, type, defaults
 *     type    u16 class, u16 base, u16 rows, u16 columns, u16 elements, u16 member count, members
 *     member  name, type
 *
 * Fields are 32 bits unless marked, and offsets count from the header. */
#include "d3d9/shader/constant_table.h"

#include <stdlib.h>

enum { HEADER_SIZE = 28, ENTRY_SIZE = 20, MEMBER_SIZE = 8, REGISTER_SIZE = 16, REQUEST_FLAG = 2 };
enum { AT_CREATOR = 4, AT_TARGET = 24, AT_ENTRY_TYPE = 12, AT_ENTRY_DEFAULTS = 16 };

/* Types may share parts, so a small table could describe a huge tree. */
enum { MAX_TYPE_DEPTH = 64, MAX_TYPE_NODES = 1 << 16, MAX_TABLE_SIZE = 4 * MAX_TYPE_SIZE };

int registers_of_type(const Type *type, RegisterSet set)
{
    return set == SET_SAMPLER ? type->objects : set == SET_BOOL ? type->components : type->slots;
}

/* ---- Defaults ---- */

static int lanes_of_set(RegisterSet set)
{
    return set == SET_BOOL ? 1 : 4;
}

int constant_component(const TableConstant *constant, int index, int lane)
{
    if (constant->set != SET_BOOL)
        return type_component_at(constant->type, index, lane);
    return lane == 0 && index < constant->type->components ? index : -1;
}

static efg_type type_of_set(RegisterSet set)
{
    return set == SET_FLOAT ? EFG_TYPE_FLOAT : set == SET_INT ? EFG_TYPE_INT : EFG_TYPE_BOOL;
}

static Word convert(Word word, efg_type from, efg_type to)
{
    if (from == to)
        return word;
    double value = from == EFG_TYPE_FLOAT ? (double)word.real : from == EFG_TYPE_INT ? word.whole : word.whole != 0;
    if (to == EFG_TYPE_FLOAT)
        return (Word){.real = (float)value};
    if (to == EFG_TYPE_BOOL)
        return (Word){.whole = value != 0};
    return (Word){.whole = value >= INT32_MIN && value <= INT32_MAX ? (int32_t)value : 0};
}

void constant_default(const TableConstant *constant, int index, Word lanes[4])
{
    for (int lane = 0; lane < 4; lane++) {
        int component = constant_component(constant, index, lane);
        if (component < 0)
            lanes[lane].whole = constant->set == SET_INT ? spare_int_lane(lane) : 0;
        else
            lanes[lane] = convert(constant->defaults[component], type_place(constant->type, component).base,
                                  type_of_set(constant->set));
        if (constant->set == SET_BOOL && lanes[lane].whole)
            lanes[lane].whole = -1;
    }
}

/* ---- Writing ---- */

typedef struct WrittenType {
    const Type *type;
    uint32_t offset;
} WrittenType;

typedef struct TableWriter {
    Buffer *bytes;
    size_t start;
    uint32_t least_size; /* loaders check bounds that are wider than what they read */
    LIST(WrittenType) types;
} TableWriter;

static uint32_t here(const TableWriter *writer)
{
    return (uint32_t)(writer->bytes->size - writer->start);
}

static void write_pair(Buffer *bytes, int low, int high)
{
    buffer_u32(bytes, (uint16_t)low | (uint32_t)high << 16);
}

static uint32_t write_string(TableWriter *writer, const char *text)
{
    uint32_t offset = here(writer);
    size_t length = strlen(text);
    buffer_bytes(writer->bytes, text, length);
    buffer_bytes(writer->bytes, "\0\0\0\0", 4 - length % 4);
    return offset;
}

static bool same_record(const Type *a, const Type *b)
{
    return a->shape == b->shape && a->base == b->base && a->rows == b->rows && a->columns == b->columns &&
           a->elements == b->elements && a->members == b->members;
}

static uint32_t write_type(TableWriter *writer, const Type *type);

static uint32_t write_members(TableWriter *writer, const Type *type)
{
    uint32_t *fields = NEW_ARRAY(writer->bytes->arena, uint32_t, 2 * type->member_count);
    for (int i = 0; i < type->member_count; i++) {
        fields[2 * i] = write_string(writer, type->members[i].name);
        fields[2 * i + 1] = write_type(writer, type->members[i].type);
    }
    uint32_t offset = here(writer);
    for (int i = 0; i < 2 * type->member_count; i++)
        buffer_u32(writer->bytes, fields[i]);
    return offset;
}

static uint32_t write_type(TableWriter *writer, const Type *type)
{
    for (int i = 0; i < writer->types.count; i++)
        if (same_record(writer->types.items[i].type, type))
            return writer->types.items[i].offset;
    uint32_t members = type->member_count ? write_members(writer, type) : 0, offset = here(writer);
    int elements = MAX(type->elements, 1);
    write_pair(writer->bytes, type->shape, type->base);
    if (type->shape == EFG_CLASS_STRUCT)
        write_pair(writer->bytes, 1, type->components / elements);
    else
        write_pair(writer->bytes, MAX(type->rows, 1), MAX(type->columns, 1));
    write_pair(writer->bytes, elements, type->member_count);
    buffer_u32(writer->bytes, members);
    /* MojoShader looks for room for the members after the record. */
    writer->least_size = MAX(writer->least_size, here(writer) + (uint32_t)type->member_count * MEMBER_SIZE);
    LIST_PUSH(writer->bytes->arena, writer->types, (WrittenType){type, offset});
    return offset;
}

static uint32_t write_defaults(TableWriter *writer, const TableConstant *constant)
{
    if (constant->set == SET_SAMPLER)
        return 0;
    uint32_t offset = constant->defaults ? here(writer) : 0;
    /* D3DX wants the table to go on past the defaults, even where there are none. */
    writer->least_size = MAX(writer->least_size, offset + (uint32_t)constant->count * REGISTER_SIZE + 1);
    if (!offset)
        return 0;
    for (int index = 0; index < MAX(registers_of_type(constant->type, constant->set), constant->count); index++) {
        Word lanes[4];
        constant_default(constant, index, lanes);
        for (int lane = 0; lane < lanes_of_set(constant->set); lane++)
            buffer_u32(writer->bytes, (uint32_t)lanes[lane].whole);
    }
    return offset;
}

static int compare_by_name(const void *left, const void *right)
{
    const TableConstant *a = left, *b = right;
    int order = strcmp(a->name, b->name);
    return order ? order : (int)a->set - (int)b->set;
}

void constant_table_write(Buffer *bytes, const ConstantTable *table)
{
    int count = table->constants.count;
    TableConstant *sorted = NEW_ARRAY(bytes->arena, TableConstant, count);
    for (int i = 0; i < count; i++)
        sorted[i] = table->constants.items[i];
    qsort(sorted, (size_t)count, sizeof *sorted, compare_by_name);

    TableWriter writer = {.bytes = bytes, .start = bytes->size};
    uint32_t header[] = {HEADER_SIZE, 0, table->version, (uint32_t)count, count ? HEADER_SIZE : 0, table->flags, 0};
    for (int i = 0; i < COUNT_OF(header); i++)
        buffer_u32(bytes, header[i]);
    for (const TableConstant *constant = sorted; constant < sorted + count; constant++) {
        buffer_u32(bytes, 0);
        write_pair(bytes, constant->set, constant->first);
        write_pair(bytes, constant->count, constant->requested ? constant->first << 2 | REQUEST_FLAG : 0);
        buffer_u32(bytes, 0);
        buffer_u32(bytes, 0);
    }
    for (int i = 0; i < count; i++) {
        size_t entry = writer.start + HEADER_SIZE + (size_t)i * ENTRY_SIZE;
        buffer_patch_u32(bytes, entry, write_string(&writer, sorted[i].name));
        buffer_patch_u32(bytes, entry + AT_ENTRY_TYPE, write_type(&writer, sorted[i].type));
        buffer_patch_u32(bytes, entry + AT_ENTRY_DEFAULTS, write_defaults(&writer, &sorted[i]));
    }
    buffer_patch_u32(bytes, writer.start + AT_TARGET, write_string(&writer, table->target ? table->target : ""));
    buffer_patch_u32(bytes, writer.start + AT_CREATOR,
                     write_string(&writer, table->creator ? table->creator : TABLE_CREATOR));

    while (here(&writer) < writer.least_size)
        buffer_u32(bytes, 0);
}

/* ---- Reading ---- */

typedef struct TableReader {
    Arena *arena;
    Reader whole;
    int nodes, size; /* so far; the size is in components and objects */
} TableReader;

static _Noreturn void refuse(const TableReader *table, SourcePos pos, int code, const char *what)
{
    job_fail(table->whole.job, pos, code, "%s has %s", table->whole.what, what);
}

static const char *read_string_at(const TableReader *table, Reader *reader)
{
    Reader string = read_offset(reader, &table->whole);
    return read_c_string(&string);
}

static const Type *read_type_at(TableReader *table, Reader *reader, int depth);

static const Type *read_struct(TableReader *table, Reader *reader, int count, int depth)
{
    Reader list = read_offset(reader, &table->whole);
    list = read_part(&list, (size_t)count * MEMBER_SIZE, table->whole.what);
    Member *members = NEW_ARRAY(table->arena, Member, count);
    for (int i = 0; i < count; i++) {
        members[i].name = read_string_at(table, &list);
        members[i].type = read_type_at(table, &list, depth + 1);
    }
    return type_struct(table->arena, NULL, members, count);
}

static bool is_numeric(int shape, int base, int rows, int columns)
{
    return shape <= EFG_CLASS_MATRIX_COLUMNS && base >= EFG_TYPE_BOOL && base <= EFG_TYPE_FLOAT && rows >= 1 &&
           rows <= 4 && columns >= 1 && columns <= 4;
}

static const Type *read_type_at(TableReader *table, Reader *reader, int depth)
{
    Reader record = read_offset(reader, &table->whole);
    SourcePos pos = reader_pos(&record);
    if (depth > MAX_TYPE_DEPTH || ++table->nodes > MAX_TYPE_NODES)
        refuse(table, pos, CODE_LIMIT, "a type with too many parts, or one that holds itself");
    int shape = read_u16(&record), base = read_u16(&record), rows = read_u16(&record), columns = read_u16(&record);
    int elements = read_u16(&record), member_count = read_u16(&record);

    const Type *type;
    if (shape == EFG_CLASS_STRUCT && member_count)
        type = read_struct(table, &record, member_count, depth);
    else if (shape == EFG_CLASS_OBJECT && base >= EFG_TYPE_STRING && base <= EFG_TYPE_VERTEX_SHADER)
        type = type_object(table->arena, base);
    else if (is_numeric(shape, base, rows, columns))
        type = type_numeric(table->arena, shape, base, rows, columns);
    else
        refuse(table, pos, CODE_DAMAGED, "a type that does not exist");
    if (type && elements > 1)
        type = type_array(table->arena, type, elements);
    if (!type)
        refuse(table, pos, CODE_LIMIT, "a type that is too large");
    return type;
}

static const Word *read_defaults(TableReader *table, Reader values, const TableConstant *constant)
{
    int registers = registers_of_type(constant->type, constant->set), lanes = lanes_of_set(constant->set);
    values = read_part(&values, (size_t)(registers * lanes) * 4, table->whole.what);
    Word *defaults = NEW_ARRAY(table->arena, Word, constant->type->components);
    for (int i = 0; i < registers * lanes; i++) {
        Word word = {.whole = (int32_t)read_u32(&values)};
        int component = constant_component(constant, i / lanes, i % lanes);
        if (constant->set == SET_BOOL)
            word.whole = word.whole != 0;
        if (component >= 0)
            defaults[component] = convert(word, type_of_set(constant->set), type_place(constant->type, component).base);
    }
    return defaults;
}

static TableConstant read_constant(TableReader *table, Reader *entry, bool with_defaults)
{
    TableConstant constant = {.pos = reader_pos(entry), .parameter = NO_PARAMETER};
    constant.name = read_string_at(table, entry);
    constant.set = read_u16(entry);
    constant.first = read_u16(entry);
    constant.count = read_u16(entry);
    constant.requested = read_u16(entry) & REQUEST_FLAG;
    if (constant.set > SET_SAMPLER)
        refuse(table, constant.pos, CODE_DAMAGED, "a constant in a register set that does not exist");
    constant.type = read_type_at(table, entry, 0);
    table->size += constant.type->components + constant.type->objects;
    if (table->size > MAX_TABLE_SIZE)
        refuse(table, constant.pos, CODE_LIMIT, "constants that are too large in all");
    Reader defaults = read_offset(entry, &table->whole);
    if (with_defaults && defaults.at && constant.set != SET_SAMPLER)
        constant.defaults = read_defaults(table, defaults, &constant);
    return constant;
}

ConstantTable constant_table_read(Arena *arena, Reader *reader, bool with_defaults)
{
    TableReader table = {.arena = arena, .whole = read_part(reader, reader_left(reader), reader->what)};
    Reader header = table.whole;
    if (read_u32(&header) != HEADER_SIZE)
        refuse(&table, table.whole.start, CODE_DAMAGED, "a header of the wrong size");
    ConstantTable result = {.creator = read_string_at(&table, &header)};
    result.version = read_u32(&header);
    int count = read_count(&header, ENTRY_SIZE);
    Reader entries = read_offset(&header, &table.whole);
    result.flags = read_u32(&header);
    result.target = read_string_at(&table, &header);

    result.constants.items = arena_take(arena, (size_t)count * sizeof(TableConstant));
    result.constants.count = result.constants.capacity = count;
    for (int i = 0; i < count; i++)
        result.constants.items[i] = read_constant(&table, &entries, with_defaults);
    return result;
}

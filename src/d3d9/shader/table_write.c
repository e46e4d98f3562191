/* A constant table becomes bytes. */
#include "d3d9/shader/program.h"
#include "d3d9/shader/table_format.h"

#include <stdlib.h>

typedef struct WrittenType {
    const Type *type;
    uint32_t offset;
} WrittenType;

typedef struct TableWriter {
    Buffer *bytes;
    size_t start;
    uint32_t least_size; /* loaders check bounds that are wider than what they read */
    bool overflows;      /* a field of 16 bits */
    LIST(WrittenType) types;
} TableWriter;

static uint32_t here(const TableWriter *writer)
{
    return (uint32_t)(writer->bytes->size - writer->start);
}

/* Once it does not, what is left is not worth writing. */
static bool fits(const TableWriter *writer)
{
    return MAX(here(writer), writer->least_size) <= MAX_COMMENT_SIZE && !writer->overflows;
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
    for (int i = 0; i < type->member_count && fits(writer); i++) {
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
    writer->overflows |= elements > UINT16_MAX;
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
    int registers = MAX(registers_of_type(constant->type, constant->set), constant->count);
    for (int index = 0; index < registers && fits(writer); index++) {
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

bool constant_table_write(Buffer *bytes, const ConstantTable *table)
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
        writer.overflows |= constant->first + constant->count > UINT16_MAX;
        buffer_u32(bytes, 0);
        write_pair(bytes, constant->set, constant->first);
        write_pair(bytes, constant->count, constant->requested ? constant->first << 2 | REQUEST_FLAG : 0);
        buffer_u32(bytes, 0);
        buffer_u32(bytes, 0);
    }
    for (int i = 0; i < count && fits(&writer); i++) {
        size_t entry = writer.start + HEADER_SIZE + (size_t)i * ENTRY_SIZE;
        buffer_patch_u32(bytes, entry, write_string(&writer, sorted[i].name));
        buffer_patch_u32(bytes, entry + AT_ENTRY_TYPE, write_type(&writer, sorted[i].type));
        buffer_patch_u32(bytes, entry + AT_ENTRY_DEFAULTS, write_defaults(&writer, &sorted[i]));
    }
    buffer_patch_u32(bytes, writer.start + AT_TARGET, write_string(&writer, table->target ? table->target : ""));
    buffer_patch_u32(bytes, writer.start + AT_CREATOR,
                     write_string(&writer, table->creator ? table->creator : TABLE_CREATOR));

    while (here(&writer) < writer.least_size && fits(&writer))
        buffer_u32(bytes, 0);
    return fits(&writer);
}

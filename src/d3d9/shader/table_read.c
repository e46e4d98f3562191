/* Bytes become a constant table. Nothing in them is trusted. */
#include "d3d9/shader/table_format.h"

enum { MAX_TABLE_SIZE = 4 * MAX_TYPE_SIZE };

typedef struct TableReader {
    Arena *arena;
    Reader whole;
    Allowance *allowance;
    int size; /* so far, in components and objects */
} TableReader;

static _Noreturn void refuse(const TableReader *table, SourcePos pos, const char *what)
{
    job_fail(table->whole.job, pos, CODE_DAMAGED, "%s has %s", table->whole.what, what);
}

static _Noreturn void pass_limit(const TableReader *table, SourcePos pos, int limit, const char *what)
{
    job_fail(table->whole.job, pos, CODE_LIMIT, "%s passes the limit of %d %s", table->whole.what, limit, what);
}

static const char *read_string_at(const TableReader *table, Reader *reader)
{
    Reader string = read_offset(reader, &table->whole);
    return read_binary_name(table->allowance, &string);
}

static const Type *read_type_at(TableReader *table, Reader *reader, int depth);

static const Type *read_struct(TableReader *table, Reader *reader, int count, int depth)
{
    Reader list = read_offset(reader, &table->whole);
    list = read_part(&list, (size_t)count * MEMBER_SIZE, table->whole.what);
    spend_bytes(table->allowance, list.start, list.size);
    Member *members = NEW_ARRAY(table->arena, Member, count);
    for (int i = 0; i < count; i++) {
        members[i].name = read_string_at(table, &list);
        members[i].type = read_type_at(table, &list, depth + 1);
    }
    return type_struct(table->arena, NULL, members, count);
}

static bool is_numeric(int shape, int base, int rows, int columns)
{
    int most_rows = shape >= EFG_CLASS_MATRIX_ROWS ? 4 : 1, most_columns = shape == EFG_CLASS_SCALAR ? 1 : 4;
    return shape <= EFG_CLASS_MATRIX_COLUMNS && base >= EFG_TYPE_BOOL && base <= EFG_TYPE_FLOAT && rows >= 1 &&
           rows <= most_rows && columns >= 1 && columns <= most_columns;
}

static const Type *read_type_at(TableReader *table, Reader *reader, int depth)
{
    Reader record = read_offset(reader, &table->whole);
    SourcePos pos = reader_pos(&record);
    if (depth > MAX_STRUCT_DEPTH)
        pass_limit(table, pos, MAX_STRUCT_DEPTH, "structs within each other");
    spend_bytes(table->allowance, pos, TYPE_SIZE);
    spend_records(table->allowance, pos, 1);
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
        refuse(table, pos, "a type that does not exist");
    if (type && elements > 1)
        type = type_array(table->arena, type, elements);
    if (!type)
        pass_limit(table, pos, MAX_TYPE_SIZE, "numbers or objects in one constant");
    return type;
}

static size_t defaults_size(const TableConstant *constant)
{
    return (size_t)(registers_of_type(constant->type, constant->set) * lanes_of_set(constant->set)) * 4;
}

static const Word *read_defaults(TableReader *table, Reader values, const TableConstant *constant)
{
    int lanes = lanes_of_set(constant->set);
    values = read_part(&values, defaults_size(constant), table->whole.what);
    Word *defaults = NEW_ARRAY(table->arena, Word, constant->type->components);
    for (int i = 0; reader_left(&values); i++) {
        Word word = {.whole = (int32_t)read_u32(&values)};
        int component = constant_component(constant, i / lanes, i % lanes);
        if (constant->set == SET_BOOL)
            word.whole = word.whole != 0;
        if (component >= 0)
            defaults[component] =
                word_converted(word, type_of_set(constant->set), type_place(constant->type, component).base);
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
        refuse(table, constant.pos, "a constant in a register set that does not exist");
    constant.type = read_type_at(table, entry, 0);
    table->size += constant.type->components + constant.type->objects;
    if (table->size > MAX_TABLE_SIZE)
        pass_limit(table, constant.pos, MAX_TABLE_SIZE, "numbers and objects");
    Reader defaults = read_offset(entry, &table->whole);
    bool has_defaults = defaults.at && constant.set != SET_SAMPLER;
    spend_bytes(table->allowance, constant.pos, (size_t)constant.count + (has_defaults ? defaults_size(&constant) : 0));
    if (with_defaults && has_defaults)
        constant.defaults = read_defaults(table, defaults, &constant);
    return constant;
}

ConstantTable constant_table_read(Arena *arena, Reader bytes, bool with_defaults, Allowance *allowance)
{
    Allowance own = allowance_for(&bytes);
    TableReader table = {arena, read_part(&bytes, reader_left(&bytes), bytes.what), allowance ? allowance : &own, 0};
    Reader header = table.whole;
    if (read_u32(&header) != HEADER_SIZE)
        refuse(&table, table.whole.start, "a header of the wrong size");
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

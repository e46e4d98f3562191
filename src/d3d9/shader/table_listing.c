/* A constant table as the comments that open a listing. */
#include "d3d9/shader/disassemble.h"

enum { NARROWEST_NAME_COLUMN = 12, DEFAULT_PRECISION = 6, MEMBER_INDENT = 4, TEXT_INDENT = 3 };

typedef struct Lister {
    Buffer *text;
    int indent;
} Lister;

static void start_line(const Lister *lister, int spaces)
{
    buffer_format(lister->text, "%*s//%*s", lister->indent, "", spaces, "");
}

static void write_line(const Lister *lister, int spaces, const char *text)
{
    start_line(lister, spaces);
    buffer_text(lister->text, text);
    buffer_char(lister->text, '\n');
}

static void write_heading(const Lister *lister, const char *heading)
{
    write_line(lister, 0, "");
    write_line(lister, 1, heading);
    write_line(lister, 0, "");
}

/* Text from a file must not end the comment, or carry it on into the next line. */
static void write_name(const Lister *lister, const char *name)
{
    for (; *name; name++)
        buffer_char(lister->text, (char)((unsigned char)*name < ' ' || *name == '\\' ? '?' : *name));
}

const char *type_in_hlsl(Arena *arena, const Type *type)
{
    static const char *const BASES[] = {"void",        "bool",        "int",       "float",     "string",
                                        "texture",     "texture1D",   "texture2D", "texture3D", "textureCUBE",
                                        "sampler",     "sampler1D",   "sampler2D", "sampler3D", "samplerCUBE",
                                        "PixelShader", "VertexShader"};
    if (type_is_matrix(type))
        return arena_format(arena, "%s%dx%d", BASES[type->base], type->rows, type->columns);
    return type->shape == EFG_CLASS_VECTOR ? arena_format(arena, "%s%d", BASES[type->base], type->columns)
                                           : BASES[type->base];
}

/* `before` is the type of the one listed last at this depth; null for the first. */
static void list_parameter(const Lister *lister, const char *name, const Type *type, const Type *before, int spaces)
{
    Buffer *text = lister->text;
    if (before && (type->shape == EFG_CLASS_STRUCT || before->shape == EFG_CLASS_STRUCT))
        write_line(lister, spaces, "");
    if (type->shape == EFG_CLASS_STRUCT) {
        write_line(lister, spaces, "struct");
        write_line(lister, spaces, "{");
        for (const Member *member = type->members; member < type->members + type->member_count; member++)
            list_parameter(lister, member->name, member->type, member > type->members ? member[-1].type : NULL,
                           spaces + MEMBER_INDENT);
        write_line(lister, 0, "");
    }
    start_line(lister, spaces);
    buffer_text(text, type->shape == EFG_CLASS_MATRIX_ROWS ? "row_major " : "");
    buffer_text(text, type->shape == EFG_CLASS_STRUCT ? "}" : type_in_hlsl(text->arena, type));
    buffer_char(text, ' ');
    write_name(lister, name);
    if (type->elements > 1)
        buffer_format(text, "[%d]", type->elements);
    buffer_text(text, ";\n");
}

static void list_parameters(const Lister *lister, const TableConstant *constants, int count)
{
    write_heading(lister, "Parameters:");
    for (int i = 0; i < count; i++)
        if (i == 0 || strcmp(constants[i].name, constants[i - 1].name) != 0)
            list_parameter(lister, constants[i].name, constants[i].type, i ? constants[i - 1].type : NULL, TEXT_INDENT);
    write_line(lister, 0, "");
}

static void list_registers(const Lister *lister, RegisterOrder order)
{
    int width = NARROWEST_NAME_COLUMN;
    for (int i = 0; i < order.count; i++)
        width = MAX(width, (int)strlen(order.items[i]->name));
    write_heading(lister, "Registers:");
    start_line(lister, TEXT_INDENT);
    buffer_format(lister->text, "%-*s Reg   Size\n", width, "Name");
    start_line(lister, TEXT_INDENT);
    for (int i = 0; i < width; i++)
        buffer_char(lister->text, '-');
    buffer_text(lister->text, " ----- ----\n");
    for (int i = 0; i < order.count; i++) {
        const TableConstant *constant = order.items[i];
        start_line(lister, TEXT_INDENT);
        write_name(lister, constant->name);
        buffer_format(lister->text, "%*s %c%-4d %4d\n", width - (int)strlen(constant->name), "",
                      letter_of_set(constant->set), constant->first, constant->count);
    }
    write_line(lister, 0, "");
}

static void list_default(const Lister *lister, const TableConstant *constant, int index)
{
    Buffer *text = lister->text;
    Word lanes[4];
    constant_default(constant, index, lanes);
    start_line(lister, TEXT_INDENT + 2);
    buffer_format(text, "%c%-3d = ", letter_of_set(constant->set), constant->first + index);
    if (constant->set == SET_BOOL) {
        buffer_text(text, lanes[0].whole ? "true;\n" : "false;\n");
        return;
    }
    for (int lane = 0; lane < 4; lane++) {
        buffer_text(text, lane ? ", " : "{ ");
        if (constant->set == SET_INT)
            buffer_integer(text, lanes[lane].whole);
        else
            number_list(text, lanes[lane].real, DEFAULT_PRECISION);
    }
    buffer_text(text, " };\n");
}

static void list_defaults(const Lister *lister, RegisterOrder order)
{
    bool any = false;
    for (int place = 0; place < order.count; place++) {
        const TableConstant *constant = order.items[place];
        if (!constant->defaults)
            continue;
        if (!any)
            write_heading(lister, "Default values:");
        any = true;
        start_line(lister, TEXT_INDENT);
        write_name(lister, constant->name);
        buffer_char(lister->text, '\n');
        for (int i = 0; i < MIN(constant->count, registers_of_type(constant->type, constant->set)); i++)
            list_default(lister, constant, i);
        write_line(lister, 0, "");
    }
}

void constant_table_list(Buffer *text, const ConstantTable *table, int indent)
{
    Lister lister = {text, indent};
    write_line(&lister, 0, "");
    start_line(&lister, 1);
    buffer_text(text, "Generated by ");
    write_name(&lister, table->creator ? table->creator : TABLE_CREATOR);
    buffer_char(text, '\n');
    int count = table->constants.count;
    if (!count)
        return;
    list_parameters(&lister, table->constants.items, count);
    RegisterOrder order = order_by_register(text->arena, table);
    list_registers(&lister, order);
    list_defaults(&lister, order);
    buffer_char(text, '\n');
}

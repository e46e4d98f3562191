/* Names, types, parameters and annotations as HLSL. */
#include "emit/decompiler.h"

#include "d3d9/shader/disassemble.h"

enum { LONGEST_INLINE_LIST = 4 };

static bool is_identifier_character(char character)
{
    return character == '_' || ascii_is_digit(character) ||
           (ascii_lower(character) >= 'a' && ascii_lower(character) <= 'z');
}

void write_identifier(Buffer *text, const char *name)
{
    name += name[0] == '$'; /* as constant tables spell a function's uniform arguments */
    if (!*name || ascii_is_digit(*name))
        buffer_char(text, '_');
    for (; *name; name++)
        buffer_char(text, is_identifier_character(*name) ? *name : '_');
}

/* `name` holds an identifier that is taken. Adds the first number after `last` that makes it free, and returns that. */
static int add_number(Buffer *name, const Names *taken, int last)
{
    size_t length = name->size;
    do {
        name->size = length;
        buffer_char(name, '_');
        buffer_integer(name, ++last);
    } while (names_find(taken, name->data, name->size));
    return last;
}

const char *free_name(Decompiler *decompiler, const char *wanted)
{
    Buffer *name = &decompiler->spelling;
    name->size = 0;
    write_identifier(name, wanted);
    const Name *taken = names_find(&decompiler->taken, name->data, name->size);
    if (taken) {
        while (decompiler->last_numbers.count <= taken->id)
            LIST_PUSH(decompiler->arena, decompiler->last_numbers, 1);
        int *last = &decompiler->last_numbers.items[taken->id];
        *last = add_number(name, &decompiler->taken, *last) - 1;
    }
    return arena_string(decompiler->work, name->data, name->size);
}

const char *take_name(Decompiler *decompiler, const char *wanted)
{
    const char *name = free_name(decompiler, wanted);
    return names_intern(&decompiler->taken, name, strlen(name))->text;
}

/* ---- Types ---- */

const char *define_struct(Decompiler *decompiler, const char *wanted, const char *body)
{
    int id = names_intern(&decompiler->struct_bodies, body, strlen(body))->id;
    if (id == decompiler->structs.count) {
        const char *name = take_name(decompiler, wanted);
        LIST_PUSH(decompiler->arena, decompiler->structs, name);
        start_definition(decompiler);
        buffer_format(decompiler->text, "struct %s\n{\n%s};\n\n", name, body);
    }
    return decompiler->structs.items[id];
}

static void write_declarator(Decompiler *decompiler, Buffer *text, const Type *type, const char *name,
                             const char *semantic)
{
    require_room(decompiler, text->size);
    buffer_format(text, "%s ", type_text(decompiler, type, name));
    write_identifier(text, name);
    if (type->elements)
        buffer_format(text, "[%d]", type->elements);
    if (semantic && *semantic) {
        buffer_text(text, " : ");
        write_identifier(text, semantic);
    }
}

static const char *struct_text(Decompiler *decompiler, const Type *type, const char *owner)
{
    Buffer body = {.arena = decompiler->arena};
    for (int i = 0; i < type->member_count; i++) {
        const Member *member = &type->members[i];
        buffer_text(&body, member->type->shape == EFG_CLASS_MATRIX_ROWS ? "    row_major " : "    ");
        write_declarator(decompiler, &body, member->type, member->name, member->semantic);
        buffer_text(&body, ";\n");
    }
    const char *name = type->name ? type->name : arena_format(decompiler->arena, "%sType", owner);
    return define_struct(decompiler, name, buffer_string(&body));
}

const char *type_text(Decompiler *decompiler, const Type *type, const char *owner)
{
    return type->shape == EFG_CLASS_STRUCT ? struct_text(decompiler, type, owner)
                                           : type_in_hlsl(decompiler->arena, type);
}

/* ---- Values ---- */

void write_number(Buffer *text, efg_type base, Word number)
{
    if (base == EFG_TYPE_BOOL)
        buffer_text(text, number.whole ? "true" : "false");
    else if (base == EFG_TYPE_INT)
        buffer_integer(text, number.whole);
    else
        write_float(text, &HLSL, number.real);
}

/* Where the next number and the next object of a value come from. */
typedef struct Cursor {
    const Word *numbers; /* null for zeros */
    int object;
    const char *owner;
} Cursor;

static void write_value(Decompiler *decompiler, Buffer *text, const Type *type, Cursor *cursor, int indent);

static void write_numbers(Buffer *text, efg_type base, int count, Cursor *cursor)
{
    for (int i = 0; i < count; i++) {
        buffer_text(text, i ? ", " : "");
        write_number(text, base, cursor->numbers ? *cursor->numbers++ : (Word){0});
    }
}

static void write_parts(Decompiler *decompiler, Buffer *text, const Type *type, Cursor *cursor, int indent)
{
    bool one_line = !type->objects && type->components <= LONGEST_INLINE_LIST;
    int count = type->elements ? type->elements : type_is_matrix(type) ? type->rows : type->member_count;
    const char *owner = cursor->owner;
    buffer_char(text, '{');
    for (int i = 0; i < count; i++) {
        require_room(decompiler, text->size);
        if (one_line)
            buffer_text(text, i ? ", " : "");
        else
            buffer_format(text, "%s\n%*s", i ? "," : "", indent + INDENT, "");
        if (type->elements && is_shader_type(type->base))
            cursor->owner = numbered(decompiler->arena, owner, i, "");
        if (!type->elements && type_is_matrix(type))
            write_numbers(text, type->base, type->columns, cursor);
        else
            write_value(decompiler, text, type->elements ? type->element : type->members[i].type, cursor,
                        indent + INDENT);
    }
    cursor->owner = owner;
    if (!one_line)
        buffer_format(text, "\n%*s", indent, "");
    buffer_char(text, '}');
}

static void write_value(Decompiler *decompiler, Buffer *text, const Type *type, Cursor *cursor, int indent)
{
    if (type->elements || type->shape == EFG_CLASS_STRUCT || type_is_matrix(type)) {
        write_parts(decompiler, text, type, cursor, indent);
    } else if (type->shape == EFG_CLASS_OBJECT) {
        write_object(decompiler, text, &decompiler->effect->objects.items[cursor->object++], cursor->owner, indent);
    } else {
        buffer_text(text, type->columns > 1 ? "{" : "");
        write_numbers(text, type->base, type->columns, cursor);
        buffer_text(text, type->columns > 1 ? "}" : "");
    }
}

static bool has_initial_value(const Effect *effect, const Parameter *parameter)
{
    for (int i = 0; parameter->defaults && i < parameter->type->components; i++)
        if (parameter->defaults[i].whole)
            return true;
    for (int i = 0; i < parameter->type->objects; i++) {
        const Object *object = &effect->objects.items[parameter->first_object + i];
        if (object->type == EFG_TYPE_STRING || object->shader || object->states.count)
            return true;
    }
    return false;
}

static void write_initializer(Decompiler *decompiler, Buffer *text, const Parameter *parameter, const char *owner,
                              int indent)
{
    buffer_text(text, " = ");
    write_value(decompiler, text, parameter->type, &(Cursor){parameter->defaults, parameter->first_object, owner},
                indent);
}

/* ---- Declarations ---- */

void write_annotations(Decompiler *decompiler, Buffer *text, const Parameters *annotations, int indent)
{
    bool one_line = annotations->count == 1;
    buffer_text(text, annotations->count ? " <" : "");
    for (int i = 0; i < annotations->count; i++) {
        const Parameter *annotation = &annotations->items[i];
        if (!one_line)
            buffer_format(text, "\n%*s", indent + INDENT, "");
        write_declarator(decompiler, text, annotation->type, annotation->name, NULL);
        if (!is_texture_type(annotation->type->base))
            write_initializer(decompiler, text, annotation, annotation->name, indent + INDENT);
        buffer_char(text, ';');
    }
    if (annotations->count > 1)
        buffer_format(text, "\n%*s", indent, "");
    buffer_text(text, annotations->count ? ">" : "");
}

static void write_registers(const Decompiler *decompiler, Buffer *text, int index)
{
    const Parameter *parameter = &decompiler->effect->parameters.items[index];
    for (int i = 0; i < parameter->registers.count; i++) {
        RegisterRequest request = parameter->registers.items[i];
        const char *stage = request.vertex == request.pixel ? "" : request.vertex ? "vs" : "ps";
        const char *profile = request.profile ? PROFILE_INFO[request.profile].spelling : stage;
        if (request.set != 's')
            buffer_format(text, " : register(%s%s%c%d)", profile, *profile ? ", " : "", request.set, request.index);
    }
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        const char *prefix = !decompiler->has_vertex_samplers ? "" : stage == EFG_STAGE_VERTEX ? "vs, " : "ps, ";
        if (decompiler->sampler_registers[stage][index])
            buffer_format(text, " : register(%ss%d)", prefix, decompiler->sampler_registers[stage][index] - 1);
    }
}

void write_parameter(Decompiler *decompiler, int index)
{
    const Parameter *parameter = &decompiler->effect->parameters.items[index];
    const char *name = decompiler->parameters[index];
    Buffer text = {.arena = decompiler->arena};
    if (parameter->shared)
        buffer_text(&text, "shared ");
    if (parameter->type->shape == EFG_CLASS_MATRIX_ROWS && decompiler->is_bound[index])
        buffer_text(&text, "row_major ");
    write_declarator(decompiler, &text, parameter->type, name, parameter->semantic);
    write_registers(decompiler, &text, index);
    write_annotations(decompiler, &text, &parameter->annotations, 0);
    if (has_initial_value(decompiler->effect, parameter))
        write_initializer(decompiler, &text, parameter, name, 0);
    bool several_lines = memchr(text.data, '\n', text.size);
    if (several_lines)
        start_definition(decompiler);
    buffer_bytes(decompiler->text, text.data, text.size);
    buffer_text(decompiler->text, several_lines ? ";\n\n" : ";\n");
}

void write_object_path(const Decompiler *decompiler, Buffer *text, int object)
{
    int index = decompiler->effect->objects.items[object].parameter;
    const Parameter *parameter = &decompiler->effect->parameters.items[index];
    size_t start = text->size;
    buffer_text(text, decompiler->parameters[index]);
    object -= parameter->first_object;
    for (const Type *type = parameter->type; type->elements || type->shape == EFG_CLASS_STRUCT;) {
        if (type->elements) {
            type = type->element;
            buffer_format(text, "[%d]", object / type->objects);
            object %= type->objects;
            continue;
        }
        const Member *member = member_at_object(type, object);
        buffer_char(text, '.');
        write_identifier(text, member->name);
        object -= member->first_object;
        type = member->type;
    }
    job_spend(decompiler->job, 2 * (text->size - start), parameter->pos);
}

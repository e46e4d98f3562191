/* A shader, or a state's expression, as an HLSL function. */
#include "emit/decompiler.h"

#include "d3d9/shader/disassemble.h"
#include "d3d9/shader/lift.h"

#include <stdlib.h>

typedef LIST(const IrInstr *) Instrs;

static int compare_semantics(const void *a, const void *b)
{
    IrSemantic first = (*(const IrInstr *const *)a)->semantic, second = (*(const IrInstr *const *)b)->semantic;
    return first.usage != second.usage ? (int)first.usage - (int)second.usage : first.index - second.index;
}

/* The inputs or the outputs, by semantic. */
static Instrs ports_of(Arena *arena, const IrShader *shader, IrOp op)
{
    Instrs ports = {0};
    for (uint32_t id = 1; id < shader->count; id++)
        if (shader->instrs[id]->op == op)
            LIST_PUSH(arena, ports, shader->instrs[id]);
    if (ports.count)
        qsort((void *)ports.items, (size_t)ports.count, sizeof *ports.items, compare_semantics);
    return ports;
}

static bool shows_index(IrSemantic semantic)
{
    return semantic.index || semantic.usage == EFG_USAGE_TEXCOORD || semantic.usage == EFG_USAGE_COLOR;
}

static const char *semantic_text(Arena *arena, IrSemantic semantic, bool lower_case)
{
    const char *usage = ir_usage_name(semantic.usage);
    char *text =
        shows_index(semantic) ? arena_format(arena, "%s%d", usage, semantic.index) : arena_format(arena, "%s", usage);
    for (char *letter = text; lower_case && *letter; letter++)
        *letter = ascii_lower(*letter);
    return text;
}

static void declare_port(Writer *writer, Buffer *text, const IrInstr *port, const char *name)
{
    buffer_format(text, "%s %s : %s", HLSL.types[SCALAR_FLOAT][port_width(writer, port) - 1], name,
                  semantic_text(writer->arena, port->semantic, false));
    if (port->op == IR_INPUT && port->semantic.centroid && port->semantic.usage == EFG_USAGE_TEXCOORD)
        buffer_text(text, "_centroid");
}

/* Returns the struct's name. */
static const char *declare_outputs(Writer *writer, Instrs outputs, const char *variable)
{
    Function *function = writer->user;
    Buffer body = {.arena = writer->arena};
    for (int i = 0; i < outputs.count; i++) {
        const char *name = semantic_text(writer->arena, outputs.items[i]->semantic, true);
        name = outputs.items[i]->semantic.usage == EFG_USAGE_SAMPLE ? numbered(writer->arena, name, 0, "") : name;
        function->names[outputs.items[i]->id] = arena_format(writer->arena, "%s.%s", variable, name);
        buffer_text(&body, "    ");
        declare_port(writer, &body, outputs.items[i], name);
        buffer_text(&body, ";\n");
    }
    bool vertex = writer->shader->stage == EFG_STAGE_VERTEX;
    return define_struct(function->decompiler, vertex ? "VertexOutput" : "PixelOutput", buffer_string(&body));
}

static void declare_inputs(Writer *writer)
{
    Function *function = writer->user;
    Instrs inputs = ports_of(writer->arena, writer->shader, IR_INPUT);
    bool one_line = inputs.count <= 2;
    buffer_char(writer->text, '(');
    for (int i = 0; i < inputs.count; i++) {
        const IrInstr *input = inputs.items[i];
        const char *name = semantic_text(writer->arena, input->semantic, true);
        function->names[input->id] = free_name(function->decompiler, name);
        buffer_text(writer->text, one_line ? i ? ", " : "" : i ? ",\n    " : "\n    ");
        declare_port(writer, writer->text, input, function->names[input->id]);
    }
    buffer_char(writer->text, ')');
}

static void declare_register(Writer *writer, const char *type, char set, int index, int elements)
{
    Decompiler *decompiler = ((Function *)writer->user)->decompiler;
    efg_stage stage = writer->shader->stage;
    const char *name = register_name(writer->arena, stage, set, elements ? -1 : index);
    if (names_find(&decompiler->taken, name, strlen(name)))
        return;
    names_intern(&decompiler->taken, name, strlen(name));
    buffer_format(decompiler->text, elements ? "%s %s[%d]" : "%s %s", type, name, elements);
    buffer_format(decompiler->text, " : register(%s, %c%d);\n", stage == EFG_STAGE_VERTEX ? "vs" : "ps", set, index);
}

/* For the registers that no parameter covers. */
static void declare_registers(Writer *writer)
{
    static const char *const SAMPLERS[] = {"sampler2D", "samplerCUBE", "sampler3D"};
    Function *function = writer->user;
    const IrShader *shader = writer->shader;
    bool read[IR_REGISTER_COUNT] = {0};
    for (uint32_t id = 1; id < shader->count; id++) {
        const IrInstr *instr = shader->instrs[id];
        function->registers_in_array |= instr->op == IR_REGISTER_AT;
        if (instr->op == IR_REGISTER)
            read[instr->read.slot] = true;
    }
    if (function->registers_in_array)
        declare_register(writer, "float4", 'c', 0, ARRAY_REGISTERS);
    for (int i = function->registers_in_array ? IR_INT_REGISTERS : 0; i < IR_REGISTER_COUNT; i++) {
        if (read[i] && i < IR_INT_REGISTERS)
            declare_register(writer, "float4", 'c', i, 0);
        else if (read[i] && i < IR_BOOL_REGISTERS)
            declare_register(writer, "int4", 'i', i - IR_INT_REGISTERS, 0);
        else if (read[i])
            declare_register(writer, "bool", 'b', i - IR_BOOL_REGISTERS, 0);
    }
    for (int i = 0; i < function->shader->samplers.count; i++) {
        SamplerBinding binding = function->shader->samplers.items[i];
        if (binding.object == NO_OBJECT)
            declare_register(writer, SAMPLERS[binding.kind], 's', binding.unit, 0);
    }
}

static Writer start_function(Decompiler *decompiler, Function *function, const IrShader *ir, Buffer *text)
{
    Arena *work = decompiler->work;
    function->decompiler = decompiler;
    ir = simplify_for_reading(function, ir);
    function->uses = ir_count_uses(work, ir);
    function->names = NEW_ARRAY(work, const char *, ir->count);
    Writer writer = {&HLSL, function, work, ir, text, &decompiler->taken, .stand_ins = NULL};
    join_matrix_products(&writer);
    return writer;
}

static void add_function(Decompiler *decompiler, const Buffer *text)
{
    start_definition(decompiler);
    buffer_bytes(decompiler->text, text->data, text->size);
    buffer_text(decompiler->text, ";\n}\n\n");
}

static void write_function(Decompiler *decompiler, const Shader *shader, const IrShader *ir, const char *name)
{
    Buffer text = {.arena = decompiler->work};
    Function function = {.shader = shader};
    Writer writer = start_function(decompiler, &function, ir, &text);
    declare_registers(&writer);
    Instrs outputs = ports_of(writer.arena, writer.shader, IR_OUTPUT);
    function.returned = outputs.count == 1 ? outputs.items[0] : NULL;
    const char *variable = free_name(decompiler, "output");
    const char *type = function.returned ? HLSL.types[SCALAR_FLOAT][port_width(&writer, function.returned) - 1]
                                         : declare_outputs(&writer, outputs, variable);
    buffer_format(&text, "%s %s", type, name);
    declare_inputs(&writer);
    if (function.returned)
        buffer_format(&text, " : %s\n{\n", semantic_text(writer.arena, function.returned->semantic, false));
    else
        buffer_format(&text, "\n{\n    %s %s;\n", type, variable);
    writer_plan(&writer);
    write_body(&writer);
    buffer_text(&text, "    return ");
    if (function.returned)
        write_vector(&writer, writer.nodes[function.returned->id].form.args[0], SCALAR_FLOAT, BINDS_AS_CHOICE);
    else
        buffer_text(&text, variable);
    add_function(decompiler, &text);
}

static bool is_first_pixel_model(const Shader *shader)
{
    return profile_in(shader->profile, PS_1);
}

/* HLSL can only name registers by adding parameters, which a pass would then set; that does for a loose shader, but
 * would change an effect. And fxc makes ps_2_0 of ps_1_x. */
static bool needs_assembly(const Decompiler *decompiler, const Shader *shader, const IrShader *ir)
{
    const Effect *effect = decompiler->effect;
    bool named = shader->constants.count, unnamed = is_first_pixel_model(shader) || shader->samplers.count;
    for (int i = 0; i < shader->samplers.count; i++)
        named |= shader->samplers.items[i].object != NO_OBJECT;
    for (uint32_t id = 1; id < ir->count; id++) {
        IrOp op = ir->instrs[id]->op;
        if (op == IR_STATE)
            return true;
        unnamed |= op == IR_REGISTER || op == IR_REGISTER_AT;
    }
    return unnamed && !named && !(effect->techniques.count == 1 && !effect->techniques.items[0].pos);
}

static void write_assembly(Decompiler *decompiler, Buffer *text, const Shader *shader, int indent)
{
    BytecodeProgram program = shader_program(decompiler->job, decompiler->work, shader);
    buffer_text(text, "asm {\n");
    program_list(decompiler->job, decompiler->work, text, &program, indent);
    buffer_format(text, "%*s}", indent, "");
}

void write_shader_value(Decompiler *decompiler, Buffer *text, const Shader *shader, const char *owner, int indent)
{
    const char **name = &decompiler->functions[shader->index];
    if (!*name) {
        const IrShader *ir = shader_ir(decompiler->job, decompiler->work, shader);
        ir = ir_prune(decompiler->job, decompiler->work, ir);
        if (shader->tokens && needs_assembly(decompiler, shader, ir)) {
            write_assembly(decompiler, text, shader, indent);
        } else {
            *name = take_name(decompiler, shader->entry ? shader->entry : owner);
            write_function(decompiler, shader, ir, *name);
        }
        arena_reset(decompiler->work);
    }
    if (*name)
        buffer_format(text, "compile %s %s()",
                      PROFILE_INFO[is_first_pixel_model(shader) ? PROFILE_PS_2_0 : shader->profile].spelling, *name);
}

void write_result(Decompiler *decompiler, Buffer *text, const IrShader *program, int output, Scalar type)
{
    Buffer body = {.arena = decompiler->work};
    Function function = {0};
    Writer writer = start_function(decompiler, &function, program, &body);
    IR_EACH (instr, &writer.shader->body)
        if (instr->op == IR_OUTPUT && instr->semantic.index == output)
            function.returned = instr;
    writer_plan(&writer);
    write_body(&writer);
    if (!function.returned) {
        buffer_char(text, '0');
    } else if (!body.size) {
        writer.text = text;
        write_vector(&writer, function.returned->args[0], type, BINDS_AS_CHOICE);
    } else {
        const char *name = take_name(decompiler, "ComputeState");
        Buffer whole = {.arena = decompiler->work};
        buffer_format(&whole, "%s %s()\n{\n%s    return ", HLSL.types[type][ir_width(function.returned->args[0]) - 1],
                      name, buffer_string(&body));
        writer.text = &whole;
        write_vector(&writer, function.returned->args[0], type, BINDS_AS_CHOICE);
        add_function(decompiler, &whole);
        buffer_format(text, "%s()", name);
    }
    arena_reset(decompiler->work);
}

/* GLSL's declarations, and its form for each instruction. The lowering has left nothing else to do. */
#include "emit/glsl.h"

#include "emit/writer.h"

/* What describe_operator leaves. */
static const struct {
    const char *text;
    Scalar type;
} FUNCTIONS[IR_OP_COUNT] = {
    [IR_ABS] = {"abs($f0)", SCALAR_FLOAT},
    [IR_SAT] = {"clamp($f0, 0.0, 1.0)", SCALAR_FLOAT},
    [IR_SIGN] = {"sign($f0)", SCALAR_FLOAT},
    [IR_FRAC] = {"fract($f0)", SCALAR_FLOAT},
    [IR_FLOOR] = {"floor($f0)", SCALAR_FLOAT},
    [IR_TRUNC] = {"trunc($f0)", SCALAR_FLOAT},
    [IR_RSQ] = {"inversesqrt($f0)", SCALAR_FLOAT},
    [IR_SQRT] = {"sqrt($f0)", SCALAR_FLOAT},
    [IR_EXP2] = {"exp2($f0)", SCALAR_FLOAT},
    [IR_LOG2] = {"log2($f0)", SCALAR_FLOAT},
    [IR_SIN] = {"sin($f0)", SCALAR_FLOAT},
    [IR_COS] = {"cos($f0)", SCALAR_FLOAT},
    [IR_ATAN] = {"atan($f0)", SCALAR_FLOAT},
    [IR_DDX] = {"dFdx($f0)", SCALAR_FLOAT},
    [IR_DDY] = {"dFdy($f0)", SCALAR_FLOAT},
    [IR_MIN] = {"min($f0, $s1)", SCALAR_FLOAT},
    [IR_MAX] = {"max($f0, $s1)", SCALAR_FLOAT},
    [IR_POW] = {"pow($f0, $f1)", SCALAR_FLOAT},
    [IR_ATAN2] = {"atan($f0, $f1)", SCALAR_FLOAT},
    [IR_SELECT] = {"mix($f2, $f1, $b0)", SCALAR_FLOAT},
    [IR_DOT] = {"dot($f0, $f1)", SCALAR_FLOAT},
    [IR_PICK] = {"$R[]($*1)[$i0]", SCALAR_FLOAT},
    [IR_NOT] = {"not($b0)", SCALAR_BOOL},
    [IR_LT] = {"lessThan($f0, $f1)", SCALAR_BOOL},
    [IR_GE] = {"greaterThanEqual($f0, $f1)", SCALAR_BOOL},
    [IR_EQ] = {"equal($f0, $f1)", SCALAR_BOOL},
    [IR_NE] = {"notEqual($f0, $f1)", SCALAR_BOOL},
    [IR_AND] = {"$B(min($f0, $s1))", SCALAR_BOOL},
    [IR_OR] = {"$B(max($f0, $s1))", SCALAR_BOOL},
    [IR_SAMPLE] = {"texture(sampler$i0, $f1)", SCALAR_FLOAT},
    [IR_SAMPLE_BIAS] = {"texture(sampler$i0, $f1, $f2)", SCALAR_FLOAT},
    [IR_SAMPLE_LOD] = {"textureLod(sampler$i0, $f1, $f2)", SCALAR_FLOAT},
    [IR_SAMPLE_GRAD] = {"textureGrad(sampler$i0, $f1, $f2, $f3)", SCALAR_FLOAT},
};

/* Such as in_texcoord0. */
static const char *semantic_name(Arena *arena, const char *prefix, IrSemantic semantic)
{
    char name[32];
    size_t length = strlen(prefix);
    memcpy(name, prefix, length + 1);
    for (const char *letter = ir_usage_name(semantic.usage); *letter; letter++)
        name[length++] = ascii_lower(*letter);
    name[length] = 0;
    return numbered(arena, name, semantic.index, "");
}

static void describe_input(Writer *writer, IrSemantic semantic, Form *form)
{
    const Program *program = writer->user;
    if (writer->shader->stage == EFG_STAGE_VERTEX) {
        form->text = semantic_name(writer->arena, "in_", semantic);
    } else if (semantic.usage == LOWERED_VARYING) {
        form->text = semantic_name(writer->arena, "v_", program->varyings.items[semantic.index].semantic);
        form->width = program->varyings.items[semantic.index].semantic.width;
    } else if (semantic.usage == LOWERED_FRONT_FACING) {
        *form = (Form){.text = "gl_FrontFacing", .type = SCALAR_BOOL, .width = 1, .repeats = true};
    } else {
        form->text = semantic.usage == LOWERED_POINT_COORD ? "gl_PointCoord" : "gl_FragCoord";
        form->width = semantic.usage == LOWERED_POINT_COORD ? 2 : 4;
    }
}

static const char *output_text(Writer *writer, IrSemantic semantic)
{
    const Program *program = writer->user;
    Buffer text = {.arena = writer->arena};
    switch (semantic.usage) {
    case EFG_USAGE_POSITION:
        return "gl_Position = $f0";
    case EFG_USAGE_PSIZE:
        return "gl_PointSize = $f0";
    case EFG_USAGE_DEPTH:
        return "gl_FragDepth = $f0";
    case EFG_USAGE_COLOR:
        return numbered(writer->arena, "out_color", semantic.index, " = $f0");
    case LOWERED_CLIP_DISTANCE:
        return numbered(writer->arena, "gl_ClipDistance[", semantic.index, "] = $f0");
    default:
        buffer_text(&text, semantic_name(writer->arena, "v_", program->varyings.items[semantic.index].semantic));
        buffer_text(&text, " = $f0");
        return buffer_string(&text);
    }
}

static void describe_sample(Writer *writer, const IrInstr *instr, Form *form)
{
    const Program *program = writer->user;
    const ProgramSampler *sampler = program->samplers.items;
    while (!ir_equals(writer->shader, instr->args[0].lanes[0], sampler->sampler))
        sampler++;
    if (instr->op == IR_SAMPLE_BIAS || instr->op == IR_SAMPLE_LOD) {
        bool three = sampler->compare || sampler->kind != EFG_TEXTURE_2D;
        IrVec at = instr->args[1];
        form_take(writer, form, 3,
                  (IrVec[]){instr->args[0], ir_swizzle(at, three ? "xyz" : "xy"), ir_swizzle(at, "w")});
    }
    form->width = sampler->compare ? 1 : 4;
    form->hint = "texel";
}

static void describe_kill(Writer *writer, const IrInstr *instr, Form *form)
{
    IrVec value = instr->args[0], condition;
    form->binding = BINDS_AS_CHOICE;
    if (ir_width(value) > 1) {
        form->text = "if (any(lessThan($f0, $T(0.0)))) discard";
    } else if (operands_of(writer->shader, value, IR_NEG, 0, &condition) &&
               ir_is_bool(writer->shader, condition.lanes[0])) {
        form_take(writer, form, 1, &condition);
        form->text = "if ($b0) discard";
    } else {
        form->text = "if ($f0 < 0.0) discard";
        form->binding = BINDS_AS_COMPARISON;
    }
}

static const char *read_text(Writer *writer, const IrInstr *instr)
{
    const Program *program = writer->user;
    bool in_record = instr->read.parameter == LOWERED_IN_RECORD, in_place = in_record && program->records.in_place;
    Buffer text = {.arena = writer->arena};
    buffer_text(&text, in_place    ? "texelFetch(" GLSL_RECORDS ", record + " GLSL_RECORD_PLACES "["
                       : in_record ? GLSL_RECORDS "[record + "
                                   : GLSL_CONSTANTS "[");
    buffer_text(&text, instr->op == IR_REGISTER_AT ? "$i0 + " : "");
    return numbered(writer->arena, buffer_string(&text), instr->read.slot, in_place ? "])" : "]");
}

static void describe(Writer *writer, const IrInstr *instr, Form *form)
{
    if (instr->op == IR_INPUT) {
        describe_input(writer, instr->semantic, form);
    } else if (instr->op == IR_REGISTER || instr->op == IR_REGISTER_AT) {
        form->text = read_text(writer, instr);
    } else if (instr->op == IR_OUTPUT) {
        form->text = output_text(writer, instr->semantic);
    } else if (instr->op == IR_KILL) {
        describe_kill(writer, instr, form);
    } else if (!describe_operator(writer, instr, form)) {
        form->text = FUNCTIONS[instr->op].text;
        form->type = FUNCTIONS[instr->op].type;
        form->stays = ir_op_is(instr->op, IR_GRADIENT); /* the arms of ?: and && are control flow */
        if (ir_op_is(instr->op, IR_SAMPLES))
            describe_sample(writer, instr, form);
    }
}

static const Language GLSL = {
    .describe = describe,
    .types = {{"float", "vec2", "vec3", "vec4"},
              {"bool", "bvec2", "bvec3", "bvec4"},
              {"int", "ivec2", "ivec3", "ivec4"}},
    .infinity = "uintBitsToFloat(0x7F800000u)",
    .longest = 70,
};

static void write_words(Buffer *text, const char *first, const char *second, const char *third)
{
    buffer_text(text, first);
    buffer_text(text, second);
    buffer_text(text, third);
}

static void declare_located(Buffer *text, int location, const char *direction, const char *name)
{
    buffer_text(text, numbered(text->arena, "layout(location = ", location, direction));
    write_words(text, " vec4 ", name, ";\n");
}

static void declare_uniforms(Buffer *text, const Program *program, efg_stage stage, GlslOptions options)
{
    static const char *const KINDS[] = {"sampler2D ", "samplerCube ", "sampler3D "};
    if (program->constant_count) {
        const char *array = numbered(text->arena, "vec4 " GLSL_CONSTANTS "[", program->constant_count, "];");
        if (options.constants_in_block)
            write_words(text, "layout(std140) uniform " GLSL_CONSTANT_BLOCK " { ", array, " };\n");
        else
            write_words(text, "uniform ", array, "\n");
    }
    for (int i = 0; i < program->samplers.count; i++) {
        ProgramSampler sampler = program->samplers.items[i];
        if ((sampler.sampler >= LOWER_PIXEL_SAMPLERS) == (stage == EFG_STAGE_VERTEX))
            write_words(text, options.es ? "uniform highp " : "uniform ",
                        sampler.compare ? "sampler2DShadow " : KINDS[sampler.kind],
                        numbered(text->arena, "sampler", sampler.sampler, ";\n"));
    }
}

static void declare_interface(Buffer *text, const Program *program, efg_stage stage)
{
    bool vertex = stage == EFG_STAGE_VERTEX;
    for (int i = 0; vertex && i < program->attributes.count; i++)
        declare_located(text, i, ") in", semantic_name(text->arena, "in_", program->attributes.items[i]));
    for (int i = 0; i < program->varyings.count; i++) {
        Varying varying = program->varyings.items[i];
        const char *qualifier = varying.flat ? "flat " : varying.semantic.centroid ? "centroid " : "";
        write_words(text, qualifier, vertex ? "out " : "in ", GLSL.types[SCALAR_FLOAT][varying.semantic.width - 1]);
        write_words(text, " ", semantic_name(text->arena, "v_", varying.semantic), ";\n");
    }
    for (int i = 0; !vertex && program->colors_written >> i; i++)
        if (program->colors_written >> i & 1)
            declare_located(text, i, ") out", numbered(text->arena, "out_color", i, ""));
    if (vertex)
        buffer_text(text, "invariant gl_Position;\n");
}

/* `record` is where the instance's starts. */
static void declare_records(Buffer *text, const Program *program, efg_stage stage, GlslOptions options)
{
    if (!program->record_size || (stage == EFG_STAGE_PIXEL && !program->pixel_reads_record))
        return;
    if (program->records.in_place)
        write_words(text, "uniform samplerBuffer " GLSL_RECORDS ";\n", "uniform ivec2 " GLSL_RECORD_SPACING ";\n",
                    numbered(text->arena, "uniform int " GLSL_RECORD_PLACES "[", program->record_size, "];\n"));
    else
        write_words(text, "layout(std140) uniform " GLSL_RECORD_BLOCK " { ",
                    numbered(text->arena, "vec4 " GLSL_RECORDS "[", options.record_room, "];"), " };\n");
    if (program->pixel_reads_record)
        buffer_text(text, stage == EFG_STAGE_VERTEX ? "flat out " : "flat in ");
    buffer_text(text, "int record;\n");
}

static void find_record(Buffer *text, const Program *program)
{
    int vertices = program->records.vertices;
    if (vertices)
        buffer_format(text, "    record = (gl_InstanceID * %d + gl_VertexID / %d)", LOWER_COPIES, vertices);
    else
        buffer_text(text, "    record = gl_InstanceID");
    buffer_text(text, program->records.in_place ? " * " GLSL_RECORD_SPACING ".y + " GLSL_RECORD_SPACING ".x;\n"
                                                : numbered(text->arena, " * ", program->record_size, ";\n"));
}

static bool writes_clip_distances(const IrShader *shader)
{
    IR_EACH (instr, &shader->body)
        if (instr->op == IR_OUTPUT && instr->semantic.usage == LOWERED_CLIP_DISTANCE)
            return true;
    return false;
}

void glsl_write(Buffer *text, const Program *program, efg_stage stage, GlslOptions options)
{
    const IrShader *shader = stage == EFG_STAGE_VERTEX ? program->vertex : program->pixel;
    buffer_text(text, options.es ? "#version 300 es\n" : "#version 330 core\n");
    if (options.es && writes_clip_distances(shader))
        buffer_text(text, "#extension GL_EXT_clip_cull_distance : require\n");
    if (options.es)
        buffer_text(text, "precision highp float;\nprecision highp int;\n");
    if (options.comment)
        buffer_text(text, options.comment);
    declare_uniforms(text, program, stage, options);
    declare_records(text, program, stage, options);
    declare_interface(text, program, stage);

    Writer writer = {.language = &GLSL, .user = (void *)program, .arena = text->arena, .shader = shader, .text = text};
    writer_plan(&writer);
    buffer_text(text, "\nvoid main()\n{\n");
    if (stage == EFG_STAGE_VERTEX && program->record_size)
        find_record(text, program);
    write_body(&writer);
    buffer_text(text, "}\n");
}

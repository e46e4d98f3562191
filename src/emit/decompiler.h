/* What the files of the decompiler share. */
#ifndef EMIT_DECOMPILER_H
#define EMIT_DECOMPILER_H

#include "emit/decompile.h"
#include "emit/writer.h"

enum { INDENT = 4, MAX_DECOMPILED_SIZE = 64 << 20 };

/* A shader as a value, as it was last written. */
typedef struct ShaderText {
    Buffer text;
    int indent;
} ShaderText;

typedef struct Decompiler {
    Job *job;
    Arena *arena, *work; /* the second is reset after each function */
    const Effect *effect;
    ShaderWriter *write_shader;
    void *user;

    /* Complete top-level definitions. What one needs, such as a struct or a function, is added while it is being made.
     */
    Buffer *text;

    Names taken;               /* every global name */
    LIST(int) last_numbers;    /* by the id of one: with any number up to this after it, it is taken too */
    Buffer spelling;           /* of the name or path that is being made */
    const char **parameters;   /* their names in the text */
    bool *is_bound;            /* by parameter: a shader reads it */
    const char **functions;    /* by shader: its name once it is written */
    ShaderText *values;        /* by shader */
    int *sampler_registers[2]; /* by stage and parameter: 1 plus the register to ask for, or 0 */
    bool has_vertex_samplers;
    Names struct_bodies;
    LIST(const char *) structs; /* by the id of a body: its name */
} Decompiler;

/* One function being written: the `user` of its Writer. */
typedef struct Function {
    Decompiler *decompiler;
    const Shader *shader;    /* null for a state's expression */
    const uint32_t *uses;    /* by lane */
    const char **names;      /* by id, of inputs and outputs */
    const IrInstr *returned; /* the output that is the function's value, if there is one */
    IrLane zero, one;
    bool registers_in_array;
} Function;

/* A scalar, vector or matrix within a parameter. */
typedef struct Access {
    const char *text; /* as a form's: its arguments are the indices */
    int index_count;
    IrVec indices[4];
    const Type *type;
    int slot; /* within it */
} Access;

extern const Language HLSL;

/* ---- decompile_declarations.c ---- */

/* The nearest identifier to `wanted` that is no global name, in `work`. */
const char *free_name(Decompiler *decompiler, const char *wanted);

/* Likewise, and takes it as a global name. */
const char *take_name(Decompiler *decompiler, const char *wanted);

/* The name of a struct with these lines, which is defined first if it is new. */
const char *define_struct(Decompiler *decompiler, const char *wanted, const char *body);

/* Without any array size. `owner` suggests a name for a struct that has none. */
const char *type_text(Decompiler *decompiler, const Type *type, const char *owner);

/* Only the characters that an identifier may have. */
void write_identifier(Buffer *text, const char *name);

void write_number(Buffer *text, efg_type base, Word number);
void write_annotations(Decompiler *decompiler, Buffer *text, const Parameters *annotations, int indent);
void write_parameter(Decompiler *decompiler, int index);

/* Such as Shadows[2]. */
void write_object_path(const Decompiler *decompiler, Buffer *text, int object);

/* ---- decompile.c ---- */

/* Fails the job if the text, with `more` bytes that are on their way to it, is too long. */
void require_room(const Decompiler *decompiler, size_t more);

/* Leaves an empty line before what is added to the text next. */
void start_definition(Decompiler *decompiler);

/* A string, sampler or shader as a value. `owner` suggests a name for a shader's function. */
void write_object(Decompiler *decompiler, Buffer *text, const Object *object, const char *owner, int indent);

/* ---- decompile_samplers.c ---- */

void choose_sampler_registers(Decompiler *decompiler);

/* ---- decompile_function.c ---- */

/* `compile ps_2_0 Name()`, with the function defined first; or an asm block where HLSL cannot say it. */
void write_shader_value(Decompiler *decompiler, Buffer *text, const Shader *shader, const char *owner, int indent);

/* One output of a state's program as an expression, which calls a function if it needs statements. */
void write_result(Decompiler *decompiler, Buffer *text, const IrShader *program, int output, Scalar type);

/* ---- decompile_simplify.c ---- */

/* Also sets `zero` and `one`. */
const IrShader *simplify_for_reading(Function *function, const IrShader *shader);

/* ---- decompile_forms.c ---- */

/* How many lanes an input or an output is declared with. */
int port_width(const Writer *writer, const IrInstr *port);

/* The array of float registers leaves the rest for the literals of the shader. */
enum { ARRAY_REGISTERS = 224 };

/* What a register that no parameter covers is called. With a negative `index`, the array of all float registers. */
const char *register_name(Arena *arena, efg_stage stage, char set, int index);

/* ---- decompile_access.c ---- */

void describe_parameter(Writer *writer, const IrInstr *read, Form *form);

/* Whether the lanes are all of one read, and that is of a float matrix. */
bool reads_matrix(Writer *writer, IrVec lanes, Access *access);

/* ---- decompile_products.c ---- */

/* Fills in the writer's stand-ins, so that dot products with one matrix become one value. */
void join_matrix_products(Writer *writer);

/* This and the next give the form of a call that stands for several instructions, or return false. */
bool describe_matrix_product(Writer *writer, const IrInstr *instr, Form *form);

/* ---- decompile_idioms.c ---- */

bool describe_idiom(Writer *writer, const IrInstr *instr, Form *form);

/* Whether each lane is this constant, to a float's precision. */
bool is_about(const IrShader *shader, IrVec vec, double value);

#endif

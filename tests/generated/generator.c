/* The grammar is tables of templates. In a template, $ and a letter stand for something random:
 *
 *     $v  a value of the wanted width    $1 to $4  a value of that width    $i  an int    $b  a bool
 *     $k  a literal                      $s  a swizzle of a float4, of the wanted width
 *     $w  the wanted width               $n  a count from 1 to 4            $x  an index from 0 to 3 */
#include "generated/generator.h"

#include "support/test.h"

enum { MOST_VARIABLES = 64, MOST_FUNCTIONS = 2, EXPRESSION_DEPTH = 3, INT_WIDTH = 0 };

typedef struct Variable {
    const char *name;
    int width; /* or INT_WIDTH */
    bool writable;
} Variable;

typedef struct Generator {
    Buffer text;
    uint64_t seed;
    bool samples, has_flow; /* what the profile allows */
    Variable variables[MOST_VARIABLES];
    int variable_count, names, functions, loop_depth;
} Generator;

static const char *const VALUES[] = {
    "($v + $v)",
    "($v - $v)",
    "($v * $v)",
    "($v * $1)",
    "($v * $k + $v)",
    "($v * $k + $k)",
    "(1 - $v)",
    "(-$v)",
    "($v / (abs($v) + 1))",
    "($v / $k)",
    "abs($v)",
    "saturate($v)",
    "min($v, $v)",
    "max($v, $k)",
    "clamp($v, -1, 2)",
    "lerp($v, $v, $1)",
    "lerp($v, $v, saturate($v))",
    "frac($v + 0.137)",
    "floor($v + 0.291)",
    "ceil($v + 0.413)",
    "round($v + 0.173)",
    "trunc($v + 0.377)",
    "sign($v + 0.0419)",
    "step($v, $v + 0.0713)",
    "fmod($v + 0.119, 1.5)",
    "smoothstep(-1, 2, $v)",
    "(sin($v) + Slack)",
    "(cos($v * 3) + Slack)",
    "(atan($v) + Slack)",
    "(asin(saturate($v) * 0.9) + Slack)",
    "exp(-abs($v))",
    "log2(abs($v) + 1)",
    "sqrt(abs($v) + 0.1)",
    "rsqrt(abs($v) + 0.5)",
    "pow(saturate($v) + 0.1, 2.5)",
    "pow(abs($v), 2)",
    "($b ? $v : $v)",
    "($v > $v + 0.0531 ? $v : $k)",
    "((float$w)($v < $v + 0.0877))",
    "((float$w)dot($3, $3))",
    "((float$w)dot($2, $2))",
    "((float$w)length($3))",
    "((float$w)$i)",
    "($v * $b)",
    "($4).$s",
    "float4($2, $1, $k).$s",
    "float4($1, $3).$s",
    "float4(normalize($3 + 9), 1).$s",
    "float4(cross($3, $3), 0).$s",
    "float4(reflect($3, $3), $1).$s",
    "mul($4, Matrix).$s",
    "mul(Matrix, $4).$s",
    "mul($3, Rows).$s",
    "float4(mul($2, float2x2($2, $2)), $2).$s",
    "Table[$x].$s",
    "Lamps[$x].color.$s",
    "STEPS[$x].$s",
};

static const char *const SAMPLES[] = {"tex2D(Picture, abs($2)).$s", "tex2D(Detail, abs($2)).$s"};

static const char *const INTS[] = {
    "($i + $i)",   "($i - $i)",      "($i * $n)",           "($i / 2)",  "($i % 4)", "abs($i)",
    "min($i, $i)", "($b ? $i : $i)", "((int)($1 + 0.217))", "((int)$b)",
};

static const char *const BOOLS[] = {
    "($1 < $1 + 0.0613)", "($1 >= 0.317)", "($i == $i)",      "($i != $n)",      "($i <= $i)", "($b && $b)",
    "($b || $b)",         "(!$b)",         "any($2 > 0.431)", "all($3 < 1.213)", "Switch",
};

static const char DECLARATIONS[] =
    "struct Lamp { float range; float4 color; };\n"
    "float4 Tint; float3 Axis; float Gain, Slack; int Count; bool Switch;\n"
    "float4x4 Matrix; row_major float3x4 Rows; float4 Table[4]; Lamp Lamps[4];\n"
    "static const float4 STEPS[4] = {1, 0, -1, 2, 0.5, 3, 0, 1, -2, 1, 1, 0.25, 0, 0, 4, 1};\n"
    "sampler Picture, Detail;\n";

static int roll(Generator *generator, int sides)
{
    return random_below(&generator->seed, sides);
}

#define ONE_OF(generator, table) (table)[roll(generator, COUNT_OF(table))]

static void expand(Generator *generator, const char *template, int width, int depth);

static void write_swizzle(Generator *generator, int from, int width)
{
    bool in_order = from >= width && roll(generator, 2);
    for (int i = 0; i < width; i++)
        buffer_char(&generator->text, "xyzw"[in_order ? i : roll(generator, from)]);
}

static const Variable *choose_variable(Generator *generator, bool whole, bool writable)
{
    for (;;) { /* the later ones more often */
        int first = roll(generator, generator->variable_count), second = roll(generator, generator->variable_count);
        const Variable *variable = &generator->variables[MAX(first, second)];
        if ((variable->width == INT_WIDTH) == whole && (variable->writable || !writable))
            return variable;
    }
}

static void write_value(Generator *generator, int width, int depth)
{
    int choice = roll(generator, 20);
    if (depth > 0 && choice < 12) {
        expand(generator, ONE_OF(generator, VALUES), width, depth - 1);
    } else if (depth > 0 && choice == 12 && generator->samples) {
        expand(generator, ONE_OF(generator, SAMPLES), width, depth - 1);
    } else if (depth > 0 && choice == 13 && generator->functions) {
        buffer_format(&generator->text, "helper%d", roll(generator, generator->functions));
        expand(generator, "($4, $i).$s", width, depth - 1);
    } else if (choice == 14) {
        expand(generator, "float4($k, $k, 1, 0).$s", width, 0);
    } else {
        const Variable *variable = choose_variable(generator, false, false);
        buffer_format(&generator->text, "%s.", variable->name);
        write_swizzle(generator, variable->width, width);
    }
}

static void write_int(Generator *generator, int depth)
{
    if (depth > 0 && roll(generator, 2))
        expand(generator, ONE_OF(generator, INTS), 1, depth - 1);
    else if (roll(generator, 3))
        buffer_text(&generator->text, choose_variable(generator, true, false)->name);
    else
        buffer_integer(&generator->text, roll(generator, 4));
}

static void write_placeholder(Generator *generator, char letter, int width, int depth)
{
    static const char *const LITERALS[] = {"0.5", "2.0", "0.25", "(-1.5)", "3.0", "0.7", "1.0", "(-0.3)"};
    switch (letter) {
    case 'i':
        write_int(generator, depth);
        break;
    case 'b':
        expand(generator, depth > 0 ? ONE_OF(generator, BOOLS) : BOOLS[roll(generator, 4)], 1, depth - 1);
        break;
    case 'k':
        buffer_text(&generator->text, ONE_OF(generator, LITERALS));
        break;
    case 's':
        write_swizzle(generator, 4, width);
        break;
    case 'w':
    case 'n':
        buffer_integer(&generator->text, letter == 'w' ? width : 1 + roll(generator, 4));
        break;
    case 'x':
        expand(generator, roll(generator, 2) ? "$n - 1" : "min(abs($i), 3)", 1, 0);
        break;
    default:
        write_value(generator, letter == 'v' ? width : letter - '0', depth);
    }
}

static void expand(Generator *generator, const char *template, int width, int depth)
{
    for (; *template; template ++) {
        if (*template == '$')
            write_placeholder(generator, *++template, width, depth);
        else
            buffer_char(&generator->text, *template);
    }
}

/* ---- Statements ---- */

static void declare(Generator *generator, const char *name, int width, bool writable)
{
    if (generator->variable_count < MOST_VARIABLES)
        generator->variables[generator->variable_count++] = (Variable){name, width, writable};
}

static const char *new_name(Generator *generator)
{
    return arena_format(generator->text.arena, "a%d", generator->names++);
}

static void write_declaration(Generator *generator)
{
    const char *name = new_name(generator);
    int width = roll(generator, 5);
    if (width == INT_WIDTH)
        buffer_format(&generator->text, "int %s = ", name);
    else
        buffer_format(&generator->text, "float%d %s = ", width, name);
    expand(generator, width == INT_WIDTH ? "clamp($i, -9, 9);\n" : "$v;\n", width, EXPRESSION_DEPTH);
    declare(generator, name, width, true);
}

static void write_assignment(Generator *generator)
{
    static const char *const FORMS[] = {" = $v;\n", " += $v;\n", " -= $v * 0.5;\n", " *= saturate($v) + 0.25;\n"};
    const Variable *variable = choose_variable(generator, false, true);
    int first = roll(generator, variable->width), width = 1 + roll(generator, variable->width), step = 1;
    if (roll(generator, 4) == 0)
        step = variable->width - 1;
    buffer_format(&generator->text, "%s.", variable->name);
    for (int i = 0; i < width; i++)
        buffer_char(&generator->text, "xyzw"[(first + i * step) % variable->width]);
    expand(generator, ONE_OF(generator, FORMS), width, EXPRESSION_DEPTH);
}

static void write_block(Generator *generator, int depth, bool may_return);

static void write_loop(Generator *generator, int depth, bool may_return)
{
    const char *counter = new_name(generator);
    bool real = generator->has_flow && roll(generator, 2), samples = generator->samples;
    buffer_format(&generator->text, "%sfor (int %s = 0; %s < ", real ? "[loop] " : "", counter, counter);
    expand(generator, real && roll(generator, 2) ? "Count" : "$n", 1, 0);
    buffer_format(&generator->text, "; %s++)\n", counter);
    int outer = generator->variable_count;
    declare(generator, counter, INT_WIDTH, false);
    generator->samples &= !real;
    generator->loop_depth++;
    write_block(generator, depth - 1, may_return);
    generator->loop_depth--;
    generator->samples = samples;
    generator->variable_count = outer;
}

static void write_if(Generator *generator, int depth, bool may_return)
{
    bool real = generator->has_flow && roll(generator, 2), samples = generator->samples;
    expand(generator, real ? "[branch] if ($b)\n" : "if ($b)\n", 1, 2);
    generator->samples &= !real;
    write_block(generator, depth - 1, may_return);
    if (roll(generator, 2)) {
        buffer_text(&generator->text, "else\n");
        write_block(generator, depth - 1, may_return);
    }
    generator->samples = samples;
}

static void write_statement(Generator *generator, int depth, bool may_return)
{
    int choice = roll(generator, depth > 0 ? 14 : 10);
    if (choice < 3)
        write_declaration(generator);
    else if (choice == 3 && generator->loop_depth)
        expand(generator, roll(generator, 2) ? "if ($b) break;\n" : "if ($b) continue;\n", 1, 1);
    else if (choice == 4 && may_return)
        expand(generator, "if ($b) return result + $v;\n", 4, 1);
    else if (choice == 5)
        expand(generator, "result += $v * 0.5;\n", 4, EXPRESSION_DEPTH);
    else if (choice < 10)
        write_assignment(generator);
    else if (choice < 12 || generator->loop_depth == 2)
        write_if(generator, depth, may_return);
    else
        write_loop(generator, depth, may_return);
}

static void write_block(Generator *generator, int depth, bool may_return)
{
    int outer = generator->variable_count;
    buffer_text(&generator->text, "{\n");
    for (int count = 1 + roll(generator, 3); count; count--)
        write_statement(generator, depth, may_return);
    buffer_text(&generator->text, "}\n");
    generator->variable_count = outer;
}

/* The function has a float4 argument `given`. */
static void write_function(Generator *generator, const char *head, const char *ending, bool is_helper)
{
    int outer = generator->variable_count;
    buffer_format(&generator->text, "%s\n{\nfloat4 result = given;\n", head);
    declare(generator, "given", 4, false);
    declare(generator, is_helper ? "whole" : "other", is_helper ? INT_WIDTH : 3, false);
    declare(generator, "result", 4, true);
    for (int count = 1 + roll(generator, is_helper ? 2 : 5); count; count--)
        write_statement(generator, is_helper ? 1 : 2, is_helper);
    expand(generator, ending, 4, 2);
    generator->variable_count = outer;
}

const char *generate_effect(Arena *arena, uint64_t seed)
{
    static const char *const PROFILE_PAIRS[][2] = {
        {"vs_3_0", "ps_3_0"}, {"vs_3_0", "ps_3_0"}, {"vs_2_0", "ps_2_0"}, {"vs_2_a", "ps_2_a"}, {"vs_1_1", "ps_2_b"}};
    Generator generator = {{.arena = arena}, .seed = seed};
    const char *const *profiles = ONE_OF(&generator, PROFILE_PAIRS);
    generator.has_flow = profiles[1][3] == '3';
    buffer_text(&generator.text, DECLARATIONS);
    declare(&generator, "Count", INT_WIDTH, false);
    declare(&generator, "Tint", 4, false);
    declare(&generator, "Axis", 3, false);
    declare(&generator, "Gain", 1, false);
    for (int count = roll(&generator, MOST_FUNCTIONS + 1); generator.functions < count; generator.functions++)
        write_function(&generator, arena_format(arena, "float4 helper%d(float4 given, int whole)", generator.functions),
                       "return result * 0.5 + $v;\n}\n", true);
    write_function(&generator,
                   "void place(inout float4 at : POSITION, inout float4 given : TEXCOORD0, float3 other : NORMAL,\n"
                   "           out float3 made : TEXCOORD1, out float4 shown : TEXCOORD2)",
                   "made = other;\nshown = result + $v;\n}\n", false);
    generator.samples = true;
    write_function(&generator,
                   "float4 shade(float4 given : TEXCOORD0, float3 other : TEXCOORD1, float4 shown : TEXCOORD2,\n"
                   "             out float4 second : COLOR1) : COLOR0",
                   "second = shown;\nreturn result + $v;\n}\n", false);
    buffer_format(&generator.text,
                  "technique Main { pass { VertexShader = compile %s place(); PixelShader = compile %s shade(); } }\n",
                  profiles[0], profiles[1]);
    return buffer_string(&generator.text);
}

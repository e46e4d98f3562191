/* Command lines. One row declares an option, and each command lists those that it takes. */
#ifndef COMMON_ARGUMENTS_H
#define COMMON_ARGUMENTS_H

#include "common/program.h"

/* X(id, name, letter, what its value is called, help) */
/* clang-format off */
#define OPTIONS(X) \
    X(OUTPUT,           "output",           'o', "OUT",         "where to write; - is standard output") \
    X(TARGET,           "target",           0,   "KIND",        "fxb, xnb, glsl or essl; by default from OUT's ending, else fxb") \
    X(ROOT,             "root",             0,   "FOLDER",      "keep, under OUT, the folders that the files have under FOLDER") \
    X(DEPFILE,          "depfile",          0,   "FILE",        "write Make rules that list what each output was made from") \
    X(WATCH,            "watch",            0,   NULL,          "stay, and compile again whatever changes") \
    X(JOBS,             "jobs",             'j', "N",           "how many files to compile at once; by default one for each core") \
    X(CHANNELS,         "channels",         0,   "LETTERS",     "any of r, g, b and a; by default all") \
    X(LEVEL,            "level",            0,   "N",           "the mip level; by default 0") \
    X(SLICE,            "slice",            0,   "N",           "the slice of a volume; by default 0") \
    X(RANGE,            "range",            0,   "LOW,HIGH",    "the values that show as black and white, or auto; by default 0,1") \
    X(UNMARKED,         "unmarked",         0,   NULL,          "give NaN and infinities no colours of their own") \
    X(TEXEL,            "texel",            0,   "X,Y",         "print the texel that shows at this pixel") \
    X(PARAM,            "param",            0,   "NAME",        "the file is an effect: show what this texture of it asks for") \
    X(JSON,             "json",             0,   NULL,          "write JSON") \
    X(SIZE,             "size",             0,   "WxH",         "of the picture; by default 512x512, or a texture's own") \
    X(MESH,             "mesh",             0,   "SHAPE|FILE",  "quad, sphere, cube, torus, plane or a mesh; by default what suits each pass") \
    X(TECHNIQUE,        "technique",        0,   "NAME|N",      "only this technique") \
    X(PASS,             "pass",             0,   "NAME|N",      "only this pass of the technique") \
    X(STAGE,            "stage",            0,   "STAGE",       "only the vertex or fragment shader of one pass, as GLSL") \
    X(SET,              "set",              0,   "NAME=VALUE",  "set a parameter: 0.5, true, 1,0,0 or #ff8000") \
    X(TEXTURE,          "texture",          0,   "NAME=FILE",   "an image for a texture, a sampler or a register such as s0") \
    X(CAMERA,           "camera",           0,   "X,Y,Z",       "the eye; then, if wanted, ,X,Y,Z to look at and ,DEGREES to see") \
    X(BACKGROUND,       "background",       0,   "COLOR",       "R,G,B or #rrggbb; with an alpha, the picture keeps its own") \
    X(TIME,             "time",             0,   "SECONDS",     "the time of the first frame; by default 1") \
    X(FRAMES,           "frames",           0,   "N",           "write N frames, numbered at %d or %04d in OUT, or else at its end") \
    X(FPS,              "fps",              0,   "N",           "frames in a second; by default 30") \
    X(PROBE,            "probe",            0,   "X,Y",         "print the draws at this pixel, and their shaders' variables") \
    X(VS,               "vs",               0,   "FILE[:ENTRY]", "a loose vertex shader, in place of an effect") \
    X(PS,               "ps",               0,   "FILE[:ENTRY]", "a loose pixel shader, likewise") \
    X(GLES,             "gles",             0,   NULL,          "draw with OpenGL ES 3.0") \
    X(SOFTWARE,         "software",         0,   NULL,          "draw on the CPU even if there is a GPU") \
    X(VERBOSE,          "verbose",          'v', NULL,          "list the values fed for the camera and the frame too") \
    X(DEFINE,           "define",           'D', "NAME[=TEXT]", "define a macro") \
    X(INCLUDE,          "include",          'I', "FOLDER",      "look here too for included files") \
    X(PROFILE,          "profile",          0,   "PROFILE",     "the source is one shader of this profile, such as ps_2_0") \
    X(ENTRY,            "entry",            0,   "NAME",        "the function of that shader; by default main") \
    X(ROW_MAJOR,        "row-major",        0,   NULL,          "lay matrices out row by row (fxc's /Zpr)") \
    X(NO_OPTIMIZATION,  "no-optimization",  0,   NULL,          "keep loops, branches and the order of arithmetic (/Od)") \
    X(NO_PRESHADERS,    "no-preshaders",    0,   NULL,          "leave arithmetic on parameters in the shaders (/Op)") \
    X(NO_VALIDATION,    "no-validation",    0,   NULL,          "write shaders that are over their profile's limits (/Vd)") \
    X(WERROR,           "werror",           0,   NULL,          "treat the compiler's warnings as errors (/WX)") \
    X(HELP,             "help",             'h', NULL,          "show this")

typedef enum OptionId {
#define X(id, name, letter, value, help) OPTION_##id,
    OPTIONS(X)
#undef X
    OPTION_COUNT
} OptionId;
/* clang-format on */

#define TAKES(id) (UINT64_C(1) << OPTION_##id)
#define TAKES_SOURCE (TAKES(DEFINE) | TAKES(INCLUDE) | TAKES(PROFILE) | TAKES(ENTRY) | TAKES(ROW_MAJOR))
#define TAKES_BYTECODE (TAKES(NO_OPTIMIZATION) | TAKES(NO_PRESHADERS) | TAKES(NO_VALIDATION))

typedef struct Words {
    const char **items;
    int count;
} Words;

typedef struct Command Command;

typedef struct Arguments {
    const Command *command;
    Words files, values[OPTION_COUNT]; /* an option with no value has "" for each time it was given */
} Arguments;

struct Command {
    const char *name, *usage, *description;
    uint64_t options;
    int (*run)(const Arguments *arguments);
};

/* Reads the words after the command's name, which is words[0], and runs it or shows its help. Gives the exit status. */
int run_command(const Command *command, int count, char **words);

/* Says what is wrong and where help is, and exits. */
_Noreturn void refuse_usage(const Arguments *arguments, const char *format, ...) PRINTF_LIKE(2, 3);
_Noreturn void refuse_value(const Arguments *arguments, OptionId id, const char *value, const char *wanted);

/* The last value given; null if there was none. */
const char *option_value(const Arguments *arguments, OptionId id);

/* These refuse a value that is not as they say. */
int option_count(const Arguments *arguments, OptionId id, int fallback, int most);
int option_choice(const Arguments *arguments, OptionId id, const char *const *choices, int count); /* -1 if not given */
const char *only_file(const Arguments *arguments);
const char *output_option(const Arguments *arguments, const char *fallback); /* it must not be one of the files */

/* Reads finite numbers, `true` and `false` with commas or spaces between, or #rrggbb or #rrggbbaa. Stores up to
 * `capacity`, and gives how many there are: 0 if the text is anything else. */
int read_numbers(const char *text, float *numbers, int capacity);

#endif

/* The HLSL front end: the language of `fxc /T fx_2_0`, with or without /Gec, becomes an effect.
 *
 * Both calls fill in an effect from effect_create, and leave effect_seal to the caller. They report as many errors as
 * they can and then stop the job, so if they return, all went well. */
#ifndef HLSL_HLSL_H
#define HLSL_HLSL_H

#include "effect/model.h"
#include "hlsl/preprocess.h"

/* Makes a shader of the tokens between the braces of `asm { }`, and adds it to the effect. `tokens[count]` is the
 * closing brace. Null after an error. */
typedef const Shader *HlslAssembler(Job *job, Effect *effect, const Token *tokens, int count);

typedef struct HlslOptions {
    PreprocessOptions preprocess;
    bool row_major;          /* /Zpr */
    bool watch_variables;    /* gives each pixel shader a Watch */
    IrTarget target;         /* each shader is optimised for it */
    HlslAssembler *assemble; /* with none, an asm block is an error */
} HlslOptions;

/* `options` may be null. */
void hlsl_compile_effect(Job *job, Effect *effect, SourceFile *file, const HlslOptions *options);

/* Compiles one function, as `fxc /T profile /E entry` does; a null `entry` is "main". The file's techniques are passed
 * over. Its uniform globals become parameters, and so does each uniform argument, as `$name`.
 *
 * A vertex or pixel shader is assigned in the effect's first pass, which is made if there is none; a texture shader is
 * only listed in `effect->shaders`. So a second call adds the other stage from another file: a parameter that the
 * effect has already, with the same name and type, then serves both. */
const Shader *hlsl_compile_shader(Job *job, Effect *effect, SourceFile *file, Profile profile, const char *entry,
                                  const HlslOptions *options);

#endif

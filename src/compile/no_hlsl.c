/* Keeps programs linkable while the library has no HLSL front end; the linker prefers the real one. */
#include "hlsl/hlsl.h"

void hlsl_compile_effect(Job *job, Effect *effect, SourceFile *file, const HlslOptions *options)
{
    hlsl_compile_shader(job, effect, file, PROFILE_NONE, NULL, options);
}

const Shader *hlsl_compile_shader(Job *job, Effect *effect, SourceFile *file, Profile profile, const char *entry,
                                  const HlslOptions *options)
{
    (void)effect, (void)profile, (void)entry, (void)options;
    job_fail(job, file->start, CODE_INTERNAL, "this build has no HLSL front end");
}

/* The pixel tests from the source that their fx_2_0 binaries decompile to. */
#include "runner.h"

#include <effigy/emit.h>

static efg_effect *through_decompiler(const efg_effect *effect, efg_log *log)
{
    efg_effect *binary = through_binary(effect, log), *again = NULL;
    efg_blob text = {0};
    if (binary && efg_decompile(binary, &text, log))
        again = efg_effect_load_memory(text.data, text.size, "decompiled", NULL, log);
    efg_blob_free(&text);
    efg_effect_free(binary);
    return again;
}

int main(int argc, char **argv)
{
    return run_pixel_tests(&(Route){.name = "decompiled", .convert = through_decompiler}, argc, argv);
}

#include "codegen/compiling.h"

#include "effect/model.h"

#include <stdio.h>

const Compiled *compile(const char *profile, const char *source, efg_bytecode_options options)
{
    static Compiled compiled;
    efg_log log = {0};
    efg_bytecode bytecode;
    efg_blob listing = {0};
    Effect *effect =
        efg_effect_load_memory(source, strlen(source), "test.hlsl", &(efg_load_options){.profile = profile}, &log);
    if (!effect)
        fail_msg("%s", log.messages[log.count - 1].text);
    compiled = (Compiled){0};
    if (efg_shader_bytecode(effect->shaders.items[0], &options, &bytecode, &log)) {
        assert_true(efg_shader_listing(effect->shaders.items[0], &options, &listing, &log));
        memcpy(compiled.text, listing.data, MIN(listing.size, sizeof compiled.text - 1));
        keep_seed("bytecode", bytecode.tokens, bytecode.size);
        keep_seed("assembler", listing.data, listing.size);
        compiled.slots = bytecode.slots;
    } else {
        compiled.code = log.messages[log.count - 1].code;
        (void)snprintf(compiled.text, sizeof compiled.text, "%s", log.messages[log.count - 1].text);
    }
    efg_blob_free(&listing);
    efg_bytecode_free(&bytecode);
    efg_effect_free(effect);
    efg_log_free(&log);
    return &compiled;
}

const Compiled *compile_well(const char *profile, const char *source)
{
    const Compiled *compiled = compile(profile, source, (efg_bytecode_options){0});
    if (compiled->code)
        fail_msg("%s", compiled->text);
    return compiled;
}

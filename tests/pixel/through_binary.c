#include "runner.h"
#include "support/test.h"

#include <effigy/bytecode.h>

efg_effect *through_binary(const efg_effect *effect, efg_log *log)
{
    efg_blob binary;
    if (!efg_write_fxb(effect, NULL, &binary, log))
        return NULL;
    keep_seed("container", binary.data, binary.size);
    efg_effect *loaded = efg_effect_load_memory(binary.data, binary.size, "binary", NULL, log);
    efg_blob_free(&binary);
    return loaded;
}

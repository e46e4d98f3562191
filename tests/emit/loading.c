#include "loading.h"

efg_effect *load_bytes(const void *data, size_t size)
{
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_memory(data, size, "test", NULL, &log);
    if (!effect)
        fail_msg("%s", efg_log_text(&log));
    efg_log_free(&log);
    return effect;
}

efg_effect *load_source(const char *source)
{
    return load_bytes(source, strlen(source));
}

void assert_lacks(const char *text, const char *part)
{
    if (strstr(text, part))
        fail_msg("'%s' is in:\n%s", part, text);
}

#include "binaries.h"

efg_blob contents_of(const char *path)
{
    efg_blob contents;
    assert_true(efg_read_file(path, &contents, NULL));
    return contents;
}

static void check(bool succeeded, efg_log *log)
{
    if (!succeeded)
        fail_msg("%s", efg_log_text(log));
    efg_log_free(log);
}

efg_effect *load_bytes(const void *data, size_t size)
{
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_memory(data, size, "test", NULL, &log);
    check(effect, &log);
    return effect;
}

efg_effect *load_path(const char *path)
{
    efg_blob contents = contents_of(path);
    efg_effect *effect = load_bytes(contents.data, contents.size);
    efg_blob_free(&contents);
    return effect;
}

efg_effect *load_text(const char *source)
{
    return load_bytes(source, strlen(source));
}

efg_blob as_fxb(const efg_effect *effect)
{
    efg_log log = {0};
    efg_blob binary;
    check(efg_write_fxb(effect, NULL, &binary, &log), &log);
    keep_seed("container", binary.data, binary.size);
    return binary;
}

efg_blob as_xnb(const efg_effect *effect)
{
    efg_log log = {0};
    efg_blob binary;
    check(efg_write_xnb(effect, NULL, &binary, &log), &log);
    keep_seed("container", binary.data, binary.size);
    return binary;
}

efg_effect *written_and_read(efg_effect *effect)
{
    efg_blob binary = as_fxb(effect);
    efg_effect_free(effect);
    effect = load_bytes(binary.data, binary.size);
    efg_blob_free(&binary);
    return effect;
}

uint32_t word_at(const efg_blob *bytes, size_t offset)
{
    assert_true(offset + 4 <= bytes->size);
    uint32_t word = 0;
    for (int i = 3; i >= 0; i--)
        word = word << 8 | (uint8_t)bytes->data[offset + i];
    return word;
}

void set_word(efg_blob *bytes, size_t offset, uint32_t word)
{
    for (int i = 0; i < 4; i++)
        bytes->data[offset + i] = (char)(word >> 8 * i);
}

efg_message assert_refused(const void *data, size_t size, int code, const char *part)
{
    efg_log log = {0};
    assert_null(efg_effect_load_memory(data, size, "test", NULL, &log));
    assert_contains(efg_log_text(&log), part);
    efg_message message = log.messages[0];
    assert_int_equal(message.code, code);
    efg_log_free(&log);
    message.file = message.text = NULL;
    return message;
}

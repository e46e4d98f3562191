/* Text with its includes, preprocessed as by fxc /P. Form feeds divide the input into files. */
#include "fuzz/target.h"

#include <effigy/effigy.h>
#include <string.h>

/* The last character of a path says which file it is: 0 is the first, 1 the second, and so on to 3. */
static bool open_part(void *user, const char *path, const void **data, size_t *size)
{
    const Input *input = user;
    const char *start = input->data, *end = start + input->size;
    for (int skipped = *path ? (unsigned char)path[strlen(path) - 1] % 4 : 0;; skipped--) {
        const char *divider = start < end ? memchr(start, '\f', (size_t)(end - start)) : NULL;
        if (!skipped) {
            *data = start;
            *size = (size_t)((divider ? divider : end) - start);
            return true;
        }
        if (!divider)
            return false;
        start = divider + 1;
    }
}

bool try_input(const Input *input)
{
    static const char *const DEFINES[] = {"ON", "TWICE(x)=x x"}, *const FOLDERS[] = {"library"};
    Input files = *input;
    efg_load_options options = {.defines = DEFINES,
                                .define_count = 2,
                                .include_folders = FOLDERS,
                                .include_folder_count = 1,
                                .reader = {.open = open_part, .user = &files},
                                .allocator = input->allocator};
    efg_blob text;
    bool accepted = efg_preprocess("main/0", &options, &text, input->log);
    efg_blob_free(&text);
    return accepted;
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "#define JOIN(a, b) a##b #a #@b \\\n __LINE__\nJOIN(x, 1) TWICE(__FILE__) 1.#INF 0x1Fu '\\n' \"s\\\"\" /* c */ "
        "// d\n"
        "#undef JOIN\n#if defined(ON) && (1 + 2 * 3 > ~4 ? 0 : 1)\na\n#elif 0\nb\n#else\nc\n#endif\n",
        "#include \"1\"\n#include <a/../2>\n#include \"1\"\n#line 7 \"x\"\nend = asm { mov ; c\n };\f#pragma once\na\f"
        "#ifndef G\n#define G\n#include \"1\"\n#endif\n",
        "#pragma pack_matrix(row_major)\na\n#pragma warning(disable: 1 2; once: 3)\n#pragma def(vs_1_1, c0, 1, -2, 3, "
        "4)\n",
    };
    for (size_t i = 0; i < sizeof SAMPLES / sizeof *SAMPLES; i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
}

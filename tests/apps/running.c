#include "running.h"

const char *effigy(int status, const char *words)
{
    return run_program(status, "effigy %s", words);
}

const efg_blob *contents_of(const char *name)
{
    static efg_blob contents;
    efg_blob_free(&contents);
    return efg_read_file(scratch_path(name), &contents, NULL) ? &contents : NULL;
}

bool files_are_equal(const char *a, const char *b)
{
    efg_blob first;
    assert_true(efg_read_file(scratch_path(a), &first, NULL));
    const efg_blob *second = contents_of(b);
    bool equal = second && first.size == second->size && memcmp(first.data, second->data, first.size) == 0;
    efg_blob_free(&first);
    return equal;
}

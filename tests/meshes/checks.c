#include "checks.h"

#include <math.h>

static void keep_as_seed(const char *path)
{
    efg_blob file;
    if (efg_read_file(path, &file, NULL) && file.size < 4096)
        keep_seed("mesh", file.data, file.size);
    efg_blob_free(&file);
}

efg_model load_model(const char *path)
{
    keep_as_seed(path);
    efg_model model;
    efg_log log = {0};
    if (!efg_model_load(path, NULL, &model, &log) || log.count)
        fail_msg("%s", efg_log_text(&log));
    return model;
}

void assert_refused(const char *path, const efg_model_options *options, const char *message)
{
    keep_as_seed(path);
    efg_model model;
    efg_log log = {0};
    assert_false(efg_model_load(path, options, &model, &log));
    assert_null(model.vertices);
    assert_contains(efg_log_text(&log), message);
    efg_log_free(&log);
}

void assert_same_floats(const float *actual, const float *expected, int count, int line)
{
    for (int i = 0; i < count; i++)
        if (!(fabsf(actual[i] - expected[i]) < 1e-5F))
            fail_msg("at line %d, number %d is %g and not %g", line, i, actual[i], expected[i]);
}

void assert_same_model(const efg_model *expected, efg_model actual)
{
    assert_int_equal(actual.vertex_count, expected->vertex_count);
    assert_int_equal(actual.index_count, expected->index_count);
    assert_memory_equal(actual.vertices, expected->vertices, (size_t)actual.vertex_count * sizeof(efg_vertex));
    assert_memory_equal(actual.indices, expected->indices, (size_t)actual.index_count * sizeof(uint32_t));
    efg_model_free(&actual);
}

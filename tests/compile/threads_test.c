/* Any thread may compile, and any number may use one effect. ThreadSanitizer runs this too. */
#include "support/test.h"

#include <effigy/effigy.h>
#include <effigy/emit.h>
#include <pthread.h>

enum { THREADS = 8, OUTPUTS = 5 };

static const char *const FILES[] = {SOURCE_FOLDER "/examples/glass.fx", SOURCE_FOLDER "/examples/bubble/bubble.fx",
                                    SOURCE_FOLDER "/engine/Standard.fx", SOURCE_FOLDER "/examples/ripple.fx"};

typedef struct Worker {
    const efg_effect *common; /* read from a binary, so that its shaders are lifted by whoever asks */
    pthread_barrier_t *start;
    const char *path;
    efg_blob outputs[OUTPUTS];
} Worker;

static void translate_first_pass(const efg_effect *effect)
{
    efg_instance *instance = efg_instance_create(effect);
    efg_apply_to(&(efg_state_callbacks){0}, NULL, instance, 0);
    efg_glsl_free(efg_glsl_create(efg_pass_shader(instance, 0, EFG_STAGE_VERTEX),
                                  efg_pass_shader(instance, 0, EFG_STAGE_PIXEL), NULL, NULL));
    efg_instance_free(instance);
}

/* An output that fails stays empty. */
static void *work(void *data)
{
    Worker *worker = data;
    efg_blob *outputs = worker->outputs;
    if (worker->start)
        pthread_barrier_wait(worker->start);
    efg_effect *source = efg_effect_load(worker->path, NULL, NULL);
    efg_write_xnb(source, NULL, &outputs[0], NULL);
    efg_effect_listing(source, NULL, &outputs[1], NULL);
    efg_effect *binary = efg_effect_load_memory(outputs[0].data, outputs[0].size, NULL, NULL, NULL);
    efg_decompile(binary, &outputs[2], NULL);
    efg_decompile(worker->common, &outputs[3], NULL);
    efg_write_fxb(worker->common, NULL, &outputs[4], NULL);
    translate_first_pass(source);
    translate_first_pass(worker->common);
    efg_effect_free(binary);
    efg_effect_free(source);
    return NULL;
}

static efg_effect *load_as_binary(const char *path)
{
    efg_effect *source = efg_effect_load(path, NULL, NULL);
    efg_blob bytes;
    assert_true(efg_write_fxb(source, NULL, &bytes, NULL));
    efg_effect *binary = efg_effect_load_memory(bytes.data, bytes.size, NULL, NULL, NULL);
    efg_blob_free(&bytes);
    efg_effect_free(source);
    return binary;
}

TEST(eight_threads_make_what_one_does)
{
    efg_effect *common = load_as_binary(FILES[0]);
    pthread_barrier_t start;
    pthread_barrier_init(&start, NULL, THREADS);
    pthread_t threads[THREADS];
    Worker workers[THREADS];
    for (int i = 0; i < THREADS; i++) {
        workers[i] = (Worker){common, &start, .path = FILES[i % COUNT_OF(FILES)]};
        assert_int_equal(pthread_create(&threads[i], NULL, work, &workers[i]), 0);
    }
    for (int i = 0; i < THREADS; i++)
        pthread_join(threads[i], NULL);

    for (int i = 0; i < THREADS; i++) {
        Worker alone = {common, .path = workers[i].path};
        work(&alone);
        for (int j = 0; j < OUTPUTS; j++) {
            assert_true(alone.outputs[j].size > 0);
            assert_int_equal(workers[i].outputs[j].size, alone.outputs[j].size);
            assert_memory_equal(workers[i].outputs[j].data, alone.outputs[j].data, alone.outputs[j].size);
            efg_blob_free(&workers[i].outputs[j]);
            efg_blob_free(&alone.outputs[j]);
        }
    }
    pthread_barrier_destroy(&start);
    efg_effect_free(common);
}

int main(void)
{
    const struct CMUnitTest tests[] = {cmocka_unit_test(eight_threads_make_what_one_does)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/test.h"

#include <effigy/effigy.h>
#include <pthread.h>
#include <stdatomic.h>

enum { THREADS = 4, VALUES = 16 };

static const char SOURCE[] = "#if TENS == 99\n#error no tens\n#endif\n"
                             "int Sum = BASE + TENS * 10 + ONES; technique { pass {} }";

static bool open_source(void *user, const char *path, const void **data, size_t *size)
{
    atomic_fetch_add((atomic_int *)user, 1);
    *data = SOURCE;
    *size = strlen(SOURCE);
    return strcmp(path, "sum.fx") == 0;
}

/* The arguments do not outlive the call. */
static efg_permutations *create(atomic_int *compiles, efg_allocator allocator)
{
    char base[] = "BASE=100", tens[] = "TENS";
    const char *defines[] = {base}, *macros[] = {tens, "ONES"};
    efg_load_options options = {defines, 1, .reader = {open_source, .user = compiles}, .allocator = allocator};
    return efg_permutations_create("sum.fx", macros, 2, &options, NULL);
}

static int sum_of(const efg_effect *effect)
{
    return effect ? efg_get_int(efg_defaults(effect), efg_find_param(effect, "Sum")) : -1;
}

TEST(each_list_of_values_is_compiled_once)
{
    atomic_int compiles = 0;
    efg_permutations *cache = create(&compiles, (efg_allocator){0});
    const efg_effect *first = efg_permutation(cache, (int[]){1, 2}, NULL);
    assert_int_equal(sum_of(first), 112);
    assert_int_equal(sum_of(efg_permutation(cache, (int[]){2, -1}, NULL)), 119);
    assert_ptr_equal(efg_permutation(cache, (int[]){1, 2}, NULL), first);
    assert_int_equal(compiles, 2);

    efg_instance *instance = efg_instance_create(first);
    efg_permutations_free(cache);
    assert_int_equal(sum_of(efg_instance_effect(instance)), 112);
    efg_instance_free(instance);
}

TEST(a_failure_is_remembered_with_its_messages)
{
    atomic_int compiles = 0;
    efg_permutations *cache = create(&compiles, (efg_allocator){0});
    for (int round = 0; round < 2; round++) {
        efg_log log = {0};
        assert_null(efg_permutation(cache, (int[]){99, 0}, &log));
        assert_contains(efg_log_text(&log), "sum.fx(2,");
        assert_contains(efg_log_text(&log), "no tens");
        efg_log_free(&log);
    }
    assert_int_equal(compiles, 1);
    efg_permutations_free(cache);
}

TEST(a_lack_of_memory_is_not_remembered)
{
    bool compiled = false;
    for (int allowed = 0; !compiled; allowed++) {
        atomic_int compiles = 0;
        Budget budget = {.left = allowed};
        efg_permutations *cache = create(&compiles, budget_allocator(&budget));
        compiled = cache && efg_permutation(cache, (int[]){3, 4}, NULL);
        budget.left = 1000;
        if (cache)
            assert_int_equal(sum_of(efg_permutation(cache, (int[]){3, 4}, NULL)), 134);
        efg_permutations_free(cache);
        assert_int_equal(budget.held, 0);
    }
}

/* Returns the cache if every answer is right. */
static void *ask_for_all(void *cache)
{
    for (int i = 0; i < VALUES; i++)
        if (sum_of(efg_permutation(cache, (int[]){i, 1}, NULL)) != 101 + 10 * i)
            return NULL;
    return cache;
}

TEST(threads_share_one_compile_of_each)
{
    atomic_int compiles = 0;
    efg_permutations *cache = create(&compiles, (efg_allocator){0});
    pthread_t threads[THREADS];
    for (int i = 0; i < THREADS; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, ask_for_all, cache), 0);
    for (int i = 0; i < THREADS; i++) {
        void *result;
        pthread_join(threads[i], &result);
        assert_ptr_equal(result, cache);
    }
    assert_int_equal(compiles, VALUES);
    efg_permutations_free(cache);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_list_of_values_is_compiled_once),
        cmocka_unit_test(a_failure_is_remembered_with_its_messages),
        cmocka_unit_test(a_lack_of_memory_is_not_remembered),
        cmocka_unit_test(threads_share_one_compile_of_each),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

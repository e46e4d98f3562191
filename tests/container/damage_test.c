/* Whatever its bytes, a binary loads or gets an error with a position; and what loads can be used. */
#include "binaries.h"

#include <effigy/emit.h>
#include <stdlib.h>

/* Each call may fail, but none may crash. */
static void use(const efg_effect *effect)
{
    efg_instance *instance = efg_instance_create(effect);
    for (int technique = 0; efg_set_technique(instance, technique); technique++)
        for (int pass = 0; pass < efg_pass_count(instance); pass++) {
            efg_apply_to(&(efg_state_callbacks){0}, NULL, instance, pass);
            efg_glsl_free(efg_glsl_create(efg_pass_shader(instance, pass, EFG_STAGE_VERTEX),
                                          efg_pass_shader(instance, pass, EFG_STAGE_PIXEL), NULL, NULL));
        }
    efg_instance_free(instance);
    efg_blob output;
    efg_write_xnb(effect, NULL, &output, NULL);
    efg_blob_free(&output);
    efg_effect_listing(effect, NULL, &output, NULL);
    efg_blob_free(&output);
}

static bool try_loading(const char *data, size_t size)
{
    efg_log log = {0};
    efg_effect *effect = efg_effect_load_memory(data, size, "test", NULL, &log);
    if (effect)
        use(effect);
    else if (!log.errors || !log.messages[0].file || (size_t)log.messages[0].column > size)
        fail_msg("no position is given: %s", efg_log_text(&log));
    efg_effect_free(effect);
    efg_log_free(&log);
    return effect != NULL;
}

TEST(every_truncation_is_refused)
{
    efg_blob binary = contents_of(SAMPLE_BINARY);
    for (size_t size = 4; size + 4 <= binary.size; size++)
        assert_false(try_loading(binary.data, size));
    efg_blob_free(&binary);
}

static uint32_t changed_word(uint64_t *seed, uint32_t word)
{
    static const uint32_t EDGES[] = {0, 1, 0xFFFF, 0x10000, 0x3FFFFFFF, 0x7FFFFFFF, 0x80000000, 0xFFFFFFFC, 0xFFFFFFFF};
    switch (random_below(seed, 4)) {
    case 0:
        return EDGES[random_below(seed, COUNT_OF(EDGES))];
    case 1:
        return word ^ 1U << random_below(seed, 32);
    case 2:
        return word + (uint32_t)random_below(seed, 9) - 4;
    default:
        return (uint32_t)random_below(seed, 200);
    }
}

/* The first word stays, or the bytes would be taken for source. */
static void sweep(efg_blob binary, int rounds)
{
    uint64_t seed = 1;
    efg_blob copy = {malloc(binary.size), binary.size, {0}};
    int loaded = 0;
    for (int round = 0; round < rounds; round++) {
        memcpy(copy.data, binary.data, binary.size);
        for (int changes = 1 + random_below(&seed, 3); changes; changes--) {
            size_t at = 8 + 4 * (size_t)random_below(&seed, (int)binary.size / 4 - 2);
            set_word(&copy, at, changed_word(&seed, word_at(&copy, at)));
        }
        loaded += try_loading(copy.data, copy.size);
    }
    assert_true(loaded > 0 && loaded < rounds);
    efg_blob_free(&copy);
    efg_blob_free(&binary);
}

TEST(changed_words_do_no_harm)
{
    sweep(contents_of(SAMPLE_BINARY), 6000);
    efg_effect *effect = load_path(SAMPLE_SOURCE);
    sweep(as_xnb(effect), 2000);
    efg_effect_free(effect);
}

TEST(an_error_gives_the_byte)
{
    efg_blob binary = contents_of(SAMPLE_BINARY);
    size_t counts = 8 + word_at(&binary, 4), first_type = counts + 16;
    set_word(&binary, first_type, 1 << 20);
    efg_message message = assert_refused(binary.data, binary.size, CODE_DAMAGED, "an offset of 1048576");
    assert_true(message.line == 0 && (size_t)message.column == first_type);
    set_word(&binary, counts, 0x7FFFFFFF);
    assert_int_equal(assert_refused(binary.data, binary.size, CODE_DAMAGED, "a count of").column, counts);
    efg_blob_free(&binary);
}

TEST(each_allocation_may_fail)
{
    efg_blob binary = contents_of(SAMPLE_BINARY), written = {0};
    for (int allowed = 0; !written.size; allowed++) {
        Budget budget = {.left = allowed};
        efg_load_options options = {.allocator = budget_allocator(&budget)};
        efg_effect *effect = efg_effect_load_memory(binary.data, binary.size, NULL, &options, NULL);
        if (effect && efg_write_xnb(effect, NULL, &written, NULL))
            efg_blob_free(&(efg_blob){written.data, written.size, written.allocator});
        efg_effect_free(effect);
        assert_int_equal(budget.held, 0);
    }
    efg_blob_free(&binary);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(changed_words_do_no_harm),
        cmocka_unit_test(an_error_gives_the_byte),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

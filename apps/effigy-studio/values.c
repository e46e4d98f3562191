/* The user's values. They are kept by name, apart from any instance, so they outlast loads and can be undone. */
#include "studio.h"

typedef struct Change {
    char *key;       /* the owner, a line feed and the path */
    GVariant *other; /* the value on the other side of the change */
    bool is_first;   /* of those that undo as one */
} Change;

typedef struct Values {
    GHashTable *current;   /* by key */
    GHashTable *originals; /* what the viewer had before a value was laid over it; likewise */
    GArray *history;
    guint done; /* the changes from here on have been undone */
    bool is_open;
} Values;

static void drop_value(void *value)
{
    if (value)
        g_variant_unref(value);
}

static void clear_change(void *item)
{
    Change *change = item;
    g_free(change->key);
    drop_value(change->other);
}

static void free_values(void *state)
{
    Values *values = state;
    g_hash_table_unref(values->current);
    g_hash_table_unref(values->originals);
    g_array_unref(values->history);
}

void values_create(Studio *studio)
{
    Values *values = studio->values = allocate_part(studio, sizeof *values, free_values);
    values->current = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_value);
    values->originals = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, drop_value);
    values->history = g_array_new(false, false, sizeof(Change));
    g_array_set_clear_func(values->history, clear_change);
}

void clear_values(Studio *studio)
{
    Values *values = studio->values;
    g_hash_table_remove_all(values->current);
    g_hash_table_remove_all(values->originals);
    g_array_set_size(values->history, values->done = 0);
    values->is_open = false;
}

static char *key_of(const char *owner, const char *path)
{
    return g_strconcat(owner, "\n", path, NULL);
}

GVariant *value_of(const Studio *studio, const char *owner, const char *path)
{
    g_autofree char *key = key_of(owner, path);
    return g_hash_table_lookup(studio->values->current, key);
}

GStrv current_defines(const Studio *studio)
{
    g_autoptr(GStrvBuilder) defines = g_strv_builder_new();
    for (int i = 0; i < studio->subject.options.define_count; i++)
        g_strv_builder_add(defines, studio->subject.options.defines[i]);
    GVariant *macros = value_of(studio, "", MACROS);
    g_autofree const char **own = macros ? g_variant_get_strv(macros, NULL) : NULL;
    if (own)
        g_strv_builder_addv(defines, own);
    return g_strv_builder_end(defines);
}

/* ---- Laying values over the viewer ---- */

static GVariant *pack_numbers(const float *numbers, int count)
{
    return g_variant_new_fixed_array(G_VARIANT_TYPE_UINT32, numbers, (size_t)count, sizeof *numbers);
}

static GVariant *read_original(efg_scene_material *material, const efg_instance *instance, efg_param param)
{
    int count = efg_describe_param(efg_instance_effect(instance), param).components;
    g_autofree float *numbers = g_new0(float, count + 1);
    if (count && efg_get_floats(instance, param, numbers, count))
        return g_variant_ref_sink(pack_numbers(numbers, count));
    efg_live *live = material ? efg_material_live(material) : NULL;
    efg_resource *texture = live ? efg_live_texture(live, param) : NULL;
    return texture ? g_variant_ref_sink(g_variant_new_bytestring(efg_describe_resource(texture).path)) : NULL;
}

static void load_afresh(Studio *studio)
{
    studio->stage.is_stale = true;
    follow_soon(studio, 0);
}

static void apply_texture(Studio *studio, efg_scene_material *material, const char *path, efg_param param,
                          const char *file)
{
    if (material && !file) {
        load_afresh(studio); /* only the scene knows what it painted there */
    } else if (material) {
        efg_material_set_texture(material, path, file);
        efg_scene_wait(describe_stage(studio).scene);
    } else {
        int unit = param ? 0 : (int)strtol(path + 1, NULL, 10);
        efg_viewer_set_texture(studio->stage.viewer, param, unit, file ? texture_of_file(studio, file) : NULL, file);
    }
}

static void apply_value(Studio *studio, const char *key)
{
    Values *values = studio->values;
    const char *path = strrchr(key, '\n') + 1;
    g_autofree char *owner = g_strndup(key, (size_t)(path - 1 - key));
    efg_instance *instance = instance_of(studio, owner);
    efg_param param = instance ? efg_find_param(efg_instance_effect(instance), path) : 0;
    if (!param && !(instance && g_regex_match_simple("^s[0-9]+$", path, 0, 0)))
        return;
    efg_scene_material *material = material_of(studio, owner);
    if (!g_hash_table_contains(values->originals, key))
        g_hash_table_insert(values->originals, g_strdup(key), read_original(material, instance, param));
    GVariant *value = g_hash_table_lookup(values->current, key);
    if (!value)
        value = g_hash_table_lookup(values->originals, key);

    bool is_file = !value || g_variant_is_of_type(value, G_VARIANT_TYPE_BYTESTRING);
    bool takes_numbers = efg_describe_param(efg_instance_effect(instance), param).components;
    if (is_file && !takes_numbers) {
        apply_texture(studio, material, path, param, value ? g_variant_get_bytestring(value) : NULL);
    } else if (!is_file && takes_numbers) {
        size_t count;
        const float *numbers = g_variant_get_fixed_array(value, &count, sizeof *numbers);
        efg_set_floats(instance, param, numbers, (int)count);
        if (!material && (efg_feed_follows(describe_stage(studio).feed, param) & EFG_FED_LIVE) == 0)
            efg_feed_keep(describe_stage(studio).feed, param);
    }
}

void apply_values(Studio *studio)
{
    g_hash_table_remove_all(studio->values->originals);
    GHashTableIter each;
    void *key;
    for (g_hash_table_iter_init(&each, studio->values->current); g_hash_table_iter_next(&each, &key, NULL);)
        apply_value(studio, key);
}

/* ---- Changes ---- */

/* Takes the value over, and gives the one that it replaces. */
static GVariant *exchange(Studio *studio, const char *key, GVariant *value)
{
    GVariant *before = g_hash_table_lookup(studio->values->current, key);
    if (before)
        g_variant_ref(before);
    if (value)
        g_hash_table_insert(studio->values->current, g_strdup(key), value);
    else
        g_hash_table_remove(studio->values->current, key);
    if (g_str_has_suffix(key, MACROS))
        load_afresh(studio);
    else
        apply_value(studio, key);
    redraw_for_input(studio);
    return before;
}

static void change_value(Studio *studio, const char *key, GVariant *value)
{
    Values *values = studio->values;
    g_array_set_size(values->history, values->done);
    Change change = {g_strdup(key), exchange(studio, key, value), !values->is_open};
    if (values->is_open && g_str_equal(g_array_index(values->history, Change, values->done - 1).key, key))
        clear_change(&change);
    else
        g_array_append_val(values->history, change);
    values->done = values->history->len;
    values->is_open = true;
}

void set_value(Studio *studio, const char *owner, const char *path, GVariant *value)
{
    g_autofree char *key = key_of(owner, path);
    change_value(studio, key, value ? g_variant_ref_sink(value) : NULL);
}

void set_numbers(Studio *studio, const char *owner, const char *path, const float *numbers, int count)
{
    set_value(studio, owner, path, pack_numbers(numbers, count));
}

void end_change(Studio *studio)
{
    studio->values->is_open = false;
}

void change_one_value(Studio *studio, const char *owner, const char *path, GVariant *value)
{
    end_change(studio);
    set_value(studio, owner, path, value);
    end_change(studio);
}

void drop_values(Studio *studio)
{
    g_autoptr(GList) keys = g_hash_table_get_keys(studio->values->current);
    for (GList *item = keys; item; item = item->next) {
        g_autofree char *key = g_strdup(item->data);
        change_value(studio, key, NULL);
    }
}

void reset_values(Studio *studio)
{
    end_change(studio);
    drop_values(studio);
    end_change(studio);
}

static Change *flip_change(Studio *studio, guint index)
{
    Change *change = &g_array_index(studio->values->history, Change, index);
    change->other = exchange(studio, change->key, change->other);
    return change;
}

void undo_value(Studio *studio)
{
    Values *values = studio->values;
    end_change(studio);
    while (values->done && !flip_change(studio, --values->done)->is_first)
        continue;
}

void redo_value(Studio *studio)
{
    Values *values = studio->values;
    end_change(studio);
    for (guint first = values->done; values->done < values->history->len; values->done++) {
        if (values->done > first && g_array_index(values->history, Change, values->done).is_first)
            break;
        flip_change(studio, values->done);
    }
}

/* A scene's entities. Each has a label that outlasts a load: its name, with a number where that is not enough. */
#include "studio.h"

typedef struct Entities {
    GtkWidget *box, *list, *details;
    GtkSingleSelection *selection;
    GtkStringList *labels;
    GArray *entities;     /* in the list's order */
    GHashTable *by_label; /* the place in the list, from 1 */
    GHashTable *owners;   /* by material, the label of the first entity that has it, as entities share their values */
    char *selected;
    bool is_rebuilding;
} Entities;

static efg_entity entity_labelled(const Studio *studio, const char *label)
{
    const Entities *list = studio->entities;
    guint place = label ? GPOINTER_TO_UINT(g_hash_table_lookup(list->by_label, label)) : 0;
    return place && describe_stage(studio).scene ? g_array_index(list->entities, efg_entity, place - 1) : 0;
}

efg_entity selected_entity(const Studio *studio)
{
    return entity_labelled(studio, studio->entities->selected);
}

efg_scene_material *material_of(const Studio *studio, const char *owner)
{
    efg_entity entity = entity_labelled(studio, owner);
    const efg_drawable *drawable = entity ? efg_describe_entity(describe_stage(studio).scene, entity).drawable : NULL;
    return drawable ? drawable->material : NULL;
}

efg_instance *instance_of(const Studio *studio, const char *owner)
{
    efg_scene_material *material = material_of(studio, owner);
    if (material)
        return efg_material_instance(material);
    return *owner ? NULL : describe_stage(studio).instance;
}

const char *selected_owner(const Studio *studio)
{
    const char *owner = g_hash_table_lookup(studio->entities->owners, material_of(studio, studio->entities->selected));
    return owner ? owner : "";
}

static const char *const SHADER_SWITCHES[] = {"UseVertexShader", "UsePixelShader"};

static gboolean has_param(void *material, void *owner G_GNUC_UNUSED, void *name)
{
    const efg_instance *instance = efg_material_instance(material);
    return instance && efg_find_param(efg_instance_effect(instance), name);
}

bool has_shader_switch(const Studio *studio, efg_stage stage)
{
    efg_viewer_info info = describe_stage(studio);
    return info.scene ? g_hash_table_find(studio->entities->owners, has_param, (void *)SHADER_SWITCHES[stage]) != NULL
                      : info.instance != NULL;
}

void set_shader_switches(Studio *studio, efg_stage stage)
{
    float is_on = !studio->stage.settings.fixed_function[stage];
    efg_instance *instance = describe_stage(studio).instance;
    if (instance)
        efg_set_float(instance, efg_find_param(efg_instance_effect(instance), SHADER_SWITCHES[stage]), is_on);
    GHashTableIter each;
    void *material;
    for (g_hash_table_iter_init(&each, studio->entities->owners); g_hash_table_iter_next(&each, &material, NULL);)
        if (has_param(material, NULL, (void *)SHADER_SWITCHES[stage]))
            efg_material_set_floats(material, SHADER_SWITCHES[stage], &is_on, 1);
}

static void show_details(Studio *studio)
{
    static const char *const LAMPS[] = {"Point light", "Spot light", "Directional light"};
    efg_entity entity = selected_entity(studio);
    if (!entity) {
        set_label(studio->entities->details, "%u entities", studio->entities->entities->len);
        return;
    }
    efg_entity_info info = efg_describe_entity(describe_stage(studio).scene, entity);
    const char *kind = info.drawable ? "Mesh" : info.lamp ? LAMPS[info.lamp->kind] : info.camera ? "Camera" : "Group";
    const float *place = info.placement.position;
    set_label(studio->entities->details, "%s at %.3g, %.3g, %.3g", kind, place[0], place[1], place[2]);
}

static void on_selection(Studio *studio)
{
    Entities *list = studio->entities;
    if (list->is_rebuilding)
        return;
    g_free(list->selected);
    list->selected =
        g_strdup(gtk_string_list_get_string(list->labels, gtk_single_selection_get_selected(list->selection)));
    show_details(studio);
    panel_rebuild(studio);
    refresh_panels(studio);
}

void select_entity(Studio *studio, efg_entity entity)
{
    Entities *list = studio->entities;
    guint place = 0;
    while (place < list->entities->len && g_array_index(list->entities, efg_entity, place) != entity)
        place++;
    gtk_single_selection_set_selected(list->selection, entity ? place : GTK_INVALID_LIST_POSITION);
    if (entity)
        gtk_widget_activate_action(list->list, "list.scroll-to-item", "u", place);
}

static char *add_entity(Entities *list, efg_entity entity, efg_entity_info info)
{
    g_array_append_val(list->entities, entity);
    g_autofree char *name = readable_text(*info.name ? info.name : info.lamp ? "light" : "entity");
    bool is_enough = *info.name && !g_hash_table_contains(list->by_label, name);
    char *label = is_enough ? g_steal_pointer(&name) : g_strdup_printf("%s #%u", name, list->entities->len);
    g_hash_table_insert(list->by_label, g_strdup(label), GUINT_TO_POINTER(list->entities->len));
    if (info.drawable && info.drawable->material && !g_hash_table_contains(list->owners, info.drawable->material))
        g_hash_table_insert(list->owners, info.drawable->material, g_strdup(label));
    return label;
}

void entities_rebuild(Studio *studio)
{
    Entities *list = studio->entities;
    const efg_scene *scene = describe_stage(studio).scene;
    g_array_set_size(list->entities, 0);
    g_hash_table_remove_all(list->by_label);
    g_hash_table_remove_all(list->owners);
    g_autoptr(GPtrArray) labels = g_ptr_array_new_with_free_func(g_free);
    for (efg_entity entity = 0; scene && (entity = efg_next_entity(scene, entity));)
        g_ptr_array_add(labels, add_entity(list, entity, efg_describe_entity(scene, entity)));

    list->is_rebuilding = true;
    set_strings(list->labels, labels);
    guint place = list->selected ? GPOINTER_TO_UINT(g_hash_table_lookup(list->by_label, list->selected)) : 0;
    gtk_single_selection_set_selected(list->selection, place ? place - 1 : GTK_INVALID_LIST_POSITION);
    list->is_rebuilding = false;
    show_details(studio);
    gtk_widget_set_visible(list->box, scene != NULL);
}

static void free_entities(void *state)
{
    Entities *list = state;
    g_array_unref(list->entities);
    g_hash_table_unref(list->by_label);
    g_hash_table_unref(list->owners);
    g_free(list->selected);
}

GtkWidget *entities_create(Studio *studio)
{
    Entities *list = studio->entities = allocate_part(studio, sizeof *list, free_entities);
    list->entities = g_array_new(false, false, sizeof(efg_entity));
    list->by_label = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    list->owners = g_hash_table_new_full(NULL, NULL, NULL, g_free);
    list->labels = gtk_string_list_new(NULL);
    list->selection = gtk_single_selection_new(G_LIST_MODEL(list->labels));
    g_object_set(list->selection, "autoselect", FALSE, "can-unselect", TRUE, NULL);
    ON(list->selection, "selection-changed", on_selection, studio);
    list->list = styled(gtk_list_view_new(GTK_SELECTION_MODEL(list->selection), label_factory()), "entities");
    list->details = styled(short_label(""), "dim-label small");
    GtkWidget *rows = scrolled(list->list);
    g_object_set(rows, "vexpand", FALSE, "height-request", 180, NULL);
    list->box = COLUMN(styled(short_label("Entities"), "heading padded"), rows, styled(list->details, "padded"),
                       gtk_separator_new(GTK_ORIENTATION_HORIZONTAL));
    return list->box;
}

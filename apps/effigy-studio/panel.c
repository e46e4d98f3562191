/* The parameter panel: the author's parameters, then the others, then those that the engine sets, and the macros.
 * It is built again only when its outline changes, so typing in the editor leaves it as it stands. */
#include "rows.h"

/* More rows than this are split among groups, which are filled when they are first opened. */
enum { MOST_ROWS = 64, UNITS = 16 };

typedef enum Section { EXPOSED, OTHER, FED, SECTIONS } Section;

typedef struct Panel {
    GtkWidget *box, *macros;
    GPtrArray *rows;
    char *outline;
    char *macros_shown;
} Panel;

/* The parts `first` to `end` of a parameter; or with no path, of a section. */
typedef struct Group {
    Studio *studio;
    Section section;
    int first, end;
    char *path; /* a group that a widget keeps has its own copy */
} Group;

static const efg_effect *shown_effect(const Studio *studio)
{
    const efg_instance *instance = instance_of(studio, selected_owner(studio));
    return instance ? efg_instance_effect(instance) : NULL;
}

static bool is_fed(const Studio *studio, efg_param param)
{
    const efg_scene_material *material = material_of(studio, selected_owner(studio));
    if (material)
        return efg_material_is_fed(material, param);
    efg_viewer_info info = describe_stage(studio);
    return (efg_feed_follows(info.feed, param) & EFG_FED_LIVE) || efg_host_is_target(info.host, param);
}

static GArray *params_in(const Studio *studio, Section section)
{
    const efg_effect *effect = shown_effect(studio);
    GArray *params = g_array_new(false, false, sizeof(efg_param));
    bool enables = uses_enable(effect);
    const efg_instance *own_instance = describe_stage(studio).instance; /* a scene draws with several techniques */
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        bool is_used = !own_instance || efg_technique_uses(effect, efg_get_technique(own_instance), param);
        Section own = is_fed(studio, param) ? FED : is_used && is_exposed(effect, param, enables) ? EXPOSED : OTHER;
        if (own == section && control_for(effect, param, param).kind != CONTROL_NONE)
            g_array_append_val(params, param);
    }
    return params;
}

/* A bit for each unit that the shown technique's pixel shaders read with no parameter, as assembly does. */
static unsigned bare_units(const Studio *studio)
{
    const efg_instance *instance = describe_stage(studio).instance;
    unsigned units = 0;
    for (int pass = 0; instance && pass < efg_pass_count(instance); pass++) {
        const efg_shader *shader = efg_pass_shader(instance, pass, EFG_STAGE_PIXEL);
        for (int j = 0; shader && j < efg_describe_shader(shader).samplers; j++)
            if (!efg_shader_sampler_at(shader, j).param)
                units |= 1U << efg_shader_sampler_at(shader, j).index;
    }
    return units;
}

/* ---- Building ---- */

static void fill_group(GtkExpander *expander, GParamSpec *property, const Group *group);

static void free_group(void *group)
{
    g_free(((Group *)group)->path);
    g_free(group);
}

static void add_group(GtkWidget *box, const char *label, const Group *shape, const char *path)
{
    Group *group = g_memdup2(shape, sizeof *shape);
    group->path = g_strdup(path);
    GtkWidget *expander = g_object_new(GTK_TYPE_EXPANDER, "label-widget", short_label(label), "name", label,
                                       "margin-top", 3, "margin-bottom", 3, NULL);
    g_object_set_data_full(G_OBJECT(expander), "group", group, free_group);
    g_signal_connect(expander, "notify::expanded", G_CALLBACK(fill_group), group);
    gtk_box_append(GTK_BOX(box), expander);
}

static void add_row(Studio *studio, GtkWidget *box, const char *path, Control control)
{
    Row *row;
    GtkWidget *widget = row_create(studio, path, control, &row);
    g_ptr_array_add(studio->panel->rows, row);
    gtk_box_append(GTK_BOX(box), widget);
}

static void add_param(Studio *studio, GtkWidget *box, const char *path, const char *label)
{
    const efg_effect *effect = shown_effect(studio);
    g_autofree char *top = g_strndup(path, strcspn(path, ".["));
    efg_param param = efg_find_param(effect, path);
    efg_param_info info = efg_describe_param(effect, param);
    Control control = control_for(effect, param, efg_find_param(effect, top));
    if (label)
        control.label = label;
    if (control.kind == CONTROL_GROUP) {
        add_group(box, control.label, &(Group){.studio = studio, .end = info.elements ? info.elements : info.members},
                  path);
    } else if (control.kind != CONTROL_NONE) {
        bool is_read_only = is_fed(studio, param);
        if (is_read_only && control.kind != CONTROL_TEXTURE)
            control.kind = CONTROL_TEXT;
        add_row(studio, box, path, control);
        if (is_read_only && control.kind == CONTROL_TEXTURE)
            gtk_widget_set_sensitive(gtk_widget_get_last_child(box), false);
    }
}

static void add_part(GtkWidget *box, const Group *group, const GArray *params, int index)
{
    const efg_effect *effect = shown_effect(group->studio);
    efg_param parent = params ? 0 : efg_find_param(effect, group->path);
    g_autofree char *path = NULL;
    if (params)
        path = g_strdup(efg_describe_param(effect, g_array_index(params, efg_param, index)).name);
    else if (efg_describe_param(effect, parent).elements)
        path = g_strdup_printf("%s[%d]", group->path, index);
    else
        path =
            g_strconcat(group->path, ".", efg_describe_param(effect, efg_member_at(effect, parent, index)).name, NULL);
    add_param(group->studio, box, path, g_str_has_suffix(path, "]") ? strrchr(path, '[') : NULL);
}

static void add_parts(GtkWidget *box, const Group *group)
{
    g_autoptr(GArray) params = group->path ? NULL : params_in(group->studio, group->section);
    int end = params ? MIN(group->end, (int)params->len) : group->end, stride = 1;
    while (end - group->first > stride * MOST_ROWS)
        stride *= MOST_ROWS;
    for (int i = group->first; i < end; i += stride) {
        Group part = {group->studio, group->section, i, MIN(i + stride, end), NULL};
        g_autofree char *label = g_strdup_printf("%d to %d", part.first, part.end - 1);
        if (stride > 1)
            add_group(box, label, &part, group->path);
        else
            add_part(box, group, params, i);
    }
}

static void fill_group(GtkExpander *expander, GParamSpec *property G_GNUC_UNUSED, const Group *group)
{
    if (gtk_expander_get_child(expander))
        return;
    GtkWidget *box = g_object_new(GTK_TYPE_BOX, "orientation", GTK_ORIENTATION_VERTICAL, "margin-start", 10, NULL);
    add_parts(box, group);
    gtk_expander_set_child(expander, box);
}

static void add_sections(Studio *studio, GtkWidget *box)
{
    static const char *const LABELS[SECTIONS] = {[OTHER] = "Other parameters", [FED] = "Set by the engine"};
    add_parts(box, &(Group){.studio = studio, .section = EXPOSED, .end = G_MAXINT});
    for (int unit = 0; unit < UNITS; unit++) {
        g_autofree char *name = g_strdup_printf("s%d", unit);
        if (bare_units(studio) & 1U << unit)
            add_row(studio, box, name, (Control){.kind = CONTROL_TEXTURE, .label = name});
    }
    for (Section section = OTHER; section < SECTIONS; section++) {
        g_autoptr(GArray) params = params_in(studio, section);
        if (params->len)
            add_group(box, LABELS[section], &(Group){.studio = studio, .section = section, .end = G_MAXINT}, NULL);
    }
}

/* The elements of an array are alike, so the first stands for all. */
static void outline_param(GString *outline, const efg_effect *effect, efg_param param, efg_param top)
{
    Control control = control_for(effect, param, top);
    efg_param_info info = efg_describe_param(effect, param);
    g_string_append_printf(outline, "%s %s %s %d %d %d %d %d %g %g %g\n", info.name, control.label,
                           control.help ? control.help : "", control.kind, info.type, info.rows, info.columns,
                           info.elements, control.low, control.high, control.step);
    if (info.elements)
        outline_param(outline, effect, efg_element(effect, param, 0), top);
    for (int i = 0; !info.elements && i < info.members; i++)
        outline_param(outline, effect, efg_member_at(effect, param, i), top);
}

static char *outline_of(const Studio *studio)
{
    const efg_effect *effect = shown_effect(studio);
    GString *outline = g_string_new(selected_owner(studio));
    g_string_append_printf(outline, "\n%d %u\n", describe_stage(studio).scene != NULL,
                           effect ? bare_units(studio) : ~0U);
    for (Section section = EXPOSED; effect && section < SECTIONS; section++) {
        g_autoptr(GArray) params = params_in(studio, section);
        for (guint i = 0; i < params->len; i++)
            outline_param(outline, effect, g_array_index(params, efg_param, i), g_array_index(params, efg_param, i));
        g_string_append_c(outline, '\n');
    }
    return g_string_free(outline, false);
}

void panel_rebuild(Studio *studio)
{
    Panel *panel = studio->panel;
    g_autofree char *outline = outline_of(studio);
    if (g_strcmp0(outline, panel->outline) == 0)
        return;
    g_free(panel->outline);
    panel->outline = g_steal_pointer(&outline);
    GtkWidget *focus = gtk_window_get_focus(studio->window);
    if (focus && gtk_widget_is_ancestor(focus, panel->box))
        focus_viewport(studio);
    g_ptr_array_set_size(panel->rows, 0);
    empty_box(panel->box);
    if (shown_effect(studio))
        add_sections(studio, panel->box);
    const char *hint = describe_stage(studio).scene ? "Click an object to see its own." : "There are none.";
    if (!gtk_widget_get_first_child(panel->box))
        gtk_box_append(GTK_BOX(panel->box), styled(short_label(hint), "dim-label"));
}

bool use_texture(Studio *studio, const char *path)
{
    const efg_effect *effect = shown_effect(studio);
    efg_texture_kind kind = efg_describe_texture(texture_of_file(studio, path)).kind;
    int technique = effect ? efg_get_technique(instance_of(studio, selected_owner(studio))) : 0;
    g_autofree char *slot = NULL;
    for (int i = 0; effect && !slot && i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        if (control_for(effect, param, param).kind == CONTROL_TEXTURE && !is_fed(studio, param) &&
            kind_of_slot(effect, param) == kind && efg_technique_uses(effect, technique, param))
            slot = g_strdup(efg_describe_param(effect, param).name);
    }
    if (!slot && bare_units(studio))
        slot = g_strdup_printf("s%d", g_bit_nth_lsf(bare_units(studio), -1));
    if (slot)
        change_one_value(studio, selected_owner(studio), slot, g_variant_new_bytestring(path));
    return slot;
}

/* ---- Macros ---- */

static void on_macros_typed(Studio *studio)
{
    const char *text = gtk_editable_get_text(GTK_EDITABLE(studio->panel->macros));
    if (g_strcmp0(text, studio->panel->macros_shown) == 0)
        return;
    g_auto(GStrv) words = NULL;
    g_autoptr(GError) error = NULL;
    if (g_shell_parse_argv(text, NULL, &words, &error) || error->code == G_SHELL_ERROR_EMPTY_STRING)
        change_one_value(studio, "", MACROS, words ? g_variant_new_strv((const char *const *)words, -1) : NULL);
    else
        log_error(&studio->log, NULL, "the macros have a quotation mark that is not closed");
    show_messages(studio);
}

static void show_macros(Studio *studio)
{
    Panel *panel = studio->panel;
    GVariant *macros = value_of(studio, "", MACROS);
    g_autofree const char **words = macros ? g_variant_get_strv(macros, NULL) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (const char **word = words; word && *word; word++) {
        g_autofree char *quoted = strpbrk(*word, " \t\"'\\#") ? g_shell_quote(*word) : g_strdup(*word);
        g_string_append_printf(text, "%s%s", text->len ? " " : "", quoted);
    }
    if (g_strcmp0(text->str, panel->macros_shown) != 0) {
        g_free(panel->macros_shown);
        panel->macros_shown = g_strdup(text->str);
        gtk_editable_set_text(GTK_EDITABLE(panel->macros), text->str);
    }
}

void panel_refresh(Studio *studio)
{
    for (guint i = 0; i < studio->panel->rows->len; i++)
        row_refresh(studio->panel->rows->pdata[i]);
    show_macros(studio);
}

static void free_panel(void *state)
{
    Panel *panel = state;
    g_ptr_array_unref(panel->rows);
    g_free(panel->outline);
    g_free(panel->macros_shown);
}

GtkWidget *panel_create(Studio *studio)
{
    Panel *panel = studio->panel = allocate_part(studio, sizeof *panel, free_panel);
    panel->rows = g_ptr_array_new();
    panel->box = styled(COLUMN(NULL), "padded");
    panel->macros = g_object_new(GTK_TYPE_ENTRY, "name", "macros", "placeholder-text", "NAME=VALUE …", "hexpand", TRUE,
                                 "width-chars", 8, NULL);
    ON(panel->macros, "activate", on_macros_typed, studio);
    on_focus_lost(panel->macros, G_CALLBACK(on_macros_typed), studio);
    GtkWidget *heading = ROW(widened(styled(short_label(" Parameters"), "heading")),
                             action_button("edit-undo-symbolic", "studio.undo", "Undo a change (Ctrl+Z)"),
                             action_button("edit-redo-symbolic", "studio.redo", "Redo it (Shift+Ctrl+Z)"));
    GtkWidget *rows = scrolled(panel->box);
    g_object_set(rows, "hscrollbar-policy", GTK_POLICY_NEVER, NULL);
    return COLUMN(styled(heading, "bar"), rows, styled(ROW(gtk_label_new("Macros"), panel->macros), "padded"));
}

/* What each pass of the shown technique compiles to. A listing is made only while it is in sight. */
#include "studio.h"

#include <effigy/emit.h>

typedef struct Listings {
    GtkWidget *assembly, *glsl;
    char *subject; /* what the texts are of */
} Listings;

static const char *const STAGE_NAMES[] = {"Vertex shader", "Pixel shader"};

static void add_messages(GString *text, efg_log *log)
{
    for (int i = 0; i < log->count; i++)
        g_string_append_printf(text, "// %s: %s\n", SEVERITY_NAMES[log->messages[i].severity], log->messages[i].text);
    efg_log_free(log);
}

static void add_slots(GString *text, efg_stage stage, const efg_shader *shader)
{
    g_string_append_printf(text, "%s: ", STAGE_NAMES[stage]);
    efg_bytecode code;
    efg_log log = {0};
    if (!shader) {
        g_string_append(text, "fixed function\n");
    } else if (efg_shader_bytecode(shader, &(efg_bytecode_options){.no_validation = true}, &code, &log)) {
        g_string_append_printf(text, "%s, %d", efg_describe_shader(shader).profile, code.slots);
        if (code.slot_limit)
            g_string_append_printf(text, " of %d", code.slot_limit);
        g_string_append(text, " slots");
        if (code.texture_slots)
            g_string_append_printf(text, " (%d texture, %d arithmetic)", code.texture_slots,
                                   code.slots - code.texture_slots);
        g_string_append(text, code.slot_limit && code.slots > code.slot_limit ? ": TOO MANY\n" : "\n");
        efg_bytecode_free(&code);
    } else {
        g_string_append(text, "cannot be written as bytecode\n");
    }
    efg_log_free(&log);
}

static void add_assembly(GString *text, const efg_shader *const shaders[2], bool es G_GNUC_UNUSED)
{
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        add_slots(text, stage, shaders[stage]);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++) {
        efg_blob listing = {0};
        efg_log log = {0};
        /* One that is over a limit says so, and is then listed all the same. */
        if (shaders[stage] && !efg_shader_listing(shaders[stage], NULL, &listing, &log))
            efg_shader_listing(shaders[stage], &(efg_bytecode_options){.no_validation = true}, &listing, NULL);
        add_messages(text, &log);
        if (listing.data)
            g_string_append_printf(text, "\n%s", listing.data);
        efg_blob_free(&listing);
    }
}

static void add_glsl(GString *text, const efg_shader *const shaders[2], bool es)
{
    efg_log log = {0};
    efg_glsl *glsl = efg_glsl_create(shaders[0], shaders[1], &(efg_glsl_options){.es = es}, &log);
    add_messages(text, &log);
    if (glsl)
        g_string_append_printf(text, "// %s\n%s\n// %s\n%s", STAGE_NAMES[0], glsl->vertex, STAGE_NAMES[1],
                               glsl->fragment);
    efg_glsl_free(glsl);
}

static void fill(Studio *studio, GtkWidget *view, void (*add)(GString *, const efg_shader *const[2], bool))
{
    if (!gtk_widget_get_mapped(view))
        return;
    const efg_instance *instance = instance_of(studio, selected_owner(studio));
    g_autoptr(GString) text = g_string_new(instance ? "" : "// Open an effect, or select an entity that has one.");
    const efg_shader *shaders[2] = {0};
    for (int pass = 0; instance && pass < efg_pass_count(instance); pass++) {
        const char *name = efg_describe_pass(efg_instance_effect(instance), efg_get_technique(instance), pass).name;
        g_string_append_printf(text, "%s// ---- Pass %d%s%s ----\n", pass ? "\n" : "", pass, *name ? ": " : "", name);
        follow_shaders(instance, pass, shaders);
        add(text, shaders, studio->display.api == EFG_API_GLES);
    }
    set_code(view, text->str);
}

static void fill_both(Studio *studio)
{
    fill(studio, studio->listings->assembly, add_assembly);
    fill(studio, studio->listings->glsl, add_glsl);
}

/* Text that differs when the listings would. A pass may choose its shaders by a parameter's value. */
static char *subject_of_listings(const Studio *studio)
{
    const efg_instance *instance = instance_of(studio, selected_owner(studio));
    GString *subject = g_string_new(NULL);
    g_string_printf(subject, "%d %d", studio->stage.version, instance ? efg_get_technique(instance) : -1);
    const efg_shader *shaders[2] = {0};
    for (int pass = 0; instance && pass < efg_pass_count(instance); pass++) {
        follow_shaders(instance, pass, shaders);
        g_string_append_printf(subject, " %p %p", (const void *)shaders[0], (const void *)shaders[1]);
    }
    return g_string_free(subject, false);
}

void listings_refresh(Studio *studio)
{
    g_autofree char *before = studio->listings->subject;
    studio->listings->subject = subject_of_listings(studio);
    if (g_strcmp0(before, studio->listings->subject) != 0)
        fill_both(studio);
}

static void free_listings(void *state)
{
    g_free(((Listings *)state)->subject);
}

static GtkWidget *listing_view(Studio *studio, const char *name, const char *language)
{
    GtkWidget *view = code_view(name, language);
    ON(view, "map", fill_both, studio);
    return view;
}

GtkWidget *assembly_create(Studio *studio)
{
    studio->listings = allocate_part(studio, sizeof(Listings), free_listings);
    return scrolled(studio->listings->assembly = listing_view(studio, "assembly", HLSL));
}

GtkWidget *glsl_create(Studio *studio)
{
    return scrolled(studio->listings->glsl = listing_view(studio, "glsl", "glsl"));
}

/* What follows from a material's technique: how it is lit and drawn, and the textures that the host lends it. */
#include "scene/renderer.h"

bool is_texture_param(const efg_effect *effect, efg_param param)
{
    efg_type type = efg_describe_param(effect, param).type;
    return type >= EFG_TYPE_TEXTURE && type <= EFG_TYPE_TEXTURE_CUBE;
}

efg_host *host_for(const efg_scene_material *material)
{
    const SharedEffect *shared = material->shared;
    efg_set_technique(shared->hosted, efg_get_technique(material->instance));
    for (int i = 0; i < efg_param_count(shared->effect); i++) {
        efg_param param = efg_param_at(shared->effect, i);
        if (!is_texture_param(shared->effect, param) ||
            (efg_get_texture(material->instance, param) && !efg_host_is_target(shared->host, param)))
            efg_copy_value(shared->hosted, param, material->instance, param);
    }
    return shared->host;
}

static bool is_lent(const SharedEffect *shared, const efg_texture *texture)
{
    for (int i = 0; i < shared->lent.count; i++)
        if (shared->lent.items[i] == texture)
            return true;
    return false;
}

/* The host fills what its instance lacks, so that is given just what the material has, or will have from the engine. */
static void lend_textures(efg_scene_material *material, efg_texture *placeholder)
{
    SharedEffect *shared = material->shared;
    for (int i = 0; i < efg_param_count(shared->effect); i++) {
        efg_param param = efg_param_at(shared->effect, i);
        if (!is_texture_param(shared->effect, param) || efg_host_is_target(shared->host, param))
            continue;
        bool is_fed =
            param == shared->variables[VARIABLE_COLOR_BUFFER] || param == shared->variables[VARIABLE_SHADOW_MAP];
        efg_texture *own = is_fed ? placeholder : efg_get_texture(material->instance, param);
        if (own || !is_lent(shared, efg_get_texture(shared->hosted, param)))
            efg_set_texture(shared->hosted, param, own);
    }
    material->scene->renderer->has_failed |= !efg_host_set_textures(shared->host);
    for (int i = 0; i < efg_param_count(shared->effect); i++) {
        efg_param param = efg_param_at(shared->effect, i);
        efg_texture *texture = efg_get_texture(shared->hosted, param);
        if (!texture || texture == placeholder || efg_get_texture(material->instance, param) ||
            efg_host_is_target(shared->host, param))
            continue;
        if (!is_lent(shared, texture))
            LIST_PUSH(&material->scene->arena, shared->lent, texture);
        efg_set_texture(material->instance, param, texture);
    }
}

/* The technique that an annotation of the material's own names. */
static int technique_named_by(const efg_scene_material *material, const char *annotation)
{
    const efg_effect *effect = material->shared->effect;
    const char *name =
        efg_get_string(efg_defaults(effect), efg_find_technique_annotation(effect, material->technique, annotation));
    return name ? efg_find_technique(effect, name) : -1;
}

static bool uses(const efg_scene_material *material, Variable variable)
{
    return efg_technique_uses(material->shared->effect, material->technique, material->shared->variables[variable]);
}

void study_technique(efg_scene_material *material)
{
    SharedEffect *shared = material->shared;
    material->technique = efg_get_technique(material->instance);
    if (!shared->host)
        return;
    material->surface_technique = technique_named_by(material, "Deferred");
    material->shadow_technique = technique_named_by(material, "Shadow");
    material->reads_light = uses(material, VARIABLE_LIGHT_COLOR) || uses(material, VARIABLE_LIGHT_POSITION);
    material->reads_color_buffer = uses(material, VARIABLE_COLOR_BUFFER);
    material->is_lit =
        material->reads_light && (uses(material, VARIABLE_HDR_BLEND) || uses(material, VARIABLE_DEST_BLEND));
    material->is_fixed_function = false;
    for (int pass = 0; pass < efg_pass_count(material->instance); pass++)
        material->is_fixed_function |= !efg_pass_shader(material->instance, pass, EFG_STAGE_VERTEX);
    efg_set_technique(shared->hosted, material->technique);
    material->is_scripted = !efg_describe_host(shared->host).is_plain;
    if (!material->is_engines)
        lend_textures(material, material->scene->renderer->blank);
}

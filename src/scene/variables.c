/* The values of the variables of Types.h. Setting one that an effect lacks does nothing. */
#include "scene/renderer.h"

static const int FILTERS[] = {[EFG_FILTERING_ANISOTROPIC] = EFG_FILTER_ANISOTROPIC,
                              [EFG_FILTERING_LINEAR] = EFG_FILTER_LINEAR,
                              [EFG_FILTERING_POINT] = EFG_FILTER_POINT};

enum { ANISOTROPY = 8 };

void set_stage_variables(const efg_scene *scene, const efg_scene_material *material)
{
    const Renderer *renderer = scene->renderer;
    const Shadows *shadows = &renderer->shadows;
    const efg_param *variables = material->shared->variables;
    efg_instance *instance = material->instance;
    unsigned filtering = MIN((unsigned)scene->settings.filtering, EFG_FILTERING_POINT);
    const float pixel[2] = {1.0f / (float)renderer->surroundings.width, 1.0f / (float)renderer->surroundings.height};
    efg_set_bool(instance, variables[VARIABLE_USE_SRGB],
                 !scene->settings.linear_textures && scene->settings.pipeline != EFG_PIPELINE_PLAIN);
    efg_set_int(instance, variables[VARIABLE_FILTER], FILTERS[filtering]);
    efg_set_int(instance, variables[VARIABLE_ANISOTROPY], filtering == EFG_FILTERING_ANISOTROPIC ? ANISOTROPY : 1);
    efg_set_floats(instance, variables[VARIABLE_PIXEL_SIZE], pixel, 2);
    efg_set_texture(instance, variables[VARIABLE_SHADOW_MAP],
                    shadows->sun != NO_ENTITY ? renderer->targets[TARGET_SHADOWS].texture : NULL);
    efg_set_matrix(instance, variables[VARIABLE_SHADOW_MATRIX], (const float *)shadows->matrix);
    efg_set_vectors(instance, variables[VARIABLE_SHADOW_CASCADES], (const float *)shadows->cascades, MOST_CASCADES);
    efg_set_float(instance, variables[VARIABLE_SHADOW_SIZE], (float)shadows->size);
}

efg_light light_of(const Entity *entity)
{
    static const int TYPES[] = {[EFG_LAMP_POINT] = EFG_LIGHT_POINT,
                                [EFG_LAMP_SPOT] = EFG_LIGHT_SPOT,
                                [EFG_LAMP_DIRECTIONAL] = EFG_LIGHT_DIRECTIONAL};
    const efg_lamp *lamp = &entity->lamp;
    float outer = lamp->outer_angle > 0 ? fminf(lamp->outer_angle, 180) : 60;
    efg_light light = {.type = TYPES[(unsigned)lamp->kind <= EFG_LAMP_DIRECTIONAL ? lamp->kind : EFG_LAMP_POINT],
                       .diffuse = {lamp->color[0], lamp->color[1], lamp->color[2], 1},
                       .range = range_of_lamp(lamp),
                       .falloff = 1,
                       .attenuation = {1},
                       .theta = glm_rad(glm_clamp(lamp->inner_angle, 0, outer)),
                       .phi = glm_rad(outer)};
    glm_vec4_copy(light.diffuse, light.specular);
    glm_vec3_copy((float *)entity->world[3], light.position);
    glm_vec3_normalize_to((float *)entity->world[2], light.direction);
    return light;
}

static void set_blending(const Visit *visit)
{
    const efg_scene_material *material = visit->material;
    const efg_param *variables = material->shared->variables;
    int first_blend = material->is_blended ? EFG_BLEND_INVSRCALPHA : EFG_BLEND_ZERO;
    efg_set_bool(material->instance, variables[VARIABLE_HDR_BLEND], visit->is_later && !material->is_blended);
    efg_set_int(material->instance, variables[VARIABLE_SOURCE_BLEND],
                material->is_blended ? EFG_BLEND_SRCALPHA : EFG_BLEND_ONE);
    efg_set_int(material->instance, variables[VARIABLE_DEST_BLEND], visit->is_later ? EFG_BLEND_ONE : first_blend);
}

void set_light_variables(const efg_scene *scene, const Visit *visit)
{
    static const efg_light DARKNESS = {.type = EFG_LIGHT_DIRECTIONAL, .direction = {0, -1, 0}, .range = 1};
    const Shadows *shadows = &scene->renderer->shadows;
    const efg_param *variables = visit->material->shared->variables;
    efg_instance *instance = visit->material->instance;
    efg_light light = visit->light == NO_ENTITY ? DARKNESS : light_of(&scene->entities.items[visit->light]);

    vec4 position, ambient = {0};
    glm_vec4(light.position, 1, position);
    if (light.type == EFG_LIGHT_DIRECTIONAL)
        glm_vec4_copy((vec4){-light.direction[0], -light.direction[1], -light.direction[2], 0}, position);
    float cone[2] = {0, 1};
    if (light.type == EFG_LIGHT_SPOT) {
        cone[0] = 1 / fmaxf(cosf(light.theta / 2) - cosf(light.phi / 2), 1e-4f);
        cone[1] = -cosf(light.phi / 2) * cone[0];
    }
    if (!visit->is_later)
        glm_vec4((float *)scene->settings.ambient, 1, ambient);

    set_blending(visit);
    efg_set_vector(instance, variables[VARIABLE_AMBIENT], ambient);
    efg_set_vector(instance, variables[VARIABLE_LIGHT_COLOR], light.diffuse);
    efg_set_vector(instance, variables[VARIABLE_LIGHT_POSITION], position);
    efg_set_floats(instance, variables[VARIABLE_LIGHT_DIRECTION], light.direction, 3);
    efg_set_float(instance, variables[VARIABLE_LIGHT_RANGE], light.range);
    efg_set_floats(instance, variables[VARIABLE_LIGHT_CONE], cone, 2);
    efg_set_float(instance, variables[VARIABLE_LIGHT_CASCADES],
                  visit->light != NO_ENTITY && visit->light == shadows->sun ? (float)shadows->count : 0);
}

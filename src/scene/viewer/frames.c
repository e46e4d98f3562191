/* Drawing a frame of an effect: what each pass is fed, and the passes in order. */
#include "effect/model.h"
#include "scene/viewer/viewer.h"

/* ---- Feeding ---- */

efg_surroundings surroundings_for(const efg_viewer *viewer, const efg_orbit *camera)
{
    const efg_viewer_settings *settings = &viewer->settings;
    efg_surroundings surroundings = {.time = settings->time,
                                     .elapsed = settings->elapsed,
                                     .width = viewer->width,
                                     .height = viewer->height,
                                     .mouse = {settings->mouse[0], settings->mouse[1]},
                                     .mouse_down = settings->mouse_down,
                                     .camera = view_from_orbit(camera, viewer->width, viewer->height),
                                     .lights = viewer->lights,
                                     .light_count = EFG_VIEWER_LIGHTS};
    memcpy(surroundings.ambient, settings->ambient, sizeof surroundings.ambient);
    return surroundings;
}

static unsigned parts_in_shot(const Shot *shot, const Input *input)
{
    if (input == shot->carrier)
        return MATRIX_CAMERA | (input->parts & MATRIX_TRANSPOSE);
    Space space = shot->dressing.space;
    bool stands_aside =
        (shot->carrier || (space != SPACE_WORLD && space != SPACE_BUFFER)) && !(input->parts & MATRIX_INVERSE);
    return stands_aside && shader_reads(shot->shaders[EFG_STAGE_VERTEX], input) ? 0 : input->parts;
}

/* A shader that drops pixels, and takes a light's view but not its projection, cuts the mesh by that light's frame,
 * which must then lie within the mesh. */
static void bring_lights_inside(const efg_viewer *viewer, efg_light lights[EFG_VIEWER_LIGHTS])
{
    for (int i = 0; i < EFG_VIEWER_LIGHTS; i++) {
        lights[i] = viewer->lights[i];
        glm_vec3_scale_as(lights[i].position, 0.4F, lights[i].position);
    }
}

/* A matrix is fed as the shot needs it, and a name such as uImageSize1 gets the size of that unit's texture. */
static void feed_shot(efg_viewer *viewer, const Shot *shot, const efg_surroundings *surroundings)
{
    efg_light inside[EFG_VIEWER_LIGHTS];
    bring_lights_inside(viewer, inside);
    bool lights_cut = shot->sampling.cuts && !viewer->projects_from_light;
    for (int i = 0; i < viewer->feed->fed.count; i++) {
        const Input *original = viewer->feed->fed.items[i];
        if (!(original->follows & (is_matrix(original) ? EFG_FED_ALL : EFG_FED_LIVE)))
            continue;
        Input input = *original;
        efg_surroundings own = *surroundings;
        efg_texture *texture = input.unit >= 0 ? texture_given_for(viewer, shot, input.unit) : NULL;
        if (texture) {
            own.width = efg_describe_texture(texture).width;
            own.height = efg_describe_texture(texture).height;
        }
        if (lights_cut && input.is_of_light && is_matrix(&input))
            own.lights = inside;
        input.parts = parts_in_shot(shot, original);
        input.is_of_light &= original != shot->carrier;
        feed_input(viewer->feed, viewer->instance, &input, &own);
    }
}

/* Assembly that names no parameters finds its transform in c0 to c3 more often than anywhere else. */
void feed_device(efg_viewer *viewer, Space space, const efg_surroundings *surroundings)
{
    static const efg_material MATERIAL = {{1, 1, 1, 1}, {1, 1, 1, 1}, {0.5F, 0.5F, 0.5F, 1}, .power = 32};
    efg_light light = surroundings->lights[0];
    light.type = EFG_LIGHT_DIRECTIONAL;
    memcpy(light.specular, light.diffuse, sizeof light.specular);
    memcpy(light.ambient, surroundings->ambient, sizeof light.ambient);
    mat4 matrix;
    compose_matrix(&surroundings->camera, NULL, space == SPACE_WORLD ? MATRIX_CAMERA | MATRIX_TRANSPOSE : 0, matrix);
    efg_set_float_registers(viewer->device, EFG_STAGE_VERTEX, 0, (float *)matrix, 4);
    efg_set_transform(viewer->device, EFG_TRANSFORM_VIEW, surroundings->camera.view);
    efg_set_transform(viewer->device, EFG_TRANSFORM_PROJECTION, surroundings->camera.projection);
    efg_set_material(viewer->device, &MATERIAL);
    efg_set_light(viewer->device, 0, &light);
    efg_enable_light(viewer->device, 0, true);
}

static void set_given_registers(efg_viewer *viewer)
{
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        for (int i = 0; i < FLOAT_REGISTERS; i++)
            if (viewer->has_register[stage][i])
                efg_set_float_registers(viewer->device, stage, i, viewer->registers[stage][i], 1);
}

static bool switch_to_fixed_function(efg_viewer *viewer)
{
    bool switched = true;
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        switched &= !viewer->settings.fixed_function[stage] || efg_bind_shader(viewer->device, stage, NULL);
    return switched;
}

bool apply_shot(efg_viewer *viewer, const Shot *shot, int pass, const efg_surroundings *surroundings)
{
    feed_shot(viewer, shot, surroundings);
    set_given_registers(viewer);
    for (efg_stage stage = EFG_STAGE_VERTEX; stage <= EFG_STAGE_PIXEL; stage++)
        for (int i = 0; shot->shaders[stage] && i < shot->shaders[stage]->constants.count; i++)
            viewer->were_read[shot->shaders[stage]->constants.items[i].parameter] = true;
    viewer->draws++;
    return apply_with_textures(viewer, shot, pass) &&
           (shot->dressing.space == SPACE_BUFFER || switch_to_fixed_function(viewer));
}

/* ---- Frames ---- */

bool begin_frame(efg_viewer *viewer, bool smooth, unsigned cleared)
{
    efg_device *device = viewer->device;
    smooth &= viewer->samples > 1;
    efg_targets *targets = &viewer->targets[smooth];
    efg_image image = {.width = viewer->width, .height = viewer->height};
    efg_texture_options options = {.target = true, .samples = smooth ? viewer->samples : 0};
    if (!targets->colors[0].texture)
        targets->colors[0].texture = efg_texture_create(device, &image, &options);
    image.format = EFG_FORMAT_D24S8;
    if (!targets->depth.texture)
        targets->depth.texture = efg_texture_create(device, &image, &options);
    memset(viewer->were_read, 0, (size_t)efg_param_count(viewer->effect) * sizeof *viewer->were_read);
    viewer->use_count = viewer->draws = 0;
    for (int i = 0; i < viewer->given_count; i++)
        viewer->given[i].was_used = false;
    efg_reset_states(device);
    return targets->colors[0].texture && targets->depth.texture && efg_set_targets(device, targets) &&
           efg_clear(device, cleared, viewer->settings.background, 1, 0);
}

/* Edges are smoothed only if every pass draws a solid: multisampling would blend a quad's rim with the background.
 * Culling starts off if every pass draws flat, as some vertex shaders turn the picture over. A pass that is not drawn
 * is applied all the same, as those after it count on its states. */
static bool draw_passes(efg_viewer *viewer, int count)
{
    int first = MAX(viewer->settings.pass, 0);
    bool smooth = true, is_flat = true;
    for (int pass = first; pass < count; pass++) {
        smooth &= viewer->shots[pass].shape != EFG_SHAPE_QUAD;
        is_flat &= viewer->shots[pass].dressing.space != SPACE_WORLD;
    }
    bool drawn = begin_frame(viewer, smooth, EFG_CLEAR_ALL);
    if (is_flat)
        efg_set_render_state(viewer->device, EFG_RS_CULLMODE, EFG_CULL_NONE);
    for (int pass = 0; drawn && pass < count; pass++) {
        const Shot *shot = &viewer->shots[pass];
        efg_surroundings surroundings = surroundings_for(viewer, &shot->camera);
        if (pass == 0)
            feed_device(viewer, shot->dressing.space, &surroundings);
        if (pass == first || shot->dressing.space == SPACE_WORLD)
            viewer->camera = shot->camera;
        if (pass < first) {
            feed_shot(viewer, shot, &surroundings);
            drawn = efg_apply(viewer->device, viewer->instance, pass);
        } else {
            drawn = apply_shot(viewer, shot, pass, &surroundings) && draw_dressed(viewer, &shot->dressing);
        }
    }
    return drawn;
}

static efg_light light_in_take(efg_light light, Take take)
{
    if (take.is_near) {
        glm_vec3_scale(light.position, 0.55F, light.position);
        light.phi *= 1.6F;
    }
    return light;
}

bool draw_take(efg_viewer *viewer, Take take)
{
    viewer->take = take;
    for (int i = 0; i < EFG_VIEWER_LIGHTS; i++)
        viewer->lights[i] = light_in_take(viewer->settings.lights[i], take);
    efg_set_technique(viewer->instance, take.technique);
    if (take.is_scripted)
        return draw_scripted(viewer, take);
    int count = viewer->settings.pass < 0 ? efg_pass_count(viewer->instance) : viewer->settings.pass + 1;
    return plan_shots(viewer, take, count) && draw_passes(viewer, count);
}

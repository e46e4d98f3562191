/* The steps that use a device. */
#include "tasks.h"

#include <effigy/preview.h>

enum { WIDTH = 640, HEIGHT = 360, OBJECT_SIDE = 4, FRAMES_A_SECOND = 60 };

static bool finish(const Work *work, bool is_done)
{
    efg_finish(work->device);
    return is_done;
}

bool keep_device(Work *work)
{
    if (!(work->device = efg_device_create(&(efg_device_options){.log = &work->log})))
        return false;
    efg_texture *target = efg_texture_create(work->device, &(efg_image){.width = WIDTH, .height = HEIGHT},
                                             &(efg_texture_options){.target = true});
    return finish(work, target && efg_set_targets(work->device, &(efg_targets){.colors = {{.texture = target}}}));
}

/* A quad in a viewport of a few pixels, so that shading them costs little. */
bool keep_shape(Work *work)
{
    efg_model model;
    return efg_model_of_shape(EFG_SHAPE_QUAD, &model, &work->log) &&
           (work->mesh = efg_mesh_create(work->device, &model.geometry)) != NULL &&
           efg_set_viewport(work->device, (efg_rect){0, 0, OBJECT_SIDE, OBJECT_SIDE}, 0, 1);
}

static efg_param first_numbers_in_use(const efg_effect *effect)
{
    for (int i = 0; i < efg_param_count(effect); i++) {
        efg_param param = efg_param_at(effect, i);
        if (efg_describe_param(effect, param).type == EFG_TYPE_FLOAT && efg_technique_uses(effect, 0, param))
            return param;
    }
    return 0;
}

/* Each draw has a new value, and takes the first pass. */
static bool draw(const Work *work, int count)
{
    efg_param changing = first_numbers_in_use(work->effect);
    bool is_drawn = true;
    for (int i = 0; is_drawn && i < count; i++) {
        efg_set_floats(work->instance, changing, (float[]){(float)i / (float)count}, 1);
        is_drawn = efg_apply(work->device, work->instance, 0) && efg_draw(work->device, work->mesh);
    }
    return finish(work, is_drawn);
}

bool draw_once(Work *work)
{
    return draw(work, 1);
}

bool draw_a_thousand(Work *work)
{
    return draw(work, 1000);
}

bool upload_bitmap(Work *work)
{
    efg_texture *texture = efg_texture_create(work->device, &work->bitmap.image, NULL);
    efg_finish(work->device);
    efg_texture_destroy(texture);
    return texture;
}

bool keep_texture(Work *work)
{
    work->texture = efg_texture_load(work->device, work->path, NULL, &work->log);
    return finish(work, work->texture);
}

bool preview_texture(Work *work)
{
    return finish(work, efg_preview(work->texture, (efg_rect){0}, NULL));
}

bool keep_scene(Work *work)
{
    work->scene = efg_scene_load(work->device, work->path, &(efg_scene_options){.log = &work->log});
    return finish(work, work->scene);
}

bool draw_frame(Work *work)
{
    double time = (double)work->frame++ / FRAMES_A_SECOND;
    return finish(work, efg_scene_update(work->scene, time) && efg_scene_draw(work->scene, NULL));
}

/* Handles by which lights are dragged. A scene's point or spot light has its handle where it is, and moves across the
 * view. Any other has it on a ball in the middle of the picture, on the side that the light comes from. */
#include "studio.h"

#include <math.h>

#define BALL_RADIUS 0.42 /* in heights of the picture */

static float dot(const float a[3], const float b[3])
{
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

bool project_point(const Studio *studio, const float point[3], double *x, double *y)
{
    float aspect = (float)studio->stage.size.width / (float)studio->stage.size.height, matrices[2][16];
    efg_scene_view(describe_stage(studio).scene, aspect, matrices[0], matrices[1]);
    graphene_vec4_t place;
    graphene_vec4_init(&place, point[0], point[1], point[2], 1);
    for (int i = 0; i < COUNT_OF(matrices); i++) {
        graphene_matrix_t matrix;
        graphene_vec4_t before = place;
        graphene_matrix_transform_vec4(graphene_matrix_init_from_float(&matrix, matrices[i]), &before, &place);
    }
    *x = graphene_vec4_get_x(&place) / graphene_vec4_get_w(&place) * aspect / 2;
    *y = -graphene_vec4_get_y(&place) / graphene_vec4_get_w(&place) / 2;
    return graphene_vec4_get_z(&place) > 0;
}

static Handle on_ball(const Eye *eye, const float direction[3], const float color[3])
{
    double scale = BALL_RADIUS / fmax(sqrtf(dot(direction, direction)), 1e-9);
    return (Handle){.x = -dot(direction, eye->right) * scale,
                    .y = dot(direction, eye->up) * scale,
                    .color = {color[0], color[1], color[2]},
                    .is_behind = dot(direction, eye->forward) < 0};
}

/* The way that a light shines whose handle is there. */
static void off_ball(const Eye *eye, bool is_behind, double x, double y, float direction[3])
{
    double scale = 1 / fmax(hypot(x, y), BALL_RADIUS), across = x * scale, down = y * scale;
    double along = sqrt(fmax(1 - across * across - down * down, 0)) * (is_behind ? -1 : 1);
    for (int i = 0; i < 3; i++)
        direction[i] = (float)(eye->forward[i] * along + eye->up[i] * down - eye->right[i] * across);
}

/* A light with a parent or an animation is placed by those. */
static bool handle_of_lamp(const Studio *studio, const Eye *eye, efg_entity entity, Handle *handle)
{
    efg_entity_info info = efg_describe_entity(describe_stage(studio).scene, entity);
    if (!info.lamp || info.parent || info.animation)
        return false;
    *handle = on_ball(eye, &info.world[8], info.lamp->color);
    handle->entity = entity;
    if (info.lamp->kind == EFG_LAMP_DIRECTIONAL)
        return true;
    handle->is_behind = false;
    return project_point(studio, &info.world[12], &handle->x, &handle->y);
}

int find_handles(Studio *studio, Handle handles[MAX_HANDLES])
{
    efg_viewer_info info = describe_stage(studio);
    Eye eye = current_eye(studio);
    int count = 0;
    if (info.scene) {
        efg_entity selected = selected_entity(studio);
        count += handle_of_lamp(studio, &eye, selected, &handles[count]);
        for (efg_entity entity = 0; count < MAX_HANDLES && (entity = efg_next_entity(info.scene, entity));)
            count += entity != selected && handle_of_lamp(studio, &eye, entity, &handles[count]);
    } else if (info.feed && efg_feed_follows(info.feed, 0) & EFG_FED_LIGHTS) {
        for (; count < EFG_VIEWER_LIGHTS; count++) {
            const efg_light *light = &studio->stage.settings.lights[count];
            handles[count] = on_ball(&eye, light->direction, light->diffuse);
            handles[count].light = count;
        }
    }
    return count;
}

static void drag_lamp(efg_scene *scene, const Eye *eye, const Handle *handle, double x, double y)
{
    efg_entity_info info = efg_describe_entity(scene, handle->entity);
    if (!info.lamp)
        return;
    float *place = info.placement.position, vector[3];
    if (info.lamp->kind == EFG_LAMP_DIRECTIONAL) {
        off_ball(eye, handle->is_behind, x, y, vector);
        efg_look_at(&info.placement, (float[]){place[0] + vector[0], place[1] + vector[1], place[2] + vector[2]});
    } else {
        float depth = dot(place, eye->forward) - dot(eye->orbit.eye, eye->forward);
        for (int i = 0; i < 3; i++)
            place[i] = eye->orbit.eye[i] +
                       depth * (eye->forward[i] + eye->spread * (float)(eye->right[i] * x - eye->up[i] * y));
    }
    efg_entity_place(scene, handle->entity, &info.placement);
}

void drag_handle(Studio *studio, const Handle *handle, double x, double y)
{
    Eye eye = current_eye(studio);
    efg_scene *scene = describe_stage(studio).scene;
    if (scene) {
        drag_lamp(scene, &eye, handle, x, y);
    } else {
        efg_light *light = &studio->stage.settings.lights[handle->light];
        float distance = sqrtf(dot(light->position, light->position));
        off_ball(&eye, handle->is_behind, x, y, light->direction);
        for (int i = 0; i < 3; i++)
            light->position[i] = -light->direction[i] * distance;
    }
    redraw_for_input(studio);
}

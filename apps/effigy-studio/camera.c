/* The orbiting camera. It takes over from the viewer's own at the first movement. */
#include "studio.h"

#include <math.h>

#define STEEPEST 1.55F /* radians above or below the horizon */

static graphene_vec3_t vector_of(const float numbers[3])
{
    graphene_vec3_t vector;
    return *graphene_vec3_init_from_float(&vector, numbers);
}

Eye current_eye(const Studio *studio)
{
    const Stage *stage = &studio->stage;
    Eye eye = {.orbit = stage->settings.has_camera ? stage->settings.camera : describe_stage(studio).camera};
    graphene_vec3_t from = vector_of(eye.orbit.eye), to = vector_of(eye.orbit.target), forward, right, up;
    graphene_vec3_subtract(&to, &from, &forward);
    eye.distance = graphene_vec3_length(&forward);
    graphene_vec3_normalize(&forward, &forward);
    graphene_vec3_cross(graphene_vec3_y_axis(), &forward, &right);
    graphene_vec3_normalize(&right, &right);
    graphene_vec3_cross(&forward, &right, &up);
    graphene_vec3_to_float(&forward, eye.forward);
    graphene_vec3_to_float(&right, eye.right);
    graphene_vec3_to_float(&up, eye.up);
    efg_rect size = stage->pixels ? stage->size : (efg_rect){.width = 1, .height = 1};
    eye.spread = 2 * tanf(eye.orbit.degrees * (float)G_PI / 360) * (float)size.height / MIN(size.width, size.height);
    return eye;
}

static void set_camera(Studio *studio, efg_orbit orbit)
{
    studio->stage.settings.camera = orbit;
    studio->stage.settings.has_camera = true;
    redraw_for_input(studio);
}

static void look_along(Studio *studio, efg_orbit orbit, const float forward[3], float distance)
{
    for (int i = 0; i < 3; i++)
        orbit.eye[i] = orbit.target[i] - forward[i] * distance;
    set_camera(studio, orbit);
}

void orbit_camera(Studio *studio, double across, double down)
{
    Eye eye = current_eye(studio);
    float yaw = atan2f(eye.forward[0], eye.forward[2]) + (float)(across * G_PI);
    float pitch = asinf(CLAMP(eye.forward[1], -1, 1)) - (float)(down * G_PI);
    pitch = CLAMP(pitch, -STEEPEST, STEEPEST);
    look_along(studio, eye.orbit, (float[]){sinf(yaw) * cosf(pitch), sinf(pitch), cosf(yaw) * cosf(pitch)},
               eye.distance);
}

void pan_camera(Studio *studio, double across, double down)
{
    Eye eye = current_eye(studio);
    for (int i = 0; i < 3; i++)
        eye.orbit.target[i] += (float)(eye.up[i] * down - eye.right[i] * across) * eye.spread * eye.distance;
    look_along(studio, eye.orbit, eye.forward, eye.distance);
}

void zoom_camera(Studio *studio, double steps)
{
    Eye eye = current_eye(studio);
    float distance = eye.distance * powf(1.1F, (float)steps);
    look_along(studio, eye.orbit, eye.forward, CLAMP(distance, 0.01F, 1e5F));
}

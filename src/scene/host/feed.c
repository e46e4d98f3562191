/* Giving parameters their values. */
#include "scene/host/feed.h"

/* How far away a directional light is put for a shader that wants its position. */
#define SUN_DISTANCE 1000.0F

static void set4(vec4 value, float x, float y, float z, float w)
{
    glm_vec4_copy((vec4){x, y, z, w}, value);
}

static void light_value(const efg_light *light, const float *world, Source source, vec4 value)
{
    vec3 direction = {light->direction[0], light->direction[1], light->direction[2]};
    for (int axis = 0; light->type == EFG_LIGHT_POINT && source != SOURCE_LIGHT_POSITION && axis < 3; axis++)
        direction[axis] = (world ? world[12 + axis] : 0) - light->position[axis];
    glm_vec3_normalize(direction);
    if (source == SOURCE_LIGHT_COLOR)
        set4(value, light->diffuse[0], light->diffuse[1], light->diffuse[2], 1);
    else if (source == SOURCE_LIGHT_RANGE)
        value[0] = light->range;
    else if (source != SOURCE_LIGHT_POSITION)
        glm_vec3_scale(direction, source == SOURCE_TO_LIGHT ? -1 : 1, value);
    else if (light->type == EFG_LIGHT_DIRECTIONAL)
        set4(value, -direction[0] * SUN_DISTANCE, -direction[1] * SUN_DISTANCE, -direction[2] * SUN_DISTANCE, 1);
    else
        set4(value, light->position[0], light->position[1], light->position[2], 1);
}

static void camera_value(const efg_view *camera, Source source, vec4 value)
{
    const float *inverse = camera->projection_inverse;
    float depth = source == SOURCE_FAR ? 1 : 0;
    if (source == SOURCE_EYE || source == SOURCE_FORWARD)
        memcpy(value, camera->view_inverse + (source == SOURCE_EYE ? 12 : 8), sizeof(vec4));
    else
        value[0] = (depth * inverse[10] + inverse[14]) / (depth * inverse[11] + inverse[15]);
}

static void frame_value(const efg_surroundings *surroundings, Source source, vec4 value)
{
    float width = (float)surroundings->width, height = (float)surroundings->height, time = surroundings->time;
    float x = surroundings->mouse[0], y = surroundings->mouse[1], down = surroundings->mouse_down;
    const vec4 values[] = {
        [SOURCE_TIME - FIRST_FRAME_SOURCE] = {time},
        [SOURCE_FRAME_TIME - FIRST_FRAME_SOURCE] = {surroundings->elapsed},
        [SOURCE_MOUSE - FIRST_FRAME_SOURCE] = {x, y, time},
        [SOURCE_BUTTON - FIRST_FRAME_SOURCE] = {x * down, y * down, down, time * down},
        [SOURCE_SIZE - FIRST_FRAME_SOURCE] = {width, height, 1 / width, 1 / height},
        [SOURCE_TEXEL - FIRST_FRAME_SOURCE] = {1 / width, 1 / height, width, height},
        [SOURCE_HALF_TEXEL - FIRST_FRAME_SOURCE] = {0.5F / width, 0.5F / height},
        [SOURCE_HEIGHT - FIRST_FRAME_SOURCE] = {height},
        [SOURCE_ASPECT - FIRST_FRAME_SOURCE] = {width / height},
        [SOURCE_MOUSE_PIXEL - FIRST_FRAME_SOURCE] = {x * width, y * height},
        [SOURCE_RECTANGLE - FIRST_FRAME_SOURCE] = {0, 0, width, height},
    };
    memcpy(value, values[source - FIRST_FRAME_SOURCE], sizeof(vec4));
}

static void move_to_frame(Frame frame, const efg_surroundings *surroundings, vec4 value)
{
    mat4 matrix;
    compose_matrix(&surroundings->camera, surroundings->world,
                   frame == FRAME_VIEW ? MATRIX_VIEW : MATRIX_WORLD | MATRIX_INVERSE, matrix);
    glm_mat4_mulv(matrix, value, value);
    if (value[3] == 0)
        glm_vec3_normalize(value);
}

/* A light that is lacking is black, and stands where the first does, so that nothing divides by zero. */
static efg_light light_for(const Input *input, int element, const efg_surroundings *surroundings)
{
    LightName name = {input->light.type, input->light.number + element};
    const efg_light *found = find_light(name, surroundings->lights, surroundings->light_count);
    efg_light light = found ? *found : surroundings->lights[0];
    if (!found)
        memset(light.diffuse, 0, sizeof light.diffuse);
    return light;
}

static void value_of(const efg_feed *feed, const Input *input, int element, const efg_surroundings *surroundings,
                     vec4 value)
{
    Source source = input->convention->source;
    if (source >= FIRST_FRAME_SOURCE) {
        frame_value(surroundings, source, value);
    } else if (source >= FIRST_CAMERA_SOURCE) {
        camera_value(&surroundings->camera, source, value);
    } else if (input->is_of_light) {
        efg_light light = light_for(input, element, surroundings);
        light_value(&light, surroundings->world, source, value);
    } else if (source == SOURCE_LIGHT_COUNT) {
        value[0] = (float)MIN(surroundings->light_count, MAX(feed->light_slots, 1));
    } else {
        memcpy(value, source == SOURCE_AMBIENT ? surroundings->ambient : input->convention->value, sizeof(vec4));
        if (source != SOURCE_CONSTANT && input->info.elements)
            glm_vec4_divs(value, (float)input->info.elements, value);
    }
    if (input->frame != FRAME_WORLD)
        move_to_frame(input->frame, surroundings, value);
}

static void matrix_of(const Input *input, int element, const efg_surroundings *surroundings, mat4 matrix)
{
    if (input->is_of_light) {
        efg_light light = light_for(input, element, surroundings);
        efg_view view = view_from_light(&light);
        compose_matrix(&view, surroundings->world, input->parts, matrix);
    } else {
        compose_matrix(&surroundings->camera, surroundings->world, input->parts, matrix);
    }
}

void feed_input(const efg_feed *feed, efg_instance *instance, const Input *input, const efg_surroundings *surroundings)
{
    if ((input->follows & EFG_FED_LIGHTS) && surroundings->light_count <= 0)
        return;
    for (int i = 0; i == 0 || i < input->info.elements; i++) {
        if (input->kept_elements && input->kept_elements[i])
            continue;
        efg_param param = input->info.elements ? efg_element(feed->effect, input->param, i) : input->param;
        if (is_matrix(input)) {
            mat4 matrix;
            matrix_of(input, i, surroundings, matrix);
            efg_set_matrix(instance, param, (float *)matrix);
        } else {
            vec4 value = {0};
            value_of(feed, input, i, surroundings, value);
            efg_set_floats(instance, param, value, input->info.columns);
        }
    }
}

void efg_feed_apply(const efg_feed *feed, efg_instance *instance, const efg_surroundings *surroundings, unsigned what)
{
    static const efg_surroundings NONE = {0};
    for (int i = 0; i < feed->fed.count; i++)
        if (feed->fed.items[i]->follows & what)
            feed_input(feed, instance, feed->fed.items[i], surroundings ? surroundings : &NONE);
}

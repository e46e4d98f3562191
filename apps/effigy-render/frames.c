/* Drawing a frame, and finding a way to draw in which the effect shows. */
#include "stage.h"

#include <math.h>
#include <stdlib.h>

enum { SAMPLES = 4, MOST_TECHNIQUES_TRIED = 8 };

/* The share of the picture that must differ from the background for an effect to count as showing. */
#define LEAST_COVERAGE 0.005F

static efg_targets *targets_for(Stage *stage, bool smooth)
{
    efg_targets *targets = &stage->targets[smooth];
    if (targets->colors[0].texture)
        return targets;
    efg_image image = {.width = stage->settings.width, .height = stage->settings.height};
    efg_texture_options options = {.target = true, .samples = smooth ? SAMPLES : 0};
    targets->colors[0].texture = efg_texture_create(stage->device, &image, &options);
    image.format = EFG_FORMAT_D24S8;
    targets->depth.texture = efg_texture_create(stage->device, &image, &options);
    check(targets->colors[0].texture && targets->depth.texture, &stage->log);
    return targets;
}

static bool is_drawn(const Stage *stage, int pass)
{
    return stage->selection.pass == NOT_CHOSEN || stage->selection.pass == pass;
}

/* Edges are smoothed only if every pass draws a solid: multisampling would blend a quad's rim with the background.
 * Culling starts off if every pass draws flat, as some vertex shaders turn the picture over. */
static bool begin_frame(Stage *stage, const Shot *shots, int count)
{
    bool smooth = efg_describe_device(stage->device).max_samples >= SAMPLES, is_flat = true;
    for (int pass = 0; pass < count; pass++) {
        smooth &= !is_drawn(stage, pass) || shots[pass].shape != EFG_SHAPE_QUAD;
        is_flat &= !is_drawn(stage, pass) || shots[pass].space != SPACE_WORLD;
    }
    for (int i = 0; i < stage->input_count; i++)
        stage->inputs[i].was_read = false;
    forget_stand_ins(stage);
    efg_reset_states(stage->device);
    if (is_flat)
        efg_set_render_state(stage->device, EFG_RS_CULLMODE, EFG_CULL_NONE);
    return efg_set_targets(stage->device, targets_for(stage, smooth)) &&
           efg_clear(stage->device, EFG_CLEAR_ALL, stage->settings.background, 1, 0);
}

/* A pass that is not drawn is applied all the same, as those after it count on its states. */
static bool run_pass(Stage *stage, const Shot *shot, int pass)
{
    feed_inputs(stage, shot, pass == 0);
    if (!is_drawn(stage, pass))
        return efg_apply(stage->device, stage->instance, pass);
    for (Input *input = stage->inputs; input < stage->inputs + stage->input_count; input++)
        input->was_read |=
            shader_reads(shot->shaders[EFG_STAGE_VERTEX], input) || shader_reads(shot->shaders[EFG_STAGE_PIXEL], input);
    return apply_with_textures(stage, shot, pass) && draw_shot(stage, shot);
}

static bool try_take(Stage *stage, Take take)
{
    efg_set_technique(stage->instance, take.technique);
    int count = stage->selection.pass == NOT_CHOSEN ? efg_pass_count(stage->instance) : stage->selection.pass + 1;
    Shot *shots = allocate((size_t)count, sizeof *shots);
    const efg_shader *shaders[2] = {0};
    for (int pass = 0; pass < count; pass++) {
        follow_shaders(stage->instance, pass, shaders);
        shots[pass] = plan_shot(stage, shaders, take.space);
        shots[pass].is_dim = take.is_dim;
    }
    bool drawn = begin_frame(stage, shots, count);
    for (int pass = 0; drawn && pass < count; pass++)
        drawn = run_pass(stage, &shots[pass], pass);
    free(shots);
    return drawn &&
           efg_read_pixels(efg_get_targets(stage->device).colors[0], (efg_rect){0}, EFG_FORMAT_A8B8G8R8, stage->pixels);
}

void draw_frame(Stage *stage, Take take)
{
    check(try_take(stage, take), &stage->log);
}

static float coverage_of(const Stage *stage)
{
    size_t count = (size_t)stage->settings.width * (size_t)stage->settings.height, covered = 0;
    float background[4];
    for (int i = 0; i < 4; i++)
        background[i] = fminf(fmaxf(stage->settings.background[i], 0), 1) * 255;
    for (const uint8_t *pixel = stage->pixels; pixel < stage->pixels + 4 * count; pixel += 4) {
        bool differs = false;
        for (int i = 0; i < (stage->settings.keeps_alpha ? 4 : 3); i++)
            differs |= fabsf((float)pixel[i] - background[i]) > 1;
        covered += differs;
    }
    return (float)covered / (float)count;
}

/* `best` is kept up with the take that has covered most. True if this technique shows. */
static bool try_technique(Stage *stage, int technique, Take *best, float *best_coverage)
{
    static const int SPACES[] = {NOT_CHOSEN, SPACE_CLIP, SPACE_WORLD, SPACE_PIXELS};
    const Settings *settings = &stage->settings;
    bool is_fixed = settings->has_camera || (settings->shape != NOT_CHOSEN && settings->shape != EFG_SHAPE_QUAD);
    for (int i = 0; i < (is_fixed ? 1 : COUNT_OF(SPACES)); i++) {
        Take take = {.technique = technique, .space = SPACES[i]};
        bool drawn = try_take(stage, take);
        float coverage = drawn ? coverage_of(stage) : -1;
        if (!drawn)
            efg_log_free(&stage->log);
        if (best->technique == NOT_CHOSEN || coverage > *best_coverage) {
            *best = take;
            *best_coverage = coverage;
        }
        if (!drawn || coverage >= LEAST_COVERAGE)
            break;
    }
    return *best_coverage >= LEAST_COVERAGE;
}

static bool is_one_color(const Stage *stage)
{
    size_t size = 4 * (size_t)stage->settings.width * (size_t)stage->settings.height;
    for (size_t at = 0; at < size; at++)
        if (at % 4 != 3 && abs(stage->pixels[at] - stage->pixels[at % 4]) > 2)
            return false;
    return true;
}

/* Effects for particles often take the vertex colour or a third coordinate for an age, and are gone at 1. */
static Take prefer_detail(Stage *stage, Take take)
{
    if (!is_one_color(stage))
        return take;
    take.is_dim = true;
    draw_frame(stage, take);
    take.is_dim = !is_one_color(stage);
    if (!take.is_dim)
        draw_frame(stage, take);
    return take;
}

Take find_take(Stage *stage)
{
    Take best = {.technique = NOT_CHOSEN};
    float coverage = 0;
    for (int i = 0, tried = 0; i < efg_technique_count(stage->effect) && tried < MOST_TECHNIQUES_TRIED; i++) {
        if (!efg_describe_technique(stage->effect, i).passes ||
            (stage->selection.technique != NOT_CHOSEN && stage->selection.technique != i))
            continue;
        if (try_technique(stage, i, &best, &coverage))
            return prefer_detail(stage, best);
        tried++;
    }
    if (best.technique == NOT_CHOSEN)
        check(log_error(&stage->log, efg_file_at(stage->effect, 0), "there is no pass to draw"), &stage->log);
    draw_frame(stage, best);
    if (coverage <= 0)
        warn("the effect left the picture blank; it may need parameters, textures, another technique or another mesh");
    return best;
}

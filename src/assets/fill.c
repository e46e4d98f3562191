/* Texture shaders: the evaluator runs a tx_1_0 function once for each texel. */
#include "assets/images.h"
#include "compile/again.h"
#include "effect/state_value.h"
#include "ir/evaluate.h"

/* Each texel has an equal share of the evaluator's steps, and may borrow from a reserve. So a function that is too slow
 * fails early, and not once it has had them all. */
enum { MAX_FILLED_TEXELS = 1 << 24, MAX_FILL_STEPS = 1 << 29, RESERVE_STEPS = 1 << 25 };

typedef struct Filling {
    const efg_instance *values; /* of the shader's own effect */
    efg_image image;
    efg_bitmap *bitmap;

    const Shader *shader;
    const IrShader *ir;
    double *workspace;
    float *row;
    double position[4], size[4]; /* what POSITION and PSIZE read */
    float *color;
    uint64_t share, steps_left;
} Filling;

/* The axes of each face of a cube: to its middle, along its rows, and down it. */
static const double FACE_AXES[6][3][3] = {
    {{1, 0, 0}, {0, 0, -1}, {0, -1, 0}}, {{-1, 0, 0}, {0, 0, 1}, {0, -1, 0}}, {{0, 1, 0}, {1, 0, 0}, {0, 0, 1}},
    {{0, -1, 0}, {1, 0, 0}, {0, 0, -1}}, {{0, 0, 1}, {1, 0, 0}, {0, -1, 0}},  {{0, 0, -1}, {-1, 0, 0}, {0, -1, 0}},
};

static void read_value(void *user, const IrInstr *instr, int slot, double value[4])
{
    const Filling *filling = user;
    if (instr->op == IR_INPUT)
        memcpy(value, instr->semantic.usage == EFG_USAGE_PSIZE ? filling->size : filling->position, 4 * sizeof *value);
    else
        instance_read_slot(filling->values, instr, slot, value);
}

static void keep_color(void *user, const IrInstr *instr, const double value[4])
{
    const Filling *filling = user;
    for (int i = 0; i < 4 && instr->semantic.index == 0; i++)
        filling->color[i] = (float)value[i];
}

/* A texel's middle and its extent: from 0 to 1 across the texture, or on a cube from -1 to 1. */
static void locate(Filling *filling, const efg_image *level, int face, const int texel[3])
{
    const int sides[3] = {level->width, level->height, level->depth};
    for (int axis = 0; axis < (level->kind == EFG_TEXTURE_VOLUME ? 3 : 2); axis++) {
        filling->size[axis] = 1.0 / sides[axis];
        filling->position[axis] = (texel[axis] + 0.5) / sides[axis];
    }
    if (filling->image.kind != EFG_TEXTURE_CUBE)
        return;
    const double(*axes)[3] = FACE_AXES[face];
    double across = filling->position[0] * 2 - 1, down = filling->position[1] * 2 - 1;
    for (int axis = 0; axis < 3; axis++) {
        filling->position[axis] = axes[0][axis] + across * axes[1][axis] + down * axes[2][axis];
        filling->size[axis] = axes[0][axis] == 0 ? 2.0 / level->width : 0;
    }
}

static void fill_level(Job *job, Filling *filling, int face, const efg_image *level)
{
    IrEnvironment environment = {
        .read = read_value, .output = keep_color, .user = filling, .steps_left = &filling->steps_left};
    efg_image row = {.format = EFG_FORMAT_A32B32G32R32F, .width = level->width, .height = 1, .data = filling->row};
    for (int index = 0; index < level->height * level->depth; index++) {
        memset(filling->row, 0, efg_image_size(&row));
        for (int x = 0; x < level->width; x++) {
            locate(filling, level, face, (const int[3]){x, index % level->height, index / level->height});
            filling->color = filling->row + 4 * (size_t)x;
            filling->steps_left = MIN(filling->steps_left + filling->share, RESERVE_STEPS);
            if (ir_evaluate(filling->ir, &environment, filling->workspace) == IR_TOO_LONG)
                job_fail(job, filling->shader->pos, CODE_LIMIT,
                         "the texture shader runs past the limit of %d steps for the texture, or %d loop rounds for a "
                         "texel",
                         MAX_FILL_STEPS, IR_MAX_EVALUATED_ROUNDS);
        }
        efg_convert_pixels(&row, level->format, (void *)image_row(level, index).data);
    }
}

static void check_shape(Job *job, const Filling *filling)
{
    const efg_image *image = &filling->image;
    efg_format_info info;
    if (!efg_image_size(image) || !efg_describe_format(image->format, &info) || info.is_depth)
        job_fail(job, filling->shader->pos, CODE_BAD_CALL,
                 "a texture shader cannot fill %dx%dx%d texels with %d levels in this kind of texture and format",
                 image->width, image->height, MAX(image->depth, 1), MAX(image->levels, 1));
    if ((int64_t)image->width * image->height * MAX(image->depth, 1) * image_face_count(image) > MAX_FILLED_TEXELS)
        job_fail(job, filling->shader->pos, CODE_LIMIT,
                 "the texture has more than the limit of %d texels for a texture shader", MAX_FILLED_TEXELS);
}

static uint64_t texel_count(efg_image image)
{
    image.format = EFG_FORMAT_L8;
    return efg_image_size(&image);
}

static void fill(Job *job, void *data)
{
    Filling *filling = data;
    const Effect *effect = efg_instance_effect(filling->values);
    filling->shader = efg_shader_at(effect, 0);
    if (!filling->shader || shader_stage(filling->shader) != EFG_STAGE_TEXTURE)
        job_fail(job, 0, CODE_BAD_CALL, "no function was given, and the effect is no texture shader");
    check_shape(job, filling);
    filling->ir = shader_ir(job, &job->scratch, filling->shader);
    filling->workspace = NEW_ARRAY(&job->scratch, double, ir_workspace_size(filling->ir));
    filling->row = NEW_ARRAY(&job->scratch, float, 4 * filling->image.width);
    filling->share = MAX_FILL_STEPS / texel_count(filling->image);
    filling->steps_left = RESERVE_STEPS;

    efg_image image = start_bitmap(job, &filling->image, filling->bitmap);
    for (int face = 0; face < image_face_count(&image); face++) {
        for (int index = 0; index < image.levels; index++) {
            efg_image level = efg_image_level(&image, face, index);
            fill_level(job, filling, face, &level);
        }
    }
}

static bool run_filling(const efg_instance *values, const efg_image *shape, const efg_image_options *options,
                        efg_bitmap *bitmap, efg_log *log)
{
    Filling filling = {values, *shape, .bitmap = bitmap};
    const Format *format = format_find(shape->format);
    if (format)
        filling.image.format = format_is_compressed(format) ? EFG_FORMAT_A8B8G8R8 : format->id;
    Job job = effect_job(efg_instance_effect(values), log);
    job.allocator = options ? options->allocator : (efg_allocator){0};
    return run_bitmap_job(&job, fill, &filling, bitmap);
}

/* An instance of `shader` with the values of the parameters that `from` has too. */
static efg_instance *instance_with_values(const efg_effect *shader, const efg_instance *from, efg_log *log)
{
    efg_instance *instance = efg_instance_create(shader);
    if (shader && !instance)
        log_report(log, EFG_ERROR, NULL, CODE_OUT_OF_MEMORY, "out of memory");
    for (int i = 0; instance && i < efg_param_count(shader); i++) {
        efg_param param = efg_param_at(shader, i);
        const char *name = efg_describe_param(shader, param).name;
        efg_copy_value(instance, param, from, efg_find_param(efg_instance_effect(from), name));
    }
    return instance;
}

bool efg_bitmap_fill(const efg_instance *instance, const char *function, const efg_image *shape,
                     const efg_image_options *options, efg_bitmap *bitmap, efg_log *log)
{
    *bitmap = (efg_bitmap){0};
    if (!function)
        return run_filling(instance, shape, options, bitmap, log);
    efg_effect *shader = effect_compile_entry(efg_instance_effect(instance), "tx_1_0", function, log);
    efg_instance *values = instance_with_values(shader, instance, log);
    bool filled = values && run_filling(values, shape, options, bitmap, log);
    efg_instance_free(values);
    efg_effect_free(shader);
    return filled;
}

/* The fixed vertex stage. Everything is built whether or not the key uses it, and what goes unused is pruned. */
#include "fixed/lighting.h"

typedef struct Vertex {
    IrBuilder *builder;
    const FixedVertexKey *key;
    Surface surface;
} Vertex;

/* A row vector times the first `width` columns of a matrix. */
static IrVec transform(IrBuilder *builder, IrVec vector, const IrVec *columns, int width)
{
    IrVec result = {{0}};
    for (int i = 0; i < width; i++)
        result.lanes[i] = ir_dot(builder, vector, columns[i]).lanes[0];
    return result;
}

static IrVec transform_by_state(IrBuilder *builder, IrVec vector, int first, int width)
{
    IrVec columns[4];
    for (int i = 0; i < width; i++)
        columns[i] = ir_state(builder, first + i);
    return transform(builder, vector, columns, width);
}

/* By the inverse transpose, whose columns are cross products over the determinant. */
static IrVec transform_normal(IrBuilder *builder, IrVec normal, const IrVec columns[3])
{
    IrVec crosses[3];
    for (int i = 0; i < 3; i++)
        crosses[i] = ir_cross(builder, xyz_of(columns[(i + 1) % 3]), xyz_of(columns[(i + 2) % 3]));
    IrVec determinant = ir_dot(builder, xyz_of(columns[0]), crosses[0]);
    return ir_binary(builder, IR_DIV, transform(builder, normal, crosses, 3), determinant);
}

/* ---- Position and normal ---- */

static IrVec tweened(const Vertex *vertex, efg_usage usage)
{
    IrBuilder *builder = vertex->builder;
    IrVec first = fixed_input(builder, usage, 0);
    if (!vertex->key->tweening)
        return first;
    IrVec second = fixed_input(builder, usage, 1);
    return ir_lerp(builder, first, second, fixed_read(builder, FIXED_SCALARS, "y"));
}

/* A column of world times view, for one of the matrices that are blended. */
static IrVec blend_column(const Vertex *vertex, int matrix, int column)
{
    IrBuilder *builder = vertex->builder;
    if (!vertex->key->palette_bits)
        return ir_state(builder, FIXED_WORLD_VIEWS + 3 * matrix + column);

    IrVec indices = fixed_input(builder, EFG_USAGE_BLENDINDICES, 0), palette[EFG_WORLD_TRANSFORMS];
    if (vertex->key->color_indices)
        indices = ir_mul(builder, ir_swizzle(indices, "zyxw"), ir_number(builder, 255));
    int count = 1 << vertex->key->palette_bits;
    IrVec index = ir_round(builder, ir_scalar(indices.lanes[matrix]));
    index = ir_binary(builder, IR_MIN, index, ir_number(builder, count - 1));
    for (int i = 0; i < count; i++)
        palette[i] = ir_state(builder, FIXED_WORLD_VIEWS + 3 * i + column);
    return ir_pick(builder, index.lanes[0], palette, count);
}

/* The last matrix has whatever weight the others leave. */
static void blend_to_camera(Vertex *vertex, IrVec position, IrVec normal)
{
    IrBuilder *builder = vertex->builder;
    Surface *surface = &vertex->surface;
    IrVec weights = fixed_input(builder, EFG_USAGE_BLENDWEIGHT, 0), left = ir_number(builder, 1);
    surface->position = surface->normal = fixed_fill(builder, 0, 3);
    for (int i = 0, count = MAX(vertex->key->blend_matrices, 1); i < count; i++) {
        IrVec weight = i + 1 < count ? ir_scalar(weights.lanes[i]) : left, columns[3];
        left = ir_sub(builder, left, weight);
        for (int column = 0; column < 3; column++)
            columns[column] = blend_column(vertex, i, column);
        surface->position = ir_mad(builder, transform(builder, position, columns, 3), weight, surface->position);
        if (vertex->key->normal)
            surface->normal = ir_mad(builder, transform_normal(builder, normal, columns), weight, surface->normal);
    }
}

/* Fills in the surface, and returns the position in clip space. */
static IrVec place_in_world(Vertex *vertex)
{
    IrBuilder *builder = vertex->builder;
    const FixedVertexKey *key = vertex->key;
    Surface *surface = &vertex->surface;
    IrVec position = tweened(vertex, EFG_USAGE_POSITION);
    blend_to_camera(vertex, position, xyz_of(tweened(vertex, EFG_USAGE_NORMAL)));
    if (key->normalize)
        surface->normal = ir_normalize(builder, surface->normal);
    surface->to_viewer = key->local_viewer ? ir_unary(builder, IR_NEG, ir_normalize(builder, surface->position))
                                           : ir_concat(fixed_fill(builder, 0, 2), ir_number(builder, -1));
    if (key->blend_matrices)
        return transform_by_state(builder, ir_concat(surface->position, w_of(position)), FIXED_PROJECTION, 4);
    return transform_by_state(builder, position, FIXED_WORLD_VIEW_PROJECTION, 4);
}

/* Undoes the viewport and the division by w, which the API will do again. An RHW of 0 counts as 1. */
static IrVec place_on_screen(const Vertex *vertex)
{
    IrBuilder *builder = vertex->builder;
    IrVec input = fixed_input(builder, EFG_USAGE_POSITIONT, 0), scale = fixed_read(builder, FIXED_SCREEN_SCALE, "xyz");
    IrVec at = ir_mad(builder, xyz_of(input), scale, fixed_read(builder, FIXED_SCREEN_OFFSET, "xyz"));
    if (vertex->key->clamp_depth)
        at.lanes[2] = ir_unary(builder, IR_SAT, ir_swizzle(at, "z")).lanes[0];
    IrVec has_rhw = ir_to_bool(builder, w_of(input));
    IrVec w = ir_unary(builder, IR_RCP, ir_select(builder, has_rhw, w_of(input), ir_number(builder, 1)));
    return ir_concat(ir_mul(builder, at, w), w);
}

/* ---- Texture coordinates ---- */

static IrVec reflection(const Vertex *vertex)
{
    IrVec incident = ir_unary(vertex->builder, IR_NEG, vertex->surface.to_viewer);
    return ir_reflect(vertex->builder, incident, vertex->surface.normal);
}

static IrVec sphere_map(const Vertex *vertex)
{
    IrBuilder *builder = vertex->builder;
    IrVec forward = ir_concat(fixed_fill(builder, 0, 2), ir_number(builder, 1)), half = ir_number(builder, 0.5);
    IrVec between = ir_normalize(builder, ir_sub(builder, reflection(vertex), forward));
    return ir_mad(builder, ir_swizzle(between, "xy"), half, half);
}

/* As many lanes as the source has, which may be none. */
static IrVec coordinate_source(const Vertex *vertex, const FixedCoordinate *coordinate)
{
    switch (coordinate->generation << 16) {
    case EFG_TCI_CAMERASPACENORMAL:
        return vertex->surface.normal;
    case EFG_TCI_CAMERASPACEPOSITION:
        return vertex->surface.position;
    case EFG_TCI_CAMERASPACEREFLECTIONVECTOR:
        return reflection(vertex);
    case EFG_TCI_SPHEREMAP:
        return ir_concat(sphere_map(vertex), ir_number(vertex->builder, 0));
    default: {
        IrVec input = fixed_input(vertex->builder, EFG_USAGE_TEXCOORD, coordinate->input);
        for (int i = coordinate->input_width; i < 4; i++)
            input.lanes[i] = 0;
        return input;
    }
    }
}

/* Fills the missing lanes with zeros, but for a 1 in lane `one`. */
static IrVec padded(IrBuilder *builder, IrVec vector, int one)
{
    for (int i = ir_width(vector); i < 4; i++)
        vector.lanes[i] = ir_constant(builder, i == one);
    return vector;
}

/* A transform sees a 1 right after the source's last number, so that (u, v) moves by the matrix's third row. */
static IrVec texture_coordinate(const Vertex *vertex, int stage)
{
    IrBuilder *builder = vertex->builder;
    const FixedCoordinate *coordinate = &vertex->key->coordinates[stage];
    IrVec value = coordinate_source(vertex, coordinate);
    if (coordinate->transformed_width)
        value = transform_by_state(builder, padded(builder, value, ir_width(value) ? ir_width(value) : 3),
                                   FIXED_TEXTURE_TRANSFORMS + 4 * stage, coordinate->transformed_width);
    return padded(builder, value, 3);
}

/* ---- Fog and point size ---- */

static IrVec fog_factor(const Vertex *vertex)
{
    IrBuilder *builder = vertex->builder;
    IrVec position = vertex->surface.position;
    IrVec distance =
        vertex->key->range_fog ? ir_length(builder, position) : ir_unary(builder, IR_ABS, ir_swizzle(position, "z"));
    if (vertex->key->fog == EFG_FOG_LINEAR) {
        IrVec to_end = ir_sub(builder, fixed_read(builder, FIXED_FOG, "x"), distance);
        return ir_mul(builder, to_end, fixed_read(builder, FIXED_FOG, "y"));
    }
    IrVec depth = ir_mul(builder, distance, fixed_read(builder, FIXED_FOG, "z"));
    return lower_exponential_fog(builder, depth, vertex->key->fog == EFG_FOG_EXP2);
}

static IrVec point_size(const Vertex *vertex)
{
    IrBuilder *builder = vertex->builder;
    IrVec size = vertex->key->point_size ? ir_swizzle(fixed_input(builder, EFG_USAGE_PSIZE, 0), "x")
                                         : fixed_read(builder, FIXED_POINT, "w");
    if (!vertex->key->point_scale)
        return size;
    IrVec divisor = distance_polynomial(builder, vertex->surface.position, FIXED_POINT);
    size = ir_mul(builder, size, fixed_read(builder, FIXED_SCALARS, "z"));
    return ir_mul(builder, size, ir_unary(builder, IR_RSQ, divisor));
}

const IrShader *fixed_vertex_shader(Job *job, Arena *arena, const FixedVertexKey *key)
{
    IrBuilder *builder = ir_builder(job, arena, EFG_STAGE_VERTEX);
    Vertex vertex = {builder, .key = key};
    fixed_output(builder, EFG_USAGE_POSITION, 0, key->transformed ? place_on_screen(&vertex) : place_in_world(&vertex));

    /* A vertex with no colours is white, with no highlight. With no vertex fog, its specular alpha is the factor. */
    IrVec colors[2];
    for (int i = 0; i < 2; i++)
        colors[i] = key->colors[i] ? fixed_input(builder, EFG_USAGE_COLOR, i) : fixed_fill(builder, !i, 4);
    if (key->fog || key->colors[1])
        fixed_output(builder, EFG_USAGE_FOG, 0,
                     ir_unary(builder, IR_SAT, key->fog ? fog_factor(&vertex) : w_of(colors[1])));
    if (key->lighting)
        light_vertex(builder, key, &vertex.surface, colors);
    for (int i = 0; i < 2; i++)
        fixed_output(builder, EFG_USAGE_COLOR, i, ir_unary(builder, IR_SAT, colors[i]));

    for (int i = 0; i < EFG_TEXTURE_STAGES; i++)
        fixed_output(builder, EFG_USAGE_TEXCOORD, i, texture_coordinate(&vertex, i));
    if (key->point_size || key->point_scale)
        fixed_output(builder, EFG_USAGE_PSIZE, 0, point_size(&vertex));
    return ir_prune(job, arena, ir_finish(builder, "fixed_vertex_shader"));
}

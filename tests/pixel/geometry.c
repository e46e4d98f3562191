/* The commands that say what to draw. */
#include "runner.h"

#include "base/buffer.h"
#include "base/names.h"
#include "base/number.h"
#include "ir/ir.h"

/* In the order of efg_element_type. */
static const struct {
    const char *name;
    int count, bytes; /* of its components, and of each */
} TYPES[] = {
    {"FLOAT1", 1, 4},    {"FLOAT2", 2, 4},    {"FLOAT3", 3, 4},   {"FLOAT4", 4, 4},  {"D3DCOLOR", 1, 4},
    {"UBYTE4", 4, 1},    {"SHORT2", 2, 2},    {"SHORT4", 4, 2},   {"UBYTE4N", 4, 1}, {"SHORT2N", 2, 2},
    {"SHORT4N", 4, 2},   {"USHORT2N", 2, 2},  {"USHORT4N", 4, 2}, {"UDEC3", 1, 4},   {"DEC3N", 1, 4},
    {"FLOAT16_2", 2, 2}, {"FLOAT16_4", 4, 2},
};

static void add_bytes(Buffer *bytes, uint32_t value, int count)
{
    for (int i = 0; i < count; i++)
        buffer_char(bytes, (char)(value >> 8 * i));
}

static void take_element(Run *run, Command *command, int stream)
{
    const char *word = take_word(command);
    for (int usage = 0; usage < EFG_USAGE_VPOS; usage++) {
        for (int type = 0; type < COUNT_OF(TYPES); type++) {
            const char *name = ir_usage_name((efg_usage)usage);
            if (!starts_with_word(word, name))
                continue;
            const char *rest = word + strlen(name);
            int index = 0;
            while (ascii_is_digit(*rest))
                index = index * 10 + *rest++ - '0';
            if (*rest == ':' && same_word(rest + 1, TYPES[type].name) &&
                efg_declare(&run->geometry.declaration, stream, (efg_element_type)type, (efg_usage)usage, index))
                return;
        }
    }
    command_fail(command, "'%s' is no element", word);
}

/* Returns how many entries it has. */
static int take_stream(Run *run, Command *command, int stream)
{
    const efg_declaration *declaration = &run->geometry.declaration;
    int first = declaration->count, entries = 0;
    do
        take_element(run, command, stream);
    while (!take_if(command, "="));
    Buffer bytes = {.arena = &run->arena};
    for (; at_number(command); entries++) {
        for (int element = first; element < declaration->count; element++) {
            efg_element_type type = declaration->elements[element].type;
            for (int i = 0; i < TYPES[type].count; i++) {
                double value = take_number(command);
                uint32_t bits = type <= EFG_ELEMENT_FLOAT4 ? float_to_bits((float)value) : (uint32_t)(int64_t)value;
                add_bytes(&bytes, bits, TYPES[type].bytes);
            }
        }
    }
    run->geometry.streams[stream] = (efg_stream){.data = bytes.data, .size = bytes.size};
    return entries;
}

bool command_vertices(Run *run, Command *command)
{
    static const char *const PRIMITIVES[] = {"triangle-list", "triangle-strip", "triangle-fan",
                                             "line-list",     "line-strip",     "point-list"};
    int primitive = choose_word(command, take_word(command), PRIMITIVES, COUNT_OF(PRIMITIVES));
    run->geometry = (efg_geometry){.primitive = (efg_primitive)primitive};
    return take_stream(run, command, 0) > 0;
}

bool command_instances(Run *run, Command *command)
{
    run->geometry = run_geometry(run);
    int stream = 1;
    while (stream < EFG_MAX_STREAMS - 1 && run->geometry.streams[stream].data)
        stream++;
    run->geometry.range.instances = take_stream(run, command, stream);
    run->geometry.streams[stream].per_instance = 1;
    return true;
}

bool command_indices(Run *run, Command *command)
{
    int stride = take_int(command) / 8;
    Buffer bytes = {.arena = &run->arena};
    for (take_if(command, "="); at_number(command);)
        add_bytes(&bytes, (uint32_t)take_number(command), MIN(stride, 4));
    run->geometry = run_geometry(run);
    run->geometry.indices = (efg_stream){.data = bytes.data, .size = bytes.size, .stride = stride};
    return true;
}

bool command_range(Run *run, Command *command)
{
    run->geometry = run_geometry(run);
    run->geometry.range.first = take_int(command);
    run->geometry.range.count = take_int(command);
    run->geometry.range.base_vertex = at_number(command) ? take_int(command) : 0;
    return true;
}

bool command_quad(Run *run, Command *command)
{
    run->geometry = (efg_geometry){0};
    run->quad_depth = at_number(command) ? (float)take_number(command) : 0.5F;
    return true;
}

typedef struct QuadVertex {
    float position[3], normal[3], color[4], coordinates[2][2];
} QuadVertex;

/* Direct3D's pixel centres lie on whole coordinates, so the quad is moved up and left by half a pixel. */
efg_geometry run_geometry(Run *run)
{
    if (run->geometry.declaration.count)
        return run->geometry;
    efg_targets targets = efg_get_targets(run->device);
    efg_surface surface = targets.colors[0].texture ? targets.colors[0] : targets.depth;
    efg_image image = efg_describe_texture(surface.texture);
    float width = (float)MAX(image.width >> surface.level, 1), height = (float)MAX(image.height >> surface.level, 1);
    QuadVertex *vertices = NEW_ARRAY(&run->arena, QuadVertex, 4);
    for (int i = 0; i < 4; i++) {
        float u = (float)(i & 1), v = (float)(i >> 1);
        vertices[i] = (QuadVertex){{2 * u - 1 - 1 / width, 1 - 2 * v + 1 / height, run->quad_depth},
                                   {0, 0, -1},
                                   {1, 1, 1, 1},
                                   {{u, v}, {u, v}}};
    }
    efg_geometry quad = {.primitive = EFG_TRIANGLE_STRIP,
                         .streams = {{.data = vertices, .size = 4 * sizeof *vertices}}};
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_POSITION, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT3, EFG_USAGE_NORMAL, 0);
    efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT4, EFG_USAGE_COLOR, 0);
    for (int i = 0; i < 2; i++)
        efg_declare(&quad.declaration, 0, EFG_ELEMENT_FLOAT2, EFG_USAGE_TEXCOORD, i);
    return quad;
}

/* Scenes of objects strewn over a square at one density, with a lamp for every few, under a sun that casts shadows. */
#include "inputs.h"
#include "support/test.h"

static const char BODY[] =
    "local random, side = math.random, 4 * math.sqrt(objects)\n"
    "local function somewhere(height) return { (random() - 0.5) * side, height, (random() - 0.5) * side } end\n"
    "local materials = {}\n"
    "for i = 1, 5 + objects // 100 do\n"
    "  materials[i] = { values = { Color = { random(), random(), random(), 1 }, Roughness = random() } }\n"
    "end\n"
    "local entities = {\n"
    "  { camera = { far = 100 }, position = { 0, 10, -25 }, look_at = { 0, 0, 0 } },\n"
    "  { light = { kind = 'directional', shadows = true }, rotation = { 50, 30, 0 } },\n"
    "  { mesh = 'plane', scale = side / 2, position = { 0, -1, 0 } },\n"
    "}\n"
    "for i = 1, objects do\n"
    "  entities[#entities + 1] = {\n"
    "    mesh = i % 50 == 0 and 'sphere' or 'cube', material = materials[random(#materials)],\n"
    "    position = somewhere(0), rotation = { 0, random(360), 0 }, scale = 0.5 + random() / 2,\n"
    "    animation = i % 20 == 0 and { spin = { 0, 90, 0 } } or nil }\n"
    "end\n"
    "for i = 1, objects // 15 do\n"
    "  entities[#entities + 1] = { light = { color = { random(), random(), 1 }, range = 6 }, position = somewhere(2) "
    "}\n"
    "end\n"
    "return { pipeline = pipeline, shadows = { size = 512 }, entities = entities }\n";

static bool make_scene(Making *making, const char *pipeline)
{
    fprintf(making->file, "math.randomseed(%u)\nlocal objects, pipeline = %d, '%s'\n%s",
            (unsigned)random_next(&making->random), making->size, pipeline, BODY);
    return true;
}

bool make_forward_scene(Making *making)
{
    return make_scene(making, "forward");
}

bool make_deferred_scene(Making *making)
{
    return make_scene(making, "deferred");
}

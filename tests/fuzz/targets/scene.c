/* Scene files: loaded, moved, asked and drawn. The files that a scene can name are small ones in memory, among them
 * short versions of the engine's effects, and Mesa is told to compile no machine code. So the time goes to the scene's
 * own code. */
#include "fuzz/target.h"

#include "base/arena.h"

#include <effigy/scene.h>
#include <pthread.h>
#include <stdlib.h>

enum { SIDE = 8, MOST_DRAWN = 200 };

static const struct {
    const char *name, *text;
} FILES[] = {
    {"Standard.fx",
     "float4x4 M : WorldViewProjection; bool bHDRBlend; float4 Color, LightColor;\n"
     "float4 place() : POSITION { return M[0] + Color * LightColor + bHDRBlend; }\n"
     "technique Forward < string Deferred = \"Forward\"; > { pass { VertexShader = compile vs_2_0 place(); } }"},
    {"ToneMap.fx", "technique ToneMap {} technique Bright {} technique Spread {} technique Smooth {}"},
    {"Deferred.fx", "technique Sun {} technique Lamp {}"},
    {"Shadow.fx", "technique { pass {} }"},
    {"map.fx", "texture Map; technique { pass { Texture[0] = <Map>; } }"},
    {"map.xml", "<Effect name='map.fx'/>"},
    {"white.psh", "ps.1.1\nmov r0, v0\n"},
    {"grey.pgm", "P5 1 1 255 3"},
    {"one.mesh", "return { { position = { 0, 0 } }, { position = { 0, 1 } }, { position = { 1, 0 } }, { 0, 1, 2 } }"},
};

static efg_device *device;

static bool open_file(void *user, const char *path, const void **data, size_t *size)
{
    const Input *input = user;
    const char *slash = strrchr(path, '/'), *name = slash ? slash + 1 : path;
    *data = input->data;
    *size = input->size;
    for (int i = 0; i < COUNT_OF(FILES); i++) {
        if (strcmp(name, FILES[i].name) == 0) {
            *data = FILES[i].text;
            *size = strlen(FILES[i].text);
            return true;
        }
    }
    return strcmp(name, "input.scene") == 0;
}

/* A scene also allocates on its loading thread. */
static void *resize_in_turn(void *user, void *memory, size_t size)
{
    static pthread_mutex_t turn = PTHREAD_MUTEX_INITIALIZER;
    const efg_allocator *allocator = user;
    pthread_mutex_lock(&turn);
    memory = allocator->resize(allocator->user, memory, size);
    pthread_mutex_unlock(&turn);
    return memory;
}

static void open_device(void)
{
    setenv("GALLIUM_DRIVER", "softpipe", true);
    setenv("DRAW_USE_LLVM", "false", true);
    device = efg_device_create(&(efg_device_options){.software = true});
    if (!device)
        abort();
    efg_texture *target =
        efg_texture_create(device, &(efg_image){.width = SIDE, .height = SIDE}, &(efg_texture_options){.target = true});
    efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}});
}

/* Gives how many entities there are. */
static int ask(efg_scene *scene)
{
    int count = 0;
    efg_entity found[2];
    for (efg_entity entity = 0; (entity = efg_next_entity(scene, entity)) && count <= MOST_DRAWN; count++) {
        efg_entity_data(scene, entity, efg_describe_entity(scene, entity).name, (float[2]){0}, 2);
        efg_scene_find_lights(scene, entity, found, COUNT_OF(found));
    }
    efg_scene_pick(scene, efg_scene_ray(scene, 1, 0.5f, 0.5f), NULL);
    return count;
}

static void draw(efg_scene *scene)
{
    efg_scene_settings *settings = efg_scene_settings_of(scene);
    settings->shadow_size = MIN(MAX(settings->shadow_size, SIDE), 4 * SIDE);
    efg_scene_draw(scene, NULL);
}

static bool use_scene(const Input *input, efg_allocator allocator)
{
    efg_load_options load = {.reader = {.open = open_file, .user = (void *)input}, .allocator = allocator};
    efg_scene_options options = {input->log, {.threads = 1, .effects = load, .limits = {0.05, 4 << 20}}, NULL};
    efg_scene *scene = efg_scene_load(device, "input.scene", &options);
    if (!scene)
        return false;
    if (efg_scene_update(scene, 1.5) && ask(scene) <= MOST_DRAWN && !allocator.resize)
        draw(scene);
    efg_entity_remove(scene, efg_next_entity(scene, 0));
    efg_scene_update(scene, -1e9);
    efg_scene_destroy(scene);
    return true;
}

/* The device holds the effects that it has drawn for longer than the input's allocator lasts. So only a scene with the
 * default allocator is drawn here, and tests/scene/files_test.c fails the allocations of drawing. */
bool try_input(const Input *input)
{
    if (!device)
        open_device();
    if (input->allocator.resize && !use_scene(input, (efg_allocator){resize_in_turn, (void *)&input->allocator}))
        return false;
    return use_scene(input, (efg_allocator){0});
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "return{pipeline='deferred',ambient=.1,glow=1,samples=4,shadows={size=32,cascades=2},entities={"
        "{camera={far=9},position={0,1,-4},look_at={0,0,0}},{light={kind='directional',shadows=true}},"
        "{name='a',mesh='quad',data={a={1,true}},animation={spin={0,9,0},keys={{time=1},{time=3,scale=2}}},"
        "children={{light={kind='spot',range=5}}}},{parent='a',mesh='one.mesh',subset=1,"
        "material={blended=true,technique='Forward',values={Color={1,0,0}}}}}}",

        "local m={effect='map.xml',defines={'A=1'},textures={Map='grey.pgm'},size=2}"
        "return{post={'Shadow.fx'},entities={{mesh={{position={0,0}},{0,0,0}},material={pixel='white.psh'}},"
        "{mesh='quad',material={effect='map.fx',textures={Map=m}}}}}",
    };
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
}

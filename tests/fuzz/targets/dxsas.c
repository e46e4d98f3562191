/* DXSAS scripts. Each line of the input is the text of one annotation of a fixed effect, which has no shaders, so that
 * the time goes to the scripts. They are read, run for a frame, and then run in a chain with a second copy. */
#include "fuzz/target.h"

#include "base/arena.h"

#include <effigy/host.h>
#include <stdio.h>
#include <stdlib.h>

enum { SIDE = 2, LONGEST_LINE = 4096, HOSTS = 2 };

/* A line goes after each part but the last. */
static const char *const PARTS[] = {
    "texture A, Scene < float2 ViewportRatio = {2, 0.5}; >, Z < int2 Dimensions = {1, 1}; >, Row[2];"
    "texture Sum < string Format = \"A16B16G16R16F\"; int MipLevels = 0; >, B < string Format = \"D16\"; >;"
    "textureCUBE Cube; sampler S; string Text; struct L { float a; int b[2]; } Lamps[2];"
    "float N = 1e30, Depth = -1, Index, Count, Time; int Three = 3, None; float4 C; float3 Low; float4x4 View;"
    "bool Fresh : FXCOMPOSER_RESETPULSE; float Global : STANDARDSGLOBAL < string Script = \"",
    "\"; string ScriptClass = \"",
    "\"; string ScriptOrder = \"",
    "\"; >; technique T < string Script = \"",
    "\"; > { pass P < string Script = \"",
    "\"; > {} pass Q < string Script = \"",
    "\"; > { ZEnable = false; } } technique U < string Script = \"",
    "\"; > { pass P < string Script = \"",
    "\"; > {} } technique Empty {}"};

static efg_effect *load_effect(const Input *input)
{
    char *source;
    size_t size, at = 0;
    FILE *text = open_memstream(&source, &size);
    for (int part = 0; part < COUNT_OF(PARTS); part++, at++) {
        fputs(PARTS[part], text);
        for (int length = 0; part + 1 < COUNT_OF(PARTS) && at < input->size && input->data[at] != '\n'; at++) {
            unsigned char byte = (unsigned char)input->data[at];
            if (length++ < LONGEST_LINE)
                fprintf(text, byte < ' ' || byte > '~' || byte == '"' || byte == '\\' ? "\\%03o" : "%c", byte);
        }
    }
    fclose(text);
    efg_effect *effect = efg_effect_load_memory(source, size, "scripts.fx", NULL, input->log);
    free(source);
    return effect;
}

/* One serves every input. It has no log, so a call that it refuses shows as a refusal with no reason. */
static efg_device *shared_device(void)
{
    static efg_device *device;
    if (!device) {
        device = efg_device_create(&(efg_device_options){.software = true});
        efg_texture *target = efg_texture_create(device, &(efg_image){.width = SIDE, .height = SIDE},
                                                 &(efg_texture_options){.target = true});
        efg_set_targets(device, &(efg_targets){.colors = {{.texture = target}}});
    }
    return device;
}

static bool apply_pass(void *user, efg_host *host, int pass, const efg_surroundings *surroundings, bool whole_scene)
{
    (void)user;
    (void)whole_scene;
    return efg_host_apply(host, pass, surroundings);
}

static bool draw_no_scene(void *user, const efg_surroundings *surroundings)
{
    (void)user;
    (void)surroundings;
    return true;
}

static bool run_frames(efg_host *const hosts[HOSTS])
{
    static const float IDENTITY[16] = {1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1};
    static const efg_light LIGHTS[] = {{.type = EFG_LIGHT_SPOT}, {.type = EFG_LIGHT_DIRECTIONAL}};
    efg_surroundings surroundings = {.time = 2,
                                     .width = SIDE,
                                     .height = SIDE,
                                     .camera = efg_view_of(IDENTITY, IDENTITY),
                                     .lights = LIGHTS,
                                     .light_count = COUNT_OF(LIGHTS)};
    efg_host_calls calls = {.draw = apply_pass, .scene = draw_no_scene};
    return efg_host_run(hosts[0], &surroundings, &calls) && efg_host_run_chain(hosts, HOSTS, &surroundings, &calls);
}

bool try_input(const Input *input)
{
    efg_effect *effect = load_effect(input);
    efg_feed *feed =
        effect ? efg_feed_create(effect, &(efg_feed_options){.allocator = input->allocator}, input->log) : NULL;
    efg_host_options options = {.images.allocator = input->allocator, .log = input->log};
    efg_instance *instances[HOSTS] = {0};
    efg_host *hosts[HOSTS] = {0};
    bool accepted = feed;
    for (int i = 0; accepted && i < HOSTS; i++) {
        instances[i] = efg_instance_create(effect);
        efg_set_technique(instances[i], i);
        accepted = (hosts[i] = efg_host_create(shared_device(), instances[i], feed, &options));
    }
    accepted = accepted && run_frames(hosts);
    for (int i = 0; i < HOSTS; i++) {
        efg_host_destroy(hosts[i]);
        efg_instance_free(instances[i]);
    }
    efg_feed_free(feed);
    efg_effect_free(effect);
    return accepted;
}

void give_samples(TakeSample *take)
{
    static const char *const SAMPLES[] = {
        "Technique=Choice?Lacking:T:u;\nscene\npostprocess\n"
        "RenderColorTarget0=Scene; RenderDepthStencilTarget=Z; ClearSetColor=C; ClearSetDepth=1; ClearSetStencil=Three;"
        "Clear=Color; Clear=Depth; Clear=Stencil; ScriptSignature=color; ScriptExternal=Color; Pass=P; pass = q\n"
        "RenderColorTarget0=; RenderDepthStencilTarget=; Draw=Buffer;\nRenderPort=SpotLight0; Draw=Scene; "
        "RenderPort=;\n"
        "ScriptExternal; Pass=P;\nDraw=Geometry; Hint=x; GeometryList=y",
        "\nsceneorobject\npreprocess\n"
        "RenderColorTarget=A; RenderColorTarget1=Sum; LoopByCount=Fresh; Clear=Color1; LoopEnd=; LoopByCount=Three;"
        "LoopGetIndex=Index; LoopGetCount=Lamps[1].a; LoopByCount=Index; Pass=P; LoopEnd; LoopByCount=None; Jump=1"};
    for (int i = 0; i < COUNT_OF(SAMPLES); i++)
        take(SAMPLES[i], strlen(SAMPLES[i]));
}

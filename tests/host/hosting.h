/* Effects with scripts, written briefly, and hosts for them on the rig's device. */
#ifndef TESTS_HOST_HOSTING_H
#define TESTS_HOST_HOSTING_H

#include "render/rig.h"

#include <effigy/host.h>

#define GLOBAL(class, order, script) \
    "float Global : STANDARDSGLOBAL < string ScriptClass = \"" class "\"; string ScriptOrder = \"" order \
                                                                     "\"; string Script = \"" script "\"; >;"
#define TARGET(name, annotations) \
    "texture " name " : RENDERCOLORTARGET < string Format = \"A16B16G16R16F\"; " annotations " >;" \
    "sampler " name "Sampler = sampler_state { Texture = <" name ">; };"
#define SHADER(name, color) "float4 " name "(float2 uv : TEXCOORD) : COLOR { return " color "; }"
#define TECHNIQUE(name, script, passes) "technique " name " < string Script = \"" script "\"; > {" passes "}"
#define PASS(name, script, shader, states) \
    "pass " name " < string Script = \"" script "\"; > { PixelShader = compile ps_2_0 " shader "(); " states " }"
#define ADDING "AlphaBlendEnable = true; SrcBlend = One; DestBlend = One;"
#define POST(order, color) \
    GLOBAL("scene", order, "Technique=T;") \
    TARGET("Scene", "") \
    SHADER("shade", color) \
    TECHNIQUE("T", "RenderColorTarget0=Scene; ScriptExternal=Color; RenderColorTarget0=; Pass=P;", \
              PASS("P", "Draw=Buffer;", "shade", ""))

#define HOST_TEST(name) cmocka_unit_test_setup_teardown(name, rig_start_test, end_host_test)

enum { MOST_HOSTS = 4 };

typedef struct Hosted {
    efg_instance *instance;
    efg_feed *feed;
    efg_host *host;
} Hosted;

/* In the order in which the test has made them. */
extern Hosted hosted[MOST_HOSTS];

extern efg_surroundings surroundings;
extern efg_log messages;

/* Null if the feed or the host is refused. It lasts until the test ends. */
efg_host *host_of(const char *source);

int end_host_test(void **state);

#endif

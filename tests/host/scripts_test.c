/* DXSAS scripts, from their text to pixels. */
#include "hosting.h"

static efg_texture *texture_named(const char *name)
{
    return efg_get_texture(hosted[0].instance, efg_find_param(efg_instance_effect(hosted[0].instance), name));
}

static bool draw_quad_with(void *user, efg_host *host, int pass, const efg_surroundings *given, bool whole_scene)
{
    *(int *)user += whole_scene ? 10 : 1;
    return efg_host_apply(host, pass, given) && efg_draw(rig.device, rig.quad);
}

/* It adds an eighth to each channel, and leaves blending on. */
static bool add_scene(void *user, const efg_surroundings *given)
{
    (void)user;
    (void)given;
    use_effect(SHADER("shade", "0.125") TECHNIQUE("T", "", PASS("P", "", "shade", ADDING)));
    draw_quad();
    return true;
}

/* Gives 1 for each Draw=Geometry, and 10 for each Draw=Scene. */
static int run(efg_host *host)
{
    int draws = 0;
    assert_true(efg_host_run(host, &surroundings, &(efg_host_calls){draw_quad_with, add_scene, &draws}));
    assert_ptr_equal(efg_get_targets(rig.device).colors[0].texture, rig.target);
    assert_false(efg_get_render_state(rig.device, EFG_RS_ALPHABLENDENABLE));
    return draws;
}

static void assert_red(efg_texture *texture, float red)
{
    assert_float_equal(read_pixel(surface_of(texture), 0, 0).at[0], red, 0.002);
}

TEST(passes_run_in_the_order_of_the_script)
{
    const char *const source = SHADER("low", "0.25") SHADER("high", "0.75")
        TECHNIQUE("Bare", "", PASS("A", "", "low", "") PASS("B", "Draw=Geometry;", "high", ""))
            TECHNIQUE("Turned", " pass = b ; PASS=A", PASS("A", "", "low", "") PASS("B", "Draw=Scene", "high", ""));
    efg_host *host = host_of(source);
    assert_true(efg_describe_host(host).is_plain);
    assert_int_equal(run(host), 2);
    assert_red(rig.target, 0.75F);
    efg_set_technique(hosted[0].instance, 1);
    assert_false(efg_describe_host(host).is_plain);
    assert_int_equal(run(host), 11);
    assert_red(rig.target, 0.25F);
    assert_int_equal(messages.count, 0);
}

TEST(the_global_script_chooses_techniques)
{
    efg_host *host = host_of(GLOBAL("object", "standard", "Technique=Choice?Lacking:B:C; Technique=D;")
                                 SHADER("shade", "1") TECHNIQUE("A", "Pass=P;", PASS("P", "", "shade", ""))
                                     TECHNIQUE("B", "Pass=P; Pass=P;", PASS("P", "", "shade", ""))
                                         TECHNIQUE("C", "Pass=P; Pass=P; Pass=P;", PASS("P", "", "shade", ""))
                                             TECHNIQUE("D", "", PASS("P", "Draw=Scene;", "shade", "")));
    assert_int_equal(efg_get_technique(hosted[0].instance), 1);
    assert_int_equal(run(host), 12);
    efg_set_technique(hosted[0].instance, 2);
    assert_int_equal(run(host), 13);
    efg_set_technique(hosted[0].instance, 0);
    assert_int_equal(run(host), 1);
}

TEST(a_buffer_has_a_texel_on_each_pixel)
{
    run(host_of(SHADER("shade", "float4(uv, 0, 1)") TECHNIQUE("T", "", PASS("P", "Draw=Buffer;", "shade", ""))));
    assert_pixel(rig.target, 3, 0, RGBA(0.875F, 0.125F, 0, 1));
    run(host_of("float2 Size : ViewportPixelSize; void move(inout float4 p : POSITION, inout float2 uv : TEXCOORD)"
                "{ uv += 0.5 / Size; }" SHADER("shade", "float4(uv, 1, 1)")
                    TECHNIQUE("T", "", PASS("P", "Draw=Buffer;", "shade", "VertexShader = compile vs_2_0 move();"))));
    assert_pixel(rig.target, 3, 0, RGBA(0.875F, 0.125F, 1, 1));
    assert_pixel(rig.target, 0, 3, RGBA(0.125F, 0.875F, 1, 1));
}

TEST(targets_follow_their_annotations_and_the_picture)
{
    const char *source = TARGET("Half", "float2 ViewportRatio = {0.5, 2};") TARGET(
        "Fixed",
        "int2 Dimensions = {3, 5};") "texture Depth : RENDERDEPTHSTENCILTARGET; texture Unused : RENDERCOLORTARGET;"
                                     "technique < string Script = \"RenderColorTarget=Half; RenderColorTarget=Fixed;"
                                     "RenderDepthStencilTarget=Depth;\"; > {}";
    efg_host *host = host_of(source);
    run(host);
    efg_image half = efg_describe_texture(texture_named("Half")), fixed = efg_describe_texture(texture_named("Fixed"));
    assert_true(half.width == 2 && half.height == 8 && half.format == EFG_FORMAT_A16B16G16R16F);
    assert_true(fixed.width == 3 && fixed.height == 5);
    assert_int_equal(efg_describe_texture(texture_named("Depth")).format, EFG_FORMAT_D24S8);
    assert_null(texture_named("Unused"));
    surroundings.width = 20;
    run(host);
    assert_int_equal(efg_describe_texture(texture_named("Half")).width, 10);
}

TEST(clears_reach_one_target_or_all)
{
    run(host_of(TARGET("A", "") TARGET("B", "") "float4 Low = 0.25, High = 0.5;" TECHNIQUE(
        "T",
        "RenderColorTarget0=A; RenderColorTarget1=B; ClearSetColor=Low; Clear=Color;"
        "ClearSetColor=High; Clear=Color1; RenderColorTarget0=; RenderColorTarget1=; Clear=Color;",
        "")));
    assert_red(texture_named("A"), 0.25F);
    assert_red(texture_named("B"), 0.5F);
    assert_red(rig.target, 0);
    run(host_of(GLOBAL("scene", "standard", "") "float3 C = 0.5;" TECHNIQUE("T", "ClearSetColor=C; Clear=Color;", "")));
    assert_pixel(rig.target, 0, 0, RGBA(0.5F, 0.5F, 0.5F, 1));
}

TEST(a_target_that_is_chosen_twice_is_drawn_once)
{
    run(host_of(TARGET("A", "") TARGET("B", "") "float4 Low = 0.25;" TECHNIQUE(
        "T", "RenderColorTarget0=A; RenderColorTarget1=B; RenderColorTarget2=B; ClearSetColor=Low; Clear=Color;", "")));
    assert_red(texture_named("B"), 0.25F);
}

/* The quad lies at a depth of 0.5, and the depth target is too small, so the host finds another. */
TEST(depth_and_stencil_are_cleared_to_what_is_set)
{
    efg_host *host =
        host_of(TARGET("A", "") "texture Z < int2 Dimensions = {1, 1}; >; float Depth = 0.25; int Stencil = 7;" SHADER(
            "shade",
            "1") "float4 move(float4 p : POSITION, out float2 uv : TEXCOORD) : POSITION { uv = 0; return p; "
                 "}" TECHNIQUE("T",
                               "RenderColorTarget0=A; RenderDepthStencilTarget=Z; ClearSetDepth=Depth; "
                               "ClearSetStencil=Stencil;"
                               "Clear=Color; Clear=Depth; Clear=Stencil; Pass=P;",
                               PASS("P", "", "shade",
                                    "VertexShader = compile vs_2_0 move(); ZEnable = true; StencilEnable = true;"
                                    "StencilFunc = Equal; StencilRef = 7;")));
    const efg_effect *effect = efg_instance_effect(hosted[0].instance);
    run(host);
    assert_red(texture_named("A"), 0);
    efg_set_float(hosted[0].instance, efg_find_param(effect, "Depth"), 0.75F);
    run(host);
    assert_red(texture_named("A"), 1);
    efg_set_int(hosted[0].instance, efg_find_param(effect, "Stencil"), 6);
    run(host);
    assert_red(texture_named("A"), 0);
}

/* (0 + 1 + 2) / 16 + 3 * 3 / 64, twice. */
TEST(loops_nest_and_tell_their_index_and_count)
{
    efg_host *host = host_of(TARGET("Sum", "") "int Three = 3, None = 0; float Index, Count;" SHADER(
        "shade", "Index / 16 + Count / 64") TECHNIQUE("T",
                                                      "RenderColorTarget0=Sum; LoopByCount=2; LoopByCount=Three; "
                                                      "LoopGetIndex=Index; LoopGetCount=Count; Pass=P; LoopEnd=;"
                                                      "LoopByCount=None; Pass=P; LoopEnd=; LoopEnd=;",
                                                      PASS("P", "Draw=Buffer;", "shade", ADDING)));
    run(host);
    assert_red(texture_named("Sum"), 42.0F / 64);
}

/* A frame is counted before it is run, and that must leave no trace. */
TEST(a_counter_has_its_default_until_its_loop)
{
    run(host_of("float Index = 0.25;" SHADER("shade", "Index") TECHNIQUE(
        "T", "Pass=P; LoopByCount=3; LoopGetIndex=Index; LoopEnd=;", PASS("P", "Draw=Buffer;", "shade", ""))));
    assert_red(rig.target, 0.25F);
}

TEST(targets_last_until_a_reset)
{
    efg_host *host = host_of(
        TARGET("Sum", "") "bool Fresh : FXCOMPOSER_RESETPULSE; float4 Start = 0.5;" SHADER("shade", "0.125") TECHNIQUE(
            "T", "RenderColorTarget0=Sum; LoopByCount=Fresh; ClearSetColor=Start; Clear=Color; LoopEnd; Pass=P;",
            PASS("P", "Draw=Buffer;", "shade", ADDING)));
    run(host);
    run(host);
    assert_red(texture_named("Sum"), 0.75F);
    efg_host_reset(host);
    run(host);
    assert_red(texture_named("Sum"), 0.625F);
}

/* The backdrop is 1/16 and the scene adds 1/8. That is doubled, and then taken from 1. */
TEST(a_chain_runs_backdrops_then_the_scene_then_each_filter)
{
    clear_to(1, 1, 1, 1);
    efg_host *const hosts[] = {host_of(POST("postprocess", "2 * tex2D(SceneSampler, uv)")),
                               host_of(GLOBAL("scene", "preprocess", "") SHADER("shade", "0.0625") TECHNIQUE(
                                   "T", "", PASS("P", "Draw=Buffer;", "shade", "ZWriteEnable = false;"))),
                               host_of(POST("postprocess", "1 - tex2D(SceneSampler, uv)"))};
    assert_true(efg_describe_host(hosts[0]).wraps_scene);
    assert_int_equal(efg_describe_host(hosts[1]).order, EFG_ORDER_PREPROCESS);
    assert_true(efg_host_run_chain(hosts, COUNT_OF(hosts), &surroundings, &(efg_host_calls){.scene = add_scene}));
    assert_red(rig.target, 0.625F);
}

TEST(a_render_port_looks_from_its_light)
{
    efg_host *host = host_of("float3 Eye : CameraPosition;" SHADER("shade", "Eye.x") TECHNIQUE(
        "T", "RenderPort=SpotLight0; Pass=P;", PASS("P", "Draw=Buffer;", "shade", "")));
    surroundings.lights = &(efg_light){EFG_LIGHT_SPOT, .position = {0.375F}, .direction = {0, -1, 0}};
    surroundings.light_count = 1;
    run(host);
    assert_red(rig.target, 0.375F);
}

TEST(textures_are_filled_or_stood_in_for)
{
    run(host_of(
        "float4 fill(float2 at : POSITION) : COLOR { return at.x; }"
        "texture Made < string Function = \"fill\"; int2 Dimensions = {4, 4}; >;"
        "texture ShadowMap < string ResourceName = \"lacking.dds\"; >;"
        "sampler S = sampler_state { Texture = <Made>; }; sampler W = sampler_state { Texture = <ShadowMap>; };" SHADER(
            "shade", "float4(tex2D(S, uv).r, tex2D(W, uv).gba)")
            TECHNIQUE("T", "", PASS("P", "Draw=Buffer;", "shade", ""))));
    assert_pixel(rig.target, 2, 0, RGBA(0.625F, 1, 1, 1));
    assert_contains(efg_log_text(&messages), "no texture for 'ShadowMap': cannot find 'lacking.dds'");
}

TEST(faulty_commands_are_passed_over)
{
    efg_host *host = host_of(SHADER("shade", "0.5") TECHNIQUE(
        "T", "Jump=1; Pass=Q; LoopEnd; Draw=Buffer; RenderColorTarget0=Lacking; Clear=All; Technique=T; Pass=P",
        PASS("P", "Pass=P; Draw=Buffer", "shade", "")));
    assert_int_equal(messages.count, 8);
    assert_int_equal(messages.errors, 0);
    assert_contains(efg_log_text(&messages), "in technique 'T', 'Pass=Q' is passed over: there is no such pass");
    run(host);
    assert_red(rig.target, 0.5F);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        HOST_TEST(passes_run_in_the_order_of_the_script),
        HOST_TEST(the_global_script_chooses_techniques),
        HOST_TEST(a_buffer_has_a_texel_on_each_pixel),
        HOST_TEST(targets_follow_their_annotations_and_the_picture),
        HOST_TEST(clears_reach_one_target_or_all),
        HOST_TEST(a_target_that_is_chosen_twice_is_drawn_once),
        HOST_TEST(depth_and_stencil_are_cleared_to_what_is_set),
        HOST_TEST(loops_nest_and_tell_their_index_and_count),
        HOST_TEST(a_counter_has_its_default_until_its_loop),
        HOST_TEST(targets_last_until_a_reset),
        HOST_TEST(a_chain_runs_backdrops_then_the_scene_then_each_filter),
        HOST_TEST(a_render_port_looks_from_its_light),
        HOST_TEST(textures_are_filled_or_stood_in_for),
        HOST_TEST(faulty_commands_are_passed_over),
    };
    return RUN_ON_EACH_DEVICE(tests);
}

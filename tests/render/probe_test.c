/* The pixel probe. At pixel 1, 2 of the rig's quad, TEXCOORD0 is 0.375, 0.625. */
#include "rig.h"

#include <effigy/probe.h>
#include <effigy/queue.h>
#include <epoxy/gl.h>

enum { X = 1, Y = 2 };

static efg_probe *probe;

#define PLACE \
    "float Depth = 0.5, Slope = 0;" \
    "void place(inout float4 at : POSITION, inout float2 uv : TEXCOORD0) { at.z = Depth + Slope * at.x; }" \
    "technique Look { pass First { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }"

#define SHADE "float4 shade(float2 uv : TEXCOORD0) : COLOR"

static void use_loaded(efg_effect *effect)
{
    if (!effect)
        fail_msg("%s", efg_log_text(&rig.log));
    efg_instance_free(rig.instance);
    rig.instance = efg_instance_create(effect);
    efg_effect_free(effect);
    assert_true(efg_apply(rig.device, rig.instance, 0));
}

static efg_effect *load_watched(const char *source)
{
    return efg_effect_load_memory(source, strlen(source), "test.fx", &(efg_load_options){.watch_variables = true},
                                  &rig.log);
}

static void use_watched(const char *source)
{
    use_loaded(load_watched(source));
}

static void set_number(const char *name, float value)
{
    assert_true(efg_set_float(rig.instance, param(name), value));
    assert_true(efg_apply(rig.device, rig.instance, 0));
}

static void set_state(efg_render_state state, uint32_t value)
{
    assert_true(efg_set_render_state(rig.device, state, value));
}

static void begin(efg_texture *frame)
{
    assert_true(efg_probe_begin(rig.device, surface_of(frame), X, Y));
}

static void end(void)
{
    efg_probe_free(probe);
    probe = efg_probe_end(rig.device);
    if (!probe)
        fail_msg("%s", efg_log_text(&rig.log));
}

static const efg_probe_draw *probe_quad(void)
{
    begin(rig.target);
    draw_quad();
    end();
    assert_int_equal(probe->count, 1);
    return probe->draws;
}

static const efg_probe_value *find(efg_probe_values values, const char *name)
{
    for (int i = 0; i < values.count; i++)
        if (strcmp(values.items[i].name, name) == 0)
            return &values.items[i];
    fail_msg("there is no '%s' in:\n%s", name, probe->text);
    return NULL;
}

static Color color_of(const float numbers[4])
{
    return RGBA(numbers[0], numbers[1], numbers[2], numbers[3]);
}

static void assert_value(efg_probe_values values, const char *name, Color expected)
{
    const efg_probe_value *value = find(values, name);
    for (int i = 0; i < value->width; i++)
        assert_int_equal(value->status[i], EFG_PROBE_KNOWN);
    assert_color(color_of(value->numbers), expected, 1e-5f);
}

static void assert_variable(const char *name, Color expected)
{
    assert_value(probe->draws[probe->chosen].variables, name, expected);
}

static void assert_reads(const char *name, const char *text)
{
    assert_string_equal(find(probe->draws[probe->chosen].variables, name)->text, text);
}

/* ---- Values ---- */

static void shows_the_pass_and_its_values(void **state)
{
    (void)state;
    use_watched("float Gain = 8;\n"
                "float4 shade(float2 uv : TEXCOORD0, float2 at : VPOS) : COLOR {\n"
                "    float2 scaled = uv * Gain;\n"
                "    float never_read = scaled.x - 100;\n"
                "    bool is_left = uv.x < 0.5; int whole = scaled.y + 0.5;\n"
                "    uv = uv.yx;\n"
                "    return float4(scaled, uv); }" PLACE);
    clear_to(1, 0, 0, 1);
    const efg_probe_draw *draw = probe_quad();
    assert_int_equal(draw->outcome, EFG_PROBE_WRITTEN);
    assert_true(draw->to_frame && draw->mesh == rig.quad);
    assert_value(draw->inputs, "TEXCOORD0", RGBA(0.375f, 0.625f));
    assert_value(draw->inputs, "VPOS", RGBA(X, Y));
    assert_value(draw->outputs, "COLOR0", RGBA(3, 5, 0.625f, 0.375f));
    assert_variable("scaled", RGBA(3, 5));
    assert_variable("never_read", RGBA(-97));
    assert_variable("uv", RGBA(0.625f, 0.375f));
    assert_reads("is_left", "true");
    assert_reads("whole", "5");
    assert_color(color_of(draw->before), RGBA(1, 0, 0, 1), 0);
    assert_color(color_of(draw->after), RGBA(3, 5, 0.625f, 0.375f), 1e-5f);
    assert_color(color_of(probe->color), color_of(draw->after), 0);
    assert_contains(probe->text, "Draw 1: written\n  Effect  test.fx, technique Look, pass First\n"
                                 "  Shader  ps_3_0 shade\n");
    assert_contains(probe->text, "  Variables of shade\n");
    assert_contains(probe->text, "    int     whole       5  (line 5)\n");
}

static void takes_variables_apart(void **state)
{
    (void)state;
    use_watched(
        "struct Lamp { float3 color; float reach[2]; }; static float total = 1;"
        "void halve(float given, out float halved) { float local = given / 2; halved = local; total += 1; }" SHADE
        "{ Lamp lamps[2]; lamps[1].color.zx = uv; lamps[1].reach[uv.y * 2] = 7;"
        "  float2x3 rows = {1, 2, 3, uv, 6}; rows._12 = 9;"
        "  float part; halve(4, part); halve(uv.x, part); return part; }" PLACE);
    const efg_probe_draw *draw = probe_quad();
    assert_reads("lamps[0].color", "not set");
    const efg_probe_value *color = find(draw->variables, "lamps[1].color");
    assert_int_equal(color->status[1], EFG_PROBE_NOT_SET);
    assert_color(color_of(color->numbers), RGBA(0.625f, 0, 0.375f), 1e-5f);
    assert_reads("lamps[1].reach[0]", "not set");
    assert_reads("lamps[1].reach[1]", "7");
    assert_reads("rows[0]", "1, 9, 3");
    assert_variable("rows[1]", RGBA(0.375f, 0.625f, 6));
    assert_variable("given", RGBA(0.375f));
    assert_variable("halved", RGBA(0.1875f));
    assert_variable("part", RGBA(0.1875f));
    assert_variable("total", RGBA(3));
    assert_string_equal(find(draw->variables, "given")->function, "halve");
    assert_string_equal(find(draw->variables, "local")->function, "halve");
    assert_string_equal(find(draw->variables, "part")->function, "shade");
    assert_null(find(draw->variables, "total")->function);
}

static void follows_the_path_taken(void **state)
{
    (void)state;
    use_watched("int Rounds = 100;" SHADE "{ float sum = 0;"
                "  [loop] for (int i = 0; i < Rounds; i++) {"
                "      float square = i * i; if (i > uv.x * 10) break; float kept = square + 1; sum += kept; }"
                "  [branch] if (uv.x > 0.5) { float right = 1; sum += right; } else { float left = 2; sum += left; }"
                "  if (uv.y > 0.5) return sum;"
                "  float late = 3; return late; }" PLACE);
    probe_quad();
    assert_reads("i", "4");
    assert_reads("square", "16");
    assert_reads("kept", "10");
    assert_reads("right", "not set");
    assert_reads("left", "2");
    assert_reads("sum", "20");
    assert_reads("late", "not set");
}

static void reads_only_what_the_shader_binds(void **state)
{
    (void)state;
    use_watched("sampler Spare, Picture; float Idle = 5, List[3] = {1, 2, 3}; int Count = 3;"
                "float4 shade(float2 uv : TEXCOORD0, float4 place : POSITION) : COLOR {"
                "  float4 spare = tex2D(Spare, uv), texel = tex2D(Picture, uv);"
                "  float2 mixed = float2(List[0], Idle); float beyond = List[2], rounds = 0, slope = ddx(uv.x);"
                "  [loop] for (int i = 0; i < Count; i++) rounds++;"
                "  return texel * List[1]; }" PLACE);
    float reds[SIDE * SIDE] = {[Y * SIDE + X] = 6};
    efg_image image = {.format = EFG_FORMAT_R32F, .width = SIDE, .height = SIDE, .data = reds};
    assert_true(efg_bind_texture(rig.device, 0, make_texture(image, (efg_texture_options){0})));
    assert_value(probe_quad()->outputs, "COLOR0", RGBA(12, 2, 2, 2));
    assert_variable("texel", RGBA(6, 1, 1, 1));
    assert_variable("slope", RGBA(0.25f));
    assert_reads("mixed", "1, unused");
    const char *unused[] = {"spare", "beyond", "rounds", "place"};
    for (int i = 0; i < COUNT_OF(unused); i++)
        assert_reads(unused[i], "unused");
}

static void keeps_equal_shaders_apart(void **state)
{
    (void)state;
    use_watched(
        "float4 a() : COLOR { float first = 1; return first; } float4 b() : COLOR { float second = 1; return second; }"
        "technique { pass { PixelShader = compile ps_2_0 a(); } pass { PixelShader = compile ps_2_0 b(); } }");
    assert_true(efg_apply(rig.device, rig.instance, 1));
    assert_int_equal(probe_quad()->pass, 1);
    assert_reads("second", "1");
}

static void does_without_variables_that_cannot_compile(void **state)
{
    (void)state;
    use_watched("sampler Pictures[2];" SHADE "{ float4 dead = tex2D(Pictures[uv.x], uv); return uv.xyxy; }" PLACE);
    assert_value(probe_quad()->outputs, "COLOR0", RGBA(0.375f, 0.625f, 0.375f, 0.625f));
    assert_int_equal(probe->draws->variables.count, 0);
    assert_contains(efg_log_text(&rig.log), "cannot show the variables of 'shade'");
}

static void reads_assembly_and_fixed_function(void **state)
{
    (void)state;
    use_watched("float4 Scale = {2, 4, 0, 0}; technique { pass { PixelShaderConstant[0] = (Scale); PixelShader = asm {"
                "ps_2_0\n dcl t0.xy\n mov r0, c0\n mul r0.xy, r0, t0\n mov oC0, r0\n mov oC1, c0 }; } }");
    const efg_probe_draw *draw = probe_quad();
    assert_value(draw->inputs, "TEXCOORD0", RGBA(0.375f, 0.625f));
    assert_value(draw->outputs, "COLOR0", RGBA(0.75f, 2.5f));
    assert_value(draw->outputs, "COLOR1", RGBA(2, 4));
    assert_int_equal(draw->variables.count, 0);

    use_watched("technique { pass { PixelShader = NULL; Lighting = false; TextureFactor = 0xFF3366FF;"
                "ColorOp[0] = Modulate; ColorArg1[0] = TFactor; ColorArg2[0] = Diffuse; } }");
    draw = probe_quad();
    assert_null(draw->profile);
    assert_value(draw->inputs, "COLOR0", RGBA(1, 1, 1, 1));
    assert_value(draw->outputs, "COLOR0", RGBA(0.2f, 0.4f, 1, 1));
}

/* ---- Draws ---- */

static const char LAYERS[] = "float Keep = 1, Alpha = 1, Red = 1;" SHADE
                             "{ float red = Red * 2; clip(Keep); return float4(red, 0, 0, Alpha); }" PLACE;

static void names_the_test_that_failed(void **state)
{
    (void)state;
    use_watched(LAYERS);
    set_target(rig.target, make_target(EFG_FORMAT_D24S8, SIDE, SIDE));
    clear_to(0, 0, 0, 0);
    set_state(EFG_RS_ALPHATESTENABLE, true);
    set_state(EFG_RS_ALPHAFUNC, EFG_CMP_GREATER);
    set_state(EFG_RS_STENCILENABLE, true);
    set_state(EFG_RS_STENCILFUNC, EFG_CMP_EQUAL);
    set_state(EFG_RS_STENCILPASS, EFG_STENCILOP_INCR);
    set_state(EFG_RS_ZFUNC, EFG_CMP_LESS);
    static const struct {
        float keep, alpha, depth;
        int stencil;
        efg_probe_outcome outcome;
    } DRAWS[] = {{1, 1, 0.5f, 0, EFG_PROBE_WRITTEN},           {-1, 0, 0.9f, 0, EFG_PROBE_DISCARDED},
                 {1, 0, 0.9f, 0, EFG_PROBE_FAILED_ALPHA_TEST}, {1, 1, 0.9f, 0, EFG_PROBE_FAILED_STENCIL_TEST},
                 {1, 1, 0.2f, 1, EFG_PROBE_WRITTEN},           {1, 1, 0.3f, 2, EFG_PROBE_FAILED_DEPTH_TEST}};
    begin(rig.target);
    for (int i = 0; i < COUNT_OF(DRAWS); i++) {
        set_number("Keep", DRAWS[i].keep);
        set_number("Alpha", DRAWS[i].alpha);
        set_number("Depth", DRAWS[i].depth);
        set_number("Red", (float)i);
        set_state(EFG_RS_STENCILREF, (uint32_t)DRAWS[i].stencil);
        draw_quad();
    }
    end();
    assert_int_equal(probe->count, COUNT_OF(DRAWS));
    for (int i = 0; i < COUNT_OF(DRAWS); i++) {
        assert_int_equal(probe->draws[i].outcome, DRAWS[i].outcome);
        assert_value(probe->draws[i].variables, "red", RGBA(2.0f * (float)i));
    }
    assert_int_equal(probe->chosen, 4);
    assert_reds(rig.target, "8888 8888 8888 8888");
}

static void picks_the_triangle_that_shows(void **state)
{
    (void)state;
    use_watched(SHADE
                "{ float mark = uv.x; return mark; }"
                "void place(inout float4 at : POSITION, inout float2 uv : TEXCOORD0) {}"
                "technique { pass { VertexShader = compile vs_2_0 place(); PixelShader = compile ps_2_0 shade(); } }");
    float vertices[3][3][5];
    for (int i = 0; i < 3; i++) {
        float depth = i == 1 ? 0.25f : 0.5f, mark = (float)i + 1;
        memcpy(vertices[i], (float[3][5]){{-1, 1, depth, mark}, {3, 1, depth, mark}, {-1, -3, depth, mark}},
               sizeof vertices[i]);
    }
    efg_geometry geometry = {.primitive = EFG_TRIANGLE_LIST, .streams = {{.data = vertices, .size = sizeof vertices}}};
    assert_true(efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ | EFG_FVF_TEX1));
    set_target(rig.target, make_target(EFG_FORMAT_D16, 2 * SIDE, SIDE));
    clear_to(0, 0, 0, 0);
    begin(rig.target);
    assert_true(efg_draw_geometry(rig.device, &geometry));
    end();
    assert_variable("mark", RGBA(2));
    assert_null(probe->draws->mesh);
}

static void passes_over_draws_elsewhere(void **state)
{
    (void)state;
    use_watched(LAYERS);
    begin(rig.target);
    set_target(make_target(EFG_FORMAT_A8R8G8B8, 2 * SIDE, SIDE), NULL);
    draw_quad();
    set_target(rig.target, NULL);
    assert_true(efg_set_viewport(rig.device, (efg_rect){0, 0, SIDE, Y}, 0, 1));
    draw_quad();
    set_target(rig.target, NULL);
    set_state(EFG_RS_SCISSORTESTENABLE, true);
    efg_set_scissor(rig.device, (efg_rect){X + 1, 0, 1, SIDE});
    draw_quad();
    end();
    assert_true(probe->count == 0 && probe->total_draws == 3 && probe->chosen == -1);
    assert_reds(rig.target, "2222 2222 0020 0020");
}

static void looks_behind_tone_mapping(void **state)
{
    (void)state;
    efg_texture *bright = make_target(EFG_FORMAT_A16B16G16R16F, SIDE, SIDE);
    begin(rig.target);
    use_watched(LAYERS);
    set_target(bright, NULL);
    draw_quad();
    use_watched("sampler Scene;" SHADE "{ float seen = tex2D(Scene, uv).r; return seen / 4; }" PLACE);
    set_target(rig.target, NULL);
    assert_true(efg_bind_texture(rig.device, 0, bright));
    draw_quad();
    end();
    assert_true(probe->count == 2 && !probe->draws[0].to_frame && probe->draws[1].to_frame);
    assert_variable("red", RGBA(2));
    assert_value(probe->draws[1].variables, "seen", RGBA(2));
    assert_color(color_of(probe->color), RGBA(0.5f, 0.5f, 0.5f, 0.5f), 0);
}

/* A second pass on a slope passes an equal test in every sample, though none of them lies at the pixel's centre. */
static void probes_multisampled_targets(void **state)
{
    (void)state;
    efg_image image = {.format = EFG_FORMAT_A8R8G8B8, .width = SIDE, .height = SIDE};
    efg_texture *color = make_texture(image, (efg_texture_options){.samples = 4});
    image.format = EFG_FORMAT_D24S8;
    set_target(color, make_texture(image, (efg_texture_options){.samples = 4}));
    clear_to(0, 0, 0, 0);
    use_watched(LAYERS);
    begin(color);
    set_number("Slope", 0.25f);
    set_number("Red", 0.1f);
    draw_quad();
    set_state(EFG_RS_ZFUNC, EFG_CMP_EQUAL);
    set_number("Red", 0.2f);
    draw_quad();
    set_state(EFG_RS_ZFUNC, EFG_CMP_LESS);
    set_number("Depth", 0.7f);
    set_number("Red", 0.5f);
    draw_quad();
    end();
    assert_true(probe->count == 3 && probe->chosen == 1);
    assert_int_equal(probe->draws[2].outcome, EFG_PROBE_FAILED_DEPTH_TEST);
    assert_variable("red", RGBA(0.4f));
    assert_pixel(color, X, Y, RGBA(0.4f, 0, 0, 1));
}

static void probes_a_framebuffer(void **state)
{
    (void)state;
    GLuint framebuffer, buffers[2];
    GLint bound = 0;
    glGetIntegerv(GL_DRAW_FRAMEBUFFER_BINDING, &bound);
    glGenFramebuffers(1, &framebuffer);
    glGenRenderbuffers(2, buffers);
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, framebuffer);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorage(GL_RENDERBUFFER, i ? GL_DEPTH24_STENCIL8 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_DRAW_FRAMEBUFFER, i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    glBindFramebuffer(GL_DRAW_FRAMEBUFFER, (GLuint)bound);
    efg_gl_object object = {framebuffer, .image = {.format = EFG_FORMAT_A8B8G8R8, .width = SIDE, .height = SIDE}};
    efg_texture *window = efg_wrap_gl_framebuffer(rig.device, &object);
    set_target(window, NULL);
    clear_to(0, 0, 0, 0);
    use_watched("float4 shade(float2 uv : TEXCOORD0, float2 at : VPOS) : COLOR { return at.y / 5; }" PLACE);
    begin(window);
    draw_quad();
    set_number("Depth", 0.75f);
    draw_quad();
    end();
    assert_true(probe->count == 2 && probe->draws[1].outcome == EFG_PROBE_FAILED_DEPTH_TEST);
    assert_reads("at", "1, 2");
    assert_color(color_of(find(probe->draws->inputs, "TEXCOORD0")->numbers), RGBA(0.375f, 0.625f), 0.01f);
    assert_color(color_of(probe->color), RGBA(0.4f, 0.4f, 0.4f, 0.4f), 0.01f);
}

static void keeps_the_last_of_many_draws(void **state)
{
    (void)state;
    use_watched("float Mark; float4 shade() : COLOR { return Mark; }" PLACE);
    begin(rig.target);
    for (int i = 1; i <= EFG_MAX_PROBE_DRAWS + 2; i++) {
        set_number("Mark", (float)i);
        draw_quad();
    }
    end();
    assert_true(probe->count == EFG_MAX_PROBE_DRAWS && probe->left_out == 2 && probe->draws->number == 3);
    assert_value(probe->draws->outputs, "COLOR0", RGBA(3, 3, 3, 3));
    set_number("Mark", 7);
    draw_quad();
    assert_reds(rig.target, "7777 7777 7777 7777");
}

static void a_queue_draws_one_by_one(void **state)
{
    (void)state;
    use_watched(LAYERS);
    efg_queue *queue = efg_queue_create(rig.device, NULL);
    for (int i = 0; i < 20; i++) {
        set_number("Red", (float)i);
        assert_true(
            efg_enqueue(efg_queue_lane(queue, 0), &(efg_queued_draw){.instance = rig.instance, .mesh = rig.quad}));
    }
    begin(rig.target);
    assert_true(efg_queue_draw(queue));
    efg_queue_destroy(queue);
    end();
    assert_int_equal(probe->count, 20);
    assert_string_equal(probe->draws[7].pass_name, "First");
    assert_value(probe->draws[7].variables, "red", RGBA(14));
}

static void refuses_bad_calls(void **state)
{
    (void)state;
    assert_refused(efg_probe_end(rig.device), "no probe to end");
    assert_refused(efg_probe_begin(rig.device, surface_of(NULL), 0, 0), "missing");
    assert_refused(efg_probe_begin(rig.device, surface_of(rig.target), SIDE, 0), "outside the frame of 4x4");
    assert_refused(efg_probe_begin(rig.device, surface_of(make_target(EFG_FORMAT_D16, 1, 1)), 0, 0), "colour target");
    begin(rig.target);
    assert_refused(efg_probe_begin(rig.device, surface_of(rig.target), 0, 0), "a probe already");
    efg_texture_destroy(rig.target);
    assert_refused(efg_probe_end(rig.device), "destroyed");
}

int main(void)
{
    const struct CMUnitTest tests[] = {RIG_TEST(shows_the_pass_and_its_values),
                                       RIG_TEST(takes_variables_apart),
                                       RIG_TEST(follows_the_path_taken),
                                       RIG_TEST(reads_only_what_the_shader_binds),
                                       RIG_TEST(keeps_equal_shaders_apart),
                                       RIG_TEST(does_without_variables_that_cannot_compile),
                                       RIG_TEST(reads_assembly_and_fixed_function),
                                       RIG_TEST(names_the_test_that_failed),
                                       RIG_TEST(picks_the_triangle_that_shows),
                                       RIG_TEST(passes_over_draws_elsewhere),
                                       RIG_TEST(looks_behind_tone_mapping),
                                       RIG_TEST(probes_multisampled_targets),
                                       RIG_TEST(probes_a_framebuffer),
                                       RIG_TEST(keeps_the_last_of_many_draws),
                                       RIG_TEST(a_queue_draws_one_by_one),
                                       RIG_TEST(refuses_bad_calls)};
    int failed = RUN_ON_EACH_DEVICE(tests);
    efg_probe_free(probe);
    return failed;
}

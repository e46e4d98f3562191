/* A device in the caller's context, with the caller's textures and framebuffers. The rig's own device only lends its
 * context, and its state is left untidy, as a caller's may be. */
#include "rig.h"

#include <effigy/queue.h>
#include <epoxy/egl.h>
#include <epoxy/gl.h>

static const GLenum STATES[] = {GL_ACTIVE_TEXTURE,
                                GL_ARRAY_BUFFER_BINDING,
                                GL_BLEND,
                                GL_BLEND_COLOR,
                                GL_BLEND_DST_ALPHA,
                                GL_BLEND_EQUATION_RGB,
                                GL_BLEND_SRC_RGB,
                                GL_COLOR_CLEAR_VALUE,
                                GL_COLOR_WRITEMASK,
                                GL_COPY_WRITE_BUFFER_BINDING,
                                GL_CULL_FACE,
                                GL_CULL_FACE_MODE,
                                GL_CURRENT_PROGRAM,
                                GL_DEPTH_FUNC,
                                GL_DEPTH_RANGE,
                                GL_DEPTH_TEST,
                                GL_DEPTH_WRITEMASK,
                                GL_DITHER,
                                GL_DRAW_FRAMEBUFFER_BINDING,
                                GL_ELEMENT_ARRAY_BUFFER_BINDING,
                                GL_FRONT_FACE,
                                GL_PACK_ROW_LENGTH,
                                GL_PIXEL_PACK_BUFFER_BINDING,
                                GL_PIXEL_UNPACK_BUFFER_BINDING,
                                GL_POLYGON_OFFSET_FILL,
                                GL_POLYGON_OFFSET_UNITS,
                                GL_RASTERIZER_DISCARD,
                                GL_READ_FRAMEBUFFER_BINDING,
                                GL_SAMPLER_BINDING,
                                GL_SCISSOR_BOX,
                                GL_SCISSOR_TEST,
                                GL_STENCIL_BACK_FUNC,
                                GL_STENCIL_BACK_WRITEMASK,
                                GL_STENCIL_FAIL,
                                GL_STENCIL_TEST,
                                GL_TEXTURE_BINDING_2D,
                                GL_UNPACK_ALIGNMENT,
                                GL_UNPACK_SKIP_ROWS,
                                GL_VERTEX_ARRAY_BINDING,
                                GL_VIEWPORT,
                                GL_LINE_WIDTH,
                                GL_UNIFORM_BUFFER_BINDING,
                                GL_COPY_READ_BUFFER_BINDING,
                                GL_RENDERBUFFER_BINDING,
                                GL_STENCIL_REF};

typedef struct Snapshot {
    GLfloat values[COUNT_OF(STATES)][4];
} Snapshot;

static efg_device *lender;
static efg_mesh *lenders_quad;

static Snapshot take_snapshot(void)
{
    Snapshot snapshot = {{{0}}};
    for (int i = 0; i < COUNT_OF(STATES); i++)
        glGetFloatv(STATES[i], snapshot.values[i]);
    return snapshot;
}

static void assert_unchanged(const Snapshot *before)
{
    Snapshot after = take_snapshot();
    for (int i = 0; i < COUNT_OF(STATES); i++)
        for (int lane = 0; lane < 4; lane++)
            if (after.values[i][lane] != before->values[i][lane])
                fail_msg("state 0x%x went from %g to %g", STATES[i], before->values[i][lane], after.values[i][lane]);
}

static int start(void **state)
{
    (void)state;
    efg_device_options options = rig.options;
    options.current_context = true;
    efg_log_free(&rig.log);
    lender = rig.device;
    lenders_quad = rig.quad;
    rig.device = efg_device_create(&options);
    rig.quad = make_quad(rig.device);
    return 0;
}

static int end(void **state)
{
    efg_device_destroy(rig.device);
    rig.device = lender;
    rig.quad = lenders_quad;
    return rig_end_test(state);
}

static GLuint make_gl_texture(const uint32_t pixels[SIDE * SIDE])
{
    GLuint name;
    glGenTextures(1, &name);
    glBindTexture(GL_TEXTURE_2D, name);
    glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, SIDE, SIDE, 0, GL_RGBA, GL_UNSIGNED_BYTE, pixels);
    return name;
}

/* It is left bound, cleared, and has depth. */
static efg_texture *wrap_new_framebuffer(int samples)
{
    GLuint name, buffers[2];
    glGenFramebuffers(1, &name);
    glBindFramebuffer(GL_FRAMEBUFFER, name);
    glGenRenderbuffers(2, buffers);
    for (int i = 0; i < 2; i++) {
        glBindRenderbuffer(GL_RENDERBUFFER, buffers[i]);
        glRenderbufferStorageMultisample(GL_RENDERBUFFER, samples, i ? GL_DEPTH24_STENCIL8 : GL_RGBA8, SIDE, SIDE);
        glFramebufferRenderbuffer(GL_FRAMEBUFFER, i ? GL_DEPTH_STENCIL_ATTACHMENT : GL_COLOR_ATTACHMENT0,
                                  GL_RENDERBUFFER, buffers[i]);
    }
    efg_texture *wrapped =
        efg_wrap_gl_framebuffer(rig.device, &(efg_gl_object){name, {.width = SIDE, .height = SIDE}, false});
    set_target(wrapped, NULL);
    clear_to(0, 0, 0, 0);
    return wrapped;
}

TEST(a_window_is_drawn_upright)
{
    efg_texture *window = wrap_new_framebuffer(0);
    use_effect("float4 place(float4 position : POSITION) : POSITION { return position; }\n"
               "float4 shade(float2 pixel : VPOS) : COLOR { return float4(1, pixel / 5, 0); }\n"
               "technique { pass { VertexShader = compile vs_3_0 place(); PixelShader = compile ps_3_0 shade(); } }");
    assert_true(efg_begin(rig.device));
    efg_set_viewport(rig.device, (efg_rect){1, 0, 2, 3}, 0, 1);
    efg_set_scissor(rig.device, (efg_rect){0, 0, 4, 2});
    efg_set_render_state(rig.device, EFG_RS_SCISSORTESTENABLE, true);
    draw_quad();
    efg_end(rig.device);

    uint32_t pixel;
    glReadPixels(2, 2, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, &pixel);
    assert_int_equal(pixel, 0x003366FF);
    assert_reds(window, "0110 0110 0000 0000");
    assert_pixel(window, 2, 0, RGBA(1, 0.4f, 0, 0));
}

TEST(a_window_has_direct3d_edges_and_its_own_depth)
{
    static const float CORNERS[4][4] = {{1, 1, 0.25f, 1}, {3, 1, 0.25f, 1}, {1, 2, 0.25f, 1}, {3, 2, 0.25f, 1}};
    efg_geometry geometry = {.primitive = EFG_TRIANGLE_STRIP, .streams = {{.data = CORNERS, .size = sizeof CORNERS}}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZRHW);
    efg_texture *window = wrap_new_framebuffer(0);
    use_expression("", "0");
    assert_true(efg_draw_geometry(rig.device, &geometry));
    use_expression("", "1");
    draw_quad();
    assert_reds(window, "1111 1001 1111 1111");
}

TEST(copies_to_and_from_a_window_stay_upright)
{
    efg_texture *picture = make_target(0, SIDE, SIDE), *copy = make_target(0, SIDE, SIDE);
    assert_true(efg_write_pixels(surface_of(picture), (efg_rect){1, 0, 2, 1}, (uint32_t[]){255, 255}, 0));
    for (int samples = 0; samples <= 4; samples += 4) {
        efg_texture *window = wrap_new_framebuffer(samples);
        assert_true(efg_copy_pixels(surface_of(picture), (efg_rect){0, 0, 4, 2}, surface_of(window),
                                    (efg_rect){0, 1, 4, 2}, false));
        assert_reds(window, "0000 0110 0000 0000");
        assert_true(efg_copy_pixels(surface_of(window), (efg_rect){0}, surface_of(copy), (efg_rect){0}, false));
        assert_reds(copy, "0000 0110 0000 0000");
    }
}

TEST(the_callers_textures_are_sampled_and_drawn_to)
{
    GLuint name = make_gl_texture((uint32_t[SIDE *SIDE]){255, 255});
    efg_texture *target = make_target(0, SIDE, SIDE);
    use_expression("sampler Picture;", "tex2D(Picture, uv)");
    for (int top_down = 0; top_down < 2; top_down++) {
        efg_texture *wrapped =
            efg_wrap_gl_texture(rig.device, &(efg_gl_object){name, {.width = SIDE, .height = SIDE}, top_down});
        set_target(target, NULL);
        efg_bind_texture(rig.device, 0, wrapped);
        draw_quad();
        assert_reds(target, top_down ? "1100 0000 0000 0000" : "0000 0000 0000 1100");
        set_target(wrapped, NULL);
        efg_bind_texture(rig.device, 0, target);
        clear_to(0, 0, 0, 0);
        draw_quad();
        efg_texture_destroy(wrapped);
    }
    assert_true(glIsTexture(name));
    assert_true(glIsTexture(efg_gl_texture_name(target)));
    assert_refused(efg_wrap_gl_texture(rig.device, &(efg_gl_object){9999, {.width = 1, .height = 1}, false}),
                   "9999 is no texture");
}

static void make_a_mess(void)
{
    static const GLenum BUFFERS[] = {GL_ARRAY_BUFFER, GL_ELEMENT_ARRAY_BUFFER, GL_PIXEL_PACK_BUFFER,
                                     GL_PIXEL_UNPACK_BUFFER};
    static const GLenum SWITCHES[] = {
        GL_BLEND,        GL_CULL_FACE,   GL_DEPTH_TEST, GL_POLYGON_OFFSET_FILL, GL_RASTERIZER_DISCARD,
        GL_SCISSOR_TEST, GL_STENCIL_TEST};
    GLuint name;
    glActiveTexture(GL_TEXTURE1);
    make_gl_texture(NULL);
    glGenVertexArrays(1, &name);
    glBindVertexArray(name);
    for (int i = 0; i < COUNT_OF(BUFFERS); i++) {
        glGenBuffers(1, &name);
        glBindBuffer(BUFFERS[i], name);
    }
    for (int i = 0; i < COUNT_OF(SWITCHES); i++)
        glEnable(SWITCHES[i]);
    glBlendFunc(GL_ZERO, GL_ONE);
    glBlendEquation(GL_MIN);
    glBlendColor(0.5f, 0, 0, 1);
    glClearColor(0, 0.5f, 0, 1);
    glColorMask(false, true, false, true);
    glCullFace(GL_FRONT_AND_BACK);
    glFrontFace(GL_CW);
    glDepthFunc(GL_NEVER);
    glDepthMask(false);
    glPolygonOffset(1, 2);
    glScissor(1, 2, 0, 0);
    glViewport(1, 2, 3, 4);
    glStencilFunc(GL_NEVER, 0, 1);
    glStencilOp(GL_INVERT, GL_KEEP, GL_KEEP);
    glStencilMask(6);
    glPixelStorei(GL_PACK_ROW_LENGTH, 9);
    glPixelStorei(GL_UNPACK_SKIP_ROWS, 1);
    glPixelStorei(GL_UNPACK_ALIGNMENT, 8);
}

TEST(state_is_taken_over_and_handed_back)
{
    efg_texture *window = wrap_new_framebuffer(0);
    use_expression("sampler Picture : register(s1);", "tex2D(Picture, uv)");
    make_a_mess();
    Snapshot before = take_snapshot();
    efg_image image = {.format = EFG_FORMAT_L8, .width = 2, .height = 2, .data = (uint8_t[]){255, 0, 0, 255}};
    efg_bind_texture(rig.device, 1, make_texture(image, (efg_texture_options){0}));
    assert_unchanged(&before);
    for (int frame = 0; frame < 2; frame++) {
        assert_true(efg_begin(rig.device));
        clear_to(0, 0, 0, 0);
        draw_quad();
        efg_end(rig.device);
        assert_unchanged(&before);
        assert_reds(window, "1100 1100 0011 0011");
    }
    efg_device_destroy(rig.device);
    rig.device = NULL;
    assert_unchanged(&before);
}

/* Each turn needs other parts of the context's state, and must draw as if it had all. */
TEST(each_part_of_the_state_is_taken_when_it_is_needed)
{
    static const struct {
        efg_render_state state;
        uint32_t value;
    } TURNS[] = {{EFG_RS_LIGHTING, false},     {EFG_RS_ALPHABLENDENABLE, true},  {EFG_RS_ZENABLE, true},
                 {EFG_RS_STENCILENABLE, true}, {EFG_RS_SCISSORTESTENABLE, true}, {EFG_RS_CULLMODE, EFG_CULL_CCW}};
    efg_texture *window = wrap_new_framebuffer(0);
    use_expression("", "1");
    make_a_mess();
    Snapshot before = take_snapshot();
    for (int i = 0; i < COUNT_OF(TURNS); i++) {
        efg_set_render_state(rig.device, EFG_RS_ZENABLE, false);
        efg_set_render_state(rig.device, EFG_RS_CULLMODE, EFG_CULL_NONE);
        clear_to(0, 0, 0, 0);
        assert_true(efg_save_states(rig.device) && efg_set_render_state(rig.device, TURNS[i].state, TURNS[i].value));
        draw_quad();
        efg_restore_states(rig.device);
        assert_unchanged(&before);
        assert_reds(window, "1111 1111 1111 1111");
    }
}

/* From the second frame on, the GPU may read the values through a buffer texture. */
TEST(a_queue_hands_the_state_back)
{
    efg_texture *window = wrap_new_framebuffer(0);
    use_effect("float Red; float4 place(inout float4 position : POSITION) : COLOR { return Red; }\n"
               "technique { pass { VertexShader = compile vs_2_0 place(); } }");
    efg_queue *queue = efg_queue_create(rig.device, NULL);
    make_a_mess();
    Snapshot before = take_snapshot();
    for (int frame = 0; frame < 2; frame++) {
        for (int i = 1; i <= 300; i++) {
            efg_set_float(rig.instance, param("Red"), (float)((i + frame) % 2));
            efg_enqueue(efg_queue_lane(queue, 0), &(efg_queued_draw){.instance = rig.instance, .mesh = rig.quad});
        }
        assert_true(efg_queue_draw(queue));
        assert_unchanged(&before);
        assert_reds(window, frame ? "1111 1111 1111 1111" : "0000 0000 0000 0000");
    }
    efg_queue_destroy(queue);
}

TEST(a_second_draw_buffer_has_its_own_state_taken_and_handed_back)
{
    if (!rig_has(EFG_FEATURE_TARGET_MASKS))
        skip();
    efg_texture *first = make_target(0, 2, 2), *second = make_target(0, 2, 2);
    efg_set_targets(rig.device, &(efg_targets){.colors = {surface_of(first), surface_of(second)}});
    use_effect("void shade(out float4 colors[2] : COLOR) { colors[0] = colors[1] = 1; }\n"
               "technique { pass { PixelShader = compile ps_2_0 shade(); } }");
    glDisable(GL_BLEND);
    glEnablei(GL_BLEND, 1);
    glBlendFunc(GL_ZERO, GL_ONE);
    glColorMask(true, true, true, true);
    glColorMaski(1, false, true, true, true);
    draw_quad();
    GLint mask[4];
    glGetIntegeri_v(GL_COLOR_WRITEMASK, 1, mask);
    assert_true(glIsEnabledi(GL_BLEND, 1));
    assert_false(glIsEnabledi(GL_BLEND, 0));
    assert_true(!mask[0] && mask[1]);
    assert_reds(second, "11 11");
}

TEST(a_context_must_be_current)
{
    efg_end(lender);
    assert_refused(efg_device_create(&(efg_device_options){.current_context = true, .log = &rig.log}),
                   "no OpenGL context");
    assert_refused(efg_begin(rig.device), "not current");
    efg_device_destroy(rig.device);
    rig.device = NULL;
    assert_true(efg_begin(lender));
}

TEST(devices_with_their_own_contexts_take_turns)
{
    efg_device *devices[2];
    efg_texture *targets[2];
    efg_mesh *quads[2];
    efg_device *guest = rig.device;
    for (int i = 0; i < 2; i++) {
        rig.device = devices[i] = efg_device_create(&rig.options);
        set_target(targets[i] = make_target(EFG_FORMAT_R32F, 1, 1), NULL);
        quads[i] = make_quad(devices[i]);
        use_expression("", i ? "2" : "1");
    }
    for (int i = 0; i < 2; i++)
        assert_true(efg_begin(devices[i]) && efg_draw(devices[i], quads[i]));
    assert_refused(efg_draw(devices[1], quads[0]), "another device");
    for (int i = 0; i < 2; i++) {
        assert_reds(targets[i], i ? "2" : "1");
        efg_device_destroy(devices[i]);
    }
    rig.device = guest;
    assert_true(efg_begin(lender));
}

/* As a program makes one that asks for no version or profile, with a surface of its own. */
TEST(framebuffer_0_of_an_ordinary_context_is_drawn_to)
{
    bool es = rig.options.api == EFG_API_GLES;
    const EGLint wanted[] = {EGL_SURFACE_TYPE,
                             EGL_PBUFFER_BIT,
                             EGL_RENDERABLE_TYPE,
                             es ? EGL_OPENGL_ES3_BIT : EGL_OPENGL_BIT,
                             EGL_RED_SIZE,
                             8,
                             EGL_ALPHA_SIZE,
                             8,
                             EGL_DEPTH_SIZE,
                             24,
                             EGL_NONE};
    EGLDisplay display = eglGetCurrentDisplay();
    EGLConfig config;
    EGLint count;
    assert_true(eglChooseConfig(display, wanted, &config, 1, &count) && count);
    EGLSurface surface =
        eglCreatePbufferSurface(display, config, (EGLint[]){EGL_WIDTH, SIDE, EGL_HEIGHT, SIDE, EGL_NONE});
    EGLContext context = eglCreateContext(display, config, EGL_NO_CONTEXT,
                                          es ? (EGLint[]){EGL_CONTEXT_MAJOR_VERSION, 3, EGL_NONE} : NULL);
    efg_device_destroy(rig.device);
    assert_true(eglMakeCurrent(display, surface, surface, context));
    rig.device = efg_device_create(
        &(efg_device_options){.current_context = true, .without = rig.options.without, .log = &rig.log});
    rig.quad = make_quad(rig.device);

    efg_texture *window =
        efg_wrap_gl_framebuffer(rig.device, &(efg_gl_object){.image = {.width = SIDE, .height = SIDE}});
    set_target(window, NULL);
    assert_true(efg_clear(rig.device, EFG_CLEAR_ALL, (float[4]){1}, 0.45f, 0));
    use_expression("", "uv.y > 0.25");
    draw_quad();
    assert_reds(window, "1111 1111 1111 1111");
    efg_set_render_state(rig.device, EFG_RS_DEPTHBIAS, efg_float_state(-0.06f));
    draw_quad();
    assert_reds(window, "0000 1111 1111 1111");
    assert_int_equal(glGetError(), GL_NO_ERROR);

    efg_device_destroy(rig.device);
    rig.device = NULL;
    assert_true(efg_begin(lender));
    eglDestroyContext(display, context);
    eglDestroySurface(display, surface);
}

#define GUEST_TEST(name) cmocka_unit_test_setup_teardown(name, start, end)

int main(void)
{
    const struct CMUnitTest tests[] = {GUEST_TEST(a_window_is_drawn_upright),
                                       GUEST_TEST(a_window_has_direct3d_edges_and_its_own_depth),
                                       GUEST_TEST(copies_to_and_from_a_window_stay_upright),
                                       GUEST_TEST(the_callers_textures_are_sampled_and_drawn_to),
                                       GUEST_TEST(a_context_must_be_current),
                                       GUEST_TEST(framebuffer_0_of_an_ordinary_context_is_drawn_to),
                                       GUEST_TEST(devices_with_their_own_contexts_take_turns),
                                       GUEST_TEST(state_is_taken_over_and_handed_back),
                                       GUEST_TEST(each_part_of_the_state_is_taken_when_it_is_needed),
                                       GUEST_TEST(a_queue_hands_the_state_back),
                                       GUEST_TEST(a_second_draw_buffer_has_its_own_state_taken_and_handed_back)};
    return RUN_ON_EACH_DEVICE(tests);
}

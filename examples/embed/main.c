/* example-embed [EFFECT]: an effect in a program's own window and OpenGL context. Escape ends it.
 *
 * It draws aurora.fx, or the effect that is named, on a quad that fills the window, and sets the parameters with the
 * semantics TIME and VIEWPORTPIXELSIZE. */
#include "aurora.fx.h"

#include <SDL.h>
#include <effigy/render.h>
#include <stdio.h>

typedef struct Drawing {
    efg_device *device;
    efg_mesh *quad;
    efg_texture *screen;
    efg_instance *instance;
    efg_param time, size;
} Drawing;

static efg_mesh *make_quad(efg_device *device)
{
    static const float VERTICES[4][5] = {{-1, 1, 0, 0, 0}, {1, 1, 0, 1, 0}, {-1, -1, 0, 0, 1}, {1, -1, 0, 1, 1}};
    efg_geometry geometry = {.primitive = EFG_TRIANGLE_STRIP, .streams = {{.data = VERTICES, .size = sizeof VERTICES}}};
    efg_declare_fvf(&geometry.declaration, EFG_FVF_XYZ | EFG_FVF_TEX1);
    return efg_mesh_create(device, &geometry);
}

/* Makes the window the target, again whenever its size has changed. */
static bool aim_at(Drawing *drawing, int width, int height)
{
    efg_image now = drawing->screen ? efg_describe_texture(drawing->screen) : (efg_image){0};
    if (now.width == width && now.height == height)
        return true;
    efg_texture_destroy(drawing->screen);
    efg_gl_object window = {.name = 0, .image = {.width = width, .height = height}};
    drawing->screen = efg_wrap_gl_framebuffer(drawing->device, &window);
    return drawing->screen &&
           efg_set_targets(drawing->device, &(efg_targets){.colors = {{.texture = drawing->screen}}});
}

static bool draw(Drawing *drawing, int width, int height, float seconds)
{
    efg_device *device = drawing->device;
    efg_set_float(drawing->instance, drawing->time, seconds);
    efg_set_floats(drawing->instance, drawing->size, (float[]){(float)width, (float)height}, 2);

    /* The program's own OpenGL calls can go before and after this pair. Their state is kept. */
    if (!efg_begin(device))
        return false;
    bool drawn = aim_at(drawing, width, height) && efg_clear(device, EFG_CLEAR_ALL, NULL, 1, 0);
    for (int pass = 0; drawn && pass < efg_pass_count(drawing->instance); pass++)
        drawn = efg_apply(device, drawing->instance, pass) && efg_draw(device, drawing->quad);
    efg_end(device);
    return drawn;
}

static bool is_told_to_quit(void)
{
    SDL_Event event;
    while (SDL_PollEvent(&event))
        if (event.type == SDL_QUIT || (event.type == SDL_KEYDOWN && event.key.keysym.sym == SDLK_ESCAPE))
            return true;
    return false;
}

static bool show(SDL_Window *window, const efg_effect *effect, efg_log *log)
{
    Drawing drawing = {.device = efg_device_create(&(efg_device_options){.current_context = true, .log = log}),
                       .instance = efg_instance_create(effect),
                       .time = efg_find_semantic(effect, "TIME"),
                       .size = efg_find_semantic(effect, "VIEWPORTPIXELSIZE")};
    drawing.quad = drawing.device ? make_quad(drawing.device) : NULL;
    bool is_well = drawing.quad && drawing.instance;
    while (is_well && !is_told_to_quit()) {
        int width, height;
        SDL_GL_GetDrawableSize(window, &width, &height);
        is_well = draw(&drawing, SDL_max(width, 1), SDL_max(height, 1), (float)SDL_GetTicks() / 1000);
        SDL_GL_SwapWindow(window);
    }
    efg_instance_free(drawing.instance);
    efg_device_destroy(drawing.device);
    return is_well;
}

static bool show_in_a_window(const efg_effect *effect, efg_log *log)
{
    SDL_Window *window = NULL;
    if (SDL_Init(SDL_INIT_VIDEO) == 0) {
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_PROFILE_MASK, SDL_GL_CONTEXT_PROFILE_CORE);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MAJOR_VERSION, 3);
        SDL_GL_SetAttribute(SDL_GL_CONTEXT_MINOR_VERSION, 3);
        window = SDL_CreateWindow("Effigy", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 960, 540,
                                  SDL_WINDOW_OPENGL | SDL_WINDOW_RESIZABLE);
    }
    SDL_GLContext context = window ? SDL_GL_CreateContext(window) : NULL;
    bool shown = false;
    if (context) {
        SDL_GL_SetSwapInterval(1);
        shown = show(window, effect, log);
        SDL_GL_DeleteContext(context);
    } else {
        fprintf(stderr, "error: no window with OpenGL 3.3: %s\n", SDL_GetError());
    }
    SDL_Quit();
    return shown;
}

int main(int argc, char **argv)
{
    if (argc > 2 || (argc == 2 && argv[1][0] == '-')) {
        fputs("usage: example-embed [EFFECT]\n", stderr);
        return 2;
    }
    efg_log log = {0};
    efg_effect *effect = argc == 2
                             ? efg_effect_load(argv[1], NULL, &log)
                             : efg_effect_load_memory(AURORA_SOURCE, sizeof AURORA_SOURCE - 1, "aurora.fx", NULL, &log);
    bool shown = effect && show_in_a_window(effect, &log);
    fputs(efg_log_text(&log), stderr);
    efg_effect_free(effect);
    efg_log_free(&log);
    return !shown;
}

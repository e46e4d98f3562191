/* `effigy-studio`, which `effigy studio` becomes. */
#include "studio.h"

static int run_studio(const Arguments *arguments)
{
    if (!start_toolkit())
        fail(EXIT_BAD_INPUT, "there is no display to open a window on; 'effigy render' needs none");
    Studio *studio = studio_create(arguments);
    while (!studio->is_closed)
        g_main_context_iteration(NULL, true);
    studio_free(studio);
    return EXIT_SUCCESS;
}

int main(int count, char **words)
{
    static const Command STUDIO = {
        "studio", "[FILE]...",
        "Opens an effect, a shader, a descriptor, a scene or a texture in a window, to edit it and see inside it.\n"
        "Textures and meshes that follow an effect are put to use in it.",
        TAKES_SOURCE | TAKES(VS) | TAKES(PS) | TAKES(MESH) | TAKES(TECHNIQUE) | TAKES(SIZE) | TAKES(GLES) |
            TAKES(SOFTWARE),
        run_studio};
    return run_command(&STUDIO, count, words);
}

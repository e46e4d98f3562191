/* The stage on which `effigy render` shows an effect: all that a game would supply. */
#ifndef RENDER_STAGE_H
#define RENDER_STAGE_H

#include "common/choices.h"
#include "conventions.h"

#include <effigy/descriptor.h>

/* What the command line asks for. */
typedef struct Settings {
    const char *output;
    int width, height;
    int shape;        /* an efg_shape, or NOT_CHOSEN */
    const char *mesh; /* a file, which takes the place of the shape */
    Camera camera;
    bool has_camera, keeps_alpha;
    float background[4];
    float time;
    int frames, frames_per_second;
} Settings;

/* Where a pass's vertices lie. */
typedef enum Space {
    SPACE_WORLD,  /* before the camera */
    SPACE_CLIP,   /* a quad from -1 to 1, which the vertex shader's matrices leave there */
    SPACE_PIXELS, /* a quad measured in pixels, for a vertex shader that expects that */
    SPACE_SCREEN  /* the same, already transformed, for a pass with no vertex shader */
} Space;

/* A parameter or member that is a number, vector or matrix, or an array of them. */
typedef struct Input {
    efg_param param, root; /* `root` is its top-level parameter */
    efg_param_info info;
    char *path;
    const Convention *convention;
    unsigned parts; /* of a matrix */
    int unit;       /* the n of a name such as uImageSize1, or NOT_CHOSEN */
    bool is_fed;    /* by `convention` or `parts` */
    bool is_set;    /* in whole or in part, by --set or the descriptor */
    bool was_read;  /* by a pass that was drawn */
} Input;

/* How one pass is drawn. */
typedef struct Shot {
    const efg_shader *shaders[2];
    efg_shape shape;
    Space space;
    Camera camera;
    const Input *carrier; /* the matrix that takes the whole camera, in a shader that has none meant for it */
    bool fits_mesh;       /* the mesh file is brought before the camera, whatever its units */
    bool reads_normal;
    bool takes_frame_as_coordinates; /* the tangent and binormal are texture coordinates 1 and 2 */
    bool takes_directions;           /* texture coordinates look at the +z face of a cube */
    bool shifts_itself;              /* the vertex shader makes up for Direct3D's pixel centres */
    bool is_dim;                     /* as in Take */
} Shot;

typedef struct Stage Stage;
typedef struct Textures Textures;

struct Stage {
    const Arguments *arguments;
    Settings settings;
    efg_log log;
    efg_device *device;
    efg_descriptor *descriptor; /* null unless the file is one */
    efg_model model;            /* of the mesh file, if there is one */
    const efg_effect *effect;
    efg_instance *instance;
    Selection selection;
    float time;
    Input *inputs;
    int input_count;
    Textures *textures;
    efg_targets targets[2]; /* plain and multisampled; each is made when it is first needed */
    uint8_t *pixels;        /* of the last frame */
};

/* settings.c */

Settings read_settings(const Arguments *arguments);

/* The file for a frame; null if that frame is not written. Free it. */
char *frame_path(const Settings *settings, int frame);

/* inputs.c */

/* Finds the inputs and what feeds each, and obeys --set. */
void find_inputs(Stage *stage);
void free_inputs(Stage *stage);
bool shader_reads(const efg_shader *shader, const Input *input);
bool is_matrix(const Input *input);

/* Sets parameters, and for the first pass constant registers and the fixed-function transforms and light. */
void feed_inputs(Stage *stage, const Shot *shot, bool is_first_pass);

/* Lists what was read and left at zero, and what was fed; the camera and the frame only with --verbose. */
void report_inputs(const Stage *stage);

/* textures.c */

/* Loads what --texture names. */
void open_textures(Stage *stage);
void close_textures(Stage *stage);

/* Applies a pass with a texture for each sampler that it reads. */
bool apply_with_textures(Stage *stage, const Shot *shot, int pass);

/* The file that is given for a sampler of the pixel shader; null if none is. */
efg_texture *texture_given_for(const Stage *stage, const Shot *shot, int unit);

/* Warns of each stand-in that was used since the last forget_stand_ins. */
void report_stand_ins(const Stage *stage);
void forget_stand_ins(Stage *stage);

/* shots.c */

/* `space` is NOT_CHOSEN to go by what the vertex shader reads. */
Shot plan_shot(const Stage *stage, const efg_shader *shaders[2], int space);
bool draw_shot(Stage *stage, const Shot *shot);

/* frames.c */

/* A way to draw the effect. */
typedef struct Take {
    int technique, space;
    bool is_dim; /* the vertex colour and the third texture coordinate are less than 1 */
} Take;

/* Finds the first technique and space in which the effect shows, and leaves that frame in `pixels`. */
Take find_take(Stage *stage);

/* Exits on failure. */
void draw_frame(Stage *stage, Take take);

#endif

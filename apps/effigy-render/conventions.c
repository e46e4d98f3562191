#include "conventions.h"

#include "common/program.h"

#include <ctype.h>
#include <fnmatch.h>
#include <string.h>

enum { ONE = 1 << 1, TWO = 1 << 2, THREE = 1 << 3, FOUR = 1 << 4, WIDE = THREE | FOUR, ANY = ONE | TWO | WIDE };

/* The first row that matches wins. A light's "direction" is the way it shines; its "dir" or "vector" points at it. */
/* clang-format off */
static const Convention CONVENTIONS[] = {
    /* The frame */
    {"elapsedtime deltatime timedelta frametime timestep dt", ONE, SOURCE_FRAME_TIME, {0}},
    {"time ?time timer seconds globaltime* gametime totaltime apptime currenttime curtime time0x *timenow", ONE, SOURCE_TIME, {0}},
    {"inv*size* inv*res* *sizeinv* *inverse*size rcpframe rcpres texel texelsize pixelsize", ANY, SOURCE_TEXEL, {0}},
    {"halfpixel* halftexel*", TWO, SOURCE_HALF_TEXEL, {0}},
    {"viewport viewportpixelsize *viewportsize *resolution screensize screendim* windowsize scrsize", TWO | WIDE, SOURCE_SIZE, {0}},
    {"*imagesize* tex*size* sourcesize targetsize *targetsize *buffersize size size[0-9] dimensions", TWO | FOUR, SOURCE_SIZE, {0}},
    {"screenwidth viewportwidth tex*width imagewidth width", ONE, SOURCE_SIZE, {0}},
    {"screenheight viewportheight tex*height imageheight height", ONE, SOURCE_HEIGHT, {0}},
    {"aspect aspectratio", ONE, SOURCE_ASPECT, {0}},
    {"*sourcerect* sourceframe", FOUR, SOURCE_RECTANGLE, {0}},
    {"targetposition mouse mousepos*", TWO | WIDE, SOURCE_CENTER, {0}},
    {"center centre", TWO, SOURCE_CONSTANT, {0.5F, 0.5F}},

    /* The camera */
    {"*camerapos* campos* *eyepos* eyept eyepoint eye viewpos viewposition viewerpos* cameraworldpos*", WIDE, SOURCE_EYE, {0}},
    {"cameradir* camdir* eyedir* viewdir* cameraforward", WIDE, SOURCE_FORWARD, {0}},
    {"*cameranear near nearclip* nearplane znear", ONE, SOURCE_CONSTANT, {NEAR_PLANE}},
    {"*camerafar far farclip* farplane zfar", ONE, SOURCE_CONSTANT, {FAR_PLANE}},

    /* Lights: a key light, a fill light and a back light */
    {"*light1dir*", WIDE, SOURCE_CONSTANT, {-0.8F, 0.36F, 0.48F}},
    {"*light2dir*", WIDE, SOURCE_CONSTANT, {-0.48F, -0.6F, -0.64F}},
    {"*light[12]*color *light[12]diffuse *light[12]specular", WIDE, SOURCE_CONSTANT, {0.2F, 0.22F, 0.3F, 1}},
    {"sundirection tolight* dirtolight *light*dir *light*dirs *light*vec* light sundir", WIDE, SOURCE_CONSTANT, {TO_LIGHT}},
    {"*light*direction* *lamp*direction direction", WIDE, SOURCE_CONSTANT, {0.45F, -0.6F, 0.66F}},
    {"*light*pos*view*", WIDE, SOURCE_CONSTANT, {-1.8F, 2.4F, 0.9F, 1}},
    {"*light*pos* *lamp*pos* sunpos* position", WIDE, SOURCE_CONSTANT, {-1.8F, 2.4F, -2.6F, 1}},
    {"*ambient*attenuation", ONE, SOURCE_CONSTANT, {1}},
    {"*ambient*up", WIDE, SOURCE_CONSTANT, {0, 1, 0}},
    {"mat*ambient* mtrl*ambient* geometryambient", WIDE, SOURCE_CONSTANT, {0.4F, 0.4F, 0.4F, 1}},
    {"*ambient* environmentlight skylight", ANY, SOURCE_SHARE, {0.25F, 0.25F, 0.28F, 1}},
    {"*light*color* *light*colour* *light*diffuse *light*specular *light*intensity *lamp*color suncolor sunlight", ANY, SOURCE_SHARE, {1, 1, 1, 1}},
    {"*light*range *light*radius", ONE, SOURCE_CONSTANT, {10}},

    /* What is best left dark or off, although a row below would match */
    {"*emissive* *emission* fog* *shadowcolor *materialsource *bias", ANY, SOURCE_CONSTANT, {0}},

    /* Materials */
    {"*specularpower *specpower *specularexponent *phongexp* shininess mat*power", ONE, SOURCE_CONSTANT, {32}},
    {"*specular* speccolor ks", WIDE, SOURCE_CONSTANT, {0.5F, 0.5F, 0.5F, 1}},
    {"*fresnelf0", ANY, SOURCE_CONSTANT, {0.04F, 0.04F, 0.04F}},
    {"roughness smoothness glossiness reflectivity environmentmapamount", ONE, SOURCE_CONSTANT, {0.5F}},
    {"secondary secondarycolor color2 colortwo endcolor", WIDE, SOURCE_CONSTANT, {0.2F, 0.5F, 1, 1}},
    {"color ?color color1 colorone startcolor primary primarycolor", WIDE, SOURCE_CONSTANT, {1, 0.65F, 0.35F, 1}},
    {"*diffuse* *albedo* *color *colour *color[0-9] *tint material *mask", WIDE, SOURCE_CONSTANT, {1, 1, 1, 1}},
    {"usetexture *enabletexture textureenable* hastexture", ONE, SOURCE_CONSTANT, {1}},
    {"numlights lightcount", ONE, SOURCE_CONSTANT, {1}},
    {"alphatest", FOUR, SOURCE_CONSTANT, {0.5F, 0, -1, 1}},

    /* Amounts that show nothing at zero */
    {"*weights", ANY, SOURCE_SHARE, {1, 1, 1, 1}},
    {"*progress *process* duration *strength *amount *radius", ONE, SOURCE_CONSTANT, {0.5F}},
    {"middlegray", ONE, SOURCE_CONSTANT, {0.18F}},
    {"*opacity *alpha alphavalue *intensity *brightness *saturation contrast exposure gamma power *coefficient", ONE, SOURCE_CONSTANT, {1}},
    {"*scale zoom repeats tiling *noisesize", ANY, SOURCE_CONSTANT, {1, 1, 1, 1}},
};

static const struct {
    const char *patterns;
    StandIn stand_in;
} STAND_INS[] = {
    {"*normaliz* *normalis*", STAND_IN_DIRECTIONS},
    {"*normal* *bump* *nrm* nor norm norsampler nmap*", STAND_IN_NORMALS},
    {"*noise* *perlin* *random* *jitter* *height* *displace* *distort* *dissolve*", STAND_IN_NOISE},
    {"*shadow* *shroud* *occlusion* *ssao* *lightmap* *depth* *alphamap* *opacity*", STAND_IN_WHITE},
    {"*ramp* *gradient* *heatmap* *palette* *toon*", STAND_IN_RAMP},
    {"*spec* *gloss* *smooth* *rough* *metal* *emiss* *lightbuffer*", STAND_IN_GREY},
    {"*diffuse* *albedo* *color* *base*", STAND_IN_COLOR},
};
/* clang-format on */

static bool matches(const char *patterns, const char *key)
{
    char pattern[64];
    for (int length; *patterns; patterns += length + (patterns[length] == ' ')) {
        length = (int)strcspn(patterns, " ");
        snprintf(pattern, sizeof pattern, "%.*s", length, patterns);
        if (fnmatch(pattern, key, 0) == 0)
            return true;
    }
    return false;
}

/* A prefix ends where an underscore or a capital follows small letters. */
static const char *skip_prefixes(const char *name)
{
    for (;;) {
        name += strspn(name, "_$");
        char prefix[4] = {0};
        size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
        if (length >= sizeof prefix || !name[length] || isdigit((unsigned char)name[length]))
            return name;
        if (!matches("? a[fmv] f[fv] g[fmv] vec fx in", memcpy(prefix, name, length)))
            return name;
        name += length;
    }
}

char *key_of(const char *name)
{
    char *key = format_text("%s", skip_prefixes(name)), *end = key;
    for (const char *at = key; *at; at++)
        if (isalnum((unsigned char)*at))
            *end++ = (char)tolower((unsigned char)*at);
    *end = 0;
    return key;
}

const Convention *find_convention(const char *key, int width)
{
    for (int i = 0; i < COUNT_OF(CONVENTIONS); i++)
        if ((CONVENTIONS[i].widths >> width & 1) && matches(CONVENTIONS[i].patterns, key))
            return &CONVENTIONS[i];
    return NULL;
}

StandIn find_stand_in(const char *key)
{
    for (int i = 0; i < COUNT_OF(STAND_INS); i++)
        if (matches(STAND_INS[i].patterns, key))
            return STAND_INS[i].stand_in;
    return STAND_IN_COUNT;
}

unsigned matrix_parts(const char *key)
{
    /* Each row that matches adds its parts, and takes some of the others' away. */
    /* clang-format off */
    static const struct {
        const char *patterns;
        unsigned adds, removes;
    } ROWS[] = {
        {"*world* *model* *bone* *palette* *joint* *skin* w matw", MATRIX_WORLD, 0},
        {"*view* *camera* *toeye* v matv *wv *mv *wv[it]* *vp *wvp* *mvp*", MATRIX_VIEW, 0},
        {"*proj* *toscreen* *toclip* p matp *vp *wvp* *mvp*", MATRIX_PROJECTION, 0},
        {"*world*proj* *world*toscreen* *world*toclip* *objectto[ps][rc]* *localto[ps][rc]*", MATRIX_VIEW, 0},
        {"*viewto[pc][rl]* *viewtoscreen* *camerato[ps][rc]* *camera*projection *viewport*", 0, MATRIX_VIEW},
        {"*viewproj*", MATRIX_VIEW, 0},
        {"*inv* *toworld* *viewi *viewixf *wvi *it *itxf", MATRIX_INVERSE, 0},
        {"*transpos* *it *itxf *viewt *viewtxf", MATRIX_TRANSPOSE, 0},
        {"*objecttoworld* *localtoworld* *modeltoworld*", 0, MATRIX_INVERSE},
        {"tex* uv* *color* *normal*", MATRIX_WORLD, 0},
    };
    /* clang-format on */
    unsigned parts = 0;
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (matches(ROWS[i].patterns, key))
            parts = (parts | ROWS[i].adds) & ~ROWS[i].removes;
    return parts & (MATRIX_WORLD | MATRIX_VIEW | MATRIX_PROJECTION) ? parts : 0;
}

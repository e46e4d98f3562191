#include "scene/host/conventions.h"

#include "base/names.h"
#include "scene/host/views.h"

#include <fnmatch.h>
#include <stdio.h>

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
    {"mouseposition", TWO | WIDE, SOURCE_MOUSE, {0}},
    {"leftmousedown", ANY, SOURCE_BUTTON, {0}},
    {"targetposition mouse mousepos*", TWO | WIDE, SOURCE_MOUSE_PIXEL, {0}},
    {"center centre", TWO, SOURCE_CONSTANT, {0.5F, 0.5F}},

    /* The camera */
    {"*camerapos* campos* *eyepos* eyept eyepoint eye viewpos viewposition viewerpos* cameraworldpos*", WIDE, SOURCE_EYE, {0}},
    {"cameradir* camdir* eyedir* viewdir* cameraforward", WIDE, SOURCE_FORWARD, {0}},
    {"*cameranear near nearclip* nearplane znear", ONE, SOURCE_NEAR, {0}},
    {"*camerafar far farclip* farplane zfar", ONE, SOURCE_FAR, {0}},

    /* Lights */
    {"sundirection tolight* dirtolight *light*dir *light*dirs *light*vec* light sundir", WIDE, SOURCE_TO_LIGHT, {0}},
    {"*light*pos* *lamp*pos* sunpos* position", WIDE, SOURCE_LIGHT_POSITION, {0}},
    {"*light*direction* *lamp*direction direction", WIDE, SOURCE_LIGHT_DIRECTION, {0}},
    {"*ambient*attenuation", ONE, SOURCE_CONSTANT, {1}},
    {"*ambient*up", WIDE, SOURCE_CONSTANT, {0, 1, 0}},
    {"mat*ambient* mtrl*ambient* geometryambient", WIDE, SOURCE_CONSTANT, {0.4F, 0.4F, 0.4F, 1}},
    {"*ambient* environmentlight skylight", ANY, SOURCE_AMBIENT, {0}},
    {"*highlight* *hilight*", WIDE, SOURCE_CONSTANT, {1, 1, 1, 1}},
    {"*light*color* *light*colour* *light*diffuse *light*specular *light*intensity *lamp*color suncolor sunlight", ANY, SOURCE_LIGHT_COLOR, {0}},
    {"*light*range *light*radius", ONE, SOURCE_LIGHT_RANGE, {0}},
    {"numlights lightcount", ONE, SOURCE_LIGHT_COUNT, {0}},

    /* What is best left dark or off, although a row below would match */
    {"*emissive* *emission* *clear* fog* *shadowcolor *materialsource *bias", ANY, SOURCE_CONSTANT, {0}},

    /* Materials */
    {"*specularpower *specpower *specularexponent *phongexp* shininess mat*power", ONE, SOURCE_CONSTANT, {32}},
    {"*specular* speccolor ks", WIDE, SOURCE_CONSTANT, {0.5F, 0.5F, 0.5F, 1}},
    {"*fresnelf0", ANY, SOURCE_CONSTANT, {0.04F, 0.04F, 0.04F}},
    {"roughness smoothness glossiness reflectivity", ONE, SOURCE_CONSTANT, {0.5F}},
    {"secondary secondarycolor color2 colortwo endcolor", WIDE, SOURCE_CONSTANT, {0.2F, 0.5F, 1, 1}},
    {"color ?color color1 colorone startcolor primary primarycolor", WIDE, SOURCE_CONSTANT, {1, 0.65F, 0.35F, 1}},
    {"*diffuse* *albedo* *color *colour *color[0-9] *tint material *mask", WIDE, SOURCE_CONSTANT, {1, 1, 1, 1}},
    {"usetexture *enabletexture textureenable* hastexture", ONE, SOURCE_CONSTANT, {1}},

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
    {"*stripe* *hatch*", STAND_IN_STRIPE},
    {"*spot* *cookie* *gobo*", STAND_IN_SPOT},
    {"*curve* lut* *lut *luttex* *lutsampler", STAND_IN_CURVES},
    {"*aniso* *brdf* *lightinglookup* *lightingtable*", STAND_IN_LIGHTING},
    {"*overlay* *title* *decal* *logo* *watermark*", STAND_IN_EMBLEM},
    {"*fringe* *rainbow* *irides* *thinfilm*", STAND_IN_RAINBOW},
    {"*normaliz* *normalis*", STAND_IN_DIRECTIONS},
    {"*normal* *bump* *nrm* nor norm norsampler nmap*", STAND_IN_NORMALS},
    {"*noise* *perlin* *random* *jitter* *dither* *height* *displace* *distort* *dissolve*", STAND_IN_NOISE},
    {"*shadow* *shroud* *occlusion* *ssao* *lightmap* *depth* *alphamap* *opacity*", STAND_IN_WHITE},
    {"*ramp* *gradient* *grade* *heatmap* *palette* *toon*", STAND_IN_RAMP},
    {"*spec* *gloss* *smooth* *rough* *metal* *emiss* *lightbuffer*", STAND_IN_GREY},
    {"*diffuse* *albedo* *color* *base*", STAND_IN_COLOR},
};
/* clang-format on */

static bool matches(const char *patterns, const char *text)
{
    char pattern[64];
    for (int length; *patterns; patterns += length + (patterns[length] == ' ')) {
        length = (int)strcspn(patterns, " ");
        memcpy(pattern, patterns, (size_t)length);
        pattern[length] = 0;
        if (fnmatch(pattern, text, 0) == 0)
            return true;
    }
    return false;
}

bool key_matches(const Key *key, const char *patterns)
{
    return matches(patterns, key->text);
}

/* A prefix ends where an underscore or a capital follows small letters. */
static const char *skip_prefixes(const char *name)
{
    for (;;) {
        name += strspn(name, "_$");
        char prefix[4] = {0};
        size_t length = strspn(name, "abcdefghijklmnopqrstuvwxyz");
        if (length >= sizeof prefix || !name[length] || ascii_is_digit(name[length]))
            return name;
        if (!matches("? a[fmv] f[fv] g[fmv] vec fx in", memcpy(prefix, name, length)))
            return name;
        name += length;
    }
}

Key key_of(const char *qualifier, const char *name)
{
    Key key = {0};
    char whole[2 * sizeof key.text], *end = key.text;
    snprintf(whole, sizeof whole, "%.95s%.95s", qualifier ? qualifier : "", name ? name : "");
    for (const char *at = skip_prefixes(whole); *at && end < key.text + sizeof key.text - 1; at++) {
        char letter = ascii_lower(*at);
        if (ascii_is_digit(letter) || (letter >= 'a' && letter <= 'z'))
            *end++ = letter;
    }
    return key;
}

const Convention *find_convention(const Key *key, int width)
{
    for (int i = 0; i < COUNT_OF(CONVENTIONS); i++)
        if ((CONVENTIONS[i].widths >> width & 1) && key_matches(key, CONVENTIONS[i].patterns))
            return &CONVENTIONS[i];
    return NULL;
}

StandIn find_stand_in(const Key *key)
{
    for (int i = 0; i < COUNT_OF(STAND_INS); i++)
        if (key_matches(key, STAND_INS[i].patterns))
            return STAND_INS[i].stand_in;
    return STAND_IN_COUNT;
}

unsigned matrix_parts(const Key *key)
{
    /* Each row that matches adds its parts, and takes some of the others' away. */
    /* clang-format off */
    static const struct {
        const char *patterns;
        unsigned adds, removes;
    } ROWS[] = {
        {"*world* *model* w matw *wv *mv *wv[it]* *wvp* *mvp*", MATRIX_WORLD, 0},
        {"*view* *camera* *toeye* v matv *wv *mv *wv[it]* *vp *wvp* *mvp*", MATRIX_VIEW, 0},
        {"*proj* *toscreen* *toclip* p matp *vp *wvp* *mvp*", MATRIX_PROJECTION, 0},
        {"*world*proj* *world*toscreen* *world*toclip* *objectto[ps][rc]* *localto[ps][rc]*", MATRIX_VIEW, 0},
        {"*viewto[pc][rl]* *viewtoscreen* *camerato[ps][rc]* *camera*projection *viewport*", 0, MATRIX_VIEW},
        {"*viewproj*", MATRIX_VIEW, 0},
        {"*inv* *toworld* *viewi *viewixf *wvi *it *itxf", MATRIX_INVERSE, 0},
        {"*transpos* *it *itxf *viewt *viewtxf", MATRIX_TRANSPOSE, 0},
        {"*worldto* *toworld*", MATRIX_PLAIN, MATRIX_WORLD},
        {"*objectto* *localto* *modelto*", MATRIX_WORLD, 0},
        {"*objecttoworld* *localtoworld* *modeltoworld*", 0, MATRIX_INVERSE},
        {"*toobject* *tolocal* *tomodel*", MATRIX_WORLD | MATRIX_INVERSE, 0},
        {"normalmat* normaltransform", MATRIX_WORLD | MATRIX_INVERSE | MATRIX_TRANSPOSE, 0},
        {"tex* uv* *color* *normal* *bone* *palette* *joint* *skin*", MATRIX_PLAIN, 0},
    };
    /* clang-format on */
    unsigned parts = 0;
    for (int i = 0; i < COUNT_OF(ROWS); i++)
        if (key_matches(key, ROWS[i].patterns))
            parts = (parts | ROWS[i].adds) & ~ROWS[i].removes;
    return parts & (MATRIX_WORLD | MATRIX_CAMERA | MATRIX_PLAIN) ? parts : 0;
}

/* ---- Lights ---- */

bool names_light(const Key *key)
{
    return key_matches(key, "*light* *lamp* sun*");
}

LightName light_named(const Key *key)
{
    LightName name = {.number = -1};
    name.type = key_matches(key, "*point*")           ? EFG_LIGHT_POINT
                : key_matches(key, "*spot*")          ? EFG_LIGHT_SPOT
                : key_matches(key, "dir*light* sun*") ? EFG_LIGHT_DIRECTIONAL
                                                      : 0;
    const char *digits = strpbrk(key->text, "0123456789");
    if (digits)
        name.number = ascii_is_digit(digits[1]) ? (digits[0] - '0') * 10 + digits[1] - '0' : digits[0] - '0';
    return name;
}

const efg_light *find_light(LightName name, const efg_light *lights, int count)
{
    int number = MAX(name.number, 0), of_type = 0;
    for (int i = 0; i < count; i++)
        if (lights[i].type == name.type && of_type++ == number)
            return &lights[i];
    return !of_type && number < count ? &lights[number] : NULL;
}

/* Takes off whatever wraps a binary, and tells what is inside. */
#include "d3d9/container/read.h"

#include "d3d9/container/codes.h"
#include "d3d9/container/format.h"
#include "d3d9/container/preshader_code.h"
#include "d3d9/container/read_effect.h"
#include "d3d9/container/xnb.h"
#include "d3d9/shader/load.h"
#include "effect/loose_pass.h"

/* Binaries that people take for fx_2_0, by their first word. */
static const struct {
    uint32_t tag;
    const char *what;
} OTHER_FORMATS[] = {
    {FOURCC('M', 'G', 'F', 'X'), "a MonoGame effect (MGFX), which holds GLSL or Direct3D 11 shaders"},
    {FOURCC('D', 'X', 'B', 'C'), "a Direct3D 10 or later binary (DXBC)"},
    {0xFEFF1001, "a Direct3D 10 effect (fx_4_0)"},
    {0xFEFF1011, "a Direct3D 10.1 effect (fx_4_1)"},
    {0xFEFF2001, "a Direct3D 11 effect (fx_5_0)"},
    {0x0109FFFE, "an Xbox 360 effect"},
    {0xCF0BF0BC, "an Xbox 360 effect"},
    {TEXTURE_SHADER_VERSION, "a texture shader (tx_1_0), which draws nothing"},
};

static uint32_t first_word(Reader reader)
{
    return reader_left(&reader) >= 4 ? read_u32(&reader) : 0;
}

static const char *other_format(uint32_t tag)
{
    for (int i = 0; i < COUNT_OF(OTHER_FORMATS); i++)
        if (OTHER_FORMATS[i].tag == tag)
            return OTHER_FORMATS[i].what;
    return NULL;
}

bool is_binary(const SourceFile *file)
{
    Reader reader = reader_of_file(NULL, file, NULL);
    uint32_t tag = first_word(reader);
    return tag == EFFECT_TAG || tag == XNA_HEADER_TAG || is_xnb(reader.data, reader.size) ||
           is_shader_binary(reader.data, reader.size) || other_format(tag);
}

static Effect *read_single_shader(Reader *code)
{
    Job *job = code->job;
    Effect *effect = effect_create(job);
    const Shader *shader = shader_load_alone(effect, code);
    effect_add_loose_pass(job, effect, &shader, 1);
    return effect;
}

static Reader past_xna_header(Reader header)
{
    Reader rest = header;
    read_u32(&rest);
    rest = read_offset(&rest, &header);
    return read_part(&rest, reader_left(&rest), "the effect");
}

Effect *binary_read(Job *job, const SourceFile *file)
{
    Reader reader = reader_of_file(job, file, "the file");
    if (is_shader_binary(reader.data, reader.size))
        return read_single_shader(&reader);
    if (is_xnb(reader.data, reader.size))
        reader = xnb_open(reader, file->path);
    if (first_word(reader) == XNA_HEADER_TAG)
        reader = past_xna_header(reader);
    const char *what = other_format(first_word(reader));
    if (what)
        job_fail(job, reader_pos(&reader), CODE_OTHER_FORMAT, "this is %s, not a Direct3D 9 effect or shader", what);
    return effect_read(reader);
}

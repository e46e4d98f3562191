#include "tasks.h"

static const char STANDARD[] = SOURCE_FOLDER "/engine/Standard.fx";

/* clang-format off */
const Task TASKS[] = {
    {"preprocess", KIND_SOURCE, .run = preprocess_source},
    {"load", KINDS_EFFECT, .run = load_effect, .loads = true},
    {"load and compile", KIND_SOURCE, .run = compile_effect},
    {"inspect", KINDS_EFFECT, .run = inspect_effect, {keep_effect}},
    {"GLSL of every pass", KINDS_EFFECT, .run = translate_effect, {keep_effect}},
    {"disassemble", KIND_BINARY, .run = disassemble_binary, {keep_effect}},
    {"decompile", KIND_BINARY, .run = decompile_binary, {keep_effect}},
    {"create a device", KIND_NONE, .run = keep_device, .is_cold = true},
    {"first draw", KINDS_EFFECT, .run = draw_once, {keep_device, keep_shape, keep_effect}, .is_cold = true},
    {"1,000 steady draws", KINDS_EFFECT, .run = draw_a_thousand, {keep_device, keep_shape, keep_effect, draw_once}},
    {"load with its effect", KIND_DESCRIPTOR, .run = load_descriptor},
    {"fill", KIND_TEXTURE_SHADER, .run = fill_texture, {keep_effect}},
    {"stb alone", KIND_PICTURE, .run = decode_with_stb, .loads = true},
    {"load", KINDS_IMAGE, .run = load_bitmap, .loads = true},
    {"upload", KINDS_IMAGE, .run = upload_bitmap, {keep_device, keep_bitmap}},
    {"preview", KINDS_IMAGE, .run = preview_texture, {keep_device, keep_texture, preview_texture}},
    {"encode as PNG", KIND_PICTURE, .run = encode_bitmap, {keep_bitmap}},
    {"Lua alone", KIND_LUA_MESH | KIND_SCENE, .run = run_with_lua, .loads = true, .is_cold = true},
    {"load", KIND_LUA_MESH, .run = load_model, .loads = true, .is_cold = true},
    {"load", KIND_MODEL, .run = load_model, .loads = true},
    {"load", KIND_SCENE, .run = keep_scene, {keep_device}, .is_cold = true},
    {"first frame", KIND_SCENE, .run = draw_frame, {keep_device, keep_scene}, .is_cold = true},
    {"steady frame", KIND_SCENE, .run = draw_frame, {keep_device, keep_scene, draw_frame}},

    {"a program that does nothing", KIND_NONE, .command = {"/bin/true"}},
    {"effigy-fxc", KIND_SOURCE, .command = {"effigy-fxc", "/nologo", "/T", "fx_2_0", "/Fo", "OUT.fxb", "IN"}},
    {"effigy compile", KIND_SOURCE, .command = {"effigy", "compile", "IN", "-o", "OUT.fxb"}},
    {"effigy compile, to GLSL", KINDS_EFFECT, .command = {"effigy", "compile", "IN", "-o", "OUT.glsl"}},
    {"effigy inspect", KINDS_EFFECT, .command = {"effigy", "inspect", "IN"}},
    {"effigy inspect --json", KIND_BINARY, .command = {"effigy", "inspect", "IN", "--json"}},
    {"effigy disasm", KIND_BINARY, .command = {"effigy", "disasm", "IN"}},
    {"effigy decompile", KIND_BINARY, .command = {"effigy", "decompile", "IN", "-o", "OUT.fx"}},
    {"effigy render", KINDS_EFFECT | KIND_DESCRIPTOR | KIND_SCENE, .command = {"effigy", "render", "IN", "-o", "OUT.png"}},
    {"effigy render --mesh", KINDS_MESH,
     .command = {"effigy", "render", STANDARD, "--mesh", "IN", "-o", "OUT.png"}},
    {"effigy preview", KINDS_IMAGE, .command = {"effigy", "preview", "IN", "-o", "OUT.png"}},
};
/* clang-format on */

const int TASK_COUNT = COUNT_OF(TASKS);

/* Lua meshes: one list of vertices and triangles, or a pair of files with a table of each. */
#include "assets/codes.h"
#include "assets/models.h"
#include "assets/words.h"
#include "base/names.h"

#include <stdlib.h>

#define VERTEX_ENDING ".vertex.mesh"
#define INDEX_ENDING ".index.mesh"

/* X(name, member, least, most) */
/* clang-format off */
#define VERTEX_FIELDS(X) \
    X("position", position, 2, 3) \
    X("color", color, 3, 4) \
    X("normal", normal, 3, 3) \
    X("uv", uv, 2, 2) \
    X("tangent", tangent, 3, 3) \
    X("binormal", binormal, 3, 3) \
    X("colour", color, 3, 4) \
    X("texcoord", uv, 2, 2)
/* clang-format on */

#define FIELD_NAME(name, member, least, most) name,
#define FIELD_ROW(name, member, least, most) {offsetof(efg_vertex, member), least, most},

/* The last is no part of a vertex, but its place in the first form. */
static const char *const FIELD_NAMES[] = {VERTEX_FIELDS(FIELD_NAME) "index"};

static const struct {
    size_t offset;
    int least, most;
} FIELDS[] = {VERTEX_FIELDS(FIELD_ROW)};

/* The table is on top of the stack, as it is for the readers below. */
static void read_vertex(const Script *script, int number, efg_vertex *vertex)
{
    lua_State *lua = script->lua;
    bool has_position = false, has_unknown = false;
    *vertex = (efg_vertex){.color = {1, 1, 1, 1}};
    for (lua_pushnil(lua); script_next(script, -2); lua_pop(lua, 1)) {
        int field = script_match(script, -2, FIELD_NAMES, COUNT_OF(FIELD_NAMES));
        has_position |= field == 0;
        has_unknown |= field < 0;
        if (field < 0 || field >= COUNT_OF(FIELDS))
            continue;
        int least = FIELDS[field].least, most = FIELDS[field].most;
        if (script_top_numbers(script, (float *)((char *)vertex + FIELDS[field].offset), least, most) < 0)
            script_fail(script, -3, "the %s of vertex %d must be a list of %s%d finite numbers", FIELD_NAMES[field],
                        number, least < most ? arena_format(&script->job->scratch, "%d or ", least) : "", most);
    }
    if (has_unknown)
        script_check_fields(script, -1, "a vertex", FIELD_NAMES, COUNT_OF(FIELD_NAMES));
    if (!has_position)
        script_fail(script, -1, "vertex %d has no position", number);
}

/* Takes the number off the top of the stack. The table that holds it is below. */
static uint32_t pop_index(const Script *script, int triangle)
{
    int is_whole;
    lua_Integer index = lua_tointegerx(script->lua, -1, &is_whole);
    if (!is_whole)
        script_fail(script, -2, "the indices of triangle %d must be whole numbers", triangle);
    if (index < 0 || index >= MAX_VERTICES)
        job_fail(script->job, script_pos(script, -2), CODE_BAD_INDEX,
                 "triangle %d has the index %lld, which is out of range; vertices count from 0", triangle,
                 (long long)index);
    lua_pop(script->lua, 1);
    return (uint32_t)index;
}

static void read_indices(const Script *script, Draft *draft, int count)
{
    for (int i = 1; i <= count; i++, draft->index_count++) {
        lua_rawgeti(script->lua, -1, i);
        draft->indices[draft->index_count] = pop_index(script, draft->index_count / 3);
    }
}

static _Noreturn void refuse_index(const Script *script, const Draft *draft, int place)
{
    job_fail(script->job, script_pos(script, -1), CODE_BAD_INDEX,
             "triangle %d has the index %u, and the mesh has %d vertices; vertices and triangles count from 0",
             place / 3, draft->indices[place], draft->vertex_count);
}

static void push_triangle(const Script *script, int table, int triangle)
{
    for (int i = 0;; i++, lua_pop(script->lua, 1)) {
        script_item(script, table, i, "item");
        if (script_length(script, -1) && triangle-- == 0)
            return;
    }
}

/* The draft is charged for twice, as the model is a copy of it. */
static Draft start_charged_draft(const Script *script, int vertices, int triangles)
{
    check_mesh_size(script->job, (size_t)vertices, (size_t)triangles);
    script_charge(script, 2 * mesh_bytes((size_t)vertices, (size_t)triangles));
    return start_draft(script->job, (size_t)vertices, (size_t)triangles);
}

/* An item that has items of its own is a triangle. */
static int count_triangles(const Script *script, int table, int count)
{
    int triangles = 0;
    for (int i = 0; i < count; i++, lua_pop(script->lua, 1)) {
        script_item(script, table, i, "item");
        triangles += script_length(script, -1) > 0;
    }
    return triangles;
}

Draft read_mesh_table(const Script *script, int table)
{
    table = lua_absindex(script->lua, table);
    int count = script_length(script, table), triangles = count_triangles(script, table, count);
    Draft draft = start_charged_draft(script, count - triangles, triangles);
    for (int i = 0; i < count; i++, lua_pop(script->lua, 1)) {
        script_item(script, table, i, "item");
        int length = script_length(script, -1);
        if (length == 3) {
            read_indices(script, &draft, length);
        } else if (length) {
            script_fail(script, -1, "triangle %d must have 3 indices, and has %d", draft.index_count / 3, length);
        } else {
            read_vertex(script, draft.vertex_count, &draft.vertices[draft.vertex_count]);
            draft.vertex_count++;
        }
    }
    if (!draft.index_count)
        script_fail(script, table,
                    "the mesh has no triangles; it must be a list of vertices such as {position = {0, 0}} and "
                    "triangles such as {0, 1, 2}, or one of a pair NAME" VERTEX_ENDING " and NAME" INDEX_ENDING);
    int bad = find_bad_index(&draft, 0);
    if (bad >= 0) {
        push_triangle(script, table, bad / 3);
        refuse_index(script, &draft, bad);
    }
    return draft;
}

/* The n of a key such as v3 or i3, or -1. */
static int number_in_key(const Script *script, int key)
{
    const char *text = lua_type(script->lua, key) == LUA_TSTRING ? lua_tostring(script->lua, key) : "";
    text += strcspn(text, "0123456789");
    long number = *text ? strtol(text, NULL, 10) : -1;
    return (int)MIN(number, 3 * MAX_TRIANGLES);
}

/* Pushes a list of the entries of the table on top, in the order of their `index` fields or else of their keys. */
static int push_in_order(const Script *script)
{
    lua_State *lua = script->lua;
    int table = lua_gettop(lua), count = 0;
    for (lua_pushnil(lua); script_next(script, table); lua_pop(lua, 1))
        count++;
    lua_createtable(lua, count, 0);
    for (lua_pushnil(lua); script_next(script, table);) {
        if (!lua_istable(lua, -1))
            script_fail(script, table, "each entry must be a table with an 'index'");
        int place = script_integer(script, -1, "index", 0, count - 1, number_in_key(script, -2));
        if (place < 0 || place >= count)
            script_fail(script, -1, "this entry needs an 'index' from 0 to %d", count - 1);
        if (lua_rawgeti(lua, table + 1, place + 1) != LUA_TNIL)
            script_fail(script, -2, "two entries have the index %d", place);
        lua_pop(lua, 1);
        lua_rawseti(lua, table + 1, place + 1);
    }
    return count;
}

/* An entry's indices are its items, or else its field that is not `index`, whatever its name. Pushes a list of them. */
static void push_indices_of_entry(const Script *script)
{
    static const char *const INDEX = "index";
    lua_State *lua = script->lua;
    int entry = lua_gettop(lua), fields = 0;
    lua_pushvalue(lua, entry);
    if (script_length(script, entry))
        return;
    for (lua_pushnil(lua); script_next(script, entry); lua_pop(lua, 1)) {
        if (script_match(script, -2, &INDEX, 1) != 0) {
            fields++;
            lua_copy(lua, -1, entry + 1);
        }
    }
    if (fields != 1)
        script_fail(script, entry, "beside its 'index', an entry must hold one index or a list of three");
    if (!lua_istable(lua, -1)) {
        lua_rawseti(lua, entry, 1);
        lua_pushvalue(lua, entry);
    }
}

static void read_vertex_file(const Script *script, Draft *draft)
{
    int count = push_in_order(script);
    *draft = start_charged_draft(script, count, 0);
    for (; draft->vertex_count < count; draft->vertex_count++, lua_pop(script->lua, 1)) {
        script_item(script, -1, draft->vertex_count, "vertex");
        read_vertex(script, draft->vertex_count, &draft->vertices[draft->vertex_count]);
    }
}

static void read_index_file(const Script *script, Draft *draft)
{
    int count = push_in_order(script);
    draft->indices = start_charged_draft(script, 0, count).indices;
    for (int i = 0; i < count; i++, lua_pop(script->lua, 2)) {
        script_item(script, -1, i, "entry");
        push_indices_of_entry(script);
        int first = draft->index_count, length = script_length(script, -1);
        if (length != 1 && length != 3)
            script_fail(script, -1, "triangle %d must have 3 indices, and has %d", first / 3, length);
        read_indices(script, draft, length);
        if (find_bad_index(draft, first) >= 0)
            refuse_index(script, draft, find_bad_index(draft, first));
    }
    if (!draft->index_count || draft->index_count % 3)
        script_fail(script, -2, "there are %d indices, and each triangle needs 3", draft->index_count);
}

static void read_whole_file(const Script *script, Draft *draft)
{
    *draft = read_mesh_table(script, -1);
}

static void run_file(Job *job, const char *path, efg_script_limits limits, void (*read)(const Script *, Draft *),
                     Draft *draft)
{
    const Script *script = script_run(job, source_require(job, path), limits);
    script_time_reading(script, limits);
    read(script, draft);
    script_close(script);
}

Draft read_lua_mesh(Job *job, const char *path, efg_script_limits limits)
{
    const char *ending = ends_with_word(path, VERTEX_ENDING) ? VERTEX_ENDING : INDEX_ENDING;
    Draft draft = {0};
    if (ends_with_word(path, ending)) {
        int stem = (int)(strlen(path) - strlen(ending));
        run_file(job, arena_format(&job->scratch, "%.*s" VERTEX_ENDING, stem, path), limits, read_vertex_file, &draft);
        run_file(job, arena_format(&job->scratch, "%.*s" INDEX_ENDING, stem, path), limits, read_index_file, &draft);
    } else {
        run_file(job, path, limits, read_whole_file, &draft);
    }
    return draft;
}

/* Where in its file each table was made, for messages about it. */
#include "assets/sandbox.h"
#include "assets/words.h"

enum { TABLES_PLACED = 200000 };

/* It lies in the spare bytes at the end of the table's block. */
typedef struct Origin {
    int line;  /* 0 if it is not known */
    int order; /* among the tables that the line has made in a row */
} Origin;

static Origin *origin_of(const Sandbox *sandbox, const void *table)
{
    size_t size = sandbox->origins.table_size;
    return block_has_room(size, sizeof(Origin)) ? (Origin *)((const char *)table + size) : NULL;
}

void note_origin(Sandbox *sandbox, void *table, size_t size)
{
    Origins *origins = &sandbox->origins;
    origins->table_size = size;
    int line = 0;
    if (origins->tables < TABLES_PLACED) {
        origins->tables++;
        line = running_line(sandbox);
        origins->tables_on_line = line == origins->line ? origins->tables_on_line + 1 : 0;
        origins->line = line;
    }
    Origin *origin = origin_of(sandbox, table);
    if (origin)
        *origin = (Origin){line, origins->tables_on_line};
}

static const char *skip_spaces_and_comments(const char *at)
{
    while (at += strspn(at, SPACES), at[0] == '-' && at[1] == '-')
        at += strcspn(at, "\r\n");
    return at;
}

/* Lua counts a brace to the line of the token before it. This gives the next such brace after `at`, or null. */
static const char *next_brace(const char *at)
{
    for (at++; *at && *at != '\r' && *at != '\n' && (at[0] != '-' || at[1] != '-'); at++)
        if (*at == '{')
            return at;
    at = skip_spaces_and_comments(at);
    return *at == '{' ? at : NULL;
}

SourcePos script_pos(const Script *script, int table)
{
    const SourceFile *file = script->file;
    const Origin *origin =
        lua_istable(script->lua, table) ? origin_of(sandbox_of(script->lua), lua_topointer(script->lua, table)) : NULL;
    if (!origin || !origin->line)
        return file->start;
    const char *line = file->data + (pos_of_line(file, origin->line) - file->start);
    if (!*line)
        return file->start;
    const char *end = line + strcspn(line, "\r\n"), *brace = line;
    int count = 0;
    while (brace < end && (brace = next_brace(brace)) && ++count)
        continue;
    brace = line;
    for (int i = 0; count && i <= origin->order % count; i++)
        brace = next_brace(brace);
    return file->start + (SourcePos)(brace - file->data);
}

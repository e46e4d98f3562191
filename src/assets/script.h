/* Lua files as data: a sandbox to run them in, and help with reading the tables that they return.
 *
 * A script has the math, string, table and utf8 libraries, and the basic functions that reach nothing outside it. Its
 * random numbers are the same on every run. All its memory is the job's, so there is nothing to close, and any fault,
 * Lua's own too, fails the job with the file and line. Lua's API may be used freely on `lua`; use raw access, so that
 * no metamethod runs. One table may stand in a million places, so a reader must bound its own work, or have it timed.
 *
 * Below, `table` is a stack index, which may be negative. Names of fields match in any letter case and with spaces
 * around them. Each call leaves the stack as it was unless it says that it pushes. */
#ifndef ASSETS_SCRIPT_H
#define ASSETS_SCRIPT_H

#include "base/job.h"

#include <effigy/model.h>
#include <lua.h>

typedef struct Script {
    Job *job;
    lua_State *lua;
    const SourceFile *file;
} Script;

/* Runs a file, and leaves the table that it must return on top of the stack. */
Script *script_run(Job *job, SourceFile *file, efg_script_limits limits);

/* From now on the calls below fail the job as a running script would, when it has had its time. */
void script_time_reading(const Script *script, efg_script_limits limits);

/* Frees the script's memory before the job ends. */
void script_close(const Script *script);

/* Counts memory that is about to be made from the script's tables, and fails the job past the script's limit. */
void script_charge(const Script *script, size_t bytes);

/* As lua_next. */
bool script_next(const Script *script, int table);

/* Where a table's constructor stands; for any other value, or past the first 200,000 tables, where the file starts. */
SourcePos script_pos(const Script *script, int table);

/* Fails the job with a message at that place. */
_Noreturn void script_fail(const Script *script, int table, const char *format, ...) PRINTF_LIKE(3, 4);

/* Pushes a field and gives its Lua type. If there is none, it pushes nothing and gives LUA_TNIL, which is 0. */
int script_field(const Script *script, int table, const char *name);

/* Pushes a field that must be a table. False, pushing nothing, if there is none. */
bool script_table(const Script *script, int table, const char *name);

/* The items from 1 on. */
int script_length(const Script *script, int table);

/* Pushes an item, counted from 0, that must be a table. `what` is for the message: "entity". */
void script_item(const Script *script, int table, int index, const char *what);

/* Each gives `otherwise` if there is no such field, and fails if it is of another kind. Numbers must be finite. */
double script_number(const Script *script, int table, const char *name, double otherwise);
int script_integer(const Script *script, int table, const char *name, int least, int most, int otherwise);
bool script_bool(const Script *script, int table, const char *name, bool otherwise);
const char *script_text(const Script *script, int table, const char *name, const char *otherwise); /* in `scratch` */

/* The index of the field's text among `choices`, in any letter case. */
int script_choice(const Script *script, int table, const char *name, const char *const *choices, int count,
                  int otherwise);

/* Reads a field that is a list of `least` to `most` numbers, or if `least` is 1 a number alone. Gives how many, which
 * is 0 if there is no such field. */
int script_numbers(const Script *script, int table, const char *name, float *numbers, int least, int most);

/* Likewise of the value on top of the stack, as a message-free test: -1 if it is no such list. */
int script_top_numbers(const Script *script, float *numbers, int least, int most);

/* The index among `names` of the key at a stack index, or -1. */
int script_match(const Script *script, int key, const char *const *names, int count);

/* Warns of each named field that is not among `names`, with the near matches. `what` is for the message: "a light". */
void script_check_fields(const Script *script, int table, const char *what, const char *const *names, int count);

#endif

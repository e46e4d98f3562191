/* What a Lua script from a stranger can reach, and how it ends at each limit. */
#include "checks.h"

#include <stdio.h>
#include <unistd.h>

#define TRIANGLE " return {{position = {0, 0}}, {position = {0, 1}}, {position = {1, 0}}, {0, 1, 2}}"
#define OUT_OF_TIME "error X9002: the script has run past its limit of 100 ms"

static void assert_ends(const char *script, efg_script_limits limits, const char *message)
{
    assert_refused(scratch_file("a.mesh", script), &(efg_model_options){.limits = limits}, message);
}

static void assert_stopped(const char *script, const char *message)
{
    assert_ends(script, (efg_script_limits){.seconds = 60, .bytes = 64 << 20}, message);
}

static void assert_out_of_time(const char *script)
{
    assert_ends(script, (efg_script_limits){.seconds = 0.1}, OUT_OF_TIME);
}

static void assert_runs(const char *script, size_t bytes)
{
    efg_model model;
    efg_log log = {0};
    if (!efg_model_load(scratch_file("a.mesh", script), &(efg_model_options){.limits = {60, bytes}}, &model, &log))
        fail_msg("%s", efg_log_text(&log));
    efg_model_free(&model);
    efg_log_free(&log);
}

/* The script walks all that it can reach, from its globals and from the metatable of strings. The lists are those of
 * Lua's manual, less what touches the world outside. */
TEST(a_script_reaches_only_functions_that_compute)
{
    assert_runs(
        "local allowed = {}\n"
        "for name in ([[assert error getmetatable ipairs next pairs pcall rawequal rawget rawlen rawset select\n"
        "  setmetatable tonumber tostring type xpcall\n"
        "  byte char find format gmatch gsub len lower match pack packsize rep reverse sub unpack upper\n"
        "  concat insert move remove sort  codes codepoint offset\n"
        "  abs acos asin atan ceil cos deg exp floor fmod log max min modf rad random randomseed sin sqrt tan\n"
        "  tointeger ult  atan2 cosh sinh tanh pow frexp ldexp log10\n"
        "  __add __sub __mul __mod __pow __div __idiv __unm]]):gmatch('%S+') do allowed[name] = true end\n"
        "local seen, functions = {}, 0\n"
        "local function walk(value, name)\n"
        "  assert(type(value) ~= 'userdata' and type(value) ~= 'thread', name)\n"
        "  if type(value) == 'function' then functions = functions + 1 assert(allowed[name], name) end\n"
        "  if type(value) ~= 'table' or seen[value] then return end\n"
        "  seen[value] = true\n"
        "  walk(getmetatable(value), name)\n"
        "  for key, inner in pairs(value) do walk(inner, key) end\n"
        "end\n"
        "walk(_G, '_G') walk(getmetatable(''), 'strings') assert(functions > 60)" TRIANGLE,
        0);
}

TEST(a_script_runs_no_program_writes_no_file_and_loads_no_code)
{
    static const char *const ATTEMPTS[] = {"os.execute('touch ' .. path)",
                                           "io.popen('touch ' .. path)",
                                           "io.open(path, 'w')",
                                           "require('io').open(path, 'w')",
                                           "package.loadlib(path, '*')",
                                           "debug.getregistry()",
                                           "dofile(path)",
                                           "loadfile(path)",
                                           "load('return 1')",
                                           "string.dump(function() end)"};
    for (int i = 0; i < COUNT_OF(ATTEMPTS); i++) {
        char script[8192];
        snprintf(script, sizeof script, "local path = [[%s]] %s" TRIANGLE, scratch_path("made"), ATTEMPTS[i]);
        assert_stopped(script, "a nil value");
        assert_int_not_equal(access(scratch_path("made"), F_OK), 0);
    }
    assert_stopped("\033LuaT", "attempt to load a binary chunk");
    assert_stopped("\xEF\xBB\xBF\033LuaT", "attempt to load a binary chunk");
}

TEST(by_default_a_script_must_make_progress)
{
    assert_ends("\nwhile true do local garbage = {} end", (efg_script_limits){0},
                "a.mesh(2,1): error X9002: the script has run past its limit of 1000 ms beyond");
}

TEST(time_runs_out_wherever_it_is_spent)
{
    assert_out_of_time("while true do end");
    assert_out_of_time("while true do pcall(function() while true do end end) end");
    assert_out_of_time("local function f() return f() end xpcall(f, f)");
    assert_out_of_time("local a, b = ('\\0'):rep(4e6), ('\\0'):rep(4e6) while a <= b do end");
    assert_out_of_time("local s, t = ('\\0'):rep(1e5), {} for i = 1, 1e5 do t[i] = s end table.sort(t)");
    assert_out_of_time("table.sort(setmetatable({}, {__len = function() return 1 << 30 end, __index = rawlen,"
                       " __newindex = rawequal}))");
    assert_out_of_time("local v, m = {position = {0, 0}}, {{0, 0, 0}}\n"
                       "for i = 1, 2e4 do v[-i] = 0 m[i + 1] = v end return m");
}

JOB_TEST(compiling_is_timed_too)
{
    static const char TERM[] = " or a";
    size_t size = 400000 * strlen(TERM);
    char *terms = arena_take(&job->scratch, size + 1);
    for (size_t at = 0; at < size; at += strlen(TERM))
        memcpy(terms + at, TERM, sizeof TERM);
    assert_out_of_time(arena_format(&job->scratch, "return a%s", terms));
}

TEST(a_call_that_could_not_be_stopped_is_refused)
{
    assert_stopped("pcall(string.rep, '', 1 << 60)", "error X9002: string.rep might run past the limit of 400000000");
    assert_stopped("table.move({}, 1, 1 << 60, 2)", "table.move might run past");
    assert_stopped("return ('a'):rep(200):find(('a*'):rep(20) .. 'b')", "string.find might run past");
    assert_stopped("return ('a'):rep(40):match(('a?'):rep(40) .. ('a'):rep(40))", "string.match might run past");
    assert_stopped("return ('^'):rep(1e5):gmatch('^.-b')", "string.gmatch might run past");
    assert_stopped("return ('a'):rep(1e6):gsub('', ('%0'):rep(1e5))", "string.gsub might run past");
    assert_stopped("local t = {} for i = 1, 1000 do t = setmetatable({}, {__index = t}) end table.unpack(t, 1, 9e5)",
                   "table.unpack might run past");
    assert_stopped("local s, t = (' '):rep(1e6) .. 1, {} for i = 1, 1e5 do t[i] = s end string.char(table.unpack(t))",
                   "string.char might run past");
    assert_stopped("setmetatable({}, {__gc = function() while true do end end})", "cannot have __gc");
    assert_stopped("table.insert(setmetatable({}, {__len = function() return 1 << 60 end}), 1, 0)", "__len");
}

TEST(plain_calls_on_long_texts_are_allowed)
{
    assert_runs("local text, count = ('1.5 -2 '):rep(1e5), 0\n"
                "for word in text:gmatch('([^%s*]+)') do count = count + 1 end\n"
                "assert(count == 2e5 and not text:find('-2-', 1, true))\n"
                "local t = {3, 1, 2} table.sort(t) assert(table.concat(t) == '123')" TRIANGLE,
                0);
}

TEST(memory_runs_out_however_it_is_taken)
{
    assert_stopped("local t = {}\nwhile true do t = {t} end",
                   "(2,1): error X9002: the script needs more than its limit");
    assert_stopped("local t = {} for i = 1, 1e9 do t[i] = i end", "limit of 64 MiB");
    assert_stopped("pcall(string.rep, 'x', 1e8)", "limit of 64 MiB");
    assert_stopped("local s = 'x' while true do pcall(function() s = s .. s end) end", "than the limit of 16 MiB");
    assert_stopped("local v, m = {position = {0, 0}}, {{0, 0, 0}} for i = 2, 1e6 do m[i] = v end return m",
                   "what the script describes needs more than its limit of 64 MiB");
    assert_ends("local function f() return 1 + f() end f()", (efg_script_limits){60, 0}, "a.mesh(1,1): error X9002");
    assert_stopped("local function f() return ('a'):gsub('a', f) end f()", "error X9002: the script nests past");
}

TEST(garbage_does_not_count_against_the_limit)
{
    assert_runs("for i = 1, 100000 do local t = {i, i} end" TRIANGLE, 1 << 20);
    assert_runs("local kept = {} for i = 1, 6000 do kept[i] = {i, i} for j = 1, 9 do local t = {j, j} end end" TRIANGLE,
                1 << 20);
    assert_runs("for i = 1, 100 do local s = ('x'):rep(1e6 + i) end" TRIANGLE, 16 << 20);
}

TEST(weak_tables_keep_their_entries)
{
    assert_runs("local meta = {} local t = setmetatable({{}}, meta) meta.__mode = 'v'\n"
                "for i = 1, 100000 do local garbage = {} end assert(t[1])" TRIANGLE,
                1 << 20);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_script_reaches_only_functions_that_compute),
        cmocka_unit_test(a_script_runs_no_program_writes_no_file_and_loads_no_code),
        cmocka_unit_test(by_default_a_script_must_make_progress),
        cmocka_unit_test(time_runs_out_wherever_it_is_spent),
        cmocka_unit_test(compiling_is_timed_too),
        cmocka_unit_test(a_call_that_could_not_be_stopped_is_refused),
        cmocka_unit_test(plain_calls_on_long_texts_are_allowed),
        cmocka_unit_test(memory_runs_out_however_it_is_taken),
        cmocka_unit_test(garbage_does_not_count_against_the_limit),
        cmocka_unit_test(weak_tables_keep_their_entries),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

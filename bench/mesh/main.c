/* bench-mesh [ROUNDS]: loading a Lua mesh of a million vertices, against plain Lua only running the same file.
 *
 * The mesh is a grid, once written out and once computed. Lua's time leaves out closing its state, and ours has
 * everything but freeing the model. Times are the processor's, and the medians of the rounds. */
#include "common/measure.h"

#include <effigy/model.h>
#include <lauxlib.h>
#include <lualib.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

enum { SIDE = 1000, MAX_ROUNDS = 15, LONGEST_PATH = 4096 };

static void write_listed(FILE *file)
{
    fputs("return {\n", file);
    for (int y = 0; y < SIDE; y++)
        for (int x = 0; x < SIDE; x++)
            fprintf(file, "{position = {%d, %d, %g}, color = {%g, %g, 1}},\n", x, y, x * y % 100 / 100.0,
                    (double)x / SIDE, (double)y / SIDE);
    for (int i = 0; i < SIDE * (SIDE - 1); i++)
        if (i % SIDE != SIDE - 1)
            fprintf(file, "{%d, %d, %d}, {%d, %d, %d},\n", i, i + SIDE, i + 1, i + 1, i + SIDE, i + SIDE + 1);
    fputs("}\n", file);
}

static void write_computed(FILE *file)
{
    fprintf(file,
            "local mesh, side = {}, %d\n"
            "for y = 0, side - 1 do for x = 0, side - 1 do\n"
            "  mesh[#mesh + 1] = {position = {x, y, math.sin(x * y)}, color = {x / side, y / side, 1}}\n"
            "end end\n"
            "for y = 0, side - 2 do for x = 0, side - 2 do\n"
            "  local i = y * side + x\n"
            "  mesh[#mesh + 1] = {i, i + side, i + 1}\n"
            "  mesh[#mesh + 1] = {i + 1, i + side, i + side + 1}\n"
            "end end\n"
            "return mesh\n",
            SIDE);
}

static bool run_with_lua(const char *path)
{
    lua_State *lua = luaL_newstate();
    luaL_openlibs(lua);
    return luaL_dofile(lua, path) == LUA_OK;
}

static bool load_with_effigy(const char *path)
{
    efg_model model;
    efg_log log = {0};
    bool loaded = efg_model_load(path, NULL, &model, &log) && model.vertex_count == SIDE * SIDE;
    fputs(efg_log_text(&log), stderr);
    return loaded;
}

/* Each runs in a new process, so that neither inherits the other's heap. Negative on failure. */
static double time_apart(bool (*load)(const char *path), const char *path)
{
    int channel[2];
    double seconds = -1;
    if (pipe(channel) != 0)
        return -1;
    pid_t child = fork();
    if (child == 0) {
        clock_t start = clock();
        seconds = load(path) ? (double)(clock() - start) / CLOCKS_PER_SEC : -1;
        _exit(write(channel[1], &seconds, sizeof seconds) < 0);
    }
    close(channel[1]);
    if (child < 0 || read(channel[0], &seconds, sizeof seconds) != sizeof seconds)
        seconds = -1;
    close(channel[0]);
    waitpid(child, NULL, 0);
    return seconds;
}

static bool compare(const char *name, void (*write_mesh)(FILE *file), const char *path, int rounds)
{
    FILE *file = fopen(path, "w");
    if (!file)
        return false;
    write_mesh(file);
    bool done = fclose(file) == 0;
    double lua[MAX_ROUNDS], ours[MAX_ROUNDS];
    for (int i = 0; done && i < rounds; i++) {
        lua[i] = time_apart(run_with_lua, path);
        ours[i] = time_apart(load_with_effigy, path);
        done = lua[i] > 0 && ours[i] > 0;
    }
    remove(path);
    if (!done)
        return false;
    double lua_median = percentile(lua, rounds, 0.5), our_median = percentile(ours, rounds, 0.5);
    printf("%-8s Lua alone %.2f s, loaded %.2f s: %.2fx\n", name, lua_median, our_median, our_median / lua_median);
    return true;
}

int main(int count, char **words)
{
    int rounds = count == 2 ? (int)strtol(words[1], NULL, 10) : 3;
    if (count > 2 || rounds < 1 || rounds > MAX_ROUNDS) {
        fprintf(stderr, "usage: bench-mesh [ROUNDS], from 1 to %d\n", MAX_ROUNDS);
        return 2;
    }
    char folder[] = "/tmp/effigy-bench-XXXXXX", path[LONGEST_PATH];
    if (!mkdtemp(folder))
        return 1;
    snprintf(path, sizeof path, "%s/grid.mesh", folder);
    bool done = compare("listed", write_listed, path, rounds) && compare("computed", write_computed, path, rounds);
    rmdir(folder);
    if (!done)
        fputs("bench-mesh: the mesh could not be written or loaded\n", stderr);
    return !done;
}

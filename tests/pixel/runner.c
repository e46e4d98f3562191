/* Finds the test files, makes a cmocka case of each, and runs the commands that concern effects and states. */
#include "runner.h"

#include "base/names.h"

#include <glob.h>
#include <stdlib.h>

enum { DEFAULT_SIDE = 4 };

float *as_floats(Arena *arena, Numbers numbers)
{
    float *floats = NEW_ARRAY(arena, float, numbers.count);
    for (int i = 0; i < numbers.count; i++)
        floats[i] = (float)numbers.items[i];
    return floats;
}

static int *as_ints(Arena *arena, Numbers numbers)
{
    int *ints = NEW_ARRAY(arena, int, numbers.count);
    for (int i = 0; i < numbers.count; i++)
        ints[i] = (int)(int64_t)numbers.items[i];
    return ints;
}

static bool command_set(Run *run, Command *command)
{
    const char *path = take_word(command);
    efg_param param = efg_find_param(run->effect, path);
    if (!param)
        command_fail(command, "there is no parameter %s", path);
    if (!at_number(command))
        return efg_set_texture(run->instance, param, take_texture(run, command));
    Numbers numbers = take_numbers(&run->arena, command);
    if (efg_describe_param(run->effect, param).type == EFG_TYPE_INT)
        return efg_set_ints(run->instance, param, as_ints(&run->arena, numbers), numbers.count);
    return efg_set_floats(run->instance, param, as_floats(&run->arena, numbers), numbers.count);
}

static bool command_register(Run *run, Command *command)
{
    efg_stage stage = (efg_stage)choose_word(command, take_word(command), (const char *[]){"vs", "ps"}, 2);
    const char *name = take_word(command);
    int first = (int)strtol(name + 1, NULL, 10);
    Numbers numbers = take_numbers(&run->arena, command);
    if (name[0] == 'c')
        return efg_set_float_registers(run->device, stage, first, as_floats(&run->arena, numbers), numbers.count / 4);
    if (name[0] == 'i')
        return efg_set_int_registers(run->device, stage, first, as_ints(&run->arena, numbers), numbers.count / 4);
    bool *bools = NEW_ARRAY(&run->arena, bool, numbers.count);
    for (int i = 0; i < numbers.count; i++)
        bools[i] = numbers.items[i] != 0;
    return name[0] == 'b' && efg_set_bool_registers(run->device, stage, first, bools, numbers.count);
}

/* The assignments become the one pass of an effect of their own. */
static bool command_state(Run *run, Command *command)
{
    bool closed = strchr(command->words.items[command->words.count - 1], ';');
    const char *source = arena_format(&run->arena, "technique { pass { %s%s } }", command->text, closed ? "" : ";");
    efg_effect *effect = efg_effect_load_memory(source, strlen(source), NULL, NULL, run->log);
    efg_instance *instance = efg_instance_create(effect);
    bool applied = instance && efg_apply(run->device, instance, 0);
    efg_instance_free(instance);
    efg_effect_free(effect);
    command->next = command->words.count;
    return applied;
}

static bool command_reset(Run *run, Command *command)
{
    (void)command;
    efg_reset_states(run->device);
    return true;
}

static bool command_clip_plane(Run *run, Command *command)
{
    int index = take_int(command);
    Numbers plane = take_numbers(&run->arena, command);
    return plane.count == 4 && efg_set_clip_plane(run->device, index, as_floats(&run->arena, plane));
}

static bool command_viewport(Run *run, Command *command)
{
    efg_rect rect = take_rect(command);
    double least = at_number(command) ? take_number(command) : 0;
    double most = at_number(command) ? take_number(command) : 1;
    return efg_set_viewport(run->device, rect, (float)least, (float)most);
}

static bool command_scissor(Run *run, Command *command)
{
    efg_set_scissor(run->device, take_rect(command));
    return true;
}

static bool command_technique(Run *run, Command *command)
{
    int technique = at_number(command) ? take_int(command) : efg_find_technique(run->effect, take_word(command));
    return efg_set_technique(run->instance, technique);
}

static bool command_apply(Run *run, Command *command)
{
    int pass = 0;
    if (at_number(command))
        pass = take_int(command);
    else if (*peek_word(command))
        pass = efg_find_pass(run->effect, efg_get_technique(run->instance), take_word(command));
    return efg_apply(run->device, run->instance, pass);
}

static bool command_commit(Run *run, Command *command)
{
    (void)command;
    return efg_commit(run->device, run->instance);
}

static bool command_redraw(Run *run, Command *command)
{
    (void)command;
    efg_geometry geometry = run_geometry(run);
    return efg_draw_geometry(run->device, &geometry);
}

static bool command_draw(Run *run, Command *command)
{
    return command_apply(run, command) && command_redraw(run, command);
}

/* For the commands that count before the test starts. */
static bool pass_over(Run *run, Command *command)
{
    (void)run;
    command->next = command->words.count;
    return true;
}

static const struct {
    const char *name;
    bool (*run)(Run *run, Command *command);
} COMMANDS[] = {
    {"set", command_set},
    {"register", command_register},
    {"state", command_state},
    {"reset", command_reset},
    {"clip-plane", command_clip_plane},
    {"viewport", command_viewport},
    {"scissor", command_scissor},
    {"texture", command_texture},
    {"bind", command_bind},
    {"target", command_target},
    {"targets", command_targets},
    {"clear", command_clear},
    {"copy", command_copy},
    {"quad", command_quad},
    {"vertices", command_vertices},
    {"instances", command_instances},
    {"indices", command_indices},
    {"range", command_range},
    {"technique", command_technique},
    {"draw", command_draw},
    {"apply", command_apply},
    {"commit", command_commit},
    {"redraw", command_redraw},
    {"expect", command_expect},
    {"skip", pass_over},
    {"refuse", pass_over},
};

static bool run_command(Run *run, Command *command)
{
    if (run->route->intercept && run->route->intercept(run, command))
        return true;
    const char *name = take_word(command);
    for (int i = 0; i < COUNT_OF(COMMANDS); i++) {
        if (strcmp(name, COMMANDS[i].name) != 0)
            continue;
        bool succeeded = COMMANDS[i].run(run, command);
        if (succeeded && *peek_word(command))
            command_fail(command, "'%s' is left over", peek_word(command));
        return succeeded;
    }
    command_fail(command, "there is no command '%s'", name);
}

/* The word that follows this route in a command of that name; null if there is none. */
static const char *said_of_route(Run *run, const char *name)
{
    const char *route = arena_format(&run->arena, ",%s,", run->route->name);
    for (int i = 0; i < run->script.count; i++) {
        Command command = run->script.items[i];
        if (take_if(&command, name) && strstr(arena_format(&run->arena, ",%s,", take_word(&command)), route))
            return take_word(&command);
    }
    return NULL;
}

static void start(Run *run)
{
    run->effect = efg_effect_load(run->path, NULL, run->log);
    if (run->effect && run->route->convert) {
        efg_effect *source = run->effect;
        run->effect = run->route->convert(source, run->log);
        efg_effect_free(source);
    }
    run->instance = efg_instance_create(run->effect);
    run->quad_depth = 0.5F;
    efg_reset_states(run->device);
    efg_image image = {.format = EFG_FORMAT_A32B32G32R32F, .width = DEFAULT_SIDE, .height = DEFAULT_SIDE};
    if (!run->instance || !make_targets(run, image, 1, 1))
        fail_msg("%s cannot start:\n%s", run->path, efg_log_text(run->log));
}

static void run_file(void **state)
{
    Run *run = *state;
    run->script = script_read(&run->arena, run->path);
    if (said_of_route(run, "skip"))
        skip();
    const char *refusal = said_of_route(run, "refuse");
    start(run);
    for (int i = 0; i < run->script.count; i++) {
        if (run_command(run, &run->script.items[i]))
            continue;
        if (refusal && strstr(efg_log_text(run->log), refusal))
            return;
        command_fail(&run->script.items[i], "the command failed\n%s", efg_log_text(run->log));
    }
    if (refusal)
        fail_msg("%s: nothing was refused", run->path);
    if (!run->checks)
        fail_msg("%s expects nothing", run->path);
}

static int clean_up(void **state)
{
    Run *run = *state;
    for (int i = 0; i < run->textures.count; i++)
        efg_texture_destroy(run->textures.items[i].texture);
    efg_instance_free(run->instance);
    efg_effect_free(run->effect);
    efg_log_free(run->log);
    arena_free(&run->arena);
    return 0;
}

static int run_files(const Route *route, char **paths, size_t count)
{
    efg_log log = {0};
    efg_device_options options = route->device;
    options.log = &log;
    efg_device *device = efg_device_create(&options);
    Run *runs = calloc(count, sizeof *runs);
    struct CMUnitTest *tests = calloc(count, sizeof *tests);
    int failures = 1;
    if (device && runs && tests) {
        for (size_t i = 0; i < count; i++) {
            const char *inside = strstr(paths[i], "tests/pixel/");
            runs[i] = (Run){.route = route, .path = paths[i], .device = device, .log = &log};
            tests[i] = (struct CMUnitTest){inside ? inside : paths[i], run_file, NULL, clean_up, &runs[i]};
        }
        failures = _cmocka_run_group_tests(route->name, tests, count, NULL, NULL);
    } else {
        print_error("%s", efg_log_text(&log));
    }
    free(tests);
    free(runs);
    efg_device_destroy(device);
    efg_log_free(&log);
    return failures != 0;
}

int run_pixel_tests(const Route *route, int argc, char **argv)
{
    if (argc > 1)
        return run_files(route, argv + 1, (size_t)argc - 1);
    glob_t found;
    if (glob(SOURCE_FOLDER "/tests/pixel/*/*.fx", 0, NULL, &found))
        return 1;
    int status = run_files(route, found.gl_pathv, found.gl_pathc);
    globfree(&found);
    return status;
}

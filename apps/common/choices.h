/* What the command line chooses in an effect: how it is loaded, a technique, a pass and the values of parameters. */
#ifndef COMMON_CHOICES_H
#define COMMON_CHOICES_H

#include "common/arguments.h"

#include <effigy/bytecode.h>
#include <effigy/render.h>

efg_load_options load_options(const Arguments *arguments);
efg_bytecode_options bytecode_options(const Arguments *arguments);
efg_device_options device_options(const Arguments *arguments, efg_log *log);

/* For the commands that write a picture. The last two change nothing if their option is not given. */
const char *png_option(const Arguments *arguments); /* -o; null if not given */
void size_option(const Arguments *arguments, int *width, int *height);
int background_option(const Arguments *arguments, float color[4]); /* how many numbers were given: 0, 3 or 4 */

/* Loads the command's only file and prints the messages. Exits on failure. */
efg_effect *load_only_file(const Arguments *arguments);

enum { NOT_CHOSEN = -1 };

/* What --technique and --pass name. With --pass alone, the technique is the first that has such a pass. */
typedef struct Selection {
    int technique, pass;
} Selection;

bool select_passes(const Arguments *arguments, const efg_effect *effect, Selection *selection, efg_log *log);

/* Brings `shaders`, which are by efg_stage, to what is in force after a pass of the instance's technique. */
void follow_shaders(const efg_instance *instance, int pass, const efg_shader *shaders[2]);

/* A parameter by its path or its semantic, or a top-level one by its name in any letter case. */
efg_param find_parameter(const efg_effect *effect, const char *name);

bool holds_numbers(efg_param_info info);

/* Refuses each value of the option that is not NAME=VALUE, and for --set, each whose VALUE is not numbers. */
void check_assignments(const Arguments *arguments, OptionId id);

/* Obeys one NAME=VALUE of --set, and gives the parameter; 0 on failure. */
efg_param set_parameter(efg_instance *instance, const char *assignment, efg_log *log);

#endif

/* XML descriptors: an effect's file with its macros, technique and variables. One with values is a preset.
 * Link `effigy-scene`.
 *
 *     <Effect name="glass.fx" technique="Frosted">
 *       <Macros>
 *         <macro name="LIGHTS" value="2"/>
 *       </Macros>
 *       <Variables>
 *         <matrix semantic="WorldViewProjection">Transform</matrix>
 *         <float4 value="1 0.5 0 1">Tint</float4>
 *         <texture value="frost.png">Pattern</texture>
 *       </Variables>
 *     </Effect>
 *
 * A descriptor keeps its file's comments, layout and unknown parts, and writes them back. Any number of threads may
 * read one that none is changing. Paths that it gives out are ready to open: its own folder is in them. */
#ifndef EFFIGY_DESCRIPTOR_H
#define EFFIGY_DESCRIPTOR_H

#include <effigy/instance.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct efg_descriptor efg_descriptor;

/* ---- Reading ---- */

typedef struct efg_descriptor_options {
    efg_file_reader reader;
    efg_allocator allocator; /* Expat takes its memory from the C library */
} efg_descriptor_options;

/* Whether a file's bytes are XML, and so are meant as a descriptor and not as an effect. */
bool efg_is_descriptor(const void *data, size_t size);

/* Reads the XML alone, and not yet the effect. Null on failure. */
efg_descriptor *efg_descriptor_load(const char *path, const efg_descriptor_options *options, efg_log *log);

/* Likewise from bytes. `name`, which may be null, is the path for messages and for the files that it names. */
efg_descriptor *efg_descriptor_load_memory(const void *data, size_t size, const char *name,
                                           const efg_descriptor_options *options, efg_log *log);

/* One that names an effect and nothing else. */
efg_descriptor *efg_descriptor_create(const char *effect_path, const efg_descriptor_options *options, efg_log *log);

/* Null is fine. */
void efg_descriptor_free(efg_descriptor *descriptor);

/* As the elements are named. All but the last two also serve arrays. */
typedef enum efg_variable_type {
    EFG_VARIABLE_BOOL,
    EFG_VARIABLE_INT,
    EFG_VARIABLE_FLOAT,
    EFG_VARIABLE_FLOAT2,
    EFG_VARIABLE_FLOAT3,
    EFG_VARIABLE_FLOAT4,
    EFG_VARIABLE_MATRIX,
    EFG_VARIABLE_TEXTURE,
    EFG_VARIABLE_STRING
} efg_variable_type;

typedef struct efg_variable {
    efg_variable_type type;
    const char *name;      /* a parameter's name or path; null if it is found by its semantic */
    const char *semantic;  /* null if none. Beside a name, it asks that the parameter be fed as if it had it. */
    const double *numbers; /* of its value, if it has one; a matrix's row by row */
    int number_count;
    const char *text; /* a texture's path or a string's value; null if none */
} efg_variable;

typedef struct efg_descriptor_info {
    const char *effect_path;
    const char *technique;      /* null if none */
    const char *const *defines; /* as in efg_load_options */
    const efg_variable *variables;
    int define_count, variable_count;
} efg_descriptor_info;

/* What it gives lasts until the descriptor is changed or freed. */
efg_descriptor_info efg_describe_descriptor(const efg_descriptor *descriptor);

/* ---- Using ---- */

/* Loads the effect with the descriptor's macros, over which the options' own win, and checks the descriptor against
 * it. A wrong name, type or technique is an error that lists the near matches. Null on failure. */
efg_effect *efg_descriptor_load_effect(const efg_descriptor *descriptor, const efg_load_options *options, efg_log *log);

/* The parameter that a variable stands for; 0 if the effect has none. */
efg_param efg_variable_param(const efg_variable *variable, const efg_effect *effect);

/* The semantic to feed a parameter by: the one that the descriptor gives it, else its own, else null. The descriptor
 * may be null. */
const char *efg_descriptor_semantic(const efg_descriptor *descriptor, const efg_effect *effect, efg_param param);

/* Sets the technique and each number and string that has a value. For each texture that has a file it calls
 * `set_texture`, which may be null, and which is to load that file and set it. The descriptor is first checked against
 * the instance's effect, and if that fails nothing is set. */
bool efg_descriptor_apply(const efg_descriptor *descriptor, efg_instance *instance,
                          void (*set_texture)(void *user, efg_param param, const char *path), void *user, efg_log *log);

/* ---- Changing and writing. A call that fails changes nothing. ---- */

typedef struct efg_capture_options {
    /* Whether to take a parameter, or a member of one; say no to what the engine feeds. Null takes all. */
    bool (*wants)(void *user, efg_param param);
    /* The file of a texture parameter, or null if it has none. Without this function, textures stay as they are. */
    const char *(*texture_path)(void *user, efg_param param);
    void *user;
    bool defaults_too; /* also add the parameters that have their default value */
} efg_capture_options;

/* Takes the instance's technique, brings the values of the variables up to date, and adds a variable for each other
 * parameter whose value is not its default. Numbers read back exactly. */
bool efg_descriptor_capture(efg_descriptor *descriptor, const efg_instance *instance,
                            const efg_capture_options *options, efg_log *log);

/* Replaces the macros. Each is "NAME" or "NAME=TEXT". */
bool efg_descriptor_set_defines(efg_descriptor *descriptor, const char *const *defines, int count, efg_log *log);

/* The XML for a file at `path`, to which relative names are made to lead from there. Null is where it was read. */
bool efg_descriptor_write(const efg_descriptor *descriptor, const char *path, efg_blob *text, efg_log *log);

/* Writes that to the file, whole or not at all. */
bool efg_descriptor_save(const efg_descriptor *descriptor, const char *path, efg_log *log);

#ifdef __cplusplus
}
#endif

#endif

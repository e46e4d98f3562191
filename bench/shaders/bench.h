/* What the files of bench-shaders share. */
#ifndef BENCH_SHADERS_BENCH_H
#define BENCH_SHADERS_BENCH_H

#include <effigy/instance.h>
#include <epoxy/gl.h>

enum { SIDE = 1024 };

/* ---- props.c ---- */

/* Makes and binds the target, a sphere of radius 1, and a texture of each kind. */
void props_create(void);

/* Gives the camera and a light to whichever parameters have the names that the examples use. */
void props_set_values(efg_instance *instance);

/* A vertex array that feeds the sphere to a program, whose attributes are named as in Effigy's GLSL. */
GLuint props_connect(GLuint program);

/* The unit that has a texture of this kind. */
GLint props_unit(bool is_cube);

void props_draw(int layers);

/* ---- programs.c: each gives a program whose uniforms have the instance's values, or says why not and gives 0 ---- */

GLuint program_from_effect(efg_instance *instance, int pass, efg_log *log);

/* The file holds both stages, the first under VERTEX. Its uniforms are named as the effect's parameters. */
GLuint program_by_hand(const efg_instance *instance, const char *path, efg_log *log);

#endif

/* What XNA and FNA make of an effect. FNA loads effects with MojoShader, which takes less than D3DX does. */
#ifndef D3D9_CONTAINER_FNA_H
#define D3D9_CONTAINER_FNA_H

#include "effect/model.h"

/* With the bits of XNA's header. */
typedef enum XnaStateObject { XNA_NO_OBJECT, XNA_BLEND = 1, XNA_DEPTH_STENCIL = 2, XNA_RASTERIZER = 4 } XnaStateObject;

/* The state object that holds a render state. */
XnaStateObject xna_state_object(int state);

/* MojoShader reads the first input of a shader's selection even if it has none, so a constant one is given this
 * parameter. NO_PARAMETER if the effect has none that would do. */
int fna_spare_input(const Effect *effect);

/* Warns of each thing that FNA refuses, when it loads the effect or applies a pass, or that it gets wrong. */
void fna_check(Job *job, const Effect *effect);

#endif

/* Ties constant tables to an effect's parameters, and reads their registers as IR. */
#ifndef D3D9_SHADER_LINK_H
#define D3D9_SHADER_LINK_H

#include "base/names.h"
#include "d3d9/shader/constant_table.h"

typedef struct LinkedName LinkedName;

typedef struct Linker {
    Job *job;
    Effect *effect;
    Allowance allowance;
    Arena *work;      /* for loading one shader */
    int *bound_slots; /* likewise, by parameter: how many some binding has. Zeros in between. */
    Names names;
    LIST(LinkedName) linked; /* by the id of the name */
} Linker;

/* Make it once the effect has its parameters. It lasts as long as the allowance's job. */
Linker *linker_create(Effect *effect, Allowance allowance);

/* NO_PARAMETER if the effect has none of that name. */
int linker_find_parameter(const Linker *linker, const char *name, size_t length);

/* Sets each constant's `parameter`; the job fails if there is none of its name, or the two differ in kind.
 *
 * An fx_2_0 binary records a matrix's layout in its constant tables alone. So the first table that names a parameter
 * settles it: the parameter's type is replaced by one with that layout, and with the same components. */
void linker_link(Linker *linker, ConstantTable *table);

/* A program may set a constant by its number if the source gave that, or if the shader stands alone. In an effect only
 * floats are kept: fxc refuses a request for a bool or an int that lacks one of the sets which it chooses to use. */
void linker_keep_registers(Linker *linker, const ConstantTable *table, Profile profile, bool alone);

/* Adds a parameter to the effect for each constant whose name it lacks; one that it has keeps its layout. The table
 * must be in the job's result. */
void linker_add_parameters(Linker *linker, const ConstantTable *table);

/* ---- Reading ---- */

/* The registers of a linked table, for one shader or preshader that is being lifted. */
typedef struct ConstantSource {
    IrBuilder *builder;
    const Effect *effect;
    RegisterOrder order;
} ConstantSource;

ConstantSource constant_source(IrBuilder *builder, const Effect *effect, const ConstantTable *table);

/* For a read at a run-time offset that is not of one parameter's slots, and so has to choose among registers. */
static inline void spend_on_choices(IrBuilder *builder, int registers)
{
    enum { STEPS_PER_REGISTER = 16 };
    job_spend(builder->job, (uint64_t)registers * STEPS_PER_REGISTER, builder->pos);
}

/* The four lanes of a register, as reads of its parameter; no lanes if the table names none there. `offset` is a whole
 * number of registers to add at run time, or no lane. */
IrVec constant_read(ConstantSource *source, RegisterSet set, int index, IrLane offset);

#endif

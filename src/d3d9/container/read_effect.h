/* The reader of a bare fx_2_0 binary: first its structure, then the resources that complete its states. */
#ifndef D3D9_CONTAINER_READ_EFFECT_H
#define D3D9_CONTAINER_READ_EFFECT_H

#include "d3d9/container/format.h"
#include "d3d9/shader/allowance.h"

/* The effect points into the bytes, which must last as long as it does. */
Effect *effect_read(Reader file);

/* What an object's id stands for: an object of a parameter or annotation, or else the value of a state. */
typedef struct IdOwner {
    bool is_object;
    int object;
    Assignment *assignment;
} IdOwner;

typedef struct EffectReader {
    Job *job;
    Effect *effect;
    Reader file, heap;
    Allowance allowance;
    IdOwner *owners; /* by id */
    uint32_t id_count;
} EffectReader;

/* Reads the rest of the file: the contents of objects, then the resources. */
void read_resources(EffectReader *reader);

/* Whether an object of this type can be the value of the state. */
bool state_accepts(int state, efg_type type);

#endif

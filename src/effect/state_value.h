/* The value that an assignment has for an instance. */
#ifndef EFFECT_STATE_VALUE_H
#define EFFECT_STATE_VALUE_H

#include "effect/instance.h"

/* The most numbers that a state takes: all the float registers of a stage. */
enum { MAX_STATE_NUMBERS = 1024 };

typedef struct StateNumbers {
    const Type *type;
    int count;
    double at[MAX_STATE_NUMBERS]; /* components */
} StateNumbers;

/* What the evaluator reads for a parameter's slot; zeros for any other instruction. */
void instance_read_slot(const efg_instance *instance, const IrInstr *instr, int slot, double lanes[4]);

/* The value must be of numbers. `workspace` is as large as an instance's. */
void state_numbers(const efg_instance *instance, double *workspace, const StateValue *value, StateNumbers *numbers);

/* The 32 bits that a state of one number is set to. */
uint32_t state_word(const efg_instance *instance, double *workspace, const Assignment *assignment);

/* Finds the object that a value is or chooses, which may be NO_OBJECT. False if it chooses one outside its array. */
bool state_object(const efg_instance *instance, double *workspace, const StateValue *value, int *object);

/* How a shader constant state spreads each element of its value: over so many registers, and lanes of each. */
typedef struct RegisterShape {
    int registers, lanes;
} RegisterShape;

RegisterShape state_register_shape(int state, const Type *type);

typedef struct RegisterRange {
    int first, count;
} RegisterRange;

/* The registers that a shader constant state sets, as far as they exist. */
RegisterRange state_registers(const Effect *effect, const Assignment *assignment);

/* Calls `test` with each parameter that a value is computed or taken from, until that returns true. */
bool state_reads_any(const StateValue *value, bool (*test)(const void *data, int parameter), const void *data);

#endif

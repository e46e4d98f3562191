#include "d3d9/container/fna.h"

#include "d3d9/container/codes.h"
#include "d3d9/container/preshader_code.h"
#include "d3d9/shader/lift.h"
#include "effect/states.h"

XnaStateObject xna_state_object(int state)
{
    switch (state) {
    case STATE_ALPHABLENDENABLE:
    case STATE_SEPARATEALPHABLENDENABLE:
    case STATE_SRCBLEND:
    case STATE_DESTBLEND:
    case STATE_BLENDOP:
    case STATE_SRCBLENDALPHA:
    case STATE_DESTBLENDALPHA:
    case STATE_BLENDOPALPHA:
    case STATE_BLENDFACTOR:
    case STATE_MULTISAMPLEMASK:
        return XNA_BLEND;
    case STATE_ZENABLE:
    case STATE_ZWRITEENABLE:
    case STATE_ZFUNC:
        return XNA_DEPTH_STENCIL;
    case STATE_CULLMODE:
    case STATE_FILLMODE:
    case STATE_SCISSORTESTENABLE:
    case STATE_MULTISAMPLEANTIALIAS:
    case STATE_DEPTHBIAS:
    case STATE_SLOPESCALEDEPTHBIAS:
        return XNA_RASTERIZER;
    default:
        return STATE_INFO[state].takes == TAKES_COLORWRITE     ? XNA_BLEND
               : strstr(STATE_INFO[state].spelling, "Stencil") ? XNA_DEPTH_STENCIL
                                                               : XNA_NO_OBJECT;
    }
}

int fna_spare_input(const Effect *effect)
{
    int smallest = NO_PARAMETER;
    for (int i = 0; i < effect->parameters.count; i++) {
        const Type *type = effect->parameters.items[i].type;
        if (type_is_numeric(type) && type->slots == 1)
            return i;
        if (type_is_numeric(type) &&
            (smallest == NO_PARAMETER || type->slots < effect->parameters.items[smallest].type->slots))
            smallest = i;
    }
    return smallest;
}

static bool has_state(int state, bool in_sampler)
{
    if (in_sampler)
        return state == STATE_TEXTURE ||
               (state >= STATE_ADDRESSU && state <= STATE_MAXANISOTROPY && state != STATE_BORDERCOLOR);
    return xna_state_object(state) || STATE_INFO[state].group == EFG_GROUP_SHADER || state == STATE_SAMPLER;
}

typedef struct Checker {
    Job *job;
    const Effect *effect;
    bool has_spare_input;
} Checker;

/* `sampler` is the parameter that the states belong to, or NO_PARAMETER for those of a pass. */
static void check_states(const Checker *checker, const Assignments *states, int sampler)
{
    const Effect *effect = checker->effect;
    for (int i = 0; i < states->count; i++) {
        const Assignment *assignment = &states->items[i];
        const StateValue *value = &assignment->value;
        const char *name = STATE_INFO[assignment->state].spelling, *fault = NULL;
        bool is_object = value->kind == VALUE_OBJECT && value->object != NO_OBJECT;
        int named = is_object ? effect->objects.items[value->object].parameter : NO_PARAMETER;
        if (!has_state(assignment->state, sampler != NO_PARAMETER))
            fault = "FNA has no such state, and throws when the pass is applied";
        else if (value->kind == VALUE_PARAMETER || value->kind == VALUE_EXPRESSION)
            fault = "FNA does not compute states from parameters, and sets 0";
        else if (named != NO_PARAMETER && is_shader_type(state_type(assignment->state)) &&
                 (!effect->parameters.items[named].type->elements || !checker->has_spare_input))
            fault = "FNA's loader refuses a shader given by name; write it here, or let a parameter choose it from an "
                    "array";
        else if (sampler != NO_PARAMETER && named > sampler)
            fault = "FNA's loader needs a texture to be declared before the sampler that names it";
        if (fault)
            job_warning(checker->job, assignment->pos, CODE_FNA_REFUSES, "%s: %s", name, fault);
    }
}

static void check_parameter(const Checker *checker, int index)
{
    const Effect *effect = checker->effect;
    const Parameter *parameter = &effect->parameters.items[index];
    const Type *type = parameter->type;
    const char *fault = NULL;
    for (int i = 0; i < type->member_count; i++)
        if (!type_is_numeric(type->members[i].type))
            fault = "FNA's loader refuses a struct that holds a struct or an object";
    for (int i = 0; i < type->objects; i++) {
        const Object *object = &effect->objects.items[parameter->first_object + i];
        if (is_shader_type(object->type) && !object->shader)
            fault = "FNA's loader refuses a shader parameter that is NULL";
        check_states(checker, &object->states, index);
    }
    if (fault)
        job_warning(checker->job, parameter->pos, CODE_FNA_REFUSES, "'%s': %s", parameter->name, fault);
}

static const char *preshader_fault(Reader code)
{
    Steps steps = steps_open(code);
    for (int i = 0; i < steps.count; i++) {
        Step step;
        steps_next(&steps, &step);
        if (step.dest.bank == BANK_BOOL || step.dest.bank == BANK_INT)
            return "a preshader that sets a bool or int register";
        if (step.op == STEP_DOT_ANY)
            return "a preshader that uses d3ds_dotswiz";
    }
    return NULL;
}

static bool indexes_constants(const BytecodeProgram *program)
{
    for (int i = 0; i < program->instructions.count; i++) {
        const Instruction *instruction = &program->instructions.items[i];
        for (int source = 0; source < OPCODE_INFO[instruction->opcode].sources; source++)
            if (instruction->sources[source].kind == REG_CONST && instruction->sources[source].relative)
                return true;
    }
    return false;
}

/* Only assembly and binaries can have these faults. */
static void check_tokens(Job *job, Arena *work, const Shader *shader)
{
    arena_reset(work);
    BytecodeProgram program = shader_program(job, work, shader);
    const Comment *preshader = program_find_comment(&program, COMMENT_PRESHADER);
    const char *fault = preshader ? preshader_fault(comment_reader(job, preshader, "the preshader")) : NULL;
    if (!program_find_comment(&program, COMMENT_CONSTANT_TABLE) && indexes_constants(&program))
        fault = "a shader that indexes its constants and has no constant table";
    if (fault)
        job_warning(job, shader->pos, CODE_FNA_REFUSES, "FNA's loader refuses %s", fault);
}

void fna_check(Job *job, const Effect *effect)
{
    Checker checker = {job, effect, fna_spare_input(effect) != NO_PARAMETER};
    Arena *work = job_new_arena(job);
    for (int i = 0; i < effect->parameters.count; i++)
        check_parameter(&checker, i);
    for (int t = 0; t < effect->techniques.count; t++)
        for (int p = 0; p < effect->techniques.items[t].passes.count; p++)
            check_states(&checker, &effect->techniques.items[t].passes.items[p].states, NO_PARAMETER);
    for (int i = 0; i < effect->shaders.count; i++)
        if (effect->shaders.items[i]->tokens)
            check_tokens(job, work, effect->shaders.items[i]);
}

/* The validator's one pass, with control flow and the limits. The other rules are in validate_*.c. */
#include "d3d9/shader/disassemble.h"
#include "d3d9/shader/validator.h"

#include <stdarg.h>
#include <stdio.h>

enum { LONGEST_VERDICT = 256 };

void validator_refuse(Validator *validator, const char *format, ...)
{
    if (validator->verdict.kind != VERDICT_VALID)
        return;
    char *text = arena_take(validator->arena, LONGEST_VERDICT);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(text, LONGEST_VERDICT, format, arguments);
    va_end(arguments);
    const Instruction *instruction = validator->instruction;
    validator->verdict.kind = VERDICT_ILLEGAL;
    validator->verdict.text = text;
    if (instruction) {
        validator->verdict.instruction = (int)(instruction - validator->program->instructions.items);
        validator->verdict.pos = instruction->pos;
    }
}

const char *validator_register(Validator *validator, RegisterKind kind, int index)
{
    Buffer name = {.arena = validator->arena};
    register_list(&name, kind, index);
    return buffer_string(&name);
}

/* ---- Control flow ---- */

static bool is_dynamic(const Instruction *instruction)
{
    Opcode opcode = instruction->opcode;
    return opcode == OP_IFC || opcode == OP_BREAKC || instruction->sources[opcode == OP_CALLNZ].kind == REG_PREDICATE;
}

/* Whether some pixels can leave the loop that starts here before others do. */
static bool loop_varies(const Instruction *start)
{
    int loops = 1, ifs = 0, dynamic_from = 0;
    for (const Instruction *instruction = start + 1; loops > 0; instruction++) {
        Opcode opcode = instruction->opcode;
        loops += (opcode == OP_LOOP || opcode == OP_REP) - (opcode == OP_ENDLOOP || opcode == OP_ENDREP);
        if (opcode == OP_IF || opcode == OP_IFC) {
            ifs++;
            if (!dynamic_from && is_dynamic(instruction))
                dynamic_from = ifs;
        } else if (opcode == OP_ENDIF && dynamic_from == ifs--) {
            dynamic_from = 0;
        } else if (loops == 1 && (opcode == OP_BREAKC || opcode == OP_BREAKP || (opcode == OP_BREAK && dynamic_from))) {
            return true;
        }
    }
    return false;
}

static void deepen(Nesting *worst, const Nesting *nesting)
{
    worst->static_depth = MAX(worst->static_depth, nesting->static_depth);
    worst->dynamic_depth = MAX(worst->dynamic_depth, nesting->dynamic_depth);
    worst->loop_depth = MAX(worst->loop_depth, nesting->loop_depth);
    worst->call_depth = MAX(worst->call_depth, nesting->call_depth);
    worst->varying |= nesting->varying;
}

static void note_call(Validator *validator, Nesting inside)
{
    int label = validator->instruction->sources[0].index;
    while (validator->callers.count <= label)
        LIST_PUSH(validator->arena, validator->callers, (Nesting){0});
    Nesting *callers = &validator->callers.items[label];
    callers->has_counter = inside.has_counter && (callers->has_counter || !callers->call_depth);
    deepen(callers, &inside);
}

/* The nesting of what the current instruction governs. */
static Nesting nesting_inside(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    Nesting inside = validator->nesting;
    bool dynamic = is_dynamic(instruction), loops = opcode == OP_LOOP || opcode == OP_REP;
    inside.dynamic_depth += dynamic;
    inside.static_depth += opcode == OP_IF && !dynamic;
    inside.loop_depth += loops;
    inside.call_depth += opcode == OP_CALL || opcode == OP_CALLNZ;
    inside.varying |= dynamic || (loops && loop_varies(instruction));
    inside.has_counter |= opcode == OP_LOOP;
    deepen(&validator->needs.nesting, &inside);
    validator->needs.static_flow_count += !dynamic;
    return inside;
}

static void validate_flow(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    switch (instruction->opcode) {
    case OP_IF:
    case OP_IFC:
    case OP_LOOP:
    case OP_REP:
        validator->outer[validator->depth++] = validator->nesting;
        validator->nesting = nesting_inside(validator);
        break;
    case OP_ELSE:
        validator->needs.static_flow_count +=
            validator->nesting.static_depth > validator->outer[validator->depth - 1].static_depth;
        break;
    case OP_ENDIF:
    case OP_ENDLOOP:
    case OP_ENDREP:
        validator->nesting = validator->outer[--validator->depth];
        break;
    case OP_BREAKC:
        nesting_inside(validator);
        break;
    case OP_CALL:
    case OP_CALLNZ:
        note_call(validator, nesting_inside(validator));
        break;
    case OP_LABEL:
        if (instruction->sources[0].index < validator->callers.count)
            validator->nesting = validator->callers.items[instruction->sources[0].index];
        else
            validator->nesting = (Nesting){0};
        break;
    default:
        break;
    }
}

static void validate_gradient(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    REQUIRE(validator, validator->limits->gradients || (opcode != OP_DSX && opcode != OP_DSY && opcode != OP_TEXLDD),
            "%s has no %s", PROFILE_INFO[validator->profile].spelling, validator_opcode(validator));
    if (opcode_is(opcode, OPCODE_GRADIENT) && instruction->sources[0].kind == REG_TEMP)
        REQUIRE(
            validator, !validator->nesting.varying && !instruction->predicate.kind,
            "%s needs the gradient of a temporary register, so it cannot stand in flow control that varies by pixel",
            validator_opcode(validator));
}

/* ---- Limits ---- */

static void check_limit(Validator *validator, int count, int limit, const char *what)
{
    if (count > limit && validator->verdict.kind == VERDICT_VALID)
        validator->verdict = (Verdict){VERDICT_OVER_LIMIT, what, count, limit, -1, validator->program->pos};
}

static void check_limits(Validator *validator)
{
    const Limits *limits = validator->limits;
    const Needs *needs = &validator->needs;
    if (limits->arithmetic_slots < limits->slots) {
        check_limit(validator, needs->arithmetic_slots, limits->arithmetic_slots, "arithmetic instruction slots");
        check_limit(validator, needs->texture_slots, limits->texture_slots, "texture instruction slots");
    }
    check_limit(validator, needs->arithmetic_slots + needs->texture_slots, limits->slots, "instruction slots");
    for (RegisterKind kind = REG_TEMP; kind < REG_KIND_COUNT; kind++)
        check_limit(validator, needs->registers[kind], limits->registers[kind], REGISTER_INFO[kind].plural);
    check_limit(validator, needs->dependent_reads, limits->dependent_reads, "levels of dependent texture reads");
    check_limit(validator, needs->nesting.loop_depth, limits->loop_depth, "levels of nested loops");
    check_limit(validator, needs->nesting.dynamic_depth, limits->dynamic_depth, "levels of dynamic flow control");
    check_limit(validator, needs->nesting.static_depth, limits->static_depth, "levels of static flow control");
    check_limit(validator, needs->nesting.call_depth, limits->call_depth, "levels of nested calls");
    check_limit(validator, needs->static_flow_count, limits->static_flow_count, "static flow control instructions");
}

/* ---- The pass ---- */

static void validate_instruction(Validator *validator)
{
    const Instruction *instruction = validator->instruction;
    Opcode opcode = instruction->opcode;
    if (opcode_is(opcode, OPCODE_DECLARES))
        REQUIRE(validator, !validator->had_code, "%s must come before the first instruction that runs",
                validator_opcode(validator));
    else
        validator->had_code = true;

    if (profile_in(validator->profile, PS_1)) {
        validate_ps_1(validator);
    } else {
        Needs *needs = &validator->needs;
        *(opcode_is(opcode, OPCODE_TEXTURE) ? &needs->texture_slots : &needs->arithmetic_slots) +=
            instruction_slots(instruction, validator->profile);
        validate_operands(validator);
        validate_gradient(validator);
    }
    validate_registers(validator);
    if (opcode_is(opcode, OPCODE_FLOW))
        validate_flow(validator);
}

Verdict program_validate(Arena *arena, const BytecodeProgram *program, const Limits *limits)
{
    Validator validator = {.arena = arena,
                           .program = program,
                           .limits = limits,
                           .profile = program->profile,
                           .verdict = program_check_form(arena, program),
                           .position_output = -1};
    for (int i = 0; i < program->instructions.count && validator.verdict.kind == VERDICT_VALID; i++) {
        validator.instruction = &program->instructions.items[i];
        validate_instruction(&validator);
    }
    validator.instruction = NULL;
    validate_outputs(&validator);
    check_limits(&validator);
    return validator.verdict;
}

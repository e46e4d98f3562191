#include "effect/states.h"

#include "base/names.h"

/* clang-format off */
const StateInfo STATE_INFO[STATE_COUNT] = {
#define RENDER_ROW(name, spelling, number, takes, initial) \
    {spelling, sizeof(spelling) - 1, EFG_GROUP_RENDER, TAKES_##takes, INDEX_NONE, number},
#define STAGE_ROW(name, spelling, number, takes, initial) \
    {spelling, sizeof(spelling) - 1, EFG_GROUP_STAGE, TAKES_##takes, INDEX_STAGE, number},
#define OTHER_ROW(name, spelling, group, number, takes, index) \
    {spelling, sizeof(spelling) - 1, EFG_GROUP_##group, TAKES_##takes, INDEX_##index, number},
#define SAMPLER_ROW(name, spelling, number, takes, initial) \
    {spelling, sizeof(spelling) - 1, EFG_GROUP_SAMPLER, TAKES_##takes, \
     number == EFG_SAMP_DMAPOFFSET ? INDEX_DISPLACEMENT : INDEX_UNIT, number},
    EFG_RENDER_STATES(RENDER_ROW)
    EFG_STAGE_STATES(STAGE_ROW)
    OTHER_STATES(OTHER_ROW)
    EFG_SAMPLER_STATES(SAMPLER_ROW)
    {"Sampler", sizeof "Sampler" - 1, EFG_GROUP_SAMPLER, TAKES_SAMPLER, INDEX_UNIT, 0}
};

typedef struct NamedValue {
    char spelling[28];
    uint8_t takes;
    uint32_t value;
} NamedValue;

#define VALUE_ROW(kind, name, number) {#name, TAKES_##kind, number},
#define VALUE_ROWS(kind) EFG_##kind##_VALUES(VALUE_ROW)
#define SIZE_ROW(size, index) {"TEXCOORDSIZE" #size "_" #index, TAKES_FVF, EFG_FVF_TEXCOORDSIZE(size, index)},
#define SIZE_ROWS(index) SIZE_ROW(1, index) SIZE_ROW(2, index) SIZE_ROW(3, index) SIZE_ROW(4, index)

static const NamedValue NAMED_VALUES[] = {
    VALUE_ROW(BOOL, FALSE, 0) VALUE_ROW(BOOL, TRUE, 1)
    EFG_VALUE_KINDS(VALUE_ROWS)
    SIZE_ROWS(0) SIZE_ROWS(1) SIZE_ROWS(2) SIZE_ROWS(3) SIZE_ROWS(4) SIZE_ROWS(5) SIZE_ROWS(6) SIZE_ROWS(7)
};
/* clang-format on */

int state_named(const char *spelling)
{
    size_t length = strlen(spelling);
    for (int state = STATE_COUNT - 1; state >= 0; state--) /* the commonest come last */
        if (STATE_INFO[state].length == length && same_word(STATE_INFO[state].spelling, spelling))
            return state;
    return NO_STATE;
}

bool state_has_index(int state, int index)
{
    if (index < 0)
        return false;
    switch (STATE_INFO[state].index) {
    case INDEX_NONE:
        return index == 0;
    case INDEX_STAGE:
        return index < EFG_TEXTURE_STAGES;
    case INDEX_UNIT:
        return index < EFG_PIXEL_SAMPLERS ||
               (index >= EFG_DISPLACEMENT_SAMPLER && index < EFG_VERTEX_SAMPLER_0 + EFG_VERTEX_SAMPLERS);
    case INDEX_DISPLACEMENT:
        return index == EFG_DISPLACEMENT_SAMPLER;
    case INDEX_WORLD:
        return index < EFG_WORLD_TRANSFORMS;
    default:
        return true;
    }
}

static const struct {
    efg_type type;
    int components;
} TAKEN[] = {
    [TAKES_FLOAT] = {EFG_TYPE_FLOAT, 1},
    [TAKES_FLOAT3] = {EFG_TYPE_FLOAT, 3},
    [TAKES_FLOAT4] = {EFG_TYPE_FLOAT, 4},
    [TAKES_MATRIX] = {EFG_TYPE_FLOAT, 16},
    [TAKES_FLOAT_REGISTERS] = {EFG_TYPE_FLOAT, 0},
    [TAKES_INT_REGISTERS] = {EFG_TYPE_INT, 0},
    [TAKES_BOOL_REGISTERS] = {EFG_TYPE_BOOL, 0},
    [TAKES_TEXTURE] = {EFG_TYPE_TEXTURE, 0},
    [TAKES_SAMPLER] = {EFG_TYPE_SAMPLER, 0},
    [TAKES_VERTEX_SHADER] = {EFG_TYPE_VERTEX_SHADER, 0},
    [TAKES_PIXEL_SHADER] = {EFG_TYPE_PIXEL_SHADER, 0},
    [TAKES_INT] = {EFG_TYPE_INT, 1},
};

efg_type state_type(int state)
{
    return TAKEN[MIN(STATE_INFO[state].takes, TAKES_INT)].type;
}

int state_components(int state)
{
    return TAKEN[MIN(STATE_INFO[state].takes, TAKES_INT)].components;
}

bool state_value_named(int state, const char *spelling, uint32_t *value)
{
    StateTakes takes = STATE_INFO[state].takes;
    for (const NamedValue *named = NAMED_VALUES; named < NAMED_VALUES + COUNT_OF(NAMED_VALUES); named++)
        if (named->takes == takes && same_word(named->spelling, spelling)) {
            *value = named->value;
            return true;
        }
    return false;
}

static bool is_set_of_flags(StateTakes takes)
{
    return takes == TAKES_WRAP || takes == TAKES_CLIP || takes == TAKES_COLORWRITE || takes == TAKES_TA ||
           takes == TAKES_TCI || takes == TAKES_TTFF || takes == TAKES_FVF;
}

/* The name of the value itself or, among flags, of the largest part of it. */
static const NamedValue *name_for(StateTakes takes, uint32_t value)
{
    const NamedValue *best = NULL;
    for (const NamedValue *named = NAMED_VALUES; named < NAMED_VALUES + COUNT_OF(NAMED_VALUES); named++) {
        bool is_part = is_set_of_flags(takes) && named->value && !(named->value & ~value);
        if (named->takes == takes && (named->value == value || is_part) && (!best || named->value > best->value))
            best = named;
    }
    return best;
}

void state_value_text(Buffer *text, int state, uint32_t value)
{
    StateTakes takes = STATE_INFO[state].takes;
    const NamedValue *named = name_for(takes, value);
    if (!named) {
        buffer_format(text, takes == TAKES_COLOR || value > 0xFFFF ? "0x%08X" : "%u", (unsigned)value);
        return;
    }
    if (value != named->value) {
        state_value_text(text, state, value & ~named->value);
        buffer_text(text, " | ");
    }
    buffer_text(text, named->spelling);
}

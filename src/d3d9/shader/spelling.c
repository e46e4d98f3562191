#include "d3d9/shader/spelling.h"

const ModifierSpelling MODIFIER_SPELLINGS[MODIFIER_COUNT] = {
    {"", ""},    {"-", ""},    {"", "_bias"}, {"-", "_bias"}, {"", "_bx2"}, {"-", "_bx2"}, {"1-", ""},
    {"", "_x2"}, {"-", "_x2"}, {"", "_dz"},   {"", "_dw"},    {"", "_abs"}, {"-", "_abs"}, {"!", ""}};
const char *const COMPARISON_SPELLINGS[] = {"", "_gt", "_eq", "_ge", "_lt", "_ne", "_le"};
const char *const SHIFT_SPELLINGS[] = {"_d8", "_d4", "_d2", "", "_x2", "_x4", "_x8"};
const char *const TEXTURE_KIND_SPELLINGS[] = {"_2d", "_cube", "_volume"};

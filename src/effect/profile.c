#include "effect/profile.h"

#include "base/names.h"

const ProfileInfo PROFILE_INFO[PROFILE_COUNT] = {[PROFILE_NONE] = {.spelling = ""},
#define X(name, spelling, stage, major, minor) [PROFILE_##name] = {spelling, EFG_STAGE_##stage, major, minor},
                                                 PROFILES(X)
#undef X
};

Profile profile_named(const char *spelling)
{
    for (Profile profile = PROFILE_NONE + 1; profile < PROFILE_COUNT; profile++)
        if (same_word(spelling, PROFILE_INFO[profile].spelling))
            return profile;
    return PROFILE_NONE;
}

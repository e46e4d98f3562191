/* Which of an effect's numbers a technique reads, found in one walk. */
#include "effect/state_value.h"
#include "effect/walk.h"
#include "scene/viewer/viewer.h"

static bool mark(const void *marks, int parameter)
{
    ((bool *)marks)[parameter] = true;
    return false;
}

static void mark_state(void *marks, const Assignment *assignment, int index)
{
    (void)index;
    state_reads_any(&assignment->value, mark, marks);
}

static void mark_constants(void *marks, const Shader *shader)
{
    for (int i = 0; i < shader->constants.count; i++)
        mark(marks, shader->constants.items[i].parameter);
}

void mark_parameters_read(const efg_effect *effect, int technique, bool *marks)
{
    const Technique *walked = &effect->techniques.items[technique];
    for (int i = 0; i < walked->passes.count; i++)
        walk_pass(effect, &walked->passes.items[i], &(Walker){mark_state, mark_constants, true, marks});
}

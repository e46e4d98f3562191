/* Uses temporary cells again once they have been read for the last time.
 *
 * Cells that any operand spans are tied into a run, which moves as one and stays within a register. */
#include "d3d9/container/preshader_coder.h"

/* Of a cell as selection numbered it. */
typedef struct Temp {
    bool is_tied; /* to the cell before it */
    int last_step;
    int place; /* its new number plus one; 0 until its run is first written */
} Temp;

typedef struct Packer {
    Temp *temps;
    int busy_until[MAX_PRESHADER_TEMPS]; /* by new number: the last step that needs it, plus one */
    int step;
    bool is_full;
} Packer;

typedef void Visitor(Packer *packer, Cell *cell, int width);

static void visit_temps(Packer *packer, Coder *coder, Visitor *visit)
{
    for (packer->step = 0; packer->step < coder->steps.count; packer->step++) {
        Step *step = &coder->steps.items[packer->step];
        for (int i = 0; i < step->source_count; i++) {
            if (step->sources[i].cell.bank == BANK_TEMP)
                visit(packer, &step->sources[i].cell, step_source_width(step, i));
            if (step->sources[i].index.bank == BANK_TEMP)
                visit(packer, &step->sources[i].index, 1);
        }
        if (step->dest.bank == BANK_TEMP)
            visit(packer, &step->dest, step_spoilt_width(step));
    }
}

static void note_use(Packer *packer, Cell *cell, int width)
{
    for (int i = 0; i < width; i++) {
        packer->temps[cell->offset + i].is_tied |= i > 0;
        packer->temps[cell->offset + i].last_step = packer->step;
    }
}

static bool has_room(const Packer *packer, int place, int width)
{
    for (int i = 0; i < width; i++)
        if (place % 4 + width > 4 || packer->busy_until[place + i] > packer->step)
            return false;
    return true;
}

static void place_run(Packer *packer, Temp *run)
{
    int width = 1, place = 0;
    while (run->is_tied)
        run--;
    while (run[width].is_tied)
        width++;
    while (place < MAX_PRESHADER_TEMPS && !has_room(packer, place, width))
        place++;
    packer->is_full |= place == MAX_PRESHADER_TEMPS;
    for (int i = 0; i < width && !packer->is_full; i++) {
        run[i].place = place + i + 1;
        packer->busy_until[place + i] = run[i].last_step + 1;
    }
}

static void renumber(Packer *packer, Cell *cell, int width)
{
    Temp *temp = &packer->temps[cell->offset];
    (void)width;
    if (!temp->place && !packer->is_full)
        place_run(packer, temp);
    cell->offset = temp->place - 1;
}

bool code_reuse_temps(Coder *coder)
{
    Packer packer = {.temps = NEW_ARRAY(coder->arena, Temp, coder->temp_count + 1)};
    visit_temps(&packer, coder, note_use);
    visit_temps(&packer, coder, renumber);
    return !packer.is_full;
}

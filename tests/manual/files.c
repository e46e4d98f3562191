#include "manual/files.h"

#include "support/program.h"

#include <unistd.h>

int enter_sample_folder(void **state)
{
    (void)state;
    run_program(0, "cp -r '%s'/. '%s/tests/manual/files'/. '%s/examples' . && sh prepare.sh", SAMPLE_FOLDER,
                SOURCE_FOLDER, SOURCE_FOLDER);
    return chdir(scratch_path("."));
}

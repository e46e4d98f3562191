/* The files that the frames go to, none of which may be an input. */
#include "settings.h"

#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

struct OldOutput {
    dev_t device;
    ino_t inode;
    int frame;
};

char *frame_path(const Settings *settings, int frame)
{
    const char *path = settings->output;
    for (const char *sign = file_name_of(path); (sign = strchr(sign, '%')); sign++) {
        int digits = sign[1] == '0' && sign[2] >= '1' && sign[2] <= '9' ? sign[2] - '0' : 0;
        const char *letter = sign + (digits ? 3 : 1);
        if (*letter == 'd')
            return format_text("%.*s%0*d%s", (int)(sign - path), path, digits, frame, letter + 1);
    }
    if (settings->frames == 1 || strcmp(path, "-") == 0)
        return frame == settings->frames - 1 ? format_text("%s", path) : NULL;
    size_t stem = strlen(path) - (*ending_of(path) ? strlen(ending_of(path)) + 1 : 0);
    return format_text("%.*s-%04d%s", (int)stem, path, frame, path + stem);
}

void start_guard(Guard *guard, const Settings *settings)
{
    guard->outputs = allocate((size_t)settings->frames, sizeof *guard->outputs);
    guard->count = 0;
    guard->endangered = NOT_CHOSEN;
    for (int frame = 0; frame < settings->frames && strcmp(settings->output, "-") != 0; frame++) {
        char *path = frame_path(settings, frame);
        struct stat status;
        if (stat(path, &status) == 0 && S_ISREG(status.st_mode))
            guard->outputs[guard->count++] = (OldOutput){status.st_dev, status.st_ino, frame};
        free(path);
    }
}

void note_input(void *user, const char *path)
{
    Guard *guard = user;
    struct stat status;
    if (!guard->count || stat(path, &status) != 0)
        return;
    for (const OldOutput *output = guard->outputs; output < guard->outputs + guard->count; output++)
        if (output->device == status.st_dev && output->inode == status.st_ino)
            guard->endangered = output->frame;
}

void protect_inputs(const Guard *guard, const Arguments *arguments, const Settings *settings)
{
    int frame = guard->endangered;
    if (frame != NOT_CHOSEN)
        refuse_usage(arguments, "the picture would replace the input '%s'; give another name with -o",
                     frame_path(settings, frame));
}

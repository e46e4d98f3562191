/* The search for a take: each is drawn, read back and weighed. */
#ifndef SCENE_VIEWER_SEARCH_H
#define SCENE_VIEWER_SEARCH_H

#include "scene/viewer/viewer.h"

/* The share of the picture that must differ from the background for an effect to count as showing. */
#define LEAST_COVERAGE 0.005F

typedef struct Picture {
    uint8_t *pixels; /* red, green, blue and alpha */
    size_t width, count;
    float background[4]; /* from 0 to 255 */
    int channels;        /* that count */
    float coverage;      /* -1 if it could not be drawn */
} Picture;

typedef struct Search {
    efg_viewer *viewer;
    Take best;
    Picture kept, tried; /* of the best take, and of the last */
    bool is_best_drawn;  /* it is what the viewer's targets hold */
    bool looks_back;     /* it reads what earlier frames leave */
    bool is_stopped;     /* by an error, which is logged */
} Search;

static inline bool is_covered(const Picture *picture, size_t pixel)
{
    bool differs = false;
    for (int i = 0; i < picture->channels; i++)
        differs |= fabsf((float)picture->pixels[4 * pixel + (size_t)i] - picture->background[i]) > 1;
    return differs;
}

/* Draws a take into `tried`, and gives its coverage. */
float try_take(Search *search, Take take);

/* Makes the take that was tried last the best. */
void keep_take(Search *search, Take take);

void try_variations(Search *search);

#endif

/* One row of the parameter panel: a label, a control and a button that resets it. */
#ifndef STUDIO_ROWS_H
#define STUDIO_ROWS_H

#include "controls.h"
#include "studio.h"

typedef struct Row Row;

/* The widget, which has the path for its name, owns the row. A control of CONTROL_TEXT shows any value. */
GtkWidget *row_create(Studio *studio, const char *path, Control control, Row **made);

/* Shows the present value, if the row is in sight. */
void row_refresh(Row *row);

#endif

/* What keeps the importer harmless. */
#ifndef IMPORTER_CONFINE_H
#define IMPORTER_CONFINE_H

/* From here on the process can only compute, and talk over its standard input. */
void confine(void);

#endif

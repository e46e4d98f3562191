/* All of the core library. The renderer is in render.h. */
#ifndef EFFIGY_EFFIGY_H
#define EFFIGY_EFFIGY_H

#include <effigy/bytecode.h>
#include <effigy/effect.h>
#include <effigy/instance.h>

#endif

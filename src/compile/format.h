/* Tells the formats of a file apart by its content. */
#ifndef COMPILE_FORMAT_H
#define COMPILE_FORMAT_H

#include "hlsl/preprocess.h"

typedef enum FileFormat { FORMAT_BINARY, FORMAT_ASSEMBLY, FORMAT_HLSL } FileFormat;

/* Marks the file as text if it is no binary. For assembly, `assembly` gets its tokens. */
FileFormat file_format(Job *job, SourceFile *file, const PreprocessOptions *options, Preprocessed *assembly);

#endif

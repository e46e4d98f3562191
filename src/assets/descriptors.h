/* What a descriptor is inside: its file's text, and what that was read as. A change edits the text and reads it again.
 */
#ifndef ASSETS_DESCRIPTORS_H
#define ASSETS_DESCRIPTORS_H

#include "assets/codes.h"
#include "assets/leaves.h"
#include "assets/xml.h"

#include <effigy/descriptor.h>

enum { VARIABLE_TYPES = EFG_VARIABLE_STRING + 1 };

extern const char *const VARIABLE_TAGS[VARIABLE_TYPES];

typedef struct Contents {
    Xml xml;
    SourceFiles sources;
    const char *effect_path, *technique;
    const XmlElement *macro_list, *variable_list; /* the last of each; null if there is none */
    LIST(const char *) defines;
    LIST(efg_variable) variables;
    LIST(const XmlElement *) macro_elements, variable_elements; /* one for each of those */
} Contents;

struct efg_descriptor {
    Contents contents;
    Arena arena; /* which holds them */
    efg_allocator allocator;
    efg_file_reader disk; /* for working out paths: all of the disk, or none if it was read within folders */
};

/* They lie in the job's result. `mark` is as for xml_read. */
Contents read_contents(Job *job, SourceFile *file, const char *mark);

/* The element that suits a parameter; -1 if none does. */
int variable_type_of(efg_param_info info);

efg_param param_of_variable(const Finder *finder, const efg_variable *variable);
bool variable_suits(const efg_variable *variable, efg_param_info info);

#endif

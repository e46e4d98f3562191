/* Assembly starts with a version, but only once it is preprocessed, and the preprocessor must know beforehand whether
 * `;` starts a comment. So the raw text is looked at first, and HLSL is almost never preprocessed twice. */
#include "compile/format.h"

#include "d3d9/container/read.h"
#include "d3d9/shader/assemble.h"

/* Past the line's end, and past any that a backslash continues. */
static const char *skip_line(const char *text, bool continues)
{
    for (; *text && *text != '\n' && *text != '\r'; text++)
        if (continues && *text == '\\' && (text[1] == '\n' || text[1] == '\r'))
            text += 1 + (text[1] == '\r' && text[2] == '\n');
    return text;
}

/* The first word outside comments and directives; the end of the text if there is none. */
static const char *first_word(const char *text)
{
    while (*text) {
        if (*text == '#' || *text == ';' || (text[0] == '/' && text[1] == '/')) {
            text = skip_line(text, *text == '#');
        } else if (text[0] == '/' && text[1] == '*') {
            const char *end = strstr(text + 2, "*/");
            text = end ? end + 2 : text + strlen(text);
        } else if ((unsigned char)*text <= ' ') {
            text++;
        } else {
            break;
        }
    }
    return text;
}

static bool may_be_assembly(const SourceFile *file)
{
    const char *word = first_word(file->data);
    bool has_stage = starts_with_word(word, "vs") || starts_with_word(word, "ps");
    if (has_stage && (word[2] == '.' || word[2] == '_') && ascii_is_digit(word[3]))
        return true;

    /* A macro or an include may give the version. Then nothing may look like HLSL's blocks or declarations. */
    const char *mark = word + strcspn(word, "=(<;\r\n");
    bool is_declaration = *mark && *mark != '\r' && *mark != '\n' && (*mark != ';' || (unsigned char)mark[-1] > ' ');
    return *word && !is_declaration && !strchr(word, '{');
}

FileFormat file_format(Job *job, SourceFile *file, const PreprocessOptions *options, Preprocessed *assembly)
{
    if (!file->is_text && is_binary(file))
        return FORMAT_BINARY;
    if (!file->is_text)
        source_use_as_text(job, file);
    if (!may_be_assembly(file))
        return FORMAT_HLSL;

    PreprocessOptions as_assembly = *options;
    as_assembly.is_assembly = true;
    Names *names = NEW(&job->scratch, Names);
    names->arena = &job->scratch;
    *assembly = preprocess(job, names, file, &as_assembly);
    return is_assembly(assembly->tokens, assembly->count) ? FORMAT_ASSEMBLY : FORMAT_HLSL;
}

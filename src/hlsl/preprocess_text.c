/* Preprocessed tokens as text again. */
#include "hlsl/preprocessor.h"

enum {
    MOST_BLANK_LINES = 8,
    STEPS_PER_TOKEN = 12,
    STEPS_PER_LINE_MARK = 64,
    PACKING_FLAGS = TOKEN_ROW_MAJOR | TOKEN_COLUMN_MAJOR
};

typedef struct Writer {
    Job *job;
    Buffer *text;
    LineCursor *cursors; /* one for each of the job's files */
    LineMark place;      /* of the line that is being written */
    Names names;
    Buffer pair;
} Writer;

const char *warning_action_name(WarningAction action)
{
    static const char *const NAMES[] = {[WARNING_DEFAULT] = "default",
                                        [WARNING_DISABLE] = "disable",
                                        [WARNING_ONCE] = "once",
                                        [WARNING_ERROR] = "error"};
    return NAMES[action];
}

static void write_pragmas(const Preprocessed *source, Buffer *text)
{
    for (int i = 0; i < source->warnings.count; i++)
        buffer_format(text, "#pragma warning(%s: %d)\n", warning_action_name(source->warnings.items[i].action),
                      source->warnings.items[i].code);
    for (int i = 0; i < source->defs.count; i++) {
        const DefPragma *def = &source->defs.items[i];
        buffer_format(text, "#pragma def(%s, %s", def->profile->text, def->register_name->text);
        for (int lane = 0; lane < COUNT_OF(def->values); lane++) {
            buffer_text(text, ", ");
            buffer_float(text, def->values[lane]);
        }
        buffer_text(text, ")\n");
    }
}

static void end_line(Buffer *text)
{
    if (text->size && text->data[text->size - 1] != '\n')
        buffer_char(text, '\n');
}

static LineCursor *cursor_for(const Writer *writer, SourcePos pos)
{
    const SourceFiles *files = &writer->job->sources;
    int index = 0;
    for (int end = files->count; end - index > 1;) {
        int middle = (index + end) / 2;
        *(files->items[middle]->start > pos ? &end : &index) = middle;
    }
    writer->cursors[index].file = files->items[index];
    return &writer->cursors[index];
}

/* Starts the line that a token belongs on, with the indentation that it had. */
static void move_to(Writer *writer, SourcePos pos)
{
    LineCursor *cursor = cursor_for(writer, pos);
    LineMark place = line_cursor_move(cursor, pos);
    int distance = place.line - writer->place.line;
    if (place.name == writer->place.name && distance > 0 && distance <= MOST_BLANK_LINES) {
        while (distance--)
            buffer_char(writer->text, '\n');
    } else {
        end_line(writer->text);
        job_spend(writer->job, STEPS_PER_LINE_MARK + 2 * strlen(place.name), pos);
        buffer_format(writer->text, "#line %d \"", place.line);
        for (const char *at = place.name; *at; at++)
            buffer_bytes(writer->text, *at == '"' || *at == '\n' ? "?" : at, 1);
        buffer_text(writer->text, "\"\n");
    }
    writer->place = place;
    const char *token = cursor->file->data + (pos - cursor->file->start), *indent = token;
    while (indent > cursor->file->data && (indent[-1] == ' ' || indent[-1] == '\t'))
        indent--;
    buffer_bytes(writer->text, indent, (size_t)(token - indent));
}

/* Whether the two would be read as other tokens if nothing stood between them. */
static bool would_merge(Writer *writer, const Token *left, const Token *right)
{
    Buffer *pair = &writer->pair;
    pair->size = 0;
    buffer_text(pair, token_spelling(left));
    size_t length = pair->size;
    if (right->pos == left->pos + length && !((left->flags | right->flags) & TOKEN_FROM_MACRO))
        return false;
    if (left->kind == TOKEN_SLASH)
        return true;
    buffer_text(pair, token_spelling(right));
    Lexer lexer = lexer_of_text(writer->job, &writer->names, buffer_string(pair), pair->size, 0);
    lexer_next(&lexer);
    return lexer_pos(&lexer) != length;
}

static void write_packing(Writer *writer, int flags)
{
    end_line(writer->text);
    buffer_format(writer->text, "#pragma pack_matrix(%s)\n",
                  flags & TOKEN_ROW_MAJOR      ? "row_major"
                  : flags & TOKEN_COLUMN_MAJOR ? "column_major"
                                               : "");
    writer->place.name = NULL;
}

void preprocessed_text(Job *job, const Preprocessed *source, Buffer *text)
{
    Writer writer = {.job = job,
                     .text = text,
                     .cursors = NEW_ARRAY(&job->scratch, LineCursor, job->sources.count),
                     .names = {.arena = &job->scratch},
                     .pair = {.arena = &job->scratch}};
    write_pragmas(source, text);
    for (int i = 0; i < source->count; i++) {
        const Token *token = &source->tokens[i];
        job_spend(job, STEPS_PER_TOKEN, token->pos);
        if ((token->flags ^ (i ? token[-1].flags : 0)) & PACKING_FLAGS)
            write_packing(&writer, token->flags);
        if (!writer.place.name || (token->flags & TOKEN_STARTS_LINE))
            move_to(&writer, token->pos);
        else if ((token->flags & TOKEN_AFTER_SPACE) || would_merge(&writer, token - 1, token))
            buffer_char(text, ' ');
        buffer_text(text, token_spelling(token));
    }
    end_line(text);
}

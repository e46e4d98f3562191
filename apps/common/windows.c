/* On Windows a program starts here, so that its `main` gets arguments in UTF-8, and what it prints shows as UTF-8. */
#include <stdio.h>

#ifdef _WIN32
#include <stdlib.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

int main(int count, char **words);
int wmain(int count, wchar_t **wide_words);

static UINT old_code_page;

/* The console outlasts the program. */
static void restore_code_page(void)
{
    fflush(NULL);
    SetConsoleOutputCP(old_code_page);
}

static char *to_utf8(const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = malloc((size_t)size);
    return text && WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL) ? text : NULL;
}

int wmain(int count, wchar_t **wide_words)
{
    char **words = calloc((size_t)count + 1, sizeof *words);
    for (int i = 0; i < count; i++) {
        if (!words || !(words[i] = to_utf8(wide_words[i]))) {
            fputs("effigy: error: out of memory\n", stderr);
            return EXIT_FAILURE;
        }
    }
    old_code_page = GetConsoleOutputCP();
    if (SetConsoleOutputCP(CP_UTF8))
        atexit(restore_code_page);
    return main(count, words);
}
#endif

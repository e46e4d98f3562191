#include "common/disk.h"

#ifdef _WIN32
#define WIN32_LEAN_AND_MEAN
#include <windows.h>

enum { LONGEST_PATH = 4096 };

static bool describe(const char *path, BY_HANDLE_FILE_INFORMATION *status)
{
    wchar_t wide[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide, LONGEST_PATH))
        return false;
    HANDLE file = CreateFileW(wide, 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    bool described = GetFileType(file) == FILE_TYPE_DISK && GetFileInformationByHandle(file, status);
    CloseHandle(file);
    return described;
}

bool path_exists(const char *path)
{
    return describe(path, &(BY_HANDLE_FILE_INFORMATION){0});
}

bool same_file(const char *a, const char *b)
{
    BY_HANDLE_FILE_INFORMATION first, second;
    return describe(a, &first) && describe(b, &second) && first.dwVolumeSerialNumber == second.dwVolumeSerialNumber &&
           first.nFileIndexHigh == second.nFileIndexHigh && first.nFileIndexLow == second.nFileIndexLow;
}
#else
#include <sys/stat.h>

bool path_exists(const char *path)
{
    return stat(path, &(struct stat){0}) == 0;
}

bool same_file(const char *a, const char *b)
{
    struct stat first, second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && S_ISREG(first.st_mode) && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}
#endif

/* system.h for Windows, whose paths are UTF-16. */
#include "base/system.h"

#ifdef _WIN32
#include "base/arena.h"
#include "base/stream.h"

#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#define LONG_PREFIX L"\\\\?\\"
#define DEVICE_PREFIX L"\\\\.\\"

enum { PREFIX_LENGTH = 4, SHARE_ALL = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, LARGEST_PIECE = 1 << 30 };

static bool fail_as_windows_did(void)
{
    switch (GetLastError()) {
    case ERROR_FILE_NOT_FOUND:
    case ERROR_PATH_NOT_FOUND:
    case ERROR_INVALID_NAME:
    case ERROR_INVALID_DRIVE:
    case ERROR_BAD_NETPATH:
        return fail_with(ENOENT);
    case ERROR_ACCESS_DENIED:
    case ERROR_SHARING_VIOLATION:
    case ERROR_WRITE_PROTECT:
        return fail_with(EACCES);
    case ERROR_DISK_FULL:
    case ERROR_HANDLE_DISK_FULL:
        return fail_with(ENOSPC);
    case ERROR_NO_UNICODE_TRANSLATION:
        return fail_with(EILSEQ);
    case ERROR_INSUFFICIENT_BUFFER:
    case ERROR_FILENAME_EXCED_RANGE:
        return fail_with(ENAMETOOLONG);
    default:
        return fail_with(EIO);
    }
}

/* ---- Paths ---- */

/* In full, and marked as long if it is. A device, such as NUL, comes out with DEVICE_PREFIX. */
static bool to_wide(const char *path, wchar_t wide[LONGEST_PATH])
{
    wchar_t given[LONGEST_PATH];
    if (!MultiByteToWideChar(CP_UTF8, MB_ERR_INVALID_CHARS, path, -1, given, LONGEST_PATH))
        return fail_as_windows_did();
    DWORD length = GetFullPathNameW(given, LONGEST_PATH - PREFIX_LENGTH, wide, NULL);
    if (!length || length >= LONGEST_PATH - PREFIX_LENGTH)
        return fail_with(length ? ENAMETOOLONG : ENOENT);
    if (length >= MAX_PATH && wide[1] == L':') {
        wmemmove(wide + PREFIX_LENGTH, wide, length + 1);
        wmemcpy(wide, LONG_PREFIX, PREFIX_LENGTH);
    }
    return true;
}

static bool from_wide(wchar_t *wide, char path[LONGEST_PATH])
{
    if (wcsncmp(wide, LONG_PREFIX, PREFIX_LENGTH) == 0) {
        wide += PREFIX_LENGTH;
        if (wcsncmp(wide, L"UNC\\", 4) == 0) /* \\?\UNC\server is \\server */
            *(wide += 2) = L'\\';
    }
    if (!WideCharToMultiByte(CP_UTF8, 0, wide, -1, path, LONGEST_PATH, NULL, NULL))
        return fail_as_windows_did();
    with_slashes(path);
    return true;
}

static bool is_device(const wchar_t *wide)
{
    return wcsncmp(wide, DEVICE_PREFIX, PREFIX_LENGTH) == 0;
}

static bool read_attributes(const char *path, DWORD *attributes)
{
    wchar_t wide[LONGEST_PATH];
    return to_wide(path, wide) &&
           ((*attributes = GetFileAttributesW(wide)) != INVALID_FILE_ATTRIBUTES || fail_as_windows_did());
}

static bool open_handle(const wchar_t *wide, DWORD access, DWORD creation, DWORD flags, HANDLE *file)
{
    *file = CreateFileW(wide, access, SHARE_ALL, NULL, creation, flags, NULL);
    return *file != INVALID_HANDLE_VALUE || fail_as_windows_did();
}

static bool close_after(bool succeeded, HANDLE file)
{
    bool closed = CloseHandle(file);
    return succeeded && (closed || fail_as_windows_did());
}

/* The system itself ignores letter case. */
bool system_find_file(char *path, uint64_t *steps)
{
    DWORD attributes;
    (void)steps;
    return read_attributes(path, &attributes);
}

/* A link is followed to its end, and one that leads nowhere counts as leading away. */
bool system_find_name(char *path, char target[LONGEST_PATH], uint64_t *steps)
{
    DWORD attributes;
    (void)steps;
    *target = 0;
    if (strchr(". ", path[strlen(path) - 1])) /* Windows would drop these, and reach another name */
        return fail_with(ENOENT);
    if (!read_attributes(path, &attributes))
        return false;
    if (!(attributes & FILE_ATTRIBUTE_REPARSE_POINT))
        return true;
    if (!system_real_path(path, target))
        return fail_with(EXDEV);
    if (_stricmp(target, path) == 0) /* no link, but a file in a cloud, say */
        *target = 0;
    return true;
}

bool system_full_path(const char *path, char full[LONGEST_PATH])
{
    wchar_t wide[LONGEST_PATH];
    return to_wide(path, wide) && from_wide(wide, full);
}

bool system_real_path(const char *path, char real[LONGEST_PATH])
{
    wchar_t wide[LONGEST_PATH];
    HANDLE file;
    if (!to_wide(path, wide) || !open_handle(wide, 0, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, &file))
        return false;
    DWORD length = GetFinalPathNameByHandleW(file, wide, LONGEST_PATH, 0);
    return close_after(length && length < LONGEST_PATH ? from_wide(wide, real) : fail_with(ENAMETOOLONG), file);
}

/* ---- Reading ---- */

static bool read_piece(void *file, char *to, size_t room, size_t *got)
{
    DWORD count = 0;
    bool succeeded = ReadFile(file, to, (DWORD)MIN(room, LARGEST_PIECE), &count, NULL);
    *got = count;
    return succeeded || GetLastError() == ERROR_BROKEN_PIPE || fail_as_windows_did();
}

bool system_read_file(const char *path, size_t limit, bool may_be_stream, efg_blob *contents)
{
    wchar_t wide[LONGEST_PATH];
    HANDLE file;
    if (!to_wide(path, wide))
        return false;
    if (!may_be_stream && is_device(wide))
        return fail_with(ENODEV);
    if (!open_handle(wide, GENERIC_READ, OPEN_EXISTING, 0, &file))
        return false;
    LARGE_INTEGER size = {0};
    bool is_regular = GetFileType(file) == FILE_TYPE_DISK && GetFileSizeEx(file, &size);
    bool done = is_regular || may_be_stream
                    ? read_whole(&(Stream){read_piece, file, (uint64_t)size.QuadPart}, limit, contents)
                    : fail_with(ENODEV);
    CloseHandle(file);
    return done;
}

/* ---- Writing ---- */

static bool write_all(HANDLE file, const char *data, size_t size)
{
    for (DWORD written; size; data += written, size -= written)
        if (!WriteFile(file, data, (DWORD)MIN(size, LARGEST_PIECE), &written, NULL))
            return fail_as_windows_did();
    return true;
}

static bool create_beside(const char *path, wchar_t temporary[LONGEST_PATH], HANDLE *file)
{
    for (int attempt = 0; attempt < MAX_TEMPORARY_NAMES; attempt++) {
        char name[LONGEST_PATH];
        if (!name_temporary(name, path, GetCurrentProcessId(), attempt) || !to_wide(name, temporary))
            return false;
        if (open_handle(temporary, GENERIC_WRITE | DELETE, CREATE_NEW, 0, file))
            return true;
        if (GetLastError() != ERROR_FILE_EXISTS && GetFileAttributesW(temporary) == INVALID_FILE_ATTRIBUTES)
            return false;
    }
    return false;
}

static bool mark_for_deletion(HANDLE file, bool marked)
{
    FILE_DISPOSITION_INFO disposition = {marked};
    return SetFileInformationByHandle(file, FileDispositionInfo, &disposition, sizeof disposition);
}

/* Until it is whole, the new file is marked for deletion, so a kill leaves nothing behind. */
static bool replace_file(const char *path, const void *data, size_t size)
{
    wchar_t wide[LONGEST_PATH], temporary[LONGEST_PATH];
    HANDLE file;
    if (!to_wide(path, wide) || !create_beside(path, temporary, &file))
        return false;
    bool is_marked = mark_for_deletion(file, true);
    bool is_whole =
        write_all(file, data, size) && (!is_marked || mark_for_deletion(file, false) || fail_as_windows_did());
    if (close_after(is_whole, file) &&
        (MoveFileExW(temporary, wide, MOVEFILE_REPLACE_EXISTING) || fail_as_windows_did()))
        return true;
    DeleteFileW(temporary);
    return false;
}

bool system_write_file(const char *path, const void *data, size_t size)
{
    wchar_t wide[LONGEST_PATH];
    char target[LONGEST_PATH];
    HANDLE file;
    if (!to_wide(path, wide))
        return false;
    if (is_device(wide)) /* it is written to, not replaced */
        return open_handle(wide, GENERIC_WRITE, OPEN_EXISTING, 0, &file) &&
               close_after(write_all(file, data, size), file);
    return (system_real_path(path, target) || from_wide(wide, target)) && /* a link stays a link */
           replace_file(target, data, size);
}

/* ---- Threads ---- */

struct Mutex {
    SRWLOCK handle;
};

Mutex *mutex_create(const efg_allocator *allocator)
{
    Mutex *mutex = memory_resize(allocator, NULL, sizeof *mutex);
    if (mutex)
        InitializeSRWLock(&mutex->handle);
    return mutex;
}

void mutex_destroy(const efg_allocator *allocator, Mutex *mutex)
{
    memory_free(allocator, mutex);
}

void mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->handle);
}

void mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->handle);
}
#endif

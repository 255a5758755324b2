/* The rig's c++.exe. It hands its arguments to Linux's MinGW compiler, so that the arena runs a bot's build itself.
 *
 * A Windows program cannot wait for a Linux one, except through this call of Wine's. The compiler inherits the folder
 * and no stream, so its messages come back through a file. It is in no Job Object.
 */
#include <stdio.h>
#include <stdlib.h>
#include <windows.h>

typedef LONG(WINAPI *Spawn)(char *const words[], int waits);
typedef char *(*LinuxName)(const wchar_t *path);

/* The shell gets the file for the messages as $0. */
static char *SHELL[] = {"/bin/sh", "-c", "exec x86_64-w64-mingw32-g++-win32 \"$@\" >\"$0\" 2>&1"};
enum { SHELL_COUNT = sizeof SHELL / sizeof *SHELL };

static char *as_utf8(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, bytes, size, NULL, NULL);
    return bytes;
}

static void print_and_remove(const wchar_t *path) {
    FILE *file = _wfopen(path, L"rb");
    for (int byte = fgetc(file); byte != EOF; byte = fgetc(file)) {
        putchar(byte);
    }
    fclose(file);
    DeleteFileW(path);
}

int wmain(int count, wchar_t **arguments) {
    Spawn spawn = (Spawn)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    LinuxName linux_name = (LinuxName)GetProcAddress(GetModuleHandleW(L"kernel32"), "wine_get_unix_file_name");
    wchar_t folder[MAX_PATH];
    wchar_t messages[MAX_PATH];
    GetTempPathW(MAX_PATH, folder);
    GetTempFileNameW(folder, L"cpp", 0, messages);

    char **words = calloc(SHELL_COUNT + count + 1, sizeof *words);
    memcpy(words, SHELL, sizeof SHELL);
    words[SHELL_COUNT] = linux_name(messages);
    for (int i = 1; i < count; i++) {
        words[SHELL_COUNT + i] = as_utf8(arguments[i]);
    }
    LONG status = spawn(words, TRUE);
    print_and_remove(messages);
    return status;
}

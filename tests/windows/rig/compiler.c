/* The rig's c++.exe. It hands its arguments to Linux's MinGW compiler, so that the arena runs a bot's build itself.
 *
 * A Windows program cannot wait for a Linux one, except through this call of Wine's. The compiler inherits the folder
 * and stdout, but it is in no Job Object.
 */
#include <stdlib.h>
#include <windows.h>

typedef LONG(WINAPI *Spawn)(char *const words[], int waits);

static char *START[] = {"/bin/sh", "-c", "exec x86_64-w64-mingw32-g++-win32 \"$@\" 2>&1", "c++"};
enum { START_COUNT = sizeof START / sizeof *START };

static char *as_utf8(const wchar_t *word) {
    int size = WideCharToMultiByte(CP_UTF8, 0, word, -1, NULL, 0, NULL, NULL);
    char *bytes = malloc(size);
    WideCharToMultiByte(CP_UTF8, 0, word, -1, bytes, size, NULL, NULL);
    return bytes;
}

int wmain(int count, wchar_t **arguments) {
    char **words = calloc(START_COUNT + count, sizeof *words);
    memcpy(words, START, sizeof START);
    for (int i = 1; i < count; i++) {
        words[START_COUNT + i - 1] = as_utf8(arguments[i]);
    }
    Spawn spawn = (Spawn)GetProcAddress(GetModuleHandleW(L"ntdll"), "__wine_unix_spawnvp");
    return spawn(words, TRUE);
}

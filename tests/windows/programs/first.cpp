// A bot that plays the first legal action. It has no JSON library, so that it builds in a moment.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static char line[1 << 20];

int main() {
    const char *legal = "\"legal\":[\"";
    while (fgets(line, sizeof line, stdin)) {
        const char *id = strstr(line, "\"id\":");
        const char *action = strstr(line, legal);
        if (strstr(line, "\"type\":\"start\"")) {
            printf("{\"id\":%d,\"reuse\":true}\n", atoi(id + 5));
        } else if (action) {
            action += strlen(legal);
            printf("{\"id\":%d,\"action\":\"%.*s\"}\n", atoi(id + 5), (int)strcspn(action, "\""), action);
        }
        fflush(stdout);
    }
}

/* Answers at once, so that what is measured is the referee. It picks at random, since a bot that always
   takes the first action runs out of cards and is seldom asked. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

int main(void) {
    char *line = NULL, *at;
    size_t room = 0;
    while (getline(&line, &room, stdin) > 0) {
        if (!strncmp(line, "{\"type\":\"start\"", 15)) {
            srand(atoi(strrchr(line, ':') + 1)); /* bot_seed is the last field. */
            printf("{\"id\":%d,\"reuse\":true}\n", atoi(line + 21));
        } else if (!strncmp(line, "{\"type\":\"act\"", 13) && (at = strstr(line, "\"legal\":["))) {
            char *legal[64];
            int count = 0;
            *strchr(at, ']') = 0;
            for (char *action = strtok(at + 9, ","); action && count < 64; action = strtok(NULL, ","))
                legal[count++] = action;
            printf("{\"id\":%d,\"action\":%s}\n", atoi(line + 19), legal[rand() % count]);
        }
        fflush(stdout);
    }
}

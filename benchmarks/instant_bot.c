/* Answers at once, so that what is measured is the referee. It picks at random, since a bot that always
   takes the first action runs out of cards and is seldom asked. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The referee writes these fields first, in this order, so a request is told by how it begins. */
static const char START[] = "{\"type\":\"start\",\"id\":";
static const char ACT[] = "{\"type\":\"act\",\"id\":";
static const char LEGAL[] = "\"legal\":[";

#define MOST_ACTIONS 64

static int begins_with(const char *line, const char *prefix) {
    return strncmp(line, prefix, strlen(prefix)) == 0;
}

static void answer_start(const char *line) {
    int id = atoi(line + strlen(START));
    /* bot_seed is the last field. */
    srand(atoi(strrchr(line, ':') + 1));
    printf("{\"id\":%d,\"reuse\":true}\n", id);
}

static void answer_act(char *line) {
    int id = atoi(line + strlen(ACT));
    char *list = strstr(line, LEGAL);
    if (!list)
        return;
    list += strlen(LEGAL);
    *strchr(list, ']') = '\0';
    /* Each action keeps its quotes. */
    char *actions[MOST_ACTIONS];
    int count = 0;
    for (char *action = strtok(list, ","); action && count < MOST_ACTIONS; action = strtok(NULL, ","))
        actions[count++] = action;
    printf("{\"id\":%d,\"action\":%s}\n", id, actions[rand() % count]);
}

int main(void) {
    char *line = NULL;
    size_t capacity = 0;
    while (getline(&line, &capacity, stdin) > 0) {
        if (begins_with(line, START))
            answer_start(line);
        else if (begins_with(line, ACT))
            answer_act(line);
        fflush(stdout);
    }
}

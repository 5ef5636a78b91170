/* A breadth-first search that reads lines "a b target", and prints the fewest moves or -1.
 * -DREPEAT_COUNT=2 makes it twice as slow, and -DIS_QUADRATIC=1 scans the queue for visited states. */

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

#ifndef REPEAT_COUNT
#define REPEAT_COUNT 1
#endif
#ifndef IS_QUADRATIC
#define IS_QUADRATIC 0
#endif

struct node {
    int x, y, depth;
};

static int min(int one, int other) { return one < other ? one : other; }

static bool contains_state(const struct node *nodes, int count, struct node node) {
    for (int index = 0; index < count; index++)
        if (nodes[index].x == node.x && nodes[index].y == node.y) return true;
    return false;
}

/* Some jug is always empty or full, so a state's index is its position on the rectangle's border. */
static int get_index(int a, int b, struct node node) {
    return node.y == 0 || node.x == a ? node.x + node.y : 2 * (a + b) - node.x - node.y;
}

static int count_moves(int a, int b, int target) {
    struct node *queue = calloc(2 * (a + b) + 1, sizeof *queue);
    bool *is_visited = calloc(2 * (a + b) + 1, sizeof *is_visited);
    int length = 1, result = -1;
    is_visited[0] = true;
    for (int head = 0; head < length && result < 0; head++) {
        int x = queue[head].x, y = queue[head].y, depth = queue[head].depth + 1;
        if (x == target || y == target) result = depth - 1;
        int to_b = min(x, b - y), to_a = min(y, a - x);
        struct node successors[] = {{a, y, depth}, {x, b, depth}, {0, y, depth}, {x, 0, depth},
                                    {x - to_b, y + to_b, depth}, {x + to_a, y - to_a, depth}};
        for (struct node *next = successors; next < successors + 6; next++) {
            bool *flag = &is_visited[get_index(a, b, *next)];
            if (!(IS_QUADRATIC ? contains_state(queue, length, *next) : *flag)) queue[length++] = *next;
            *flag = true;
        }
    }
    free(is_visited);
    free(queue);
    return result;
}

int main(void) {
    int a, b, target;
    while (scanf("%d %d %d", &a, &b, &target) == 3) {
        /* Without volatile, the compiler could drop the repeats. */
        volatile int volatile_target = target, moves = 0;
        for (int repeat = 0; repeat < REPEAT_COUNT; repeat++) moves = count_moves(a, b, volatile_target);
        printf("%d\n", moves);
        fflush(stdout);
    }
}

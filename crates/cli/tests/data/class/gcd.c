/* A right answer to whether the target can be measured in one jug. */
#include <stdio.h>

int main(void) {
    long a, b, target;
    if (scanf("%ld %ld %ld", &a, &b, &target) != 3) return 1;
    int fits = target <= a || target <= b;
    while (b) {
        long rest = a % b;
        a = b;
        b = rest;
    }
    puts(fits && target % a == 0 ? "yes" : "no");
}

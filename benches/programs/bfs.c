// bfs.scratch in C. Lists hold doubles, as Scratch's do.

#include <stdio.h>

static double distance[90001], queue[90001];
static long queued;

static void visit(long cell, double steps) {
    if (distance[cell] == 0) {
        distance[cell] = steps;
        queue[++queued] = cell;
    }
}

int main(void) {
    long seed = 1;
    double result = 0;
    for (int round = 0; round < 100; round++) {
        long cells = 0;
        for (int y = 0; y < 300; y++) {
            for (int x = 0; x < 300; x++) {
                seed = seed * 16807 % 2147483647;
                distance[++cells] = x == 0 || y == 0 || x == 299 || y == 299 || seed % 5 == 0 ? -1 : 0;
            }
        }
        queued = 0;
        visit(45150, 1);
        for (long head = 1; head <= queued; head++) {
            long cell = queue[head];
            double steps = distance[cell] + 1;
            result += steps;
            visit(cell - 1, steps);
            visit(cell + 1, steps);
            visit(cell - 300, steps);
            visit(cell + 300, steps);
        }
    }
    printf("%.0f\n", result);
}

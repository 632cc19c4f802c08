// sieve.scratch in C. Lists hold doubles, as Scratch's do.

#include <stdio.h>

static double is_composite[200001];

int main(void) {
    long result = 0;
    for (int round = 0; round < 100; round++) {
        for (long n = 1; n <= 200000; n++) is_composite[n] = 0;
        for (long n = 2; n <= 200000; n++) {
            if (is_composite[n] != 0) continue;
            result++;
            for (long multiple = n * n; multiple <= 200000; multiple += n) is_composite[multiple] = 1;
        }
    }
    printf("%ld\n", result);
}

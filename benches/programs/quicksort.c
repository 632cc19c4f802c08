// quicksort.scratch in C. Lists hold doubles, as Scratch's do.

#include <stdio.h>

static double numbers[150001];

static void sort(long low, long high) {
    double pivot = numbers[high];
    long edge = low;
    for (long i = low; i < high; i++) {
        double number = numbers[i];
        if (number < pivot) {
            numbers[i] = numbers[edge];
            numbers[edge++] = number;
        }
    }
    numbers[high] = numbers[edge];
    numbers[edge] = pivot;
    if (low < edge - 1) sort(low, edge - 1);
    if (edge + 1 < high) sort(edge + 1, high);
}

int main(void) {
    long seed = 1;
    double result = 0;
    for (int round = 0; round < 12; round++) {
        for (long i = 1; i <= 150000; i++) numbers[i] = seed = seed * 16807 % 2147483647;
        sort(1, 150000);
        result += numbers[75000];
    }
    printf("%.0f\n", result);
}

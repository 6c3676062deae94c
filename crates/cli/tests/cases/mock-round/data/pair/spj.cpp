// Any two positive numbers with the right sum are right, and a pair with a zero earns 40%.
#include <cstdio>
#include <cstdlib>
int main(int, char** arguments) {
    int n, a, b, full = atoi(arguments[4]), score = 0;
    fscanf(fopen(arguments[1], "r"), "%d", &n);
    if (fscanf(fopen(arguments[2], "r"), "%d%d", &a, &b) == 2 && a + b == n)
        score = a > 0 && b > 0 ? full : full * 2 / 5;
    fprintf(fopen(arguments[5], "w"), "%d", score);
    fputs(score == full ? "right" : "not two positive numbers with that sum", fopen(arguments[6], "w"));
}

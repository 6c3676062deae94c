// Usage: gen SEED MOST. The raw words of mt19937 are the same everywhere; its distributions are not.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** arguments) {
    std::mt19937 random(atoi(arguments[1]));
    const int most = atoi(arguments[2]);
    const int count = most / 2 + 1 + random() % (most / 2);
    printf("%d\n", count);
    for (int at = 1; at <= count; at++) printf("%d%c", int(random() % 100 + 1), at < count ? ' ' : '\n');
}

// Usage: gen SEED MOST. The raw words of mt19937 are the same everywhere; its distributions are not.
#include <cstdio>
#include <cstdlib>
#include <random>

int main(int, char** arguments) {
    std::mt19937 random(atoi(arguments[1]));
    const int most = atoi(arguments[2]);
    printf("%d\n", int(random() % most + 1));
}

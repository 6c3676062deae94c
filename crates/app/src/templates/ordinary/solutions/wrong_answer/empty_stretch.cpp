// Wrong: the best sum starts at 0, which stands for an empty stretch.
#include <algorithm>
#include <cstdio>

int main() {
    int count;
    long long value, endingHere = 0, best = 0;
    scanf("%d", &count);
    while (count-- && scanf("%lld", &value) == 1) {
        endingHere = std::max(endingHere, 0LL) + value;
        best = std::max(best, endingHere);
    }
    printf("%lld\n", best);
}

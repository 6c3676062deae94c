// The best stretch that ends here either goes on from the one before, or starts afresh.
#include <algorithm>
#include <climits>
#include <cstdio>

int main() {
    int count;
    long long value, endingHere = 0, best = LLONG_MIN;
    scanf("%d", &count);
    while (count-- && scanf("%lld", &value) == 1) {
        endingHere = std::max(endingHere, 0LL) + value;
        best = std::max(best, endingHere);
    }
    printf("%lld\n", best);
}

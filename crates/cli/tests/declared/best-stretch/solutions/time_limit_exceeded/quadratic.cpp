#include <algorithm>
#include <cstdio>
using Sum = long long;
int n, a[200000];

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    Sum best = a[0], run = 0;
    for (int i = 0; i < n; i++) {
        run = 0;
        for (int j = i; j < n; j++) best = std::max(best, run += a[j]);
    }
    printf("%lld\n", (long long)best);
}

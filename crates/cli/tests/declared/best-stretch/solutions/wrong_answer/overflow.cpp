#include <algorithm>
#include <cstdio>
using Sum = int;
int n, a[200000];

int main() {
    scanf("%d", &n);
    for (int i = 0; i < n; i++) scanf("%d", &a[i]);
    Sum best = a[0], run = 0;
    for (int i = 0; i < n; i++) {
        run = std::max<Sum>(run, 0) + a[i];
        best = std::max(best, run);
    }
    printf("%lld\n", (long long)best);
}

#include <cstdio>
int main() {
    freopen("sum.in", "r", stdin);
    freopen("sum.ans", "w", stdout);
    long long a, b;
    scanf("%lld%lld", &a, &b);
    printf("%lld\n", a + b);
}

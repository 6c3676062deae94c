#include <cstdio>
int main() {
    freopen("mean.in", "r", stdin);
    freopen("mean.out", "w", stdout);
    int a, b;
    scanf("%d%d", &a, &b);
    printf("%f\n", (a + b) / 2.0);
}

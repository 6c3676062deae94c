#include <cstdio>
int main() {
    int a, b;
    scanf("%d%d", &a, &b);
    printf("%.4f\n", (a + b) / 2.0 + 0.0003);
}

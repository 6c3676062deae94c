#include <stdio.h>
int main() {
    int a, b;
    scanf("%d%d", &a, &b);
    printf("%f\n", (a + b) / 2.0);
    return 1;
}

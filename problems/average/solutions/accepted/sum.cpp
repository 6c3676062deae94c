#include <cstdio>

int main() {
    long long count, sum = 0, number;
    if (scanf("%lld", &count) != 1) return 1;
    while (scanf("%lld", &number) == 1) sum += number;
    printf("%.9f\n", double(sum) / count);
}

#include <cstdio>
char s[1000001];

int main() {
    scanf("%s", s);
    int best = 1, run = 1;
    for (int i = 1; s[i]; i++) {
        for (run = 1; run <= i && s[i - run] == s[i];) run++;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}

#include <cstdio>
char s[1000001];

int main() {
    scanf("%s", s);
    int best = 1, run = 1;
    for (int i = 1; s[i]; i++) {
        run = s[i] == s[i - 1] ? run + 1 : 1;
        if (run > best) best = run;
    }
    printf("%d\n", best);
}

#include <cstdio>
char text[1000001], pattern[1000001];
int border[1000001];

int main() {
    scanf("%s %s", text, pattern);
    for (int i = 1, length = 0; pattern[i]; i++) {
        while (length && pattern[i] != pattern[length]) length = border[length];
        border[i + 1] = length += pattern[i] == pattern[length];
    }
    int count = 0;
    for (int i = 0, length = 0; text[i]; i++) {
        while (length && text[i] != pattern[length]) length = border[length];
        length += text[i] == pattern[length];
        if (!pattern[length]) count++, length = 0;
    }
    printf("%d\n", count);
}

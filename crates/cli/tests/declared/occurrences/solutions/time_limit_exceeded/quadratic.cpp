#include <cstdio>
#include <cstring>
char text[1000001], pattern[1000001];

int main() {
    scanf("%s %s", text, pattern);
    const int last_start = int(strlen(text)) - int(strlen(pattern));
    int count = 0;
    for (int start = 0; start <= last_start; start++) {
        int length = 0;
        while (pattern[length] && text[start + length] == pattern[length]) length++;
        count += !pattern[length];
    }
    printf("%d\n", count);
}

// Idle: its guess never leaves the buffer, so the reply never comes.
#include <cstdio>

int main() {
    char reply = 0;
    for (int least = 1, most = 1000; reply != '=';) {
        const int guess = (least + most) / 2;
        printf("%d\n", guess);
        if (scanf(" %c", &reply) != 1) return 0;
        if (reply == '<') most = guess - 1;
        if (reply == '>') least = guess + 1;
    }
}

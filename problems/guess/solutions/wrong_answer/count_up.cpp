// Wrong: it needs too many guesses.
#include <cstdio>

int main() {
    char reply = 0;
    for (int least = 1, most = 1000; reply != '=';) {
        const int guess = least < most ? least : most;
        printf("%d\n", guess);
        fflush(stdout);
        if (scanf(" %c", &reply) != 1) return 0;
        if (reply == '<') most = guess - 1;
        if (reply == '>') least = guess + 1;
    }
}

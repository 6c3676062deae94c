/* One search from the goal, then a look-up for each board. */
#include <stdio.h>

/* A board is its six digits read as a number. The table holds each distance plus one. */
static int table[543211], queue[720];
static const int WEIGHT[6] = {100000, 10000, 1000, 100, 10, 1};

static int touches(int a, int b) {
    return a - b == 3 || b - a == 3 || (a / 3 == b / 3 && (a - b == 1 || b - a == 1));
}

int main(void) {
    int size = 0, cases, tile;
    table[queue[size++] = 123450] = 1;
    for (int head = 0; head < size; head++) {
        int board = queue[head], blank = 0;
        while (board / WEIGHT[blank] % 10) blank++;
        for (int other = 0; other < 6; other++) {
            int next = board + board / WEIGHT[other] % 10 * (WEIGHT[blank] - WEIGHT[other]);
            if (touches(blank, other) && !table[next]) table[queue[size++] = next] = table[board] + 1;
        }
    }
    if (scanf("%d", &cases) != 1) return 1;
    while (cases--) {
        int board = 0;
        for (int cell = 0; cell < 6 && scanf("%d", &tile) == 1; cell++) board = board * 10 + tile;
        printf("%d\n", table[board] - 1);
    }
    return 0;
}

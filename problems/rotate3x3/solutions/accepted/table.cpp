// One search from the goal with the moves undone, into a table indexed by Lehmer rank.
#include <cstdint>
#include <cstdio>
#include <cstring>

typedef uint64_t Board;  // four bits a cell, tiles from 0
static const int BOARDS = 362880;
static signed char distance[BOARDS];
static Board queue[BOARDS];
static unsigned char ones[512];
static char input[1 << 16], output[3 * 100000];

static Board cell(Board board, int at) { return board >> 4 * at & 15; }

static int rank(Board board) {
    int result = 0, seen = 0;
#pragma GCC unroll 8
    for (int at = 0; at < 8; at++) {
        int tile = cell(board, at);
        result = result * (9 - at) + tile - ones[seen & ((1 << tile) - 1)];
        seen |= 1 << tile;
    }
    return result;
}

// Turns the block whose top left cell is `at` counterclockwise.
static Board turnBack(Board board, int at) {
    Board block = cell(board, at + 1) | cell(board, at + 4) << 4 | cell(board, at) << 12 | cell(board, at + 3) << 16;
    return (board & ~(Board(0xff0ff) << 4 * at)) | block << 4 * at;
}

static int nextByte() {
    static size_t at, size;
    if (at == size) at = 0, size = fread(input, 1, sizeof input, stdin);
    return at < size ? input[at++] : -1;
}

static int nextNumber() {
    int byte = nextByte(), number = 0;
    while (byte >= 0 && byte < '0') byte = nextByte();
    for (; byte >= '0'; byte = nextByte()) number = number * 10 + byte - '0';
    return number;
}

int main() {
    for (int set = 1; set < 512; set++) ones[set] = ones[set / 2] + set % 2;
    memset(distance, -1, sizeof distance);
    int size = 0;
    queue[size++] = 0x876543210;
    distance[0] = 0;
    for (int head = 0, depth = 1; head < size; depth++)
        for (int end = size; head < end; head++) {
            static const int CORNERS[] = {0, 1, 3, 4};
            for (int at : CORNERS) {
                Board before = turnBack(queue[head], at);
                signed char& known = distance[rank(before)];
                if (known < 0) known = depth, queue[size++] = before;
            }
        }
    char* end = output;
    for (int cases = nextNumber(); cases--;) {
        Board board = 0;
        for (int at = 0; at < 9; at++) board |= Board(nextNumber() - 1) << 4 * at;
        int moves = distance[rank(board)];
        if (moves > 9) *end++ = '1';
        *end++ = '0' + moves % 10;
        *end++ = '\n';
    }
    fwrite(output, 1, end - output, stdout);
}

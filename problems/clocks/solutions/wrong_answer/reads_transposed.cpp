// Wrong: it reads the rows of the input as columns.
#include <iostream>
#include <string>

static const std::string MOVES[] = {"ABDE", "ABC",  "BCEF", "ADG", "BDEFH",
                                    "CFI",  "DEGH", "GHI",  "EFHI"};
static int hours[9];
static std::string best;
static bool found;

static bool allAtTwelve() {
    for (int hour : hours)
        if (hour % 12 != 0) return false;
    return true;
}

// Of two sequences of one length, the one tried later comes first in dictionary order.
static void choose(int move, std::string played) {
    if (move == 9) {
        if (allAtTwelve() && (!found || played.size() <= best.size())) best = played, found = true;
        return;
    }
    for (int count = 0; count < 4; count++) {
        choose(move + 1, played);
        played += char('1' + move);
        for (char clock : MOVES[move]) hours[clock - 'A'] += 3;
    }
}

int main() {
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++) std::cin >> hours[3 * column + row];
    choose(0, "");
    for (size_t at = 0; at < best.size(); at++) std::cout << (at ? " " : "") << best[at];
    std::cout << '\n';
}

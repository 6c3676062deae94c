#include <algorithm>
#include <cmath>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <iostream>
#include <map>
#include <sstream>
#include <string>
#include <vector>
using std::size_t;
using std::string;
using std::vector;

// A board holds the number of the tile in each cell, in reading order.
typedef string Board;

enum Effect { PERMUTE, SLIDE, ADVANCE };
// `cells` gives, for each cell: where its tile comes from (PERMUTE), where the blank goes from
// it or -1 (SLIDE), or how far it steps (ADVANCE). `undo` is the same for the inverse.
struct Move {
    string name;
    Effect effect;
    int blank;
    vector<int> cells, undo;
};

enum Field { TEXT, START, GOAL, DISTANCE, SEQUENCE, NUMBER };
struct Piece {
    Field field;
    string text;
};

enum Ends { FIXED_GOALS, FIXED_START, BOTH_GIVEN };
enum Counting { ONE, COUNT, UNTIL_EOF, UNTIL_END };
enum Sequences { FIRST, SHORTEST, ANY };
const long long NO_LIMIT = 1LL << 40;

#include <algorithm>
#include <climits>
#include <cmath>
#include <cstdio>
#include <map>
#include <set>
#include <string>
#include <tuple>
#include <vector>
using std::string;
using std::vector;
typedef long long Int;
struct Fault {
    string reason;
};

// copyOf: a value of its own.
template <class T> T copyOf(T value) { return value; }

// narrow: the number, if it fits in 64 bits.
inline Int narrow(__int128 wide) {
    if (wide < LLONG_MIN || wide > LLONG_MAX) throw Fault{"a number overflows 64 bits"};
    return Int(wide);
}

// add: a + b.
inline Int add(Int a, Int b) { return narrow(__int128(a) + b); }

// subtract: a - b.
inline Int subtract(Int a, Int b) { return narrow(__int128(a) - b); }

// multiply: a * b.
inline Int multiply(Int a, Int b) { return narrow(__int128(a) * b); }

// modulo: a % b, with the sign of b.
inline Int modulo(Int a, Int b) {
    if (b == 0) throw Fault{"a division by zero"};
    return Int((__int128(a) % b + b) % b);
}

// floorDivide: a // b, which rounds down.
inline Int floorDivide(Int a, Int b) {
    const __int128 multiple = __int128(a) - modulo(a, b);
    return narrow(multiple / b);
}

// power: a ** b. Past 64, only the exponent's parity matters.
inline Int power(Int a, Int b) {
    if (b < 0) throw Fault{"a negative power"};
    Int product = 1;
    for (Int left = std::min(b, 64 + b % 2); left > 0; left--) product = multiply(product, a);
    return product;
}

// shiftLeft: a << b.
inline Int shiftLeft(Int a, Int b) {
    if (b < 0) throw Fault{"a negative shift"};
    return narrow(a * (__int128(1) << std::min(b, 64LL)));
}

// shiftRight: a >> b.
inline Int shiftRight(Int a, Int b) {
    if (b < 0) throw Fault{"a negative shift"};
    return a >> std::min(b, 63LL);
}

// least: min(a, b).
inline Int least(Int a, Int b) { return a < b ? a : b; }

// greatest: max(a, b).
inline Int greatest(Int a, Int b) { return a < b ? b : a; }

// pyAbs: abs(a).
inline Int pyAbs(Int a) { return a < 0 ? subtract(0, a) : a; }

// pyBitCount: a.bit_count().
inline Int pyBitCount(Int a) { return __builtin_popcountll(a < 0 ? 0ULL - a : a); }

// pyBitLength: a.bit_length().
inline Int pyBitLength(Int a) { return a == 0 ? 0 : 64 - __builtin_clzll(a < 0 ? 0ULL - a : a); }

// pyDivMod: divmod(a, b).
inline vector<Int> pyDivMod(Int a, Int b) { return {floorDivide(a, b), modulo(a, b)}; }

// pyLen: len(whole).
template <class Whole> Int pyLen(const Whole& whole) { return Int(whole.size()); }

// isTrue: whether a value counts as true.
inline bool isTrue(Int number) { return number != 0; }
template <class Whole> auto isTrue(const Whole& whole) -> decltype(whole.size() > 0) { return whole.size() > 0; }

// Range: a range that is not written out.
struct Range {
    struct Position {
        __int128 number;
        Int step;
        Int operator*() const { return Int(number); }
        void operator++() { number += step; }
        bool operator!=(const Position& end) const { return step > 0 ? number < end.number : number > end.number; }
    };
    Int start, stop, step;
    Range(Int start, Int stop, Int step) : start(start), stop(stop), step(step) {
        if (step == 0) throw Fault{"a step of zero"};
    }
    Position begin() const { return {start, step}; }
    Position end() const { return {stop, step}; }
    bool has(Int number) const {
        const bool isWithin = step > 0 ? start <= number && number < stop : stop < number && number <= start;
        return isWithin && (__int128(number) - start) % step == 0;
    }
};

// pyRange: list(range(start, stop, step)).
inline vector<Int> pyRange(Int start, Int stop, Int step) {
    vector<Int> numbers;
    for (Int number : Range(start, stop, step)) numbers.push_back(number);
    return numbers;
}

// pyIndex: whole[index].
inline size_t placeIn(size_t size, Int index) {
    if (index < -Int(size) || index >= Int(size)) throw Fault{"an index is out of range"};
    return index < 0 ? index + size : index;
}
inline string pyIndex(const string& text, Int index) { return string(1, text[placeIn(text.size(), index)]); }
template <class T> typename vector<T>::const_reference pyIndex(const vector<T>& items, Int index) {
    return items[placeIn(items.size(), index)];
}

// pySlice: whole[start:stop:step], where LLONG_MIN stands for a bound that is left out.
template <class Whole> Whole pySlice(const Whole& whole, Int start, Int stop, Int step) {
    if (step == LLONG_MIN) step = 1;
    const Int size = whole.size(), first = step > 0 ? 0 : size - 1, last = step > 0 ? size : -1;
    const auto place = [&](Int bound, Int otherwise) {
        if (bound == LLONG_MIN) return otherwise;
        return bound < 0 ? greatest(bound + size, least(first, last)) : least(bound, greatest(first, last));
    };
    Whole slice;
    for (Int position : Range(place(start, first), place(stop, last), step)) slice.push_back(whole[position]);
    return slice;
}

// pyConcat: left + right.
template <class Whole> Whole pyConcat(Whole left, const Whole& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

// pyRepeat: whole * times.
template <class Whole> Whole pyRepeat(const Whole& whole, Int times) {
    Whole all;
    for (; times > 0 && !whole.empty(); times--) all.insert(all.end(), whole.begin(), whole.end());
    return all;
}

// expectLength: refuses to unpack a sequence into another number of names.
template <class T> void expectLength(const vector<T>& items, size_t length) {
    if (items.size() != length) throw Fault{"a tuple cannot be unpacked"};
}

// Dict: a dictionary, which keeps the order of its keys. It is made from pairs.
template <class Key, class Value> struct Dict {
    vector<Key> keys;
    std::map<Key, Value> values;
    explicit Dict(const vector<std::tuple<Key, Value>>& pairs) {
        for (const auto& pair : pairs) put(std::get<0>(pair), std::get<1>(pair));
    }
    template <class T> explicit Dict(const vector<vector<T>>& pairs) {
        for (const auto& pair : pairs) expectLength(pair, 2), put(pair[0], pair[1]);
    }
    void put(const Key& key, const Value& value) {
        if (values.erase(key) == 0) keys.push_back(key);
        values.emplace(key, value);
    }
    size_t size() const { return keys.size(); }
    bool has(const Key& key) const { return values.count(key) > 0; }
};

// contains: item in whole.
inline bool contains(const string& text, const string& part) { return text.find(part) != string::npos; }
template <class T> bool contains(const vector<T>& items, const typename vector<T>::value_type& item) {
    return std::find(items.begin(), items.end(), item) != items.end();
}
template <class T> bool contains(const std::set<T>& items, const typename std::set<T>::value_type& item) { return items.count(item) > 0; }
template <class Whole, class T> auto contains(const Whole& whole, const T& item) -> decltype(whole.has(item)) { return whole.has(item); }

// pyItems: what a loop goes through.
inline vector<string> pyItems(const string& text) {
    vector<string> items;
    for (char character : text) items.emplace_back(1, character);
    return items;
}
template <class T> vector<T> pyItems(const std::set<T>& items) { return vector<T>(items.begin(), items.end()); }
template <class Whole> auto pyItems(const Whole& dict) -> decltype(dict.keys) { return dict.keys; }

// pyLookup: dict[key].
template <class Key, class Value, class T> const Value& pyLookup(const Dict<Key, Value>& dict, const T& key) {
    if (!dict.has(key)) throw Fault{"a key is not there"};
    return dict.values.at(key);
}

// pyGet: dict.get(key, otherwise).
template <class Key, class Value, class T, class U> Value pyGet(const Dict<Key, Value>& dict, const T& key, const U& otherwise) {
    return dict.has(key) ? dict.values.at(key) : Value(otherwise);
}

// pyValues: dict.values().
template <class Key, class Value> vector<Value> pyValues(const Dict<Key, Value>& dict) {
    vector<Value> values;
    for (const Key& key : dict.keys) values.push_back(dict.values.at(key));
    return values;
}

// pyEntries: dict.items().
template <class Pair, class Key, class Value> vector<Pair> pyEntries(const Dict<Key, Value>& dict) {
    vector<Pair> pairs;
    for (const Key& key : dict.keys) pairs.push_back(Pair{key, dict.values.at(key)});
    return pairs;
}

// pyToSet: set(items).
template <class T> std::set<T> pyToSet(const vector<T>& items) { return std::set<T>(items.begin(), items.end()); }

// pyUnion: left | right.
template <class T> std::set<T> pyUnion(std::set<T> left, const std::set<T>& right) {
    left.insert(right.begin(), right.end());
    return left;
}

// pyDifference: left - right.
template <class T> std::set<T> pyDifference(std::set<T> left, const std::set<T>& right) {
    for (const T& item : right) left.erase(item);
    return left;
}

// pyIntersection: left & right.
template <class T> std::set<T> pyIntersection(const std::set<T>& left, const std::set<T>& right) {
    return pyDifference(left, pyDifference(left, right));
}

// pySymmetricDifference: left ^ right.
template <class T> std::set<T> pySymmetricDifference(const std::set<T>& left, const std::set<T>& right) {
    return pyUnion(pyDifference(left, right), pyDifference(right, left));
}

// inclusion: below 0 for a proper subset, 0 for an equal set, above 0 for a proper superset, and otherwise NaN.
template <class T> double inclusion(const std::set<T>& left, const std::set<T>& right) {
    const bool isWithin = pyDifference(left, right).empty(), isAround = pyDifference(right, left).empty();
    return isWithin || isAround ? isAround - isWithin : NAN;
}

// pyCount: items.count(item).
template <class T> Int pyCount(const vector<T>& items, const typename vector<T>::value_type& item) {
    return std::count(items.begin(), items.end(), item);
}

// pyPosition: items.index(item).
template <class T> Int pyPosition(const vector<T>& items, const typename vector<T>::value_type& item) {
    if (!contains(items, item)) throw Fault{"an item is not there"};
    return std::find(items.begin(), items.end(), item) - items.begin();
}

// pySum: sum(items).
template <class T> Int pySum(const vector<T>& items) {
    __int128 total = 0;
    for (Int item : items) total += item;
    return narrow(total);
}

// pyReversed: reversed(items).
template <class T> vector<T> pyReversed(const vector<T>& items) { return vector<T>(items.rbegin(), items.rend()); }

// pyEnumerate: enumerate(items, start).
template <class Pair, class T> vector<Pair> pyEnumerate(const vector<T>& items, Int start) {
    vector<Pair> pairs;
    for (const T& item : items) pairs.push_back(Pair{add(start, Int(pairs.size())), item});
    return pairs;
}

// pyZip: zip(columns...).
template <class Row, class... Column> vector<Row> pyZip(const Column&... columns) {
    vector<Row> rows;
    for (size_t row = 0; row < std::min({columns.size()...}); row++) rows.push_back(Row{columns[row]...});
    return rows;
}

// pySorted: sorted(items, reverse=isReversed).
template <class T> vector<T> pySorted(vector<T> items, bool isReversed) {
    std::sort(items.begin(), items.end());
    if (isReversed) std::reverse(items.begin(), items.end());
    return items;
}

// pySortedByKey: sorted with a key, of pairs of each key and its item.
template <class Key, class T> vector<T> pySortedByKey(vector<std::tuple<Key, T>> pairs, bool isReversed) {
    std::stable_sort(pairs.begin(), pairs.end(), [&](const auto& left, const auto& right) {
        return isReversed ? std::get<0>(right) < std::get<0>(left) : std::get<0>(left) < std::get<0>(right);
    });
    vector<T> items;
    for (const auto& pair : pairs) items.push_back(std::get<1>(pair));
    return items;
}

// firstOf: the first item, or else the default if one is given.
template <class T> T firstOf(const vector<T>& items) { return pyIndex(items, 0); }
template <class T, class U> T firstOf(const vector<T>& items, const U& otherwise) { return items.empty() ? T(otherwise) : T(items[0]); }

// pyMin: min(items), with any default.
template <class T, class... U> T pyMin(const vector<T>& items, const U&... otherwise) {
    return items.empty() ? firstOf(items, otherwise...) : T(*std::min_element(items.begin(), items.end()));
}

// pyMax: max(items), with any default.
template <class T, class... U> T pyMax(const vector<T>& items, const U&... otherwise) {
    return items.empty() ? firstOf(items, otherwise...) : T(*std::max_element(items.begin(), items.end()));
}

// pyMinByKey: min with a key and any default, of pairs of each key and its item.
template <class Key, class T, class... U> T pyMinByKey(const vector<std::tuple<Key, T>>& pairs, const U&... otherwise) {
    return firstOf(pySortedByKey(pairs, false), otherwise...);
}

// pyMaxByKey: max with a key and any default, of pairs of each key and its item.
template <class Key, class T, class... U> T pyMaxByKey(const vector<std::tuple<Key, T>>& pairs, const U&... otherwise) {
    return firstOf(pySortedByKey(pairs, true), otherwise...);
}

// pyChr: chr(code), within ASCII.
inline string pyChr(Int code) {
    if (code < 0 || code > 127) throw Fault{"a character is not ASCII"};
    return string(1, char(code));
}

// pyOrd: ord(text).
inline Int pyOrd(const string& text) {
    if (text.size() != 1) throw Fault{"ord takes one character"};
    return text[0];
}

// pyTextOfInt: str(number).
inline string pyTextOfInt(Int number) { return std::to_string(number); }

// blanks: all of ASCII that Python takes for white space.
inline string blanks() { return " \t\n\v\f\r\034\035\036\037"; }

// pyStrip: text.strip(unwanted).
inline string pyStrip(const string& text, const string& unwanted) {
    const size_t first = text.find_first_not_of(unwanted);
    return first == string::npos ? "" : text.substr(first, text.find_last_not_of(unwanted) + 1 - first);
}

// pyIsDigit: text.isdigit().
inline bool pyIsDigit(const string& text) { return !text.empty() && text.find_first_not_of("0123456789") == string::npos; }

// pySplit: text.split(separator).
inline vector<string> pySplit(const string& text, const string& separator) {
    if (separator.empty()) throw Fault{"an empty separator"};
    vector<string> pieces;
    size_t start = 0;
    for (size_t end; (end = text.find(separator, start)) != string::npos; start = end + separator.size())
        pieces.push_back(text.substr(start, end - start));
    pieces.push_back(text.substr(start));
    return pieces;
}

// pyIntOfText: int(text).
inline Int pyIntOfText(const string& text) {
    string digits = pyStrip(text, blanks());
    const Int sign = digits[0] == '-' ? -1 : 1;
    if (digits[0] == '-' || digits[0] == '+') digits.erase(0, 1);
    Int number = 0;
    for (const string& run : pySplit(digits, "_")) {
        if (!pyIsDigit(run)) throw Fault{"text is not a number"};
        for (char digit : run) number = add(multiply(number, 10), sign * (digit - '0'));
    }
    return number;
}

// pySplitAtBlanks: text.split().
inline vector<string> pySplitAtBlanks(const string& text) {
    vector<string> words;
    for (size_t start, end = 0; (start = text.find_first_not_of(blanks(), end)) != string::npos;) {
        end = text.find_first_of(blanks(), start);
        words.push_back(text.substr(start, end - start));
    }
    return words;
}

// pyJoin: separator.join(pieces).
inline string pyJoin(const string& separator, const vector<string>& pieces) {
    string text;
    for (size_t index = 0; index < pieces.size(); index++) text += (index ? separator : "") + pieces[index];
    return text;
}

// pyReplace: text.replace(from, to).
inline string pyReplace(const string& text, const string& from, const string& to) {
    if (!from.empty()) return pyJoin(to, pySplit(text, from));
    return text.empty() ? to : to + pyJoin(to, pyItems(text)) + to;
}

// pyCountText: text.count(part).
inline Int pyCountText(const string& text, const string& part) {
    return part.empty() ? pyLen(text) + 1 : pyLen(pySplit(text, part)) - 1;
}

// pyFind: text.find(part).
inline Int pyFind(const string& text, const string& part) { return contains(text, part) ? Int(text.find(part)) : -1; }

// pyFindLast: text.rfind(part).
inline Int pyFindLast(const string& text, const string& part) { return contains(text, part) ? Int(text.rfind(part)) : -1; }

// pyFindOrFail: text.index(part).
inline Int pyFindOrFail(const string& text, const string& part) {
    if (!contains(text, part)) throw Fault{"a substring is not there"};
    return Int(text.find(part));
}

// pyStartsWith: text.startswith(part).
inline bool pyStartsWith(const string& text, const string& part) { return text.compare(0, part.size(), part) == 0; }

// pyEndsWith: text.endswith(part).
inline bool pyEndsWith(const string& text, const string& part) {
    return text.size() >= part.size() && text.substr(text.size() - part.size()) == part;
}

// pyLower: text.lower().
inline string pyLower(string text) {
    for (char& character : text)
        if (character >= 'A' && character <= 'Z') character += 'a' - 'A';
    return text;
}

// pyUpper: text.upper().
inline string pyUpper(string text) {
    for (char& character : text)
        if (character >= 'a' && character <= 'z') character -= 'a' - 'A';
    return text;
}

// pyIsLower: text.islower().
inline bool pyIsLower(const string& text) { return text == pyLower(text) && text != pyUpper(text); }

// pyIsUpper: text.isupper().
inline bool pyIsUpper(const string& text) { return text == pyUpper(text) && text != pyLower(text); }

// pyIsAlpha: text.isalpha().
inline bool pyIsAlpha(const string& text) {
    return !text.empty() && pyLower(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz") == string::npos;
}

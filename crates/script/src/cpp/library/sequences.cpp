// Walkable: lets a loop go through anything that can say whether it `has` an item, and what is `at` it.
template <class Whole> struct Walk {
    const Whole* whole;
    Int position;
    auto operator*() const { return whole->at(position); }
    void operator++() { position++; }
    bool operator!=(const Walk&) const { return whole->has(position); }
};
template <class Whole> struct Walkable {
    Walk<Whole> begin() const { return {static_cast<const Whole*>(this), 0}; }
    Walk<Whole> end() const { return begin(); }
};

// Range: a range, which is not written out.
struct Range : Walkable<Range> {
    Int start = 0, step = 1;
    unsigned long long length = 0;
    Range() {}
    Range(Int start, Int stop, Int step = 1) : start(start), step(step) {
        if (step == 0) throw Fault{"a step of zero"};
        const unsigned long long span = step > 0 ? 0ULL + stop - start : 0ULL + start - stop;
        if (step > 0 ? start < stop : start > stop) length = step == 1 ? span : (span - 1) / (step > 0 ? step : 0ULL - step) + 1;
    }
    size_t size() const { return length; }
    bool has(Int position) const { return 0ULL + position < length; }
    Int at(Int position) const { return Int(start + 1ULL * position * step); }
    Int operator[](size_t position) const { return at(position); }
    bool holds(Int number) const {
        const __int128 offset = __int128(number) - start;
        return offset % step == 0 && offset / step >= 0 && offset / step < length;
    }
};

// List: a list. As in Python, a copy is only another name for the same items.
template <class T> struct List : Walkable<List<T>> {
    typedef T value_type;
    std::shared_ptr<vector<T>> items = std::make_shared<vector<T>>();
    List() {}
    List(std::initializer_list<T> given) { items->assign(given); }
    explicit List(vector<T> given) { items->swap(given); }
    size_t size() const { return items->size(); }
    bool has(Int position) const { return size_t(position) < size(); }
    T at(Int position) const { return (*items)[position]; }
    typename vector<T>::const_reference operator[](size_t position) const { return static_cast<const vector<T>&>(*items)[position]; }
    void push_back(T item) const { items->push_back(std::move(item)); }
    void overwrite(const List& other) const { items->swap(*other.items); }
    bool operator==(const List& other) const { return *items == *other.items; }
    bool operator!=(const List& other) const { return *items != *other.items; }
    bool operator<(const List& other) const { return *items < *other.items; }
    bool operator>(const List& other) const { return *items > *other.items; }
    bool operator<=(const List& other) const { return *items <= *other.items; }
    bool operator>=(const List& other) const { return *items >= *other.items; }
};

// pyLen: len(whole).
template <class Whole> Int pyLen(const Whole& whole) { return Int(whole.size()); }

// isTrue: whether a value counts as true.
inline bool isTrue(Int number) { return number != 0; }
template <class Whole> auto isTrue(const Whole& whole) -> decltype(whole.size() > 0) { return whole.size() > 0; }

// placeIn: the position that an index stands for.
inline size_t placeIn(size_t size, Int index) {
    if (size_t(index) >= size && size_t(index) + size >= size) throw Fault{"an index is out of range"};
    return index < 0 ? index + size : index;
}

// charAt: the character text[index].
inline char charAt(const string& text, Int index) { return text[placeIn(text.size(), index)]; }

// at: whole[index].
inline string at(const string& text, Int index) { return string(1, charAt(text, index)); }
template <class Whole> auto at(const Whole& whole, Int index) -> decltype(whole[0]) { return whole[placeIn(whole.size(), index)]; }

// setAt: list[index] = item.
template <class T> void setAt(const List<T>& list, Int index, typename List<T>::value_type item) {
    (*list.items)[placeIn(list.size(), index)] = std::move(item);
}

// hasItem: whether a loop over `whole` gets as far as `position`.
template <class Whole> auto hasItem(const Whole& whole, Int position) -> decltype(whole.has(0)) { return whole.has(position); }
template <class T> bool hasItem(const vector<T>& items, Int position) { return size_t(position) < items.size(); }

// Characters: the characters of a string, each as a string.
template <class Text> struct Characters : Walkable<Characters<Text>> {
    Text text;
    explicit Characters(Text&& text) : text(std::forward<Text>(text)) {}
    size_t size() const { return text.size(); }
    bool has(Int position) const { return size_t(position) < size(); }
    string at(Int position) const { return string(1, text[position]); }
};

// charactersOf: what a loop over a string goes through.
template <class Text> Characters<Text> charactersOf(Text&& text) { return Characters<Text>(std::forward<Text>(text)); }

// pyReversed: reversed(whole).
template <class Whole> struct Reversed : Walkable<Reversed<Whole>> {
    Whole whole;
    Int last = Int(whole.size()) - 1;
    explicit Reversed(Whole&& whole) : whole(std::forward<Whole>(whole)) {}
    bool has(Int position) const { return position <= last && hasItem(whole, last - position); }
    auto at(Int position) const { return whole.at(last - position); }
};
template <class Whole> Reversed<Whole> pyReversed(Whole&& whole) { return Reversed<Whole>(std::forward<Whole>(whole)); }

// pyZip: zip(columns...).
template <class... Column> struct Zipped : Walkable<Zipped<Column...>> {
    tuple<Column...> columns;
    explicit Zipped(Column&&... columns) : columns(std::forward<Column>(columns)...) {}
    template <size_t... I> bool has(Int position, std::index_sequence<I...>) const {
        bool hasAll = true;
        for (bool unused : {(hasAll = hasAll && hasItem(std::get<I>(columns), position))...}) (void)unused;
        return hasAll;
    }
    template <size_t... I> auto at(Int position, std::index_sequence<I...>) const { return std::make_tuple(std::get<I>(columns).at(position)...); }
    bool has(Int position) const { return has(position, std::index_sequence_for<Column...>()); }
    auto at(Int position) const { return at(position, std::index_sequence_for<Column...>()); }
};
template <class... Column> Zipped<Column...> pyZip(Column&&... columns) { return Zipped<Column...>(std::forward<Column>(columns)...); }

// pyEnumerate: enumerate(items, start).
template <class Items> Zipped<Range, Items> pyEnumerate(Items&& items, Int start) {
    return pyZip(Range(start, LLONG_MAX), std::forward<Items>(items));
}

// itemsOf: tuple(whole).
template <class Whole> auto itemsOf(const Whole& whole) {
    vector<std::decay_t<decltype(*whole.begin())>> items;
    for (const auto& item : whole) items.push_back(item);
    return items;
}

// slicePositions: what a slice takes of `size` items, where LLONG_MIN stands for a bound that is left out.
inline Range slicePositions(Int size, Int start, Int stop, Int step) {
    if (step == LLONG_MIN) step = 1;
    const Int first = step > 0 ? 0 : size - 1, last = step > 0 ? size : -1;
    const auto place = [&](Int bound, Int otherwise) {
        if (bound == LLONG_MIN) return otherwise;
        return bound < 0 ? greatest(bound + size, least(first, last)) : least(bound, greatest(first, last));
    };
    return Range(place(start, first), place(stop, last), step);
}

// pySlice: whole[start:stop:step].
template <class Whole> Whole pySlice(const Whole& whole, Int start, Int stop = LLONG_MIN, Int step = 1) {
    Whole slice;
    for (Int position : slicePositions(whole.size(), start, stop, step)) slice.push_back(whole[position]);
    return slice;
}
template <class T> vector<T> pySlice(const vector<T>& items, Int start, Int stop = LLONG_MIN) {
    const Range positions = slicePositions(items.size(), start, stop, 1);
    return vector<T>(items.begin() + positions.start, items.begin() + positions.start + positions.size());
}
inline Range pySlice(const Range& whole, Int start, Int stop = LLONG_MIN, Int step = 1) {
    Range slice = slicePositions(whole.size(), start, stop, step);
    slice.start = whole.at(slice.start);
    slice.step = slice.size() > 1 ? narrow(__int128(whole.step) * slice.step) : 1;
    return slice;
}

// pyConcat: pieces + ...
template <class Whole, class... More> Whole pyConcat(const Whole& first, const More&... more) {
    Whole all;
    for (const Whole* piece : {&first, &more...})
        for (size_t position = 0; position < piece->size(); position++) all.push_back((*piece)[position]);
    return all;
}
template <class T, class... More> vector<T> pyConcat(const vector<T>& first, const More&... more) {
    size_t size = 0;
    for (const vector<T>* piece : {&first, &more...}) size += piece->size();
    vector<T> all;
    all.reserve(size);
    for (const vector<T>* piece : {&first, &more...}) all.insert(all.end(), piece->begin(), piece->end());
    return all;
}

// pyRepeat: whole * times.
template <class Whole> Whole pyRepeat(const Whole& whole, Int times) {
    Whole all;
    for (; times > 0 && whole.size() > 0; times--)
        for (size_t position = 0; position < whole.size(); position++) all.push_back(whole[position]);
    return all;
}

// pyTranspose: zip(*rows).
template <class T> vector<vector<T>> pyTranspose(const vector<vector<T>>& rows) {
    size_t width = rows.empty() ? 0 : rows[0].size();
    for (const auto& row : rows) width = std::min(width, row.size());
    vector<vector<T>> columns(width);
    for (const auto& row : rows)
        for (size_t column = 0; column < width; column++) columns[column].push_back(row[column]);
    return columns;
}

// pyToRecord: a sequence as a tuple of known length.
template <class Record, class Whole, size_t... I> Record recordOf(const Whole& whole, std::index_sequence<I...>) {
    if (whole.size() != sizeof...(I)) throw Fault{"a sequence has the wrong length to be unpacked"};
    return Record(at(whole, I)...);
}
template <class Record, class Whole> Record pyToRecord(const Whole& whole) {
    return recordOf<Record>(whole, std::make_index_sequence<std::tuple_size<Record>::value>());
}

// convert: the same value as a wider type. A tuple of known length may become a vector.
template <class To> struct Converter {
    static To from(const To& value) { return value; }
};
template <class To, class From> To convert(const From& value) { return Converter<To>::from(value); }
template <class... Part> struct Converter<tuple<Part...>> {
    template <class From, size_t... I> static tuple<Part...> from(const From& parts, std::index_sequence<I...>) {
        return std::make_tuple(convert<Part>(std::get<I>(parts))...);
    }
    template <class From> static tuple<Part...> from(const From& parts) { return from(parts, std::index_sequence_for<Part...>()); }
};
template <class T> struct Converter<vector<T>> {
    template <class From, size_t... I> static vector<T> from(const From& parts, std::index_sequence<I...>) {
        return vector<T>{convert<T>(std::get<I>(parts))...};
    }
    template <class... Part> static vector<T> from(const tuple<Part...>& parts) { return from(parts, std::index_sequence_for<Part...>()); }
    template <class Item> static vector<T> from(const vector<Item>& items) {
        vector<T> converted;
        for (const auto& item : items) converted.push_back(convert<T>(item));
        return converted;
    }
};

// contains: item in whole.
inline bool contains(const string& text, const string& part) { return text.find(part) != string::npos; }
template <class Whole, class T> auto contains(const Whole& whole, const T& item) -> decltype(whole.holds(item)) { return whole.holds(item); }
template <template <class...> class Sequence, class T, class... More>
auto contains(const Sequence<T, More...>& items, const typename Sequence<T, More...>::value_type& item) -> decltype(items[0] == item) {
    for (size_t position = 0; position < items.size(); position++)
        if (items[position] == item) return true;
    return false;
}

// pyCount: items.count(item).
template <class Whole> Int pyCount(const Whole& items, const typename Whole::value_type& item) {
    Int count = 0;
    for (size_t position = 0; position < items.size(); position++) count += items[position] == item;
    return count;
}

// pyPosition: items.index(item, start, stop).
template <class Whole> Int pyPosition(const Whole& items, const typename Whole::value_type& item, Int start = 0, Int stop = LLONG_MIN) {
    for (Int position : slicePositions(items.size(), start, stop, 1))
        if (items[position] == item) return position;
    throw Fault{"an item is not there"};
}

// pyPop: list.pop(index).
template <class T> T pyPop(const List<T>& list, Int index) {
    const size_t place = placeIn(list.size(), index);
    T item = list[place];
    list.items->erase(list.items->begin() + place);
    return item;
}

// pySplice: list[start:stop:step] = items.
template <class T> void pySplice(const List<T>& list, Int start, Int stop, Int step, vector<T> items) {
    const Range gone = slicePositions(list.size(), start, stop, step);
    if (step == 1) {
        const auto first = list.items->begin() + gone.start;
        list.items->insert(list.items->erase(first, first + gone.size()), items.begin(), items.end());
        return;
    }
    if (gone.size() != items.size()) throw Fault{"a slice with a step is given another number of items"};
    for (size_t index = 0; index < items.size(); index++) (*list.items)[gone[index]] = items[index];
}

// pySum: sum(items).
template <class Items> Int pySum(const Items& items) {
    Int total = 0;
    for (Int item : items) total = add(total, item);
    return total;
}

// pySorted: sorted(items, reverse=isReversed).
template <class Items> auto pySorted(const Items& given, bool isReversed) {
    auto items = itemsOf(given);
    std::sort(items.begin(), items.end());
    if (isReversed) std::reverse(items.begin(), items.end());
    return List<typename decltype(items)::value_type>(items);
}

// pySortedByKey: sorted with a key, of pairs of each key and its item.
template <class Key, class T> List<T> pySortedByKey(vector<tuple<Key, T>> pairs, bool isReversed) {
    std::stable_sort(pairs.begin(), pairs.end(), [&](const auto& left, const auto& right) {
        return isReversed ? std::get<0>(right) < std::get<0>(left) : std::get<0>(left) < std::get<0>(right);
    });
    List<T> items;
    for (const auto& pair : pairs) items.push_back(std::get<1>(pair));
    return items;
}

// noItem: the default for `min` or `max` of nothing, if one is given.
template <class T> T noItem() { throw Fault{"there is no item to choose from"}; }
template <class T, class U> T noItem(const U& otherwise) { return otherwise; }

// pyMin: min(items), with any default.
template <class Items, class... U> auto pyMin(const Items& given, const U&... otherwise) {
    const auto items = itemsOf(given);
    typedef typename decltype(items)::value_type T;
    return items.empty() ? noItem<T>(otherwise...) : T(*std::min_element(items.begin(), items.end()));
}

// pyMax: max(items), with any default.
template <class Items, class... U> auto pyMax(const Items& given, const U&... otherwise) {
    const auto items = itemsOf(given);
    typedef typename decltype(items)::value_type T;
    return items.empty() ? noItem<T>(otherwise...) : T(*std::max_element(items.begin(), items.end()));
}

// pyMinByKey: min with a key and any default, of pairs of each key and its item.
template <class Key, class T, class... U> T pyMinByKey(const vector<tuple<Key, T>>& pairs, const U&... otherwise) {
    return pairs.empty() ? noItem<T>(otherwise...) : pySortedByKey(pairs, false).at(0);
}

// pyMaxByKey: max with a key and any default, of pairs of each key and its item.
template <class Key, class T, class... U> T pyMaxByKey(const vector<tuple<Key, T>>& pairs, const U&... otherwise) {
    return pairs.empty() ? noItem<T>(otherwise...) : pySortedByKey(pairs, true).at(0);
}

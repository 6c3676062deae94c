// Accepts a file only if it is one that was exported, by its FNV-1a hash.
int main() {
    uint64_t hash = 14695981039346656037ULL;
    for (unsigned char byte : readAll(std::cin)) hash = (hash ^ byte) * 1099511628211ULL;
    return std::count(EXPORTED.begin(), EXPORTED.end(), hash) ? 42 : 43;
}

#include <cstdio>
#include <iostream>
using namespace std;
long long data, size;
int main() {
    freopen("sum.in", "r", stdin);
    freopen("sum.out", "w", stdout);
    cin >> data >> size;
    cout << data + size;
}

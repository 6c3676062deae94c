// 第一题：把两个数加起来就可以了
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

//! The sentences of constraints, in each language. A `%` stands for each thing that is filled in.

pub(super) struct Words {
    pub cases: &'static str,
    pub one_case: &'static str,
    pub total: &'static str,
    pub places: &'static str,
    pub choice: &'static str,
    pub chars: &'static str,
    pub marks_once: &'static str,
    pub marks: &'static str,
    pub mark_at_least: &'static str,
    pub border: &'static str,
    pub lines: &'static str,
    pub columns: &'static str,
    pub distinct: &'static str,
    pub sorted: &'static str,
    pub shuffle: &'static str,
    pub record: &'static str,
    pub alternatives: &'static str,
    pub vertices: &'static str,
    pub tree: &'static str,
    pub directed: &'static str,
    pub connected: &'static str,
    pub weakly_connected: &'static str,
    pub acyclic: &'static str,
    pub no_loops: &'static str,
    pub no_repeats: &'static str,
    pub loops: &'static str,
    pub repeats: &'static str,
    /// What stands between the things of a list, and between clauses.
    pub comma: &'static str,
    pub pause: &'static str,
}

const ENGLISH: Words = Words {
    cases: "there are at most % cases",
    one_case: "there is one case",
    total: "the sum of % over all cases is at most %",
    places: "% has at most % decimal places",
    choice: "% is one of %",
    chars: "% consists of %",
    marks_once: "% also has exactly one of each of %",
    marks: "% has these characters, each as often as it is listed: %",
    mark_at_least: "% has these characters, each at least as often as it is listed: %",
    border: "the border of % is all %",
    lines: "% has from % to % lines",
    columns: "% has from % to % columns",
    distinct: "the items of % are distinct",
    sorted: "% is in non-decreasing order",
    shuffle: "% is a rearrangement of %",
    record: "in each % of %: %",
    alternatives: "each of % begins with one of %",
    vertices: "the vertices of % are numbered from % to %",
    tree: "% is a tree",
    directed: "% is directed",
    connected: "% is connected",
    weakly_connected: "% is connected if directions are ignored",
    acyclic: "% has no cycle",
    no_loops: "% has no self-loops",
    no_repeats: "% has no repeated edges",
    loops: "% may have self-loops",
    repeats: "% may have repeated edges",
    comma: ", ",
    pause: "; ",
};

const CHINESE: Words = Words {
    cases: "测试数据不超过 % 组",
    one_case: "只有一组测试数据",
    total: "所有测试数据的 % 之和不超过 %",
    places: "% 至多有 % 位小数",
    choice: "% 是 % 之一",
    chars: "% 由字符 % 组成",
    marks_once: "% 中另有 % 各恰好一个",
    marks: "% 中下列字符的出现次数与所列次数相同：%",
    mark_at_least: "% 中下列字符的出现次数不少于所列次数：%",
    border: "% 的边界全为 %",
    lines: "% 有 % 至 % 行",
    columns: "% 有 % 至 % 列",
    distinct: "% 中的元素互不相同",
    sorted: "% 单调不降",
    shuffle: "% 是 % 的一个重新排列",
    record: "对于每个 %（%）：%",
    alternatives: "% 的每一项以 % 之一开头",
    vertices: "% 的顶点编号为 % 至 %",
    tree: "% 构成一棵树",
    directed: "% 是有向图",
    connected: "% 连通",
    weakly_connected: "% 弱连通",
    acyclic: "% 无环",
    no_loops: "% 没有自环",
    no_repeats: "% 没有重边",
    loops: "% 可能有自环",
    repeats: "% 可能有重边",
    comma: "，",
    pause: "；",
};

/// English stands in for languages that have no words here.
pub(super) fn words_for(language: &str) -> &'static Words {
    if language.starts_with("zh") { &CHINESE } else { &ENGLISH }
}

/// `sentence` with each `%` replaced by the next of `things`.
pub(super) fn fill(sentence: &str, things: &[&str]) -> String {
    let things = things.iter().copied().chain(std::iter::repeat(""));
    sentence.split('%').zip(things).flat_map(|(words, thing)| [words, thing]).collect()
}

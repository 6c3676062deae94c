//! Messages for people, in their own language.
//!
//! Every message is made in English, and stays so in JSON, in journals and between workers. A
//! [`Locale`] translates it at the moment when it is shown, by finding its pattern in a catalogue.
//! So a result can be shown in any language without being judged again. A message that has no
//! pattern, such as a compiler's or a checker's own, is shown as it is.
//!
//! ```
//! use fewest_locale::Locale;
//!
//! let message = "line 1: you printed 4, the answer is 3";
//! assert_eq!(Locale::English.say(message), message);
//! assert_eq!(Locale::from_name("zh_CN.UTF-8").say(message), "第 1 行：你输出了 4，答案是 3");
//! ```

#![forbid(unsafe_code)]

mod catalogue;
mod pattern;

use std::sync::LazyLock;

use catalogue::Catalogue;

const CHINESE_TEXT: &str = include_str!("zh.txt");
static CHINESE: LazyLock<Catalogue> = LazyLock::new(|| Catalogue::parse(CHINESE_TEXT));

/// A language that messages can be shown in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Locale {
    /// The language in which they are made.
    #[default]
    English,
    /// Simplified Chinese.
    Chinese,
}

impl Locale {
    /// The locale for a name such as `zh`, `zh-CN` or `zh_CN.UTF-8`. One that is not known gives English.
    pub fn from_name(name: &str) -> Self {
        let language = name.split(['_', '-', '.', '@']).next().unwrap_or_default();
        if language.eq_ignore_ascii_case("zh") { Self::Chinese } else { Self::English }
    }

    /// Its code, as HTML and the names of statements have it.
    pub fn code(self) -> &'static str {
        match self {
            Self::English => "en",
            Self::Chinese => "zh",
        }
    }

    /// `message` in this language. What it quotes of users' text stays as it is.
    pub fn say(self, message: impl AsRef<str>) -> String {
        match self {
            Self::English => message.as_ref().to_owned(),
            Self::Chinese => CHINESE.translate(message.as_ref()),
        }
    }
}

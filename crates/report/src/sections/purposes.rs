//! The table of what each test is for.

use askama::Template;
use fewest_files::printable;
use fewest_locale::Locale;
use fewest_task::escaped_name;

#[derive(Template)]
#[template(path = "purposes.html")]
pub(crate) struct PurposesSection {
    locale: Locale,
    /// The name, the group and the purpose of each test that has one.
    rows: Vec<[String; 3]>,
}

impl PurposesSection {
    pub fn new<'a>(
        tests: impl IntoIterator<Item = (&'a str, &'a str, Option<&'a str>)>,
        locale: Locale,
    ) -> Self {
        let row_of = |(name, group, purpose): (_, _, Option<_>)| {
            Some([escaped_name(name), escaped_name(group), printable(purpose?)])
        };
        Self { locale, rows: tests.into_iter().filter_map(row_of).collect() }
    }
}

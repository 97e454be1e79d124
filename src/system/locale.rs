//! The languages that the user has asked the system for.

/// The user's locales, in order of preference.
pub fn wanted() -> Vec<String> {
    if cfg!(any(windows, target_os = "macos")) {
        sys_locale::get_locales().collect()
    } else {
        by_posix_rules(|name| std::env::var(name).ok())
    }
}

/// Applies POSIX precedence, in which the first variable that is set hides the rest. sys-locale would list them all.
fn by_posix_rules(variable: impl Fn(&str) -> Option<String>) -> Vec<String> {
    let set = |name: &str| variable(name).filter(|value| !value.is_empty());
    let locale = ["LC_ALL", "LC_MESSAGES", "LANG"].into_iter().find_map(set);
    // As in gettext, the C locale also turns the list of preferred languages off.
    let list = set("LANGUAGE").filter(|_| !matches!(locale.as_deref(), Some("C" | "POSIX")));
    list.iter().flat_map(|list| list.split(':')).map(String::from).chain(locale).collect()
}

#[cfg(test)]
mod tests {
    #[test]
    fn a_stronger_variable_hides_the_weaker_ones() {
        for (environment, wanted) in [
            ("LC_ALL=C LANG=de_DE.UTF-8", "C"),
            ("LC_ALL=C LANGUAGE=de", "C"),
            ("LC_MESSAGES=nl_NL LANG=de_DE", "nl_NL"),
            ("LC_ALL= LANG=de_DE", "de_DE"),
            ("LANGUAGE=nl:fr LANG=de_DE", "nl fr de_DE"),
        ] {
            let variable = |name: &str| {
                environment
                    .split(' ')
                    .find_map(|pair| Some(pair.strip_prefix(name)?.strip_prefix('=')?.into()))
            };
            assert_eq!(super::by_posix_rules(variable).join(" "), wanted);
        }
    }
}

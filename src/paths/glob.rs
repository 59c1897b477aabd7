//! Shell-style wildcards, matched directly: compiling a matcher would cost more than a whole hook call.

/// Whether text has a wildcard in it.
pub(crate) fn is_pattern(text: &str) -> bool {
    text.bytes().any(|byte| matches!(byte, b'*' | b'?' | b'['))
}

/// Matches `*`, `?` and `[a-z]` against one name. `*` crosses slashes too, as in `find -path` and `case`.
pub(crate) fn matches(pattern: &str, name: &str) -> bool {
    if name.is_ascii() && pattern.is_ascii() {
        return wildcard(pattern.as_bytes(), name.as_bytes(), |&byte| byte == b'*', one_character);
    }
    let name: Vec<char> = name.chars().collect();
    let pattern: Vec<char> = pattern.chars().collect();
    wildcard(&pattern, &name, |&c| c == '*', one_character)
}

/// Matches a path segment by segment, where `**` stands for any number of segments.
pub(crate) fn matches_path(pattern: &str, path: &str) -> bool {
    let (pattern, path): (Vec<&str>, Vec<&str>) = (pattern.split('/').collect(), path.split('/').collect());
    wildcard(&pattern, &path, |&part| part == "**", |rest, name| matches(rest.first()?, name).then_some(1))
}

/// Matching with one backtrack point. `step` gives how much of the pattern one item uses up, if it matches.
fn wildcard<P, T>(
    pattern: &[P],
    items: &[T],
    is_star: impl Fn(&P) -> bool,
    step: impl Fn(&[P], &T) -> Option<usize>,
) -> bool {
    let (mut at, mut item, mut retry) = (0, 0, None);
    while item < items.len() {
        if pattern.get(at).is_some_and(&is_star) {
            at += 1;
            retry = Some((at, item));
        } else if let Some(used) = step(&pattern[at..], &items[item]) {
            at += used;
            item += 1;
        } else if let Some((after_star, from)) = retry {
            (at, item) = (after_star, from + 1);
            retry = Some((at, item));
        } else {
            return false;
        }
    }
    pattern[at..].iter().all(is_star)
}

fn one_character<C: Copy + Ord + From<u8>>(pattern: &[C], &c: &C) -> Option<usize> {
    let is = |item: C, byte: u8| item == byte.into();
    match *pattern {
        [first, ..] if is(first, b'?') => Some(1),
        [first, escaped, ..] if is(first, b'\\') => (escaped == c).then_some(2),
        [first, second, ref rest @ ..] if is(first, b'[') && rest.iter().any(|&end| is(end, b']')) => {
            let negated = is(second, b'!') || is(second, b'^');
            let members = &pattern[1 + usize::from(negated)..];
            let end = members.iter().skip(1).position(|&end| is(end, b']'))? + 1;
            let members = &members[..end];
            let in_range =
                members.windows(3).any(|range| is(range[1], b'-') && (range[0]..=range[2]).contains(&c));
            ((in_range || members.contains(&c)) != negated).then_some(end + 2 + usize::from(negated))
        }
        [literal, ..] => (literal == c).then_some(1),
        [] => None,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn names() {
        for (pattern, name, expected) in [
            ("test_*.py", "test_a.py", true),
            ("*.p[yl]", "a.pl", true),
            ("[!a-c]?", "bx", false),
            ("*a*b", "aab", true),
            ("[", "[", true),
            ("a", "ab", false),
        ] {
            assert_eq!(matches(pattern, name), expected, "{pattern} {name}");
        }
    }

    #[test]
    fn paths() {
        assert!(matches_path("**/golden/*.txt", "a/b/golden/x.txt"));
        assert!(matches_path("a/**", "a"));
        assert!(!matches_path("*.txt", "a/x.txt"));
    }
}

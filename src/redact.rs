//! Takes credentials out of text before it is stored or sent. One pass and no regex: every log entry goes through.

use std::borrow::Cow;
use std::ops::Range;

use crate::strings::{listed, short_run_end, slice, tail};

/// What stands where a secret was.
pub(crate) const REDACTED: &str = "[redacted]";

/// How the tokens of well-known services start.
const PREFIXES: [&str; 33] = [
    "sk-",
    "sk_live_",
    "sk_test_",
    "rk_live_",
    "whsec_",
    "ghp_",
    "gho_",
    "ghu_",
    "ghs_",
    "ghr_",
    "github_pat_",
    "glpat-",
    "xoxb-",
    "xoxp-",
    "xoxa-",
    "xapp-",
    "AKIA",
    "ASIA",
    "AIza",
    "ya29.",
    "eyJ",
    "npm_",
    "pypi-",
    "hf_",
    "dop_v1_",
    "dckr_pat_",
    "SG.",
    "shpat_",
    "gsk_",
    "xai-",
    "hvs.",
    "lin_api_",
    "sbp_",
];

const SHORTEST_TOKEN: usize = 20;

/// How the name of a setting that holds a secret ends, without case or separators.
const SECRET_NAMES: [&str; 17] = [
    "password",
    "passwd",
    "passphrase",
    "secret",
    "token",
    "apikey",
    "accesskey",
    "secretkey",
    "privatekey",
    "accountkey",
    "signingkey",
    "masterkey",
    "encryptionkey",
    "credential",
    "credentials",
    "authorization",
    "cookie",
];

/// The same, in this very spelling.
const SECRET_SUFFIXES: [&str; 5] = ["_KEY", "_PASS", "_PWD", "_PAT", "_AUTH"];

/// `text` with private keys, known tokens, passwords in URLs and the values of secret settings replaced.
pub(crate) fn redact(text: &str) -> Cow<'_, str> {
    let bytes = text.as_bytes();
    let (mut clean, mut copied, mut at) = (String::new(), 0, 0);
    // The short option that the command so far takes a password with, and the word before this one.
    let (mut option, mut previous) = ("", "");
    while let Some(span) = next_word(bytes, at) {
        let Range { start, end } = span;
        if !may_matter(&bytes[start..end], &bytes[end..]) && !matches!(previous, "set" | "ENV") {
            (at, previous) = (end, "");
            continue;
        }
        let word = slice(text, span);
        option = password_option(word, previous).unwrap_or(option);
        let secret = match word {
            "-----BEGIN" => private_key(text, end),
            "-u" | "--user" => value(bytes, end + 1)
                .and_then(|login| after_colon(text, login))
                .filter(|found| !slice(text, found.clone()).bytes().all(|byte| byte.is_ascii_digit())),
            "--password-stdin" | "--with-token" => {
                echoed(bytes, copied.max(start.saturating_sub(512))..start)
            }
            "login" if previous == "vault" => {
                value(bytes, end + 1).filter(|found| looks_random(slice(text, found.clone())))
            }
            "-storepass" | "-keypass" => value(bytes, end + 1),
            "pass" if previous.starts_with("-pass") => value(bytes, end + 1),
            _ if word == option => value(bytes, end + usize::from(bytes.get(end) == Some(&b' '))),
            _ if !option.is_empty() && word.starts_with(option) => value(bytes, start + 2),
            "Bearer" | "bearer" => {
                value(bytes, end + 1).filter(|found| looks_random(slice(text, found.clone())))
            }
            _ if is_token(word) => Some(start..end),
            _ if bytes[end..].starts_with(b"://") => url_password(text, end + 3),
            _ => setting(text, word, end, matches!(previous, "set" | "ENV")),
        };
        (at, previous) = (end, if word.contains('.') && previous == "set" { previous } else { word });
        if let Some(secret) = secret.filter(|secret| !secret.is_empty()) {
            clean.push_str(slice(text, copied..secret.start));
            clean.push_str(REDACTED);
            (copied, at) = (secret.end, secret.end.max(at));
        }
    }
    if copied == 0 { Cow::Borrowed(text) } else { Cow::Owned(clean + tail(text, copied)) }
}

/// Rules out most words by their first and last letters, and by what follows them.
#[inline]
fn may_matter(word: &[u8], rest: &[u8]) -> bool {
    let leads_on = || match rest {
        [b' ', b'i', b's', b' ', ..] => true,
        [b' ', next, ..] => !next.is_ascii_alphanumeric(),
        [next, ..] => matches!(next, b'=' | b':' | b'"' | b'\'' | b'\\' | b']' | b'>' | b'\r' | b'\n'),
        [] => false,
    };
    let may_be_name = match *word {
        [.., a, b] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic() => {
            NAME_ENDINGS[usize::from(a % 32)] >> (b % 32) & 1 == 1
        }
        _ => true,
    };
    (may_be_name && leads_on())
        || word.len() >= SHORTEST_TOKEN
        || word[0] == b'-'
        || match rest {
            [b' ', b'\'', ..] | [b':', b'/', ..] => true,
            [b' ', ..] => {
                matches!(word[0], b'B' | b'E' | b'b' | b'c' | b'l' | b'm' | b'r' | b's' | b'u' | b'v' | b'z')
            }
            _ => false,
        }
}

/// For each letter, the letters that can follow it to end a secret's name.
const NAME_ENDINGS: [u32; 32] = {
    let (mut table, mut place) = ([0; 32], 0);
    while place < SECRET_NAMES.len() + SECRET_SUFFIXES.len() {
        let name = if place < SECRET_NAMES.len() {
            SECRET_NAMES[place]
        } else {
            SECRET_SUFFIXES[place - SECRET_NAMES.len()]
        };
        if let [.., a, b] = *name.as_bytes() {
            table[a as usize % 32] |= 1 << (b % 32);
        }
        place += 1;
    }
    table
};

fn password_option(program: &str, previous: &str) -> Option<&'static str> {
    match program {
        "set" if previous == "secret" => Some("--body"),
        "redis-cli" | "valkey-cli" => Some("-a"),
        "sqlcmd" | "zip" | "unzip" => Some("-P"),
        "sshpass" | "login" | "mongo" | "mongosh" | "mongodump" | "cqlsh" | "cypher-shell" => Some("-p"),
        _ => (program.starts_with("mysql") || program.starts_with("mariadb")).then_some("-p"),
    }
}

/// [`redact`], for a string that is kept.
pub(crate) fn redact_in_place(text: &mut String) {
    if let Cow::Owned(clean) = redact(text) {
        *text = clean;
    }
}

#[inline]
fn next_word(bytes: &[u8], from: usize) -> Option<Range<usize>> {
    let start = short_run_end(bytes, from, |byte| !is_word(byte));
    (start < bytes.len()).then(|| start..short_run_end(bytes, start, is_word))
}

const WORD_BYTES: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], 0u8);
    while byte < 128 {
        table[byte as usize] = byte.is_ascii_alphanumeric() || matches!(byte, b'_' | b'-' | b'.');
        byte += 1;
    }
    table
};

#[inline]
fn is_word(byte: u8) -> bool {
    WORD_BYTES[usize::from(byte)]
}

#[inline]
fn run_end(bytes: &[u8], start: usize, belongs: impl Fn(u8) -> bool) -> usize {
    start + bytes.get(start..).unwrap_or_default().iter().take_while(|&&byte| belongs(byte)).count()
}

fn looks_random(word: &str) -> bool {
    word.len() >= 8 && word.bytes().skip(1).any(|byte| byte.is_ascii_digit() || byte.is_ascii_uppercase())
}

fn is_token(word: &str) -> bool {
    let starts_alike = |prefix: &&&str| prefix.as_bytes().first() == word.as_bytes().first();
    word.len() >= SHORTEST_TOKEN
        && PREFIXES
            .iter()
            .filter(starts_alike)
            .any(|prefix| word.strip_prefix(prefix).is_some_and(looks_random))
}

/// From the end of a PEM header to its footer, or to the end of text that was cut short.
fn private_key(text: &str, after_begin: usize) -> Option<Range<usize>> {
    let label = crate::strings::head(tail(text, after_begin), 48).find("PRIVATE KEY")?;
    let start = run_end(text.as_bytes(), after_begin + label + "PRIVATE KEY".len(), |byte| byte == b'-');
    Some(start..tail(text, start).find("-----END").map_or(text.len(), |length| start + length))
}

/// The word that an `echo` in `within` prints into a pipe.
fn echoed(bytes: &[u8], within: Range<usize>) -> Option<Range<usize>> {
    let after = within.start + memchr::memmem::rfind(&bytes[within.clone()], b"echo ")? + "echo ".len();
    let found = value(bytes, after + if bytes[after..].starts_with(b"-n ") { "-n ".len() } else { 0 })?;
    let next = run_end(bytes, found.end, |byte| matches!(byte, b'"' | b'\'' | b' '));
    (next < within.end && bytes[next] == b'|').then_some(found)
}

fn url_password(text: &str, start: usize) -> Option<Range<usize>> {
    let end = run_end(text.as_bytes(), start, |byte| byte > b' ' && !b"/\"'".contains(&byte));
    after_colon(text, start..start + slice(text, start..end).rfind('@')?)
}

fn after_colon(text: &str, login: Range<usize>) -> Option<Range<usize>> {
    Some(login.start + slice(text, login.clone()).find(':')? + 1..login.end)
}

/// The value in `NAME=value`, `"name": "value"`, `--name value`, `set name value` or `name is value`, if the name
/// is a secret's. SQL has `password 'value'` and `identified by 'value'`.
fn setting(text: &str, name: &str, name_end: usize, is_set: bool) -> Option<Range<usize>> {
    let bytes = text.as_bytes();
    if bytes[name_end..].starts_with(b" '")
        && (name.eq_ignore_ascii_case("password") || is_identified_by(slice(text, 0..name_end)))
    {
        return value(bytes, name_end + 1);
    }
    let is_flag = name.starts_with("--") || (is_set && name.contains(['_', '.', '-']));
    let sign = run_end(bytes, name_end, |byte| matches!(byte, b'"' | b'\'' | b'\\' | b']' | b' '));
    let start = match bytes.get(sign..)? {
        [b'=', b'=', ..] | [b':', b':', ..] => return None,
        [b'=', b'>', ..] | [b':', b'=', ..] | [b'i', b's', b' ', ..] => sign + 2,
        [b':', ..] => after_type(bytes, sign + 1),
        [b'=', ..] => sign + 1,
        [b'>', ..] if slice(text, 0..name_end - name.len()).ends_with('<') => {
            let end = run_end(bytes, sign + 1, |byte| byte > b' ' && !b"<${".contains(&byte));
            return (is_secret_name(name) && bytes[end..].starts_with(b"</")).then_some(sign + 1..end);
        }
        // A default, as in `getenv("API_KEY", "…")`.
        [b',', ..] if sign > name_end && is_secret_name(name) && !name.contains(char::is_lowercase) => {
            let start = run_end(bytes, sign + 1, |byte| byte == b' ');
            let is_name = |text: &str| !text.contains(char::is_lowercase);
            let is_secret = |text: &str| looks_random(text) && !is_name(text);
            return value(bytes, start)
                .filter(|found| found.start > start && is_secret(slice(text, found.clone())));
        }
        // Kubernetes has the value on the next line.
        [b'\r' | b'\n', ..] => {
            let next = run_end(bytes, sign, |byte| byte.is_ascii_whitespace());
            bytes[next..].starts_with(b"value:").then_some(next + "value:".len())?
        }
        [b'-', ..] => return None,
        _ if is_flag => name_end,
        _ => return None,
    };
    if !is_secret_name(name) {
        return None;
    }
    let mut start = run_end(bytes, start, |byte| byte == b' ' || byte == b'\\');
    let scheme = run_end(bytes, start, is_word);
    let has_scheme = listed("Bearer bearer Basic basic Token token", slice(text, start..scheme))
        && bytes.get(scheme) == Some(&b' ');
    if has_scheme {
        start = scheme + 1;
    }
    let found = value(bytes, start)?;
    let written = slice(text, found.clone());
    let is_literal = found.start > start || is_flag || has_scheme;
    let is_variable = start == name_end + 1 && bytes.get(name_end) == Some(&b'=');
    let is_code = written.contains(['(', '[']) && found.start == start;
    let has_digit = written.bytes().any(|byte| byte.is_ascii_digit());
    (!is_code && (is_literal || is_variable || (has_digit && written.len() >= 6))).then_some(found)
}

/// Where the value starts after a colon, which may bring a type first: `key: &str = "…"`.
fn after_type(bytes: &[u8], start: usize) -> usize {
    let near = &bytes[..bytes.len().min(start + 40)];
    let end = run_end(near, start, |byte| byte.is_ascii_alphabetic() || b" &[]?|".contains(&byte));
    if bytes[end..].starts_with(b"= ") { end + 1 } else { start }
}

fn is_identified_by(text: &str) -> bool {
    text.ends_with("IDENTIFIED BY") || text.ends_with("identified by")
}

fn is_secret_name(name: &str) -> bool {
    let mut ending = [0; 16];
    let letters = name.bytes().rev().filter(u8::is_ascii_alphanumeric);
    ending.iter_mut().rev().zip(letters).for_each(|(place, letter)| *place = letter.to_ascii_lowercase());
    let ends_with =
        |text: &[u8], end: &str| text.last() == end.as_bytes().last() && text.ends_with(end.as_bytes());
    SECRET_SUFFIXES.iter().any(|end| ends_with(name.as_bytes(), end))
        || SECRET_NAMES.iter().any(|end| ends_with(&ending, end))
}

/// The word or quoted string at `start`, unless it only refers to a value kept elsewhere.
fn value(bytes: &[u8], start: usize) -> Option<Range<usize>> {
    let found = match *bytes.get(start)? {
        quote @ (b'"' | b'\'' | b'`') => {
            start + 1..run_end(bytes, start + 1, |byte| byte != quote && byte != b'\n')
        }
        _ => start..run_end(bytes, start, |byte| byte > b' ' && !b"\"'`,;&)}".contains(&byte)),
    };
    (!b"$<{".contains(bytes.get(found.start)?)).then_some(found)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn secrets_go() {
        let token = ["ghp", "_a1B2c3D4e5F6g7H8i9J0hunter"].concat();
        for text in [
            &format!("git clone https://{token}@example.com/r"),
            "export API_KEY=hunter && run",
            "PGPASSWORD='hunter two' psql",
            "psql postgres://ada:hunter@db/shop",
            "curl -H 'Authorization: Bearer hunter' https://example.com",
            "curl -u ada:hunter https://example.com",
            "curl https://example.com/?access_token=hunter&x=1",
            "mysql -u root -phunter shop",
            "login --password hunter",
            "docker login -u ada -p hunter",
            "echo 'hunter' | docker login -u ada --password-stdin",
            "openssl rsa -passin pass:hunter -in a.pem",
            "zip -P hunter a.zip a",
            "vault login hunter22",
            "const API_KEY: &str = \"hunter\";",
            "ENV DB_PASSWORD hunter",
            "<password>hunter</password>",
            "os.getenv('API_KEY', 'hunter22')",
            "- name: DB_PASSWORD\n  value: \"hunter\"\n",
            "gh secret set KEY --body hunter",
            "keytool -list -storepass hunter",
            "redis-cli -a hunter ping",
            "aws configure set aws_secret_access_key hunter",
            "npm config set //example.com/:_authToken hunter",
            "psql -c \"alter user ada with password 'hunter'\"",
            "CREATE USER ada IDENTIFIED BY 'hunter'",
            r#"{"client_secret": "hunter"}"#,
            "my password is hunter22",
            "  password: hunter22\n",
            "-----BEGIN OPENSSH PRIVATE KEY-----\nhunter\n-----END OPENSSH PRIVATE KEY-----",
        ] {
            let clean = redact(text);
            assert!(!clean.contains("hunter") && clean.contains(REDACTED), "{clean}");
            assert_eq!(redact(&clean), clean);
        }
    }

    #[test]
    fn ordinary_text_stays() {
        for text in [
            "token = next_token(stream)",
            "fn login(password: &str, token: Token)",
            "export TOKEN=$CI_TOKEN",
            "def login(password: str = None):",
            "NAMES = ['API_KEY', 'DATABASE_URL']",
            "let tokens: Vec<Token> = lex();",
            "docker run -u 1000:1000 app && git push -u origin main",
            "curl http://localhost:8080/a@b",
            "the token is invalid, café",
            "assert token == 'abc'",
            "set token expiry to an hour",
            "mkdir -p sk-learn-compatible-estimators",
        ] {
            assert_eq!(redact(text), text);
        }
    }
}

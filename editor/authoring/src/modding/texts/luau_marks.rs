//! Finding the texts that a script marks, with `nf.text` and `nf.plural`.

use content::{LuauFile, Problem, Problems};

use super::marks::{MarkedText, Token};

/// A mark whose text is worked out in play is a warning, since no translator can be given it.
pub fn marked_in_script(file: &LuauFile, path: &str, problems: &mut Problems) -> Vec<MarkedText> {
    let (tokens, lines): (Vec<_>, Vec<_>) = tokens(file.text()).into_iter().unzip();
    let mut found = Vec::new();
    for place in 1..tokens.len() {
        use Token::{Text, Word};
        let (text, plural) = match &tokens[place - 1..] {
            // This one reads a setting.
            [Word(".settings"), ..] => continue,
            [_, Word(".text"), Text(text), ..]
            | [_, Word(".text"), Word("("), Text(text), Word("," | ")"), ..] => (text, None),
            [
                _,
                Word(".plural"),
                Word("("),
                Text(one),
                Word(","),
                Text(other),
                Word(","),
                ..,
            ] => (one, Some(other.clone())),
            [Word("nf"), Word(".text" | ".plural"), ..] => {
                let problem = Problem::warning("this text is left out, because it isn't one string literal")
                    .help("write it in quotes, with `$name` for what changes; for a text held in a variable, use `nf.texts.format`");
                problems.push(file.mark(problem, lines[place] - 1, 0..usize::MAX));
                continue;
            }
            _ => continue,
        };
        found.push(MarkedText {
            text: text.clone(),
            plural,
            path: path.into(),
            line: lines[place],
        });
    }
    found
}

/// Each with its line, and with no comments. A name has the dot before it, if there is one.
fn tokens(mut rest: &str) -> Vec<(Token<'_>, usize)> {
    let (mut tokens, mut line) = (Vec::new(), 1);
    while let Some(first) = rest.chars().next() {
        let (length, token) = match first {
            '-' if rest.starts_with("--") => {
                let to_its_end = rest.find('\n').unwrap_or(rest.len());
                (
                    long_string(&rest[2..]).map_or(to_its_end, |(length, _)| length + 2),
                    None,
                )
            }
            '[' if let Some((length, text)) = long_string(rest) => {
                (length, Some(Token::Text(text.into())))
            }
            '"' | '\'' | '`' => {
                let (length, text) = quoted(rest, first);
                // What is between braces in backquotes is code.
                let is_plain = first != '`' || !rest[..length].replace("\\{", "").contains('{');
                (
                    length,
                    Some(if is_plain {
                        Token::Text(text)
                    } else {
                        Token::Word("`")
                    }),
                )
            }
            _ => {
                let after = &rest[first.len_utf8()..];
                let is_in_a_name = |letter: char| letter.is_ascii_alphanumeric() || letter == '_';
                let more = after.len() - after.trim_start_matches(is_in_a_name).len();
                let length = first.len_utf8()
                    + if first == '.' || is_in_a_name(first) {
                        more
                    } else {
                        0
                    };
                (
                    length,
                    (!first.is_whitespace()).then(|| Token::Word(&rest[..length])),
                )
            }
        };
        tokens.extend(token.map(|token| (token, line)));
        (line, rest) = (line + rest[..length].matches('\n').count(), &rest[length..]);
    }
    tokens
}

/// The length and the text of the `[[string]]` or `[=[string]=]` that `source` begins with.
fn long_string(source: &str) -> Option<(usize, &str)> {
    let after = source.strip_prefix('[')?;
    let level = &after[..after.len() - after.trim_start_matches('=').len()];
    let body = after[level.len()..].strip_prefix('[')?;
    let (text, rest) = body.split_once(&format!("]{level}]")).unwrap_or((body, ""));
    Some((
        source.len() - rest.len(),
        text.strip_prefix('\n').unwrap_or(text),
    ))
}

/// The length and the text of the string between `quote`s that `source` begins with.
fn quoted(source: &str, quote: char) -> (usize, String) {
    let (mut rest, mut bytes) = (&source[1..], Vec::new());
    while let Some(letter) = rest.chars().next() {
        rest = &rest[letter.len_utf8()..];
        match letter {
            _ if letter == quote => break,
            '\\' => rest = unescape(rest, &mut bytes),
            _ => bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes()),
        }
    }
    (
        source.len() - rest.len(),
        String::from_utf8_lossy(&bytes).into(),
    )
}

/// `source` follows a backslash. Adds what the escape stands for to `bytes`, and gives what follows it.
fn unescape<'a>(source: &'a str, bytes: &mut Vec<u8>) -> &'a str {
    let digits = |text: &'a str, radix: u32, most: usize| {
        let count = text
            .chars()
            .take(most)
            .take_while(|digit| digit.is_digit(radix))
            .count();
        (
            u32::from_str_radix(&text[..count], radix).unwrap_or(0),
            &text[count..],
        )
    };
    let mut letters = source.chars();
    let (letter, rest) = (letters.next().unwrap_or('\\'), letters.as_str());
    let (letter, rest) = match letter {
        'z' => return rest.trim_start(),
        'x' | '0'..='9' => {
            let (byte, rest) = if letter == 'x' {
                digits(rest, 16, 2)
            } else {
                digits(source, 10, 3)
            };
            bytes.push(byte as u8);
            return rest;
        }
        'u' => {
            let (point, rest) = digits(rest.trim_start_matches('{'), 16, 8);
            (
                char::from_u32(point).unwrap_or_default(),
                rest.strip_prefix('}').unwrap_or(rest),
            )
        }
        'n' => ('\n', rest),
        't' => ('\t', rest),
        'r' => ('\r', rest),
        other => (other, rest),
    };
    bytes.extend(letter.encode_utf8(&mut [0; 4]).bytes());
    rest
}

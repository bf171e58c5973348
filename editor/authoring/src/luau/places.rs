//! The line of a script that an entry of the log is about.

use content::Package;

/// The script's path and the line, from 1. An error names its own. For anything else, it is the `print` whose words it has most of.
pub fn line_of(entry: &str, package: &Package) -> Option<(String, usize)> {
    let named = entry.split([' ', '(', '`']).find_map(|word| {
        let (path, rest) = word
            .split_once(':')
            .filter(|(path, _)| package.scripts.contains_key(*path))?;
        Some((
            path,
            rest.split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()?,
        ))
    });
    let printed = || {
        let lines = package.scripts.iter().flat_map(|(path, script)| {
            script
                .text()
                .lines()
                .zip(1..)
                .map(move |(line, number)| (path.as_str(), number, line))
        });
        let scored = lines.filter_map(|(path, number, line)| {
            let call = &line[line.find("print(").or_else(|| line.find(".log("))?..];
            let texts = call.split(['"', '\'', '`']).skip(1).step_by(2);
            let fixed = texts
                .flat_map(|text| text.split(['{', '}']).step_by(2))
                .map(str::trim);
            let score = fixed
                .map(|words| entry.contains(words).then_some(words.len()))
                .sum::<Option<usize>>()?;
            Some((std::cmp::Reverse(score), path, number))
        });
        scored
            .min()
            .filter(|(score, ..)| score.0 > 0)
            .map(|(_, path, number)| (path, number))
    };
    named
        .or_else(printed)
        .map(|(path, number)| (package.files.spelling(path).into(), number))
}

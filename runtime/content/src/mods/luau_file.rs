//! A mod's scripts in Luau, as text.

use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::Arc;

use super::files::{CODE_FILE, MAIN_SCRIPT, ModFiles, is_script};
use super::manifest::Manifest;
use crate::diagnostics::problem::{Problem, Problems, nearest};
use crate::diagnostics::text::Text;
use crate::limits;

#[derive(Clone, Debug)]
pub struct LuauFile(Arc<Text>);

impl LuauFile {
    /// All of a mod's, by their paths in small letters.
    pub(crate) fn read_all(
        files: &ModFiles,
        manifest: &Manifest,
        problems: &mut Problems,
    ) -> BTreeMap<String, Self> {
        let [has_main, is_built] =
            [MAIN_SCRIPT, CODE_FILE].map(|path| files.files.contains_key(path));
        // The games that had only API 1.0 passed over such files.
        if manifest.author().is_for_api_1_0 && (is_built || !has_main) {
            return BTreeMap::new();
        }
        if has_main && is_built {
            let message = format!(
                "`{}` has both `{MAIN_SCRIPT}` and `{CODE_FILE}`",
                files.origin
            );
            problems.push(
                Problem::error(message)
                    .help("a mod can't have both files: remove one, or make two mods"),
            );
        }
        let scripts = || files.files.iter().filter(|(path, _)| is_script(path));
        let is_like_main = |path: &&String| {
            let name = path.rsplit('/').next().unwrap_or(path);
            nearest(name.trim_end_matches(".luau"), &["main"]).is_some()
        };
        if let Some(path) = scripts()
            .map(|(path, _)| path)
            .find(is_like_main)
            .filter(|_| !has_main)
        {
            let problem = Problem::warning(format!(
                "`{}` runs only if another mod requires it",
                files.shown(path)
            ));
            problems.push(problem.help(format!(
                "a mod's own code begins at `{MAIN_SCRIPT}`, beside `mod.ron`"
            )));
        }
        if scripts().map(|(_, bytes)| bytes.len()).sum::<usize>() > limits::MOD_LUAU_BYTES {
            let most = limits::MOD_LUAU_BYTES >> 20;
            let message = format!(
                "the scripts of `{}` are larger than the limit of {most} MiB",
                files.origin
            );
            problems.push(Problem::error(message).help("put their data in `tables`"));
            return BTreeMap::new();
        }
        let read = scripts().filter_map(|(path, bytes)| {
            Some((
                path.clone(),
                problems.note(Self::read(files.shown(path), bytes))?,
            ))
        });
        read.collect()
    }

    fn read(path: String, bytes: &[u8]) -> Result<Self, Problem> {
        let (decoded, _, is_malformed) = encoding_rs::UTF_8.decode(bytes);
        let text = Arc::new(Text::new(path, decoded.replace("\r\n", "\n")));
        // Luau would take a zero for the end of the file.
        let odd = text
            .text
            .find(|letter| letter == '\0' || is_malformed && letter == char::REPLACEMENT_CHARACTER);
        match odd {
            Some(offset) => Err(Problem::error("this file is not UTF-8 text")
                .help("save it as UTF-8; a script must be source, and not bytecode")
                .at(&text, offset..offset)),
            None => Ok(Self(text)),
        }
    }

    pub fn text(&self) -> &str {
        &self.0.text
    }

    /// `problem`, at these bytes of a line. Both count from 0.
    pub fn mark(&self, problem: Problem, line: usize, bytes: Range<usize>) -> Problem {
        let text = self.text();
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let whole = text[start..].lines().next().unwrap_or_default();
        let [from, to] =
            [bytes.start, bytes.end].map(|byte| start + whole.floor_char_boundary(byte));
        problem.at(&self.0, from..to.max(from))
    }
}

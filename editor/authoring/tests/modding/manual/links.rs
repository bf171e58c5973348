//! The manual's links lead somewhere, and the code that it shows is that of tested mods.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use crate::*;

fn pages() -> Vec<PathBuf> {
    let files = walkdir::WalkDir::new(checkout().join("docs"))
        .into_iter()
        .map(|file| file.unwrap().into_path());
    let games = examples::folders("mods")
        .into_iter()
        .map(|folder| folder.join("README.md"));
    let others = ["README.md", "CHANGELOG.md"].map(|name| checkout().join(name));
    let all = files.chain(games).chain(others);
    all.filter(|file| file.is_file() && file.extension() == Some("md".as_ref()))
        .collect()
}

/// As GitHub makes it from a heading.
pub fn anchor(heading: &str) -> String {
    let kept = heading
        .chars()
        .filter(|letter| letter.is_alphanumeric() || " -_".contains(*letter));
    String::from_iter(kept).replace(' ', "-").to_lowercase()
}

fn anchors_in(page: &Path) -> Vec<String> {
    let (mut anchors, mut words) = (Vec::new(), String::new());
    for event in Parser::new(&std::fs::read_to_string(page).unwrap()) {
        match event {
            Event::Start(Tag::Heading { .. }) => words.clear(),
            Event::Text(text) | Event::Code(text) => words += &text,
            Event::End(TagEnd::Heading(_)) => anchors.push(anchor(&words)),
            _ => {}
        }
    }
    anchors
}

#[test]
fn every_link_leads_to_a_file_and_a_heading_that_are_there() {
    let (mut count, mut broken) = (0, Vec::new());
    for page in pages() {
        for event in Parser::new_ext(
            &std::fs::read_to_string(&page).unwrap(),
            Options::ENABLE_TABLES,
        ) {
            if let Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) = event
                && !dest_url.contains("://")
            {
                let (path, heading) = dest_url.split_once('#').unwrap_or((&dest_url, ""));
                let file = if path.is_empty() {
                    page.clone()
                } else {
                    page.with_file_name(path)
                };
                if !file.exists()
                    || !heading.is_empty()
                        && !anchors_in(&file).iter().any(|known| known == heading)
                {
                    broken.push(format!("{}: {dest_url}", page.display()));
                }
                count += 1;
            }
        }
    }
    assert!(count > 100 && broken.is_empty(), "{}", broken.join("\n"));
}

/// A block follows a comment that names its file. In the tutorials and the how-to pages, every block does.
#[test]
fn the_code_that_is_shown_is_that_of_the_tested_examples() {
    let trimmed = |text: &str| text.lines().map(str::trim).collect::<Vec<_>>().join("\n");
    let mut checked = 0;
    for page in pages() {
        let is_a_lesson = page.ends_with("tutorial.md")
            || page.ends_with("rust.md")
            || page.parent().unwrap().ends_with("how-to");
        let text = std::fs::read_to_string(&page).unwrap();
        let parts: Vec<_> = text.split("```").collect();
        for [before, block] in parts.as_chunks::<2>().0 {
            let (language, code) = block.split_once('\n').unwrap();
            let comment = before.trim_end().rsplit('\n').next().unwrap().trim_start();
            let Some(path) = comment
                .strip_prefix("<!-- ")
                .and_then(|rest| rest.strip_suffix(" -->"))
            else {
                assert!(
                    !(is_a_lesson && ["lua", "rust", "ron", "c"].contains(&language)),
                    "no file is named above:\n{code}"
                );
                continue;
            };
            // The template's stand-in for a name is what `mod new stalker` replaces.
            let source = std::fs::read_to_string(checkout().join(path))
                .unwrap()
                .replace("newcomer", "stalker");
            assert!(
                trimmed(&source).contains(trimmed(code).trim()),
                "{} shows what is not in {path}:\n{code}",
                page.display()
            );
            checked += 1;
        }
    }
    assert!(checked > 0);
}

#[test]
fn the_mod_of_each_how_to_page_has_no_problems_and_passes_its_own_tests() {
    let folders = examples::folders("examples/how-to");
    assert!(!folders.is_empty());
    for folder in folders {
        examples::assert_sound_and_passes_its_own_tests(&folder);
    }
}

//! Lists and downloads, in words. All that a mod or an index wrote is made printable.

use content::brief;
use indicatif::{ProgressBar, ProgressStyle};
use library::{Found, Listed, Stage};

fn short(text: &str) -> String {
    brief(text, 200)
}

/// An id, a version and the rest, in columns.
fn table(rows: Vec<[String; 3]>) -> String {
    let [ids, versions] =
        [0, 1].map(|column| rows.iter().map(|row| row[column].len()).max().unwrap_or(0));
    let lines = rows
        .iter()
        .map(|[id, version, rest]| format!("{id:ids$}  {version:versions$}  {rest}"));
    lines.collect::<Vec<_>>().join("\n")
}

pub fn list(mods: &[Listed]) -> String {
    let rows = mods.iter().map(|listed| {
        let state = match (listed.state(), &listed.problem) {
            ("", _) => String::new(),
            (state, None) => format!(" ({state})"),
            (state, Some(problem)) => format!(" ({state}: {})", short(problem)),
        };
        [
            listed.id.to_string(),
            listed.version.to_string(),
            short(&listed.name)
                + &state
                + if listed.built_in || listed.key.is_some() {
                    ""
                } else {
                    " (unsigned)"
                },
        ]
    });
    table(rows.collect())
}

pub fn found(mods: &[Found]) -> String {
    if mods.is_empty() {
        return "no mod in the indexes matches".into();
    }
    let row = |Found { terms, blurb, .. }: &Found| {
        let by = match blurb.authors.is_empty() {
            true => String::new(),
            false => format!(", by {}", brief(&blurb.authors.join(", "), 60)),
        };
        [
            terms.id.to_string(),
            terms.version.to_string(),
            format!("{}{by}: {}", short(&terms.name), short(&terms.description)),
        ]
    };
    table(mods.iter().map(row).collect())
}

/// A bar on standard error, if that is a terminal.
pub struct DownloadBar(ProgressBar);

impl Default for DownloadBar {
    fn default() -> Self {
        let style = ProgressStyle::with_template("{wide_msg} {bar:24} {bytes}");
        Self(
            ProgressBar::no_length()
                .with_style(style.expect("the template is sound"))
                .with_finish(indicatif::ProgressFinish::AndClear),
        )
    }
}

impl DownloadBar {
    pub fn show(&self, stage: &Stage) {
        match *stage {
            Stage::Waiting => {
                crate::terminal::printing::aside("waiting for another install to finish")
            }
            Stage::Downloading {
                place,
                done,
                length,
            } => {
                if self.0.is_finished() {
                    self.0.reset();
                }
                self.0.set_message(short(place));
                self.0.set_length(length.unwrap_or(done));
                self.0.set_position(done);
            }
            _ => self.clear(),
        }
    }

    pub fn clear(&self) {
        self.0.finish_and_clear();
    }
}

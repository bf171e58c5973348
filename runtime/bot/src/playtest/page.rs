//! A playtest as one HTML page that needs no other file and runs no script. The template escapes
//! all that rooms and mods wrote.

use content::printable;
use maud::{DOCTYPE, Markup, PreEscaped, html};

use super::findings::{Figures, Findings, GroupFindings};
use super::map::map;
use super::plots::{Scales, rates};
use super::words::percent;

/// `names` say what each side is.
pub fn page(findings: &Findings, names: &[String]) -> String {
    let sides = || findings.sides().zip(names);
    let groups =
        || sides().flat_map(|(side, name)| side.groups.iter().map(move |group| (name, group)));
    let scales = Scales::of(
        findings
            .sides()
            .flat_map(|side| &side.groups)
            .map(|group| &group.figures),
    );
    let is_pair = findings.against.is_some();
    let page = html! {
        (DOCTYPE)
        html lang="en" {
            head {
                meta charset="utf-8";
                meta name="viewport" content="width=device-width, initial-scale=1";
                meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'";
                title { "Playtest: " (printable(&findings.room)) }
                style { (PreEscaped(include_str!("page.css"))) }
            }
            body {
                p.eyebrow { "Night Falls playtest" }
                h1 { (printable(&findings.room)) }
                p.quiet {
                    (findings.groups[0].figures.runs) " runs for each row, on the seeds from " (findings.seed) ". "
                    "Ranges of rates and changes are 95% intervals."
                }
                div.scroll { table {
                    tr {
                        th { "Played by" }
                        th { span.key.won { "wins" } " " span.key.deathless { "without a death" } }
                        @for (name, ..) in findings.figures.rows() { th { (name) } }
                    }
                    @for (name, group) in groups() {
                        tr {
                            th { (printable(&group.label())) @if is_pair { small { (printable(name)) } } }
                            td { (rates(&group.figures)) }
                            @for (_, value, note) in group.figures.rows() { td { b { (value) } small { (note) } } }
                        }
                    }
                } }
                @if let Some(against) = &findings.against { (changes(against, names)) }
                h2 { "Where players die" }
                p.quiet {
                    span.key.death { "deaths" } " " span.key.hurt { "health lost" } " "
                    span.key.start { "the start" } " " span.key.foe { "bodies, as the room begins" }
                }
                div.pair {
                    @for (side, name) in sides() {
                        figure { (map(side)) figcaption { (caption(side, name)) } }
                    }
                }
                @for (name, group) in groups() { (details(group, is_pair.then_some(name), &scales)) }
            }
        }
    };
    page.into_string()
}

fn caption(side: &Findings, name: &str) -> String {
    let mods: Vec<_> = side
        .mods
        .iter()
        .map(|(id, version)| format!("{id} {version}"))
        .collect();
    let (deaths, runs) = (side.figures.deaths, side.figures.runs);
    printable(&format!(
        "{} ({name}): {deaths} deaths in {runs} runs. Mods: {}.",
        side.room,
        mods.join(", ")
    ))
}

fn changes(against: &Findings, names: &[String]) -> Markup {
    html! {
        h2 { "What changes" }
        p.quiet { "The second side (" (printable(&names[1])) ") minus the first (" (printable(&names[0])) "), run for run. A change in grey could be chance." }
        div.scroll { table {
            @for group in &against.groups {
                tr {
                    th { (printable(&group.label())) }
                    @for (name, change, range, is_clear) in group.figures.change.iter().flat_map(|change| change.rows()) {
                        td.quiet[!is_clear] { small { (name) } b { (change) } small { (range) } }
                    }
                }
            }
        } }
    }
}

fn details(group: &GroupFindings, side: Option<&String>, scales: &Scales) -> Markup {
    let figures = &group.figures;
    html! {
        h2 { (printable(&group.label())) @if let Some(side) = side { " · " (printable(side)) } }
        @for count in &figures.stuck {
            p.fault { (printable(&count.to_string())) }
        }
        @for trouble in &figures.faults {
            p.fault { "In " (trouble.runs) " runs, first with the seed " (trouble.seed) ", " (printable(&trouble.fault.to_string())) }
        }
        div.pair {
            @if figures.wins > 0 { (scales.times(figures)) } @else { p.quiet { "No run was won." } }
            (scales.deaths(figures))
        }
        (sources(figures))
        @if let Some(seed) = figures.worst_seed() { p.quiet { "The worst run had the seed " (seed) "." } }
    }
}

fn sources(figures: &Figures) -> Markup {
    html! {
        @if figures.damage.is_empty() { p.quiet { "No health was lost." } } @else {
            div.scroll { table {
                tr { th { "Damage from" } th colspan="2" { "Share" } th { "A run" } th { "Kills" } th { "To die" } }
                @for source in &figures.damage {
                    tr {
                        th { (printable(&source.source)) }
                        td { div.share { div style=(format!("width:{:.1}%", source.share.0 * 100.0)) {} } }
                        td { (percent(source.share.0)) }
                        td { (format!("{:.1}", source.per_run.0)) }
                        td { (source.kills) }
                        td { (source.lethality()) }
                    }
                }
            } }
        }
    }
}

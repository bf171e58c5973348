//! Translations as a translator and a player meet them. gettext's own tools check our files;
//! `script/test` installs them, and a font with Chinese and Japanese.

use crate::*;

const FRENCH: &str = "examples/mods/francais/lang/fr.po";

impl Desk {
    #[track_caller]
    fn gettext(&self, arguments: &str) -> Said {
        let mut words = arguments.split(' ');
        let mut tool = Command::new(words.next().unwrap());
        Said::by(tool.args(words).current_dir(self.folder.path())).succeeds()
    }

    /// A mod `words` that translates one text into each of these languages.
    fn translating(english: &str, translations: &[(&str, &str)]) -> Self {
        let desk = Self::with(&[]);
        desk.data_mod("words", "base", &[]);
        for (language, text) in translations {
            let entry = format!("msgid \"{english}\"\nmsgstr \"{text}\"\n");
            desk.write(&format!("words/lang/{language}.po"), &entry);
        }
        desk
    }
}

#[test]
fn a_template_has_the_texts_of_a_mods_data_and_code_and_gettext_accepts_it() {
    let desk = Desk::with(&[]);
    desk.copy_in("examples/mods/waves", "waves");
    desk.copy_in("examples/mods/shrine", "shrine");
    for (of, texts) in [
        (
            "base",
            &[
                "The First Room",
                "CRIMSON FLESH CUT",
                "PURGED $score / $total",
            ][..],
        ),
        ("serpent", &["Sellsword", "Penitent", "YOU DIED"]),
        ("valley", &["Wren", "The Drowned Valley"]),
        ("./waves", &["WAVE $wave"]),
        ("./shrine", &["Shrine"]),
        ("", &["RESUME", "LANGUAGE"]),
    ] {
        desk.run(&format!("mod texts {of} --out a.pot")).succeeds();
        let template = desk.read("a.pot");
        for text in texts {
            assert!(
                template.contains(&format!("msgid \"{text}\"")),
                "{of} lacks {text}"
            );
        }
        assert!(!template.contains("msgid \"base:"), "{template}");
        desk.gettext("msgen a.pot --output-file=a.po");
        desk.gettext("msgfmt --check-format a.po --output-file=a.mo");
    }
}

#[test]
fn the_french_example_has_every_text_of_the_first_room_and_the_menus() {
    let desk = Desk::with(&[]);
    std::fs::copy(checkout().join(FRENCH), desk.path("fr.po")).unwrap();
    desk.gettext("msgfmt --check fr.po --output-file=fr.mo");
    for of in ["base", ""] {
        desk.run(&format!("mod texts {of} --out a.pot")).succeeds();
        desk.gettext("msgcmp fr.po a.pot");
    }
}

#[test]
fn run_translates_only_when_it_is_told_to_and_the_run_is_the_same_either_way() {
    let desk = Desk::with(&[]);
    let play = "run base:first-room --bot fair --json --record";
    let english = desk.run(&format!("{play} plain.replay")).succeeds().out;
    desk.run("mod install francais --yes").succeeds();
    let in_paris = |arguments: &str| {
        let mut run = desk.command(&format!("{play} {arguments}"));
        Said::by(run.env("LANGUAGE", "fr").env("LC_ALL", "fr_FR.UTF-8"))
            .succeeds()
            .out
    };
    assert_eq!(in_paris("a.replay"), english);
    let [english, french] = [english, in_paris("fr.replay --language fr")]
        .map(|out| serde_json::from_str::<Value>(&out).unwrap());
    assert_eq!(french["toasts"][0]["text"], "CHAIR POURPRE TRANCHÉE");
    assert_eq!(french["hash"], english["hash"]);
    assert_eq!(desk.json("replay fr.replay --safe"), english);

    desk.run("run base:first-room --language de")
        .ends(0, &["no mod at hand translates into `de`"]);
    desk.run("run base:first-room --language french")
        .ends(2, &["such as `fr`"]);
}

#[test]
fn a_wrong_placeholder_is_a_warning_in_check_and_in_play() {
    let desk = Desk::translating("CRIMSON FLESH CUT", &[("de", "$wer GESCHNITTEN")]);
    let warning = ["warning", "unknown `$wer`", "words/lang/de.po:1"];
    desk.run("check words").ends(0, &warning);
    let run = desk.run("run base:first-room --bot fair --json --mod words --language de");
    assert!(run.ends(0, &warning).out.contains("CRIMSON FLESH CUT"));
}

/// Letters that no font has would all be drawn as the same box, or not at all.
#[cfg(feature = "view")]
#[test]
fn chinese_japanese_and_cyrillic_are_drawn() {
    let titles = [
        ("zh", "夜幕"),
        ("ja", "よる"),
        ("ru", "ЖЮ"),
        ("la", "\u{10fffd}\u{10fffd}"),
    ];
    let desk = Desk::translating("NIGHT FALLS", &titles);
    let pictures = titles.map(|(language, _)| {
        let shot = "shot base:first-room --mod words --size 320x180 --out a.png --language";
        desk.run(&format!("{shot} {language}")).succeeds();
        image::open(desk.path("a.png"))
            .unwrap()
            .crop(0, 0, 60, 22)
            .to_rgb8()
    });
    for (place, picture) in pictures.iter().enumerate() {
        assert!(!pictures[..place].contains(picture), "{:?}", titles[place]);
    }
}
